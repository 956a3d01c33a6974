"""The recorded models that can be chosen, and the problem that each leads to."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.engines.registry import REPLAY
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Context, Home, Place
from planbench_tui.explorer.front import Choice, ModelOffer
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.pddl.model import Problem
from planbench_tui.tasks.planbench.records.files import cached_records, task_named
from planbench_tui.workspace.workspace import known_workspaces


class Recorded(NamedTuple):
    home: Home
    tasks: dict[str, Path]
    """Each with its file."""

    def tasks_with_reasoning(self) -> list[str]:
        """It reads the files, so it belongs in a job."""
        from planbench_tui.results.skim import skim

        return [task for task, path in self.tasks.items() if (run := skim(path)) and run.has_reasoning]

    def first_answered(self, task: str) -> int | None:
        """None for a file that cannot be read, which is said when its answer is opened."""
        from planbench_tui.tasks.planbench.records.replies import is_answered

        with contextlib.suppress(InputError):
            records = cached_records(self.tasks[task]) if task in self.tasks else {}
            return next((number for number in sorted(records) if is_answered(records[number])), None)
        return None

    def nearest(self, place: Place) -> Place:
        """The same number in its own set, and the same task if that was recorded."""
        task = place.task if place.task in self.tasks else next(iter(self.tasks), place.task)
        return Place(self.home.config, place.instance_id, task)


def recorded_models(context: Context, *, namesakes: bool = False) -> dict[str, Recorded]:
    """By engine. With `namesakes`, also on other sets of this name, such as the official one beside the bundled."""
    homes, name = [Home(context.workspace, context.config)], context.config.name
    if namesakes and context.permissions.allows("files"):
        for workspace in known_workspaces():
            with contextlib.suppress(InputError):
                if workspace != context.workspace and name in workspace.config_names():
                    homes.append(Home(workspace, workspace.config(name)))
    found: dict[str, Recorded] = {}
    for home in homes:
        for path in home.workspace.recorded_files(home.config, context.out):
            recorded = found.setdefault(REPLAY + path.parent.name, Recorded(home, {}))
            if recorded.home == home and (task := task_named(path.stem)):
                recorded.tasks.setdefault(task, path)
    return dict(sorted(found.items()))


def _offer(context: Context, hints: dict[str, tuple[Recorded, str]], more: Sequence[Choice[str]] = ()) -> ModelOffer:
    def choices(reasoned: Callable[[Recorded], Sequence[str]]) -> list[Choice[str]]:
        return [Choice(name, name, hint + _reasoning(each, reasoned(each))) for name, (each, hint) in hints.items()]

    def mark_reasoning(_: Cancel) -> list[Choice[str]]:
        return choices(Recorded.tasks_with_reasoning)

    return ModelOffer([*choices(lambda _: ()), *more], mark_reasoning, context.engine)


def _reasoning(recorded: Recorded, tasks: Sequence[str]) -> str:
    if not tasks:
        return ""
    return ", with reasoning" if len(tasks) == len(recorded.tasks) else f", with reasoning on {listing(tasks)}"


def recorded_on_this_set(context: Context) -> ModelOffer:
    return _offer(context, {name: (each, "recorded") for name, each in recorded_models(context).items()})


class RecordedAnswers:
    """For a workbench, where choosing a recorded model opens its answer. That may be to another problem."""

    def __init__(self, bench: Workbench) -> None:
        context = self._context = bench.front.context
        self._title, self._place = bench.title, context.place
        self._recorded = recorded_models(context, namesakes=True)
        self._shown: Problem | None = None
        if bench.question and not context.home_of(bench.question):
            self._shown = bench.question.problem
        elif bench.inspection:
            # Some tasks ask about a changed world, and it is the instance that a recording shares.
            with contextlib.suppress(InputError):
                self._shown = self._place.problem

    def _is_this_problem(self, place: Place) -> bool:
        return self._shown is None or place.holds(self._shown)

    def _hint(self, recorded: Recorded) -> str:
        there = recorded.nearest(self._place)
        if not self._is_this_problem(there):
            return "recorded on other problems"
        return "recorded" if there.task == self._place.task else f"recorded on {there.task}"

    def offer(self) -> ModelOffer:
        # Few sets have such answers, and whoever wants one looks for it among the models.
        reasoning = Choice(commands.REASONING.name, "A published model's reasoning…", "on a set that has some")
        more = [reasoning] if self._context.permissions.allows("files") else []
        return _offer(self._context, {name: (each, self._hint(each)) for name, each in self._recorded.items()}, more)

    def go_to(self, engine: str) -> str:
        """To its answer, if it is a recorded one. Returns the news, if the question is now another."""
        if not (recorded := self._recorded.get(engine)):
            return ""
        context, there = self._context, recorded.nearest(self._place)
        is_same = self._is_this_problem(there)
        # The same number would suggest the same problem.
        number = there.instance_id if is_same else recorded.first_answered(there.task)
        context.go_to(there.config, number, there.task, recorded.home.workspace)
        context.brought = None
        if not is_same:
            return f"This is another problem than {self._title}, from the set that this model answered."
        return "" if context.task == self._place.task else f"The task is now {context.task}, as it was recorded."
