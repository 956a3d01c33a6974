"""Small helpers for text that people read."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Whole escape sequences, then controls, direction overrides, and what else XML forbids: lone surrogates,
# U+FFFE and U+FFFF.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Outside text without anything that a terminal would obey or XML would refuse. Newlines and tabs stay."""
    return _UNPRINTABLE.sub("", text)


@lru_cache(maxsize=4096)
def natural(name: str) -> tuple[str | int, ...]:
    """A sort key that puts `p2` before `p10`."""
    return tuple(int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"([0-9]{1,18})", name)))


def count(number: float, noun: str, plural: str = "") -> str:
    """`1 step`, `2 steps`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """`Did you mean 'x'? ` for the closest known name. Empty if none is close."""
    import difflib

    close = difflib.get_close_matches(name[:100], list(known), n=1)
    return f"Did you mean '{close[0]}'? " if close else ""


def tick(correct: bool | None) -> str:
    if correct is None:
        return "·"
    return "✓" if correct else "✗"


def bar(share: float, cells: int) -> str:
    """Exactly `cells` wide, filled to half a cell. It is lower than a line, so that bars do not run together."""
    whole, half = divmod(round(max(0.0, min(1.0, share)) * cells * 2), 2)
    return ("▄" * whole + "▖" * half).ljust(cells)


def compares(value: int, sign: str, bound: int) -> bool:
    """For filters such as `<6`."""
    return {"<": value < bound, ">": value > bound}.get(sign, value == bound)


def number_range(text: str) -> range:
    """One number, or a rising range such as `1-50`. Empty if it is neither."""
    found = re.fullmatch(r"([-+]?\d{1,9})(?: ?[-–] ?(\d{1,6}))?", text.strip())
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)


def digest(text: str) -> str:
    """Eight characters that tell one text from another, for a name."""
    import hashlib

    return hashlib.sha1(text.encode("utf-8", "backslashreplace"), usedforsecurity=False).hexdigest()[:8]


def with_full_stop(clause: str) -> str:
    """Unless it ends in a question, such as "Did you mean 'stack'?"."""
    return clause if clause.endswith("?") else f"{clause}."
