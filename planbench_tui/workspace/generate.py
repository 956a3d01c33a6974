"""New instances for a domain: seeded, checked by the planner, and none twice."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import locked, write_text
from planbench_tui.domains.families import recognise
from planbench_tui.domains.generate import Draw, family_draws, walk_draws
from planbench_tui.domains.rules import rules_of
from planbench_tui.domains.scene import natural
from planbench_tui.pddl.model import Fact, Problem, State
from planbench_tui.pddl.simulate import unmet_goal
from planbench_tui.pddl.write import conjunction, restate
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.home import GENERALIZED
from planbench_tui.workspace.lint.templates import object_key

_MISSES_IN_A_ROW = 50
_TIMEOUTS_IN_A_ROW = 3
_SHORTEST_PLAN = 2


def _identity(problem: Problem) -> tuple[State, frozenset[Fact]]:
    return problem.init, frozenset(problem.goal_facts)


class Generator:
    def __init__(self, planner: Planner, seed: int, known: Iterable[Problem] = (), *, unsolvable: bool = False) -> None:
        self._planner, self._chance, self._unsolvable = planner, Random(seed), unsolvable
        self._seen = set(map(_identity, known))

    def _of_size(self, draw: Draw) -> Iterator[tuple[int, Problem]]:
        """New problems of one size, each with the length of its plan, until too many draws in a row fail."""
        misses = timeouts = 0
        while misses < _MISSES_IN_A_ROW and timeouts < _TIMEOUTS_IN_A_ROW:
            drawn, misses = draw(self._chance), misses + 1
            if _identity(drawn) in self._seen or not unmet_goal(drawn, drawn.init):
                continue
            self._seen.add(_identity(drawn))
            problem = restate(drawn)
            solution = self._planner.solve(problem)
            if solution.status == "timeout":
                timeouts += 1
            length = len(solution.plan or ())
            suitable = solution.status == "unsolvable" if self._unsolvable else length >= _SHORTEST_PLAN
            if suitable:
                misses = timeouts = 0
                yield length, problem

    def problems(self, draws: Sequence[Draw], wanted: int, on_each: Callable[[int], object] = int) -> list[Problem]:
        """Up to `wanted` problems, drawn from each size in turn and sorted by the length of their plans."""
        sizes, found = deque(map(self._of_size, draws)), list[tuple[int, Problem]]()
        while sizes and len(found) < wanted:
            size = sizes.popleft()
            if made := next(size, None):
                found.append(made)
                sizes.append(size)
                on_each(len(found))
        return [problem for _, problem in sorted(found, key=lambda made: (made[0], len(made[1].objects)))]


def numbered(problems: Iterable[Problem], first: int) -> dict[int, Problem]:
    return {number: restate(replace(each, name=f"instance-{number}")) for number, each in enumerate(problems, first)}


def _draws(config: Config, generalization: bool, max_blocks: int) -> list[Draw]:
    family = recognise(config.domain)
    if config.unsolvable and not (family and rules_of(family).spoil):
        raise InputError(f"no generator makes unsolvable problems for {config.name}", "Add them by hand.")

    if family:
        draws = family_draws(family, generalization=generalization, max_blocks=max_blocks, unsolvable=config.unsolvable)
        return [partial(_in_own_names, config, draw) for draw in draws] if config.has_wording else draws
    if not config.ids():
        raise config.missing(1)
    return walk_draws([config.problem(number) for number in config.ids()[:5]])


def _own_names(config: Config, problem: Problem) -> dict[str, str]:
    """Renames generated objects that the config has no words for, after objects of its own instances."""
    wording = config.wording
    if set(wording.objects) == {"o"}:
        return {name: f"o{number}" for number, name in enumerate(problem.objects)}
    names = {name: name for name in problem.objects}
    known = config.problem(config.ids()[-1]).objects if config.ids() else {}
    for name in sorted(problem.objects, key=natural):
        if not object_key(name, wording):
            alike = (other for other in sorted(known, key=natural) if known[other] == problem.objects[name])
            names[name] = next((other for other in alike if other not in names.values()), name)
    return names


def _in_own_names(config: Config, draw: Draw, chance: Random) -> Problem:
    problem = draw(chance)
    names = _own_names(config, problem)
    init, goal = (
        [(fact[0], *(names[name] for name in fact[1:])) for fact in facts]
        for facts in (problem.init, problem.goal_facts)
    )
    objects = {names[name]: types for name, types in problem.objects.items()}
    return replace(problem, objects=objects, init=frozenset(init), goal=conjunction(goal))


def _set_key(text: str, key: str, value: object) -> str:
    changed, found = re.subn(rf"(?mi)^({key} *:)[^#\n]*?(?= *(#|$))", lambda line: f"{line[1]} {value}", text)
    return changed if found else f"{text.rstrip()}\n{key}: {value}\n"


def add_instances(
    config: Config,
    planner: Planner,
    wanted: int,
    *,
    generalization: bool = False,
    max_blocks: int = 5,
    seed: int = 10,
    on_each: Callable[[int], object] = int,
) -> list[Path]:
    """Writes new instances, numbered after the last, and updates the config's `end` and `n_instances`."""
    if generalization and not config.source.data.get("generalized_instance_dir"):
        folder = config.folder().relative_to(config.root / "instances").parent / GENERALIZED
        write_text(config.path, _set_key(config.source.text, "generalized_instance_dir", folder.as_posix()))
        config = Config(config.path, config.root)
    known = [config.problem(number, generalization) for number in config.ids(generalization)]
    generator = Generator(planner, seed, known, unsolvable=config.unsolvable)
    problems = generator.problems(_draws(config, generalization, max_blocks), wanted, on_each)
    with locked(config.path):
        config, paths = Config(config.path, config.root), []
        for number, problem in numbered(problems, max(config.ids(generalization), default=0) + 1).items():
            write_text(path := config.instance_path(number, generalization), problem.text, durable=False)
            paths.append(path)
        ids = Config(config.path, config.root).ids(generalization)
        text = _set_key(config.source.text, "end", max(config.end, ids[-1])) if paths else config.source.text
        text = _set_key(text, "n_instances", len(ids)) if paths and not generalization else text
        if text != config.source.text:
            write_text(config.path, text)
    return paths
