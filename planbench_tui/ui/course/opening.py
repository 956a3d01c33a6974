"""The screens that a cell of a class's table opens."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.files import write_text
from planbench_tui.base.paths import cache_dir
from planbench_tui.base.text import digest
from planbench_tui.core.events import Event, Started
from planbench_tui.courses.marks import StudentGrade, StudentMark
from planbench_tui.courses.solved import SolvedProblem
from planbench_tui.durative.files import DurativeProblem, is_durative
from planbench_tui.durative.plans import timed_plan_text
from planbench_tui.durative.verdict import TimedVerdict
from planbench_tui.explorer import commands
from planbench_tui.explorer.exhibits import Exhibit
from planbench_tui.explorer.table import Handler
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import Problem
from planbench_tui.runs.given import given_plan, unsolved_question
from planbench_tui.ui.explore.pinned import PinnedScreen
from planbench_tui.ui.files.screen import FilesScreen
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.timeline.screen import TimelineScreen
from planbench_tui.ui.worlds.screen import WorldsScreen
from planbench_tui.workspace.opened import OpenedConfig, OpenedFiles


def _timeline(problem: Problem, plan: str | None) -> TimelineScreen:
    """That screen follows files, so the plan gets one."""
    files = OpenedFiles(Path(problem.domain.file), Path(problem.file))
    if plan is None:
        return TimelineScreen(files)
    path = cache_dir() / "marking" / digest(plan) / "plan.txt"
    write_text(path, plan, durable=False)
    return TimelineScreen(files._replace(plan=path))


def plan_screen(mark: StudentMark, written: SolvedProblem) -> BaseScreen:
    """In the student's own domain. Where that has no plan, the screen looks for the reason."""
    plan = timed_plan_text(written.steps) if written.has_plan else None
    if isinstance(written.problem, DurativeProblem):
        return _timeline(written.problem.timeless, plan)
    question = unsolved_question(written.problem)
    is_pass = mark.grade is StudentGrade.PASS
    # The plan is always valid there, which must not be taken for the mark.
    label = "" if is_pass else f"in the student's own domain; this cell {mark.grade.meaning}"

    def events(cancel: Cancel) -> Iterator[Event]:
        if plan is None:
            yield Started(question, "")
        else:
            yield from given_plan(question, plan, Path("its plan"), cancel, label)

    return PinnedScreen(lambda _: Exhibit(f"{mark.name} › {mark.exercise.name}", events))


def refutation_screen(verdict: TimedVerdict) -> TimelineScreen:
    return _timeline(verdict.problem.timeless, timed_plan_text(verdict.steps))


def findings_screen(root: Path, files: OpenedFiles, findings: list[Finding]) -> BaseScreen:
    config = OpenedConfig(files, root)
    return TimelineScreen(files) if is_durative(*config.texts.values()) else SubmissionScreen(config, findings)


def counterexample_screen(mark: StudentMark, written: Problem) -> WorldsScreen:
    """Where the mark rests on none, the screen searches for the shortest."""
    return WorldsScreen(mark.exercise.problem, written, mark.counterexample, ("True domain", mark.name))


class SubmissionScreen(FilesScreen):
    """What was handed in is never edited from here."""

    SECTION = commands.SHOW_RESULTS
    ABOUT = "A student's domain and your problem, with what lint finds in them."

    def handlers(self) -> Iterable[Handler]:
        return (each for each in super().handlers() if each.command.name == commands.NEXT_FINDING.name)
