"""Marks on places: a cell is visited, a tile is painted white, a sample lies here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from planbench_tui.pddl.model import Fact, State
from planbench_tui.pictures.marks import DONE, LACKING, MOVED, Labels, Mark
from planbench_tui.pictures.setting import Setting
from planbench_tui.pictures.uses import bare_name

HOLDS = Mark("•", "plain", "true of this place")
ENDED = Mark("○", MOVED.role, "just ended")


class Sign(NamedTuple):
    """What a fact says of a place, in any state."""

    words: str
    """Such as `painted white`."""
    brief: str
    """Such as `white`."""
    tint: str


Standings = Mapping[Fact, Mark]
"""How each sign that is drawn stands in one state."""


def sign_of(setting: Setting, labels: Labels, fact: Fact) -> Sign:
    relation = setting.marking[fact[0]]
    place, mark = relation.pair(fact)
    if isinstance(relation.second, str):
        return Sign(mark, mark, labels.tint(mark))
    label = labels[mark]
    lead = [word for word in bare_name(labels.predicate(fact, place)).split() if word not in label.split()]
    is_only_kind = sum(isinstance(each.second, int) for each in setting.marking.values()) == 1
    brief = label if is_only_kind else " ".join([*lead[:1], label])
    return Sign(" ".join([*lead, label]), brief, labels.tint(mark))


def standings(setting: Setting, state: State, before: State) -> Standings:
    """The signs that hold, those that the goal still wants, and those that ended with none in their place."""
    renewed = {(fact[0], setting.marked_place(fact)) for fact in state - before}
    ended = (
        fact for fact in before - state if (place := setting.marked_place(fact)) and (fact[0], place) not in renewed
    )
    found = {} if setting.board else dict.fromkeys(ended, ENDED)
    found |= {fact: LACKING for fact in setting.goal_facts - state if setting.marked_place(fact)}
    for fact in filter(setting.marked_place, state):
        if fact in setting.goal_facts:
            found[fact] = DONE if fact in before else DONE._replace(role=MOVED.role)
        else:
            found[fact] = HOLDS if fact in before else MOVED
    return found


def by_place(setting: Setting, facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    found = defaultdict(list)
    for fact in sorted(facts):
        if place := setting.marked_place(fact):
            found[place].append(fact)
    return dict(found)
