"""Sorting several answers to one problem into repeated runs."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planbench_tui.runs.importing.held import HeldAnswer
from planbench_tui.runs.importing.matching import AnswerMatch
from planbench_tui.runs.importing.statements import squeezed_preamble
from planbench_tui.tasks.planbench.records.files import Record


class Placed(NamedTuple):
    answer: HeldAnswer
    asked: Record
    matched_by: str


def into_repeats(matched: Sequence[tuple[HeldAnswer, AnswerMatch]]) -> dict[int, list[Placed]]:
    """One file's answers by their repeat, from 1. A failure is dropped if its request was answered after all."""
    counts_from = 0 if any(answer.found.repeat == 0 for answer, _ in matched) else 1
    # Answers to one preamble then share their runs, in whatever order they came.
    preambles = {prompt: squeezed_preamble(prompt) for prompt in {answer.found.prompt for answer, _ in matched}}
    ordered = sorted(matched, key=lambda pair: (pair[0].reply is None, preambles[pair[0].found.prompt]))
    repeats: dict[int, dict[int, Placed]] = {}
    places: dict[tuple[int, ...], Iterator[tuple[int, int]]] = {}
    for answer, match in ordered:
        first = 1 if answer.found.repeat is None else answer.found.repeat + 1 - counts_from
        records = {record["instance_id"]: record for record in match.records}
        free = places.setdefault((first, *records), _places(first, list(records)))
        repeat, number = next(place for place in free if place[1] not in repeats.get(place[0], ()))
        if answer.reply or repeat == first or (repeat in repeats and answer.found.repeat is None):
            repeats.setdefault(repeat, {})[number] = Placed(answer, records[number], match.by)
    return {repeat: list(placed.values()) for repeat, placed in repeats.items()}


def _places(first: int, numbers: list[int]) -> Iterator[tuple[int, int]]:
    return ((repeat, number) for repeat in itertools.count(first) for number in numbers)
