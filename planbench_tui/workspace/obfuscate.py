"""Disguising a domain: with English words that mislead, or with random ones."""

import itertools
import re
import string
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text
from planbench_tui.base.text import count
from planbench_tui.pddl.costs import as_numeric
from planbench_tui.pddl.model import TOTAL_COST, Domain, Problem
from planbench_tui.pddl.rename import Renaming, parameter_types
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.home import NewDomain, check_free, write_domain
from planbench_tui.workspace.preamble import preambles

_WORDS = """
amber anchor basket breeze candle canyon cherish comet dazzle drizzle ember fable falcon fossil gallop garnet glacier
harvest hollow ivory jingle kettle lantern lullaby marble meadow mingle nectar orchard parade pebble quiver riddle
saddle scatter shimmer sparrow thimble thunder trumpet velvet wander whisper willow wrinkle zephyr
""".split()  # noqa: SIM905
_RANDOM_LENGTH = 16
_RESERVED = frozenset(
    ["and", "or", "not", "when", "imply", "forall", "exists", "increase", "either", "object", "define"]
)


def read_words(path: Path) -> list[str]:
    text = read_text(path)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not re.fullmatch(r"[^\W\d_][\w-]*", line.strip()):
            where = Location.at_line(str(path), text, number)
            raise InputError("this is not one word", "Write one word a line, starting with a letter.", where)
    return list(dict.fromkeys(text.lower().split()))


def _disguises(wanted: int, taken: Collection[str], words: Sequence[str] | None, chance: Random) -> list[str]:
    """Random names if there are no `words`. Where the words run out, two are joined."""
    if words is None:
        first, others = string.ascii_lowercase, string.ascii_lowercase + string.digits
        return [chance.choice(first) + "".join(chance.choices(others, k=_RANDOM_LENGTH - 1)) for _ in range(wanted)]
    free = [word for word in words if word not in taken and word not in _RESERVED]
    chance.shuffle(free)
    joined = map("".join, itertools.permutations(free, 2))
    names = list(dict.fromkeys(itertools.islice(itertools.chain(free, joined), 2 * wanted)))[:wanted]
    if len(names) < wanted:
        raise InputError(f"{count(len(free), 'usable word')} cannot give {wanted} names", "Add words to the list.")
    return names


def disguise(domain: Domain, problems: Sequence[Problem], words: Sequence[str] | None, seed: int) -> Renaming:
    """An object keeps one disguise in every problem."""
    types = parameter_types(domain, problems)
    predicates = [*domain.predicates, *(name for name in domain.functions if name != TOTAL_COST)]
    taken = {part for name in (*domain.actions, *predicates, *domain.types) for part in (name, *re.split("[-_]", name))}
    names = iter(_disguises(len(domain.actions) + len(predicates) + len(types), taken, words, Random(seed)))
    objects = dict.fromkeys(name for problem in problems for name in problem.objects)
    return Renaming(
        "disguised",
        {name: next(names) for name in domain.actions},
        {name: next(names) for name in predicates},
        {each: next(names) for each in types},
        {name: f"o{number}" for number, name in enumerate(objects)},
    )


def all_problems(config: Config) -> tuple[dict[int, Problem], dict[int, Problem]]:
    """The ordinary instances, and t5's if it has a folder of its own."""
    if not config.ids():
        raise config.missing(config.start)
    basic = {number: config.problem(number) for number in config.ids()}
    separate = config.ids(generalized=True) if config.has_separate_generalized else ()
    return basic, {number: config.problem(number, generalized=True) for number in separate}


def renamed_problems(problems: Mapping[int, Problem], renaming: Renaming, domain: Domain) -> dict[int, Problem]:
    return {number: renaming.problem(problem, domain, f"instance-{number}") for number, problem in problems.items()}


def disguised_set(
    name: str,
    original: Domain,
    basic: Mapping[int, Problem],
    generalized: Mapping[int, Problem],
    *,
    randomized: bool = False,
    words: Sequence[str] | None = None,
    seed: int = 0,
) -> tuple[NewDomain, Renaming]:
    every = [*basic.values(), *generalized.values()]
    words = _WORDS if words is None else words
    renaming = disguise(original, every, None if randomized else words, seed)
    domain = renaming.domain(original)
    is_numeric = any(problem.domain.is_numeric for problem in every)
    wording = replace(Wording.plain(as_numeric(domain) if is_numeric else domain), objects={"o": "object_{}"})
    keys = {
        "action_obfuscation": renaming.actions,
        "predicate_obfuscation": renaming.predicates,
        "actions": wording.actions,
        "predicates": wording.predicates,
        **({"functions": wording.functions} if wording.functions else {}),
        "encoded_objects": wording.objects,
        **preambles(domain, wording, every[0].has_metric),
    }
    basic, generalized = (renamed_problems(each, renaming, domain) for each in (basic, generalized))
    return NewDomain(name, domain, basic, generalized, keys), renaming


def obfuscate(
    config: Config,
    root: Path,
    *,
    randomized: bool = False,
    words: Sequence[str] | None = None,
    seed: int = 0,
    path: Path | None = None,
) -> Config:
    kind = "randomized" if randomized else "deceptive"
    name = path.stem if path else f"obfuscated_{kind}_{config.name}"
    check_free(root, name, path)
    basic, generalized = all_problems(config)
    new, _ = disguised_set(name, config.domain, basic, generalized, randomized=randomized, words=words, seed=seed)
    new = new._replace(keys={"start": min(config.start, *basic), **new.keys})
    return write_domain(root, new, path)
