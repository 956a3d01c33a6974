"""New instances for a domain: seeded, checked by the planner, and none twice."""

import itertools
import json
import math
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import locked, write_text
from planbench_tui.domains.families import recognise
from planbench_tui.domains.generate import Draw, family_draws, walk_draws
from planbench_tui.domains.rules import rules_of
from planbench_tui.pddl.model import Fact, NumericTest, Problem, State, Step, numeric_tests
from planbench_tui.pddl.simulate import unmet_goal
from planbench_tui.pddl.verdict import judge
from planbench_tui.pddl.write import restate
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import GENERATED, TEXT_KEYS, WORDING_KEYS, Config
from planbench_tui.workspace.home import GENERALIZED, NewDomain
from planbench_tui.workspace.naming import lacking_templates, own_names, renamed

_Choice = TypeVar("_Choice")
OnEach = Callable[[int], object] | None
"""Is told how many problems there are so far."""

USUAL_BLOCKS = 5
MISSES_IN_A_ROW = 50
_TIMEOUTS_IN_A_ROW = 3
SHORTEST_PLAN = 2
_ENOUGH_ACTIONS = 3
_SHARE_OF_A_SEARCH, _SHARE_OF_A_WALK = 0.25, 0.04
_MOST_UNCONFIRMED = 4
_INSTANCE = "instance-"


def identity(problem: Problem) -> tuple[State, frozenset[Fact | NumericTest]]:
    return problem.init, frozenset([*problem.goal_facts, *numeric_tests(problem.goal)])


def actions_used(plan: Sequence[Step] | None) -> int:
    return len({step[0] for step in plan or ()})


def in_turns(sources: Iterable[Iterator[_Choice]]) -> Iterator[_Choice]:
    """One from each, and round again, until all have run out."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for item in itertools.islice(source, 1):
            yield item
            waiting.append(source)


class Generator:
    def __init__(
        self,
        planner: Planner,
        seed: int,
        known: Iterable[Problem] = (),
        *,
        unsolvable: bool = False,
        seconds: float = math.inf,
    ) -> None:
        """After `seconds`, it starts no more searches."""
        self._planner, self._chance, self._unsolvable = planner, Random(seed), unsolvable
        self._seen = set(map(identity, known))
        self._deadline, self._walk_seconds = time.monotonic() + seconds, seconds * _SHARE_OF_A_WALK

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _new(self, draw: Draw) -> Problem | None:
        """None if what it draws has been seen before, or needs no plan."""
        drawn = draw(self._chance)
        if identity(drawn) in self._seen or not unmet_goal(drawn, drawn.init):
            return None
        self._seen.add(identity(drawn))
        return restate(drawn)

    def _of_size(self, draw: Draw, fewest_actions: int) -> Iterator[tuple[int, Problem]]:
        """New problems of one size, each with the length of its plan, until too many draws in a row fail."""
        misses = timeouts = 0
        while misses < MISSES_IN_A_ROW and timeouts < _TIMEOUTS_IN_A_ROW and self.has_time:
            problem, misses = self._new(draw), misses + 1
            if problem is None:
                continue
            solution = self._planner.solve(problem)
            if solution.status == "timeout":
                timeouts += 1
            length = len(solution.plan or ())
            suitable = solution.status == "unsolvable" if self._unsolvable else length >= SHORTEST_PLAN
            if suitable and actions_used(solution.plan) >= fewest_actions:
                misses = timeouts = 0
                yield length, problem

    def problems(
        self, draws: Sequence[Draw], wanted: int, on_each: OnEach = None, fewest_actions: int = 0
    ) -> list[Problem]:
        """Up to `wanted` problems, drawn from each size in turn and sorted by the length of their plans."""
        found = []
        for made in itertools.islice(in_turns(self._of_size(draw, fewest_actions) for draw in draws), wanted):
            found.append(made)
            if on_each:
                on_each(len(found))
        return [problem for _, problem in sorted(found, key=lambda made: (made[0], len(made[1].objects)))]

    def problems_like(self, seeds: Sequence[Problem], wanted: int, on_each: OnEach = None) -> list[Problem]:
        """With goals like those of the seeds, and plans that use a fair share of the actions that theirs use."""
        # With numbers or constraints, a part of a plan may not stand alone.
        plans = {seed: self._planner.first_plan(seed).plan for seed in seeds if seed.is_classical and self.has_time}
        solved = {seed: judge(seed, plan) for seed, plan in plans.items() if plan}
        used = min((actions_used(each.steps) for each in solved.values()), default=0)
        draws = walk_draws(seeds, solved, self._walk_seconds)
        return self.problems(draws, wanted, on_each, min(_ENOUGH_ACTIONS, (used + 1) // 2))

    def unconfirmed(self, seeds: Sequence[Problem], wanted: int) -> list[Problem]:
        """Up to `wanted`, without the planner. The walk that made each is a plan for it, though maybe not the best."""
        draws = itertools.islice(itertools.cycle(walk_draws(seeds, {}, self._walk_seconds)), wanted)
        return list(filter(None, map(self._new, draws)))


def more_like(
    seeds: Sequence[Problem], wanted: int, planner: Planner, seed: int, on_each: OnEach = None
) -> list[Problem]:
    """For someone who is waiting: all its searches together take no longer than the planner's `timeout`."""
    hurried = Planner(planner.name, planner.timeout * _SHARE_OF_A_SEARCH)
    generator = Generator(hurried, seed, seeds, seconds=planner.timeout - hurried.timeout)
    made = generator.problems_like(seeds, wanted, on_each)
    if not generator.has_time:
        made += generator.unconfirmed(seeds, max(0, min(wanted, _MOST_UNCONFIRMED) - len(made)))
    return made


def numbered(problems: Iterable[Problem], first: int, stem: str = _INSTANCE) -> dict[int, Problem]:
    return {number: restate(replace(each, name=f"{stem}{number}")) for number, each in enumerate(problems, first)}


def _in_own_names(config: Config, draw: Draw, chance: Random) -> Problem:
    problem = draw(chance)
    return renamed(problem, own_names(config, problem))


def spread(choices: Sequence[_Choice], wanted: int) -> list[_Choice]:
    """At most `wanted` of them, evenly spaced, and always the last."""
    if wanted >= len(choices):
        return list(choices)
    last = len(choices) - 1
    return [choices[last - last * step // max(1, wanted - 1)] for step in reversed(range(wanted))]


def _own_problems(config: Config, generalization: bool) -> list[Problem]:
    has_folder = not generalization or config.source.data.get("generalized_instance_dir")
    return [config.problem(number, generalization) for number in config.ids(generalization)] if has_folder else []


def searched_problems(
    config: Config,
    planner: Planner,
    wanted: int,
    *,
    generalization: bool = False,
    max_blocks: int = USUAL_BLOCKS,
    seed: int = 10,
    on_each: OnEach = None,
) -> list[Problem]:
    """Problems that the config does not have yet, each confirmed by the planner."""
    generator = Generator(planner, seed, _own_problems(config, generalization), unsolvable=config.unsolvable)
    family = recognise(config.domain) if config.is_classical else None
    if config.unsolvable and not (family and rules_of(family).spoil):
        raise InputError(f"no generator makes unsolvable problems for {config.name}", "Add them by hand.")
    if not family:
        if not config.ids():
            raise config.missing(1)
        return generator.problems_like([config.problem(number) for number in config.ids()[:5]], wanted, on_each)
    draws = family_draws(family, generalization=generalization, max_blocks=max_blocks, unsolvable=config.unsolvable)
    if max_blocks > USUAL_BLOCKS:
        draws = spread(draws, wanted)
    return generator.problems([partial(_in_own_names, config, draw) for draw in draws], wanted, on_each)


def _set_key(text: str, key: str, value: object) -> str:
    changed, found = re.subn(rf"(?mi)^({key} *:)[^#\n]*?(?= *(#|$))", lambda line: f"{line[1]} {value}", text)
    return changed if found else f"{text.rstrip()}\n{key}: {value}\n"


def _with_templates(config: Config, templates: Mapping[str, str]) -> str:
    """The config's text, with these at the top of `encoded_objects`, be that written in lines or in braces."""
    text = config.source.text
    for key, template in templates.items():
        entry = f"{key}: {json.dumps(template)}"
        if found := re.search(r"(?m)^encoded_objects *:\s*\{", text):
            text = f"{text[: found.end()]}{entry}, {text[found.end() :]}"
        elif found := re.search(r"(?m)^encoded_objects *:.*\n(?:\s*#.*\n|\s*\n)*( +)", text):
            text = f"{text[: found.end()]}{entry}\n{found[1]}{text[found.end() :]}"
        else:
            remedy = f"Add {entry} to 'encoded_objects'."
            raise InputError("the new objects have no names", remedy, config.source.locate("encoded_objects"))
    return text


def add_instances(config: Config, problems: Sequence[Problem], *, generalization: bool = False) -> list[Path]:
    """Writes them, numbered after the last, and updates the config's `end`, `n_instances` and names for objects.

    Those that another run has added in the meantime are left out.
    """
    with locked(config.path):
        config, paths = Config(config.path, config.root), []
        known = set(map(identity, own := _own_problems(config, generalization)))
        problems = [each for each in problems if identity(each) not in known]
        text = _with_templates(config, lacking_templates(config, problems))
        if generalization and not config.source.data.get("generalized_instance_dir"):
            folder = config.folder().relative_to(config.root / "instances").parent / GENERALIZED
            write_text(config.path, text := _set_key(text, "generalized_instance_dir", folder.as_posix()))
            config = Config(config.path, config.root)
        # Among problems that have names of their own, the generated ones are told by theirs.
        stem = _INSTANCE if all(each.name.startswith(_INSTANCE) for each in own) else GENERATED
        for number, problem in numbered(problems, max(config.ids(generalization), default=0) + 1, stem).items():
            write_text(path := config.instance_path(number, generalization), problem.text, durable=False)
            paths.append(path)
        ids = Config(config.path, config.root).ids(generalization)
        text = _set_key(text, "end", max(config.end, ids[-1])) if paths else text
        text = _set_key(text, "n_instances", len(ids)) if paths and not generalization else text
        if text != config.source.text:
            write_text(config.path, text)
    return paths


def new_set(config: Config, name: str, problems: Sequence[Problem]) -> NewDomain:
    """The problems alone, with the config's domain, wording and preambles."""
    keys: dict[str, object] = {
        key: text for key in (*TEXT_KEYS, "placeholders") if (text := config.text(key)) is not None
    }
    keys |= {key: table for key in WORDING_KEYS if (table := config.table(key))}
    if picture := config.wording.picture:
        keys["picture"] = dict(picture)
    if templates := lacking_templates(config, problems):
        keys["encoded_objects"] = config.table("encoded_objects") | templates
    return NewDomain(name, config.domain, numbered(problems, 1), {}, keys)
