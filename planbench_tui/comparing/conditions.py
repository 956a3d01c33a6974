"""Tests on a state that is an integer, with one bit for each fact that can change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Condition(NamedTuple):
    needs: int = 0
    forbids: int = 0
    choices: tuple[tuple["Condition", ...], ...] = ()
    """One of each must be met."""


ALWAYS = Condition()
NEVER = Condition(choices=((),))


def meets(state: int, condition: Condition) -> bool:
    needs, forbids, choices = condition
    if state & needs != needs or state & forbids:
        return False
    for options in choices:
        for option in options:
            if meets(state, option):
                break
        else:
            return False
    return True


def bits_tested(condition: Condition) -> int:
    bits = condition.needs | condition.forbids
    for options in condition.choices:
        for option in options:
            bits |= bits_tested(option)
    return bits


def all_of(conditions: Iterable[Condition]) -> Condition:
    needs = forbids = 0
    choices: list[tuple[Condition, ...]] = []
    for each in conditions:
        if each is NEVER:
            return NEVER
        needs |= each.needs
        forbids |= each.forbids
        choices += each.choices
    return NEVER if needs & forbids else Condition(needs, forbids, tuple(choices))


def any_of(conditions: Iterable[Condition]) -> Condition:
    options = []
    for each in conditions:
        if each == ALWAYS:
            return ALWAYS
        if each is not NEVER:
            options.append(each)
    if len(options) > 1:
        return Condition(choices=(tuple(options),))
    return options[0] if options else NEVER


def alternatives(condition: Condition) -> Iterator[Condition]:
    """Plainer conditions, one of which is met exactly when this is. Two choices are not multiplied out."""
    if len(condition.choices) != 1:
        yield condition
        return
    shared = Condition(condition.needs, condition.forbids)
    for option in condition.choices[0]:
        yield from alternatives(all_of([shared, option]))


def positions(bits: int) -> Iterator[int]:
    """Of the bits that are set, counted from 1."""
    while bits:
        yield (position := bits.bit_length())
        bits ^= 1 << position - 1


class Index(Generic[T]):
    """Finds the items whose needs a state meets, without trying them all."""

    def __init__(self) -> None:
        # An item is filed under the highest bit that it needs: facts that came up late are seldom true.
        self._filed: defaultdict[int, list[tuple[int, T]]] = defaultdict(list)
        self._filing_bits = 0

    def add(self, needs: int, item: T) -> None:
        position = needs.bit_length()
        self._filed[position].append((needs, item))
        self._filing_bits |= (1 << position) >> 1

    def met_by(self, state: int) -> list[T]:
        filed = self._filed
        found = [item for _, item in filed[0]]
        for position in positions(state & self._filing_bits):
            for needs, item in filed[position]:
                if state & needs == needs:
                    found.append(item)
        return found
