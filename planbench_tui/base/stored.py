"""What a stored file holds: checking its version, and turning it into typed objects."""

import re
from pathlib import Path
from typing import Any, TypeVar

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_json

Kind = TypeVar("Kind")

_RESTORE = "Restore the file from a copy."


def convert(data: object, kind: type[Kind], what: str, where: Location | None = None, remedy: str = _RESTORE) -> Kind:
    """Parsed JSON as an instance of `kind`, such as a dataclass. Fields that a later release added are passed over."""
    import msgspec

    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{what} is damaged: {error}", remedy, where) from None


def read_stored(path: Path, kind: type[Kind], version: int, what: str, remedy: str = _RESTORE) -> Kind:
    """A JSON file of ours. Its version is checked first, so that a later release's is not taken for a damaged one."""
    where = Location(str(path))
    data = convert(read_json(path), dict, what, where, remedy)
    check_version(data.get("version"), version, where)
    return convert(data, kind, what, where, remedy)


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


def lower_keys(value: object) -> dict[str, Any]:
    """A JSON object that a person may have written, with its keys in lower case. Anything else has none."""
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
