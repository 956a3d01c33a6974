"""Any PDDL as a benchmark domain, with a first wording."""

from collections.abc import Sequence
from pathlib import Path

from planbench_tui.pddl.model import Problem
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import GENERATED, Config
from planbench_tui.workspace.drafting.draft import draft_wording
from planbench_tui.workspace.generate import OnEach, actions_used, more_like, numbered
from planbench_tui.workspace.home import NewDomain, check_free, write_domain

FEWEST, _MADE_UP_TO = 5, 10


def _best_example_first(made: Sequence[Problem], planner: Planner) -> list[Problem]:
    """The first is the example for a user's only problem, so its plan should show the most kinds of action."""
    plans = {each: known.plan for each in made if (known := planner.cached(each))}
    best = max(plans, key=lambda each: actions_used(plans[each]), default=None)
    return sorted(made, key=lambda each: each is not best)


def add_domain(
    root: Path,
    name: str,
    problems: Sequence[Problem],
    planner: Planner,
    *,
    generalized: Sequence[Problem] = (),
    seed: int = 10,
    on_each: OnEach = None,
) -> Config:
    domain, every = problems[0].domain, dict(enumerate(problems, 1))
    check_free(root, name)
    if len(problems) < FEWEST:
        made = more_like(problems, _MADE_UP_TO - len(problems), planner, seed, on_each)
        every |= numbered(_best_example_first(made, planner), len(problems) + 1, GENERATED)
    # A run does not ask the instance at `start`, which is only its first example.
    keys = {"start": 0, "placeholders": "prose", **draft_wording([*problems, *generalized])}
    return write_domain(root, NewDomain(name, domain, every, dict(enumerate(generalized, 1)), keys))
