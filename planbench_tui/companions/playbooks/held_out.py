"""Keeping benchmark instances out of practice, under any names for their objects."""

import contextlib
from collections.abc import Iterable, Iterator

from planbench_tui.base.errors import InputError
from planbench_tui.pddl.model import Problem
from planbench_tui.results.sameness import shape_hash
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace

_ROUNDS = 6


def _structure_hash(problem: Problem) -> int:
    """It ignores the objects' names, and not the predicates'. A rare collision only wastes a practice task."""
    parts = (("init", problem.init), ("goal", problem.goal_facts))
    return shape_hash([(hash((part, fact[0])), fact) for part, facts in parts for fact in facts], _ROUNDS)


class ProblemSet:
    """A set of problems that ignores their objects' names. Each is hashed only when one of its size is looked up."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._waiting: dict[tuple[int, int], list[Problem]] = {}
        self._hashes: set[int] = set()
        for problem in problems:
            self.add(problem)

    def add(self, problem: Problem) -> None:
        self._waiting.setdefault((len(problem.init), len(problem.goal_facts)), []).append(problem)

    def __contains__(self, problem: Problem) -> bool:
        self._hashes.update(map(_structure_hash, self._waiting.pop((len(problem.init), len(problem.goal_facts)), ())))
        return _structure_hash(problem) in self._hashes


def instances(config: Config, *, generalized: bool = False) -> Iterator[Problem]:
    """The config's instances, without those that cannot be read."""
    for instance_id in config.ids(generalized):
        with contextlib.suppress(InputError):
            yield config.problem(instance_id, generalized)


def held_out(config: Config, workspace: Workspace) -> ProblemSet:
    """The instances, t5's included, of every config in the workspace that has this domain's predicates."""
    folders = {config.folder(): (config, False)}
    for name in (str(config.path), *workspace.config_names()):
        with contextlib.suppress(InputError):
            other = workspace.config(name)
            if other.domain.predicates.keys() == config.domain.predicates.keys():
                for generalized in (False, True) if other.has_generalized else (False,):
                    folders.setdefault(other.folder(generalized), (other, generalized))
    return ProblemSet(problem for owner, t5 in folders.values() for problem in instances(owner, generalized=t5))
