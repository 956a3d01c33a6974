"""The screen that suits a file."""

import re
from collections.abc import Iterable
from pathlib import Path

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_json, read_text
from planbench_tui.core.events import Event, Started
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.runs.given import given_answer
from planbench_tui.runs.planbench.reading import results_below
from planbench_tui.runs.sessions.entries import FORMAT
from planbench_tui.runs.sessions.saved import read_session
from planbench_tui.strategies.mcts.treefile import is_tree, read_tree
from planbench_tui.strategies.playbook.files import read_bullets
from planbench_tui.tasks.authoring.story import load_story
from planbench_tui.tasks.bdi.recordings import find_recordings, recordings_below
from planbench_tui.tasks.planbench import frames
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.scenario import is_scenario, read_scenario
from planbench_tui.tasks.planbench.task import planbench_task
from planbench_tui.tasks.reasoning.dataset import is_dataset, read_dataset
from planbench_tui.ui.author.screen import AuthorScreen
from planbench_tui.ui.bdi.screen import BdiScreen
from planbench_tui.ui.explore.pinned import Exhibit, PinnedScreen
from planbench_tui.ui.playbook.screen import PlaybookScreen
from planbench_tui.ui.reason.screen import ReasonScreen
from planbench_tui.ui.replan.screen import ReplanScreen
from planbench_tui.ui.results.screen import ResultsScreen
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.sessions.screen import SessionsScreen
from planbench_tui.ui.tree.screen import TreeScreen
from planbench_tui.wording.reading import Reading, ReadStep
from planbench_tui.wording.templates import Wording

_KINDS = (
    "Give DOMAIN PROBLEM [PLAN], or one session, results file or folder, scenario, tree, dataset, playbook or story."
)


def pddl_screen(domain: Path, problem_path: Path, plan_path: Path | None = None) -> BaseScreen:
    problem = load_problem(problem_path, load_domain(domain))
    text = read_text(plan_path) if plan_path else ""
    steps = tuple(ReadStep(each.step, each.line - 1) for each in parse_plan(text, str(plan_path)))
    prompt = frames.PDDL_ZERO_SHOT.format(
        instruction=frames.PDDL_ZERO_SHOT_INSTRUCTION, domain=problem.domain.text.strip(), problem=problem.text.strip()
    )
    question = PlanningQuestion(
        task=planbench_task("t1_zero_pddl"),
        source=problem.domain.name,
        domain_name=problem.domain.name,
        instance_id=0,
        prompt=prompt,
        problem=problem,
        wording=Wording.plain(problem.domain),
        optimal=False,
    )

    def events(cancel: Cancel) -> Iterable[Event]:
        return (
            given_answer(question, text, plan_path.name, "", cancel, Reading(steps))
            if plan_path
            else [Started(question, "")]
        )

    return PinnedScreen(lambda _: Exhibit(f"{problem.domain.name} › {problem_path.name}", events))


def _json_screen(path: Path, config: str | None) -> BaseScreen:
    data = read_json(path)
    keys = {key.lower() for key in data} if isinstance(data, dict) else set()
    if "instances" in keys:
        return ResultsScreen([path], config)
    if is_scenario(data):
        return ReplanScreen(read_scenario(path))
    if is_tree(data):
        return TreeScreen(read_tree(path))
    if is_dataset(data):
        return ReasonScreen(read_dataset(path))
    if "description" in keys:
        return AuthorScreen(load_story(path))
    try:
        read_bullets(path)
    except InputError:
        raise InputError("is no kind of file that the explorer opens", _KINDS, Location(str(path))) from None
    return PlaybookScreen(path)


def file_screen(path: Path, config: str | None) -> BaseScreen:
    if path.is_dir():
        recordings = [] if results_below(path) else recordings_below(path)
        return BdiScreen(recordings) if recordings else ResultsScreen([path], config)
    text = read_text(path, limits.JSON_BYTES).lstrip()
    if FORMAT in text.partition("\n")[0][:200]:
        read_session(path)
        return SessionsScreen(path)
    if path.suffix.lower() == ".jsonl" or re.search(r"(?m)^\W*EVENT:", text):
        return BdiScreen(find_recordings(path))
    if text.startswith(("{", "[")):
        return _json_screen(path, config)
    if path.suffix.lower() == ".pddl":
        raise InputError("is only one half of a problem", _KINDS, Location(str(path)))
    return AuthorScreen(load_story(path))
