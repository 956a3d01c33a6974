"""Sorting imported answers into repeats, and adding each to its run's files under the rules by which any run does."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.text import count
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Started
from planbench_tui.core.task import Unjudgeable
from planbench_tui.core.transcript import Transcript
from planbench_tui.runs.claims import Claims
from planbench_tui.runs.importing.held import HeldAnswer
from planbench_tui.runs.importing.matching import AnswerMatch
from planbench_tui.runs.importing.statements import squeezed_preamble
from planbench_tui.runs.planbench.records import answered_record
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.store import BenchmarkStore
from planbench_tui.runs.runner import Replies, reusable
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.records.files import Record, record_prompt
from planbench_tui.tasks.planbench.records.marks import IMPORTED
from planbench_tui.workspace.outputs import note_output

_REMEDY = "Keep these answers apart, with another --name or with --run-id N."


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


class ImportedRun:
    def __init__(
        self, run: BenchmarkRun, placed: Sequence[Placed], sampling: Mapping[str, Any], cancel: Cancel
    ) -> None:
        """Of several answers to one instance, the first is stored. `sampling` is what was sent, if that is known."""
        self.run, self.tally = run, Tally()
        self._placed, self._sampling, self._cancel = placed, sampling, cancel
        self._store = BenchmarkStore(run)
        self._first: dict[int, Placed] = {}
        for each in sorted(placed, key=lambda each: each.answer.reply is None):
            self._first.setdefault(each.asked["instance_id"], each)

    def store(self, exported: Mapping[int, Record]) -> Iterator[Tally]:
        """Those of the `exported` prompts that have no reply are listed as unanswered."""
        store, tally = self._store, self.tally
        prompts = dict(exported) | {number: each.asked for number, each in self._first.items()}
        store.prompts = dict(prompts)
        # No run can begin on this file meanwhile, and those that are under way keep what they have claimed.
        with contextlib.closing(Claims(store.path)) as claims, claims.others() as others:
            try:
                stored = store.resume(tally)
                identities = (other.identity for other in others)
                store.identity = store.identity.joining(identities, store.path, _REMEDY, "is now receiving")
            except InputError as error:
                raise InputError(error.message, _REMEDY, error.location) from None
            if any(record_prompt(store.prompts[number]) != record_prompt(each) for number, each in prompts.items()):
                raise InputError("holds answers to another preamble", _REMEDY, Location(str(store.path)))
            claimed = {instance for other in others for instance in other.instances}
            yield from self._add(stored, [number for number in sorted(prompts) if number not in claimed])
            if left := len(claimed & self._first.keys()):
                tally.note(f"Another run is asking {count(left, 'problem')} of these, which are left to it.")

    def _add(self, stored: Replies, numbers: Sequence[int]) -> Iterator[Tally]:
        run, store, tally = self.run, self._store, self.tally
        answered = {number for number, each in self._first.items() if each.answer.reply}
        replaceable = stored.keys() - reusable(stored, stored, run.setup).keys()
        new = [number for number in numbers if number not in stored or (number in replaceable and number in answered)]
        kept = {number: stored[number] for number in stored.keys() - new}
        tally.reused, records = len(kept), []
        yield tally.begin("answers", len(new) + len(kept))
        for number in new:
            self._cancel.check()
            try:
                records.append(self._record(number))
            except Unjudgeable as reason:
                tally.skipped[number] = str(reason)
                tally.note(f"Skipped: {reason}")
            tally.done += 1
            yield tally
        if records:
            note_output(run.out, run.source.root)
            store.save_all(records)
        self._note_left_out(kept)
        yield from run.runner.score(run.setup, store, kept, tally, self._cancel)
        store.close(complete=True)

    def _record(self, number: int) -> Record:
        asked, placed = self._store.prompts[number], self._first.get(number)
        if placed is None:
            self.tally.unasked += 1
            return asked
        answer, found = placed.answer, placed.answer.found
        if answer.reply is None:
            self.tally.failed[number] = ToolError(found.failure)
            return asked | {"request_error": found.failure}
        setup, reply = self.run.setup, replace(answer.reply_to_score(), sampling=self._sampling)
        question = self._store.question(number)
        conversation = Conversation(question, setup.engine, question.prompt, self._cancel, first_reply=reply)
        started = Started(question, setup.engine.name, setup.strategy.name, setup.label)
        transcript = Transcript.of((started, *setup.strategy.run(conversation)))
        self.tally.count_answer(number, bool(transcript.score and transcript.score.correct), reply, {})
        self.tally.count_spending(reply.spent)
        record = answered_record(asked, transcript, setup, self._store.identity) | {IMPORTED: _origin(placed)}
        # The texts stay on disk until the file is written.
        record["llm_raw_response"] = answer.text
        if reply.reasoning:
            record["response_object"]["reasoning"] = answer.reasoning
        return record

    def _differs(self, placed: Placed, kept: Replies) -> bool:
        """From the answer that the run holds in its place."""
        number = placed.asked["instance_id"]
        text, first = placed.answer.text, self._first[number].answer.text
        if text and number in kept:
            return text.read() != kept[number].text
        return bool(text and first and text is not first and text.read() != first.read())

    def _note_left_out(self, kept: Replies) -> None:
        if others := sum(self._differs(each, kept) for each in self._placed):
            self.tally.note(
                f"Not stored: {count(others, 'answer')} to problems that {self.run.results_path} has other answers to. "
                "To keep a file as a repeat, import it with --run-id N."
            )


def _origin(placed: Placed) -> Record:
    found, by = placed.answer.found, placed.matched_by
    origin: Record = {
        "file": Path(found.where.file).name,
        "id": found.key or None,
        "matched_by": by,
        "mark": found.mark,
    }
    if by in ("statement", "number") and found.prompt not in ("", record_prompt(placed.asked)):
        origin["prompt"] = found.prompt
    return {name: value for name, value in origin.items() if value is not None}
