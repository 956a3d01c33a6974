"""The versions of stored formats."""

import re

from planbench_tui.base.errors import InputError, Location


def whole(value: object) -> int | None:
    """A whole number from 0 up, be it written `2`, `2.0` or `"2"`, as a trip through pandas may leave it."""
    found = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value).strip())
    return int(found[1]) if found else None


def check_version(stored: object, ours: int, where: Location) -> None:
    """A file with no version is taken for one that a person wrote."""
    if stored is not None and whole(stored) is None:
        raise InputError("its version is not a whole number", f"Write {ours}.", where)
    if (whole(stored) or 0) > ours:
        raise InputError("this file is from a newer release", "Upgrade planbench-tui.", where)
