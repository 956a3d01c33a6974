"""What can still be said of two worlds when some of their actions have no counterpart."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.text import count
from planbench_tui.comparing.comparison import Comparison
from planbench_tui.comparing.likeness import MOST_PAIRS, ActionMatch, Matcher
from planbench_tui.comparing.pairing import Pairing
from planbench_tui.comparing.unpaired import quoted_names
from planbench_tui.pddl.model import Problem


class _Kinship(NamedTuple):
    """How one world's left-over actions stand to the other world's actions."""

    parts: dict[str, list[str]]
    """For an action of the other world, those that do its work between them."""
    likest: dict[str, str]
    """For each other left-over action that shares an effect with one there, the likest."""


def _kinship(
    left_over: Collection[str],
    others: Collection[str],
    counterparts: Mapping[str, str],
    match: Callable[[str, str], ActionMatch],
) -> _Kinship:
    """A left-over action is a part of another if it has an effect of that one which no earlier part has."""
    parts = {other: [name] for other, name in counterparts.items()}
    likest = {}
    for name in left_over:
        likeness = {other: match(name, other).likeness for other in others}
        if any(likeness.values()):
            likest[name] = other = max(likeness, key=likeness.__getitem__)
            found = parts.setdefault(other, [])
            if match(name, other).effects.difference(*(match(part, other).effects for part in found)):
                found.append(name)
    parts = {other: names for other, names in parts.items() if len(names) > 1}
    return _Kinship(parts, {name: other for name, other in likest.items() if name not in parts.get(other, ())})


def _arities(world: Problem, name: str) -> set[int]:
    return {len(action.parameters) for action in world.domain.schemas if action.name == name}


def _with_only(world: Problem, actions: Collection[str]) -> Problem:
    schemas = tuple(action for action in world.domain.schemas if action.name in actions)
    return replace(world, domain=replace(world.domain, schemas=schemas))


class Leftovers:
    def __init__(self, first: Problem, second: Problem, pairing: Pairing) -> None:
        self._first, self._second, self._pairing = first, second, pairing
        ours, theirs = first.domain.actions, second.domain.actions
        missing = [name for name in ours if name not in pairing.actions]
        extra = [name for name in theirs if name not in pairing.reversed.actions]
        if len(missing) * len(theirs) + len(extra) * len(ours) > MOST_PAIRS:
            missing, extra = [], []
        match = cache(Matcher(first, second, pairing).match)
        self._extra = _kinship(extra, ours, pairing.actions, lambda other, name: match(name, other))
        self._missing = _kinship(missing, theirs, pairing.reversed.actions, match)
        self.whole = [
            name
            for name, other in pairing.actions.items()
            if _arities(first, name) == _arities(second, other)
            and name not in self._extra.parts
            and other not in self._missing.parts
        ]
        """The first world's actions that are paired one to one, and so can be compared step for step."""

    def sentences(self) -> list[str]:
        """What was paired by name, and a guess at what the rest stand for."""
        named = [name for name in self._pairing.actions if name not in self._pairing.by_likeness]
        extra, missing = self._extra, self._missing
        return [
            *([f"Paired by name: {quoted_names(named)}."] if named else []),
            *(f"`{name}` seems to be split into {quoted_names(parts)}." for name, parts in extra.parts.items()),
            *(f"`{name}` seems to merge {quoted_names(parts)}." for name, parts in missing.parts.items()),
            *(f"`{other}` does some of what the true `{name}` does." for other, name in extra.likest.items()),
            *(
                f"`{other}` does some of what the true `{name}` does."
                for name, other in missing.likest.items()
                if extra.likest.get(other) != name
            ),
        ]

    def common_ground(self) -> tuple[Problem, Problem, Pairing]:
        """Both worlds with only the `whole` actions, and their pairing."""
        pairing, whole = self._pairing, self.whole
        actions = {name: pairing.actions[name] for name in whole}
        orders = {name: order for name, order in pairing.orders.items() if name in actions}
        narrowed = replace(pairing, actions=actions, orders=orders, by_likeness=())
        return _with_only(self._first, whole), _with_only(self._second, actions.values()), narrowed

    def on_common_ground(self, comparison: Comparison) -> str:
        """What came of comparing that."""
        lead = f"With only {quoted_names(self.whole)},"
        if comparison.verdict == "unaligned":
            return ""
        if comparison.verdict != "differs":
            outcome = "the worlds agree" if comparison.verdict == "same" else "no difference was found"
            return f"{lead} {outcome}, in {count(comparison.states, 'state')}."
        steps = f" on {' '.join(comparison.steps)}" if comparison.steps else ""
        place = f"{Path(comparison.file or '').name}:{comparison.line}"
        return f"{lead} the worlds differ{steps}. {comparison.message} See {place}.{self._bridge(comparison)}"

    def _bridge(self, comparison: Comparison) -> str:
        """A sentence, if the fact to blame is one that an action which was left out changes."""
        fact = comparison.blame.facts[1] if comparison.blame else None
        compared = {self._pairing.actions[name] for name in self.whole}
        changers = [
            name
            for name, action in self._second.domain.actions.items()
            if fact and name not in compared and any(each.atom.predicate == fact[0] for each in action.effects)
        ]
        return f" But {quoted_names(changers)} can change that fact." if changers else ""
