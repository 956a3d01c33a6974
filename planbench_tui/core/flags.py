"""Command-line flags as data, so that a strategy can declare its own."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from typing import NamedTuple

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Flag(NamedTuple):
    name: str
    """Without its dashes, as in `feedback-level`."""
    parse: Callable[[str], object]
    """With `truth`, the flag may also stand bare."""
    help: str
    metavar: str | None = "N"
    choices: Collection[object] | None = None


FEEDBACK_LEVEL = Flag(
    "feedback-level",
    int,
    "0: only that it is wrong; 1: why (default); 2: every fault or, one move a turn, the legal moves too",
    None,
    (0, 1, 2),
)


def truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ArgumentTypeError(f"expected True or False, not '{text}'")
    return _TRUTH[text.lower()]


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"expected a whole number from 0 up, not '{text}'")
    return int(text)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def positive_number(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise ArgumentTypeError(f"expected a number above 0, not '{text}'")
    return float(text)


def number_up_to(most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not 0 <= _number(text) <= most:
            raise ArgumentTypeError(f"expected a number from 0 to {most:g}, not '{text}'")
        return float(text)

    return parse


ROUNDS = Flag("rounds", positive_int, "answers at most: in back-prompting (15), or until PDDL is well-formed (1)")
