"""Turning what a stored file holds into typed objects."""

from typing import TypeVar

from planbench_tui.base.errors import InputError, Location

Stored = TypeVar("Stored")


def convert(
    data: object,
    kind: type[Stored],
    what: str,
    where: Location | None = None,
    remedy: str = "Restore the file from a copy.",
) -> Stored:
    """Parsed JSON as an instance of `kind`, such as a dataclass. Fields that a later release added are passed over."""
    import msgspec

    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{what} is damaged: {error}", remedy, where) from None
