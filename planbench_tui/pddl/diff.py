"""Lining up one plan with another."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import Step


class DiffRow(NamedTuple):
    """A step, and its index in each plan that has it."""

    step: Step
    ours: int | None
    reference: int | None


def diff_plans(ours: Sequence[Step], reference: Sequence[Step]) -> list[DiffRow]:
    # A shared start is always lined up, so the first difference shown is where the plans really part.
    shared = 0
    while shared < min(len(ours), len(reference)) and ours[shared] == reference[shared]:
        shared += 1
    rows = [DiffRow(ours[index], index, index) for index in range(shared)]
    matcher = difflib.SequenceMatcher(None, ours[shared:], reference[shared:])
    for kind, *bounds in matcher.get_opcodes():
        start, stop, reference_start, reference_stop = (bound + shared for bound in bounds)
        if kind == "equal":
            rows += [DiffRow(ours[index], index, index - start + reference_start) for index in range(start, stop)]
        else:
            rows += [DiffRow(ours[index], index, None) for index in range(start, stop)]
            rows += [DiffRow(reference[index], None, index) for index in range(reference_start, reference_stop)]
    return rows
