"""A model's answer, with each line marked by how it was read, and the status line of an attempt."""

import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from planbench_tui.base.growing import GrowingText, Parts
from planbench_tui.base.text import count
from planbench_tui.explorer.reasoning import reasoning_and_answer
from planbench_tui.ui.kit.rows import BLANK, LazyRows, Line, Row, chain, error_row, heading, row, text_rows
from planbench_tui.ui.views.plans import step_key, step_mark

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Round, Transcript

_RULE, _IN_QUESTION = ("│ ", "border"), ("? ", "warn bold")
_VAL = {
    "agrees": ("plan checker VAL agrees", "dim"),
    "disagrees": (" VAL DISAGREES ", "bad bold reverse"),
    "skipped": ("not checked by VAL", "dim"),
    "unavailable": ("VAL unavailable", "warn"),
}


@lru_cache(maxsize=8)
def _composed_text(text: str) -> GrowingText:
    return GrowingText(text)


def part_rows(parts: Parts, make: Callable[[int], Row]) -> LazyRows:
    return LazyRows(len(parts), make, lambda: [text for _, text in parts])


def thought_rows(reasoning: GrowingText) -> Sequence[Row]:
    parts = reasoning.parts
    return part_rows(parts, lambda index: row((parts[index][1], "dim italic"), gutter=[("┊ ", "dim")]))


class AnswerRows(LazyRows):
    """The lines that are judged, below whatever else was said."""

    def __init__(self, above: Sequence[Row], parts: Parts, make: Callable[[int], Row]) -> None:
        rows = chain(above, part_rows(parts, make))
        super().__init__(len(rows), rows.__getitem__, rows.texts)
        self.above, self.parts = len(above), parts


def row_of_line(rows: Sequence[Row], line: int) -> int:
    return rows.above + bisect.bisect_left(rows.parts, (line, "")) if isinstance(rows, AnswerRows) else 0


def line_at_row(rows: Sequence[Row], index: int) -> int:
    """Of the text that is judged; -1 above it."""
    if isinstance(rows, AnswerRows) and rows.above <= index < len(rows):
        return rows.parts[index - rows.above][0]
    return -1


def answer_rows(turn: "Round", in_place_of_reasoning: Sequence[Row] | None = None) -> Sequence[Row]:
    """Each line carries the number of the step read from it, or `·` if it was passed over, and `?` if in doubt."""
    from planbench_tui.tasks.planbench.question import PlanningScore

    reasoning, said = reasoning_and_answer(turn)
    above = in_place_of_reasoning or ()
    if reasoning and in_place_of_reasoning is None:
        above = chain(
            [heading("Reasoning, never read as the plan")], thought_rows(reasoning), [BLANK, heading("Answer")]
        )
    parts, score = said, turn.score_so_far
    if turn.composed:
        reply = part_rows(said, lambda index: row(said[index][1]))
        remark = text_rows(turn.composed.remark, "accent") if turn.composed.remark else []
        above = chain(above, reply, remark, [BLANK, heading("The answer so far")])
        parts = _composed_text(turn.composed.text).parts
    if not isinstance(score, PlanningScore):
        score = PlanningScore(correct=False, summary="")
    verdict, digits = score.verdict, len(str(len(score.reading.steps))) if score.reading else 1
    in_question = set(score.doubt.lines if score.doubt else ())

    def make(index: int) -> Row:
        line, text = parts[index]
        rule = _IN_QUESTION if line in in_question else _RULE
        numbers = score.steps_by_line.get(line, ())
        if numbers and verdict:
            number = verdict.faulty_step if verdict.faulty_step in numbers else numbers[0]
            role = step_mark(verdict, number or 0)[1]
            mark = f"{'✗' if number == verdict.faulty_step else ' '}{number:>{digits}}"
            return row((text, "bad" if "bad" in role else ""), key=step_key(number or 0), gutter=[(mark, role), rule])
        passed = line in score.passed_by_line
        gutter = [(f"{'·' if passed else '':>{digits + 1}}", "dim"), rule]
        return row((text, "dim" if passed and line not in in_question else ""), gutter=gutter)

    return AnswerRows(above, parts, make)


def _figures(transcript: "Transcript", turn: "Round", compact: bool) -> Line:
    """The last round has those of the whole attempt, as the list of attempts does."""
    parts = [_VAL[turn.report.status]] if turn.report else []
    if turn.report and turn.report.validator != "VAL":
        parts = [(parts[0][0].replace("VAL", turn.report.validator or "VAL"), parts[0][1])]
    if (reply := turn.reply) and not (compact and parts):
        scope = ""
        if turn is transcript.last and transcript.total.usage != reply.usage:
            reply, scope = transcript.total, " in all"
        parts += [(count(reply.usage.total_tokens, "token") + scope, "dim")] if reply.usage.total_tokens else []
        parts += [(f"{reply.seconds:.1f} s", "dim")] if reply.seconds >= 0.05 else []
        parts += [(f"${reply.cost:.4f}", "dim")] if reply.cost else []
    return tuple(span for part in parts for span in ((" · ", "dim"), part))[1:]


def attempt_status(
    transcript: "Transcript",
    turn: "Round",
    running: bool,
    compact: bool = False,
    advice: str = "",
    summary: str = "",
    with_annotation: bool = True,
) -> Row:
    """Our verdict at the left; VAL's, the tokens and the time at the right.

    `advice` replaces the engine's notice, and `summary` the score's own.
    """
    label = transcript.started.label if transcript.started else ""
    noted = transcript.annotation.summary if transcript.annotation and turn.score and with_annotation else ""
    rounds = transcript.rounds
    # A narrow screen has no room for it in the pane's border.
    place = f"round {rounds.index(turn) + 1} of {len(rounds)}" if compact and turn in rounds and rounds[1:] else ""
    remarks = (place, noted, f"({label})" if label else "", advice or transcript.notice)
    tail = [(f"  {remark}", "dim") for remark in remarks if remark]
    if (error := transcript.error) and turn is transcript.last and not turn.score:
        return error_row(error, "No verdict: ", "warn")
    if turn.score:
        mark, role = ("✓ ", "good") if turn.score.correct else ("✗ ", "bad")
        figures = _figures(transcript, turn, compact)
        doubt = [("  The reading is in doubt.", "warn")] if turn.score.doubt else []
        return row((summary or turn.score.summary, role), *doubt, *tail, gutter=[(mark, f"{role} bold")], right=figures)
    if turn.reply and not (running and turn is transcript.last):
        remark = turn.composed.remark.partition("\n")[0] if turn.composed else "This reply holds no answer to judge."
        return row(remark, *tail, right=_figures(transcript, turn, compact))
    if not running:
        return row(("Stopped before the answer was finished, so there is no verdict.", "dim"))
    reasoning, said = reasoning_and_answer(turn)
    doing = "Reasoning" if reasoning else "Waiting for an answer"
    if said:
        doing = "Answering"
    return row((f"{doing}…", "accent"), *tail, right=[("esc cancels", "dim")])
