"""A finding that knows which entries of the translation it is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from planbench_tui.pddl.lint import Finding

EntryName = tuple[str, str]
"""A key of the config, and the name of a predicate, an action or an object."""


@dataclass(frozen=True)
class EntryFinding(Finding):
    entries: tuple[EntryName, ...]
    """Two entries that read alike are both at fault, though the finding stands at the line of one."""


def faulty_entries(findings: Iterable[Finding], severity: str = "error") -> set[EntryName]:
    about_entries = (each for each in findings if isinstance(each, EntryFinding) and each.severity == severity)
    return {entry for finding in about_entries for entry in finding.entries}
