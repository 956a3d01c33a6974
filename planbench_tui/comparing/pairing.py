"""Which action and object of one world is which of the other."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from planbench_tui.pddl.model import Problem, Step


@dataclass(frozen=True)
class Pairing:
    """Each mapping is keyed by the first world's names."""

    actions: Mapping[str, str]
    objects: Mapping[str, str]

    def translate(self, step: Step) -> Step:
        """A step of the first world, as the second writes it."""
        return (self.actions[step[0]], *[self.objects[name] for name in step[1:]])


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())


def _pair_names(first: Collection[str], second: Collection[str], aliases: Mapping[str, str]) -> dict[str, str]:
    meant = {_plain(alias): _plain(name) for alias, name in aliases.items()}
    spelt = {meant.get(_plain(name), _plain(name)): name for name in second} | {_plain(name): name for name in second}
    return {name: spelt[_plain(name)] for name in first if _plain(name) in spelt}


def pair(first: Problem, second: Problem, aliases: Mapping[str, str]) -> Pairing:
    actions = _pair_names(first.domain.actions, second.domain.actions, aliases)
    return Pairing(actions, _pair_names(first.objects, second.objects, aliases))
