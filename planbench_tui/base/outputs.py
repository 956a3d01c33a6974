"""The guard on files that the user names for output, so that a slip of the hand replaces nothing else."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import decode_utf8, write_failure

# A PDF names the program that made it only at its end.
_BYTES_JUDGED = 1 << 23


class OutputKind(NamedTuple):
    name: str
    """As in `a leaderboard in CSV`."""
    opening: str
    """A regular expression for how such a file of ours starts, in every release."""


def csv_opening(*headers: Sequence[str]) -> str:
    """An earlier release may have written fewer columns. One that we never write is the user's work, such as grades."""
    return "|".join(rf"{first}(,({'|'.join(others)}))+\r?\n" for first, *others in headers)


def _may_replace(path: Path, kind: OutputKind) -> bool:
    try:
        if not path.is_file():
            return not path.exists()
        with path.open("rb") as file:
            start = file.read(_BYTES_JUDGED)
    except OSError as error:
        raise write_failure(path, error) from None
    return not start or re.match(kind.opening, decode_utf8(start), re.DOTALL) is not None


def check_outputs(outputs: Iterable[tuple[Path, OutputKind]]) -> None:
    """Each path must be new, empty, or our earlier output of its kind. Call this before doing any work."""
    taken: dict[Path, OutputKind] = {}
    for path, kind in outputs:
        where = Location(str(path))
        if not _may_replace(path, kind):
            message = f"is there already, and is not {kind.name} as planbench-tui writes it"
            raise InputError(message, "Nothing was written. Choose another name, or remove it first.", where)
        if (other := taken.setdefault(path.resolve(), kind)) != kind:
            raise InputError(f"is named for both {other.name} and {kind.name}", "Give each a file of its own.", where)
