"""Whatever the domain, a step that changes the state changes the picture, and not only the words around it."""

import itertools
import re

import pytest

from planbench_tui.base.paths import bundled_root
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.canvas import Room
from planbench_tui.pictures.captions import title_height
from planbench_tui.pictures.picture import Move, draw, first_marked, move_of
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.workspace import open_workspace
from tests.pictures.test_pictures import COMPETITION, text, wander

ROOMS = [Room(45, 9), Room(117, 36)]
BUNDLED = sorted(path.stem for path in (bundled_root() / "configs").glob("*.yaml"))
CAPTIONS = re.compile(r"^(Key:|! Still wanted|✓ The goal is reached|The goal rests on)", re.MULTILINE)


def check(verdict, wording, room):
    problem, states = verdict.problem, verdict.states
    top = title_height(problem, wording, room)

    def still(position):
        """With no move to mark, the picture has only the state to go by."""
        rows = draw(problem, wording, states[position], Move(run=states, position=position), room)
        return CAPTIONS.split(text(rows[top:]))[0]

    for number, (before, after) in enumerate(itertools.pairwise(map(still, range(len(states)))), 1):
        if states[number - 1] != states[number]:
            assert before != after, f"{verdict.steps[number - 1]} changes nothing in\n{after}"
            assert first_marked(draw(problem, wording, states[number], move_of(verdict, number), room), top)


@pytest.mark.parametrize("room", ROOMS, ids=str)
@pytest.mark.parametrize("name", BUNDLED)
def test_in_a_bundled_domain(name, room):
    config = open_workspace(bundled_root()).config(name)
    check(wander(config.problem(config.ids()[2]), 30), config.wording, room)


@pytest.mark.parametrize("folder", COMPETITION, ids=lambda folder: folder.name)
def test_in_a_competition_domain(folder):
    problem = load_problem(folder / "problem.pddl", load_domain(folder / "domain.pddl"))
    steps = re.findall(r"^\((.*?) *\)", (folder / "plan.txt").read_text().lower(), re.MULTILINE)
    # Judging, and all the more so finding the steps that apply, takes seconds where facts are derived.
    verdicts = [judge(problem, [tuple(step.split()) for step in steps[: 2 if problem.domain.axioms else 40]])]
    actions = problem.domain.schemas
    if not problem.domain.axioms and len(actions) <= 100 and max(len(action.parameters) for action in actions) <= 6:
        verdicts.append(wander(problem, 15))
    for verdict, room in itertools.product(verdicts, ROOMS):
        check(verdict, Wording.plain(problem.domain), room)
