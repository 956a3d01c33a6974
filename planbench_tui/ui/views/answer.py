"""A model's answer, with each line marked by how it was read, and the status line of an attempt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from planbench_tui.base.growing import GrowingText
from planbench_tui.base.text import count
from planbench_tui.ui.kit.rows import BLANK, LazyRows, Line, Row, chain, row, text_rows
from planbench_tui.ui.views.plans import step_key, step_mark

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Round, Transcript

_RULE = ("│ ", "border")
_VAL = {
    "agrees": ("VAL agrees", "dim"),
    "disagrees": (" VAL DISAGREES ", "bad bold reverse"),
    "skipped": ("VAL skipped", "dim"),
    "unavailable": ("VAL unavailable", "warn"),
}


@lru_cache(maxsize=8)
def _composed_text(text: str) -> GrowingText:
    return GrowingText(text)


def _judged_text(turn: "Round") -> GrowingText:
    """The text that the score's lines are of."""
    return _composed_text(turn.composed.text) if turn.composed else turn.answer


def _rows_above(turn: "Round") -> Sequence[Row]:
    """What stands above the text that is judged."""
    reasoning = _reasoning_rows(turn.reasoning) if turn.reasoning else []
    if not turn.composed:
        return reasoning
    reply = LazyRows(len(turn.answer.parts), lambda index: row(turn.answer.parts[index][1]))
    remark = text_rows(turn.composed.remark, "accent") if turn.composed.remark else []
    return chain(reasoning, reply, remark, [BLANK, row(("The answer so far", "heading"))])


def row_of_line(turn: "Round", line: int) -> int:
    return len(_rows_above(turn)) + _judged_text(turn).index_of(line)


def line_at_row(turn: "Round", index: int) -> int:
    """Of the text that is judged; -1 above it."""
    parts, index = _judged_text(turn).parts, index - len(_rows_above(turn))
    return parts[index][0] if 0 <= index < len(parts) else -1


def _reasoning_rows(text: GrowingText) -> Sequence[Row]:
    thoughts = LazyRows(
        len(text.parts), lambda index: row((text.parts[index][1], "dim italic"), gutter=[("┊ ", "dim")])
    )
    return chain([row(("Reasoning, never read as the plan", "heading"))], thoughts, [BLANK, row(("Answer", "heading"))])


def answer_rows(turn: "Round") -> Sequence[Row]:
    """Each line carries the number of the step read from it, or `·` if it was passed over."""
    from planbench_tui.tasks.planbench.question import PlanningScore

    parts, score = _judged_text(turn).parts, turn.score_so_far
    if not isinstance(score, PlanningScore):
        score = PlanningScore(correct=False, summary="")
    verdict, digits = score.verdict, len(str(len(score.reading.steps))) if score.reading else 1

    def make(index: int) -> Row:
        line, text = parts[index]
        numbers = score.steps_by_line.get(line, ())
        if numbers and verdict:
            number = verdict.failed_step if verdict.failed_step in numbers else numbers[0]
            role = step_mark(verdict, number or 0)[1]
            mark = f"{'✗' if number == verdict.failed_step else ' '}{number:>{digits}}"
            return row((text, "bad" if "bad" in role else ""), key=step_key(number or 0), gutter=[(mark, role), _RULE])
        passed = line in score.passed_by_line
        gutter = [(f"{'·' if passed else '':>{digits + 1}}", "dim"), _RULE]
        return row((text, "dim" if passed else ""), gutter=gutter)

    return chain(_rows_above(turn), LazyRows(len(parts), make))


def _figures(turn: "Round", compact: bool) -> Line:
    parts = [_VAL[turn.report.status]] if turn.report else []
    if turn.report and turn.report.validator != "VAL":
        parts = [(parts[0][0].replace("VAL", turn.report.validator or "VAL"), parts[0][1])]
    if (reply := turn.reply) and not (compact and parts):
        parts += [(count(reply.usage.total_tokens, "token"), "dim")] if reply.usage.total_tokens else []
        parts += [(f"{reply.seconds:.1f} s", "dim")] if reply.seconds >= 0.05 else []
        parts += [(f"${reply.cost:.4f}", "dim")] if reply.cost else []
    return tuple(span for part in parts for span in ((" · ", "dim"), part))[1:]


def attempt_status(transcript: "Transcript", turn: "Round", running: bool, compact: bool = False) -> Row:
    """Our verdict at the left; VAL's, the tokens and the time at the right."""
    label = transcript.started.label if transcript.started else ""
    noted = transcript.annotation.summary if transcript.annotation and turn.score else ""
    tail = [(f"  {remark}", "dim") for remark in (noted, f"({label})" if label else "", transcript.notice) if remark]
    if (error := transcript.error) and turn is transcript.last and not turn.score:
        return row((f"No verdict: {error}", "warn"), f"  {error.remedy}", gutter=[("! ", "warn bold")])
    if turn.score:
        mark, role = ("✓ ", "good") if turn.score.correct else ("✗ ", "bad")
        return row((turn.score.summary, role), *tail, gutter=[(mark, f"{role} bold")], right=_figures(turn, compact))
    if turn.reply and not (running and turn is transcript.last):
        said = turn.composed.remark.partition("\n")[0] if turn.composed else "This reply holds no answer to judge."
        return row(said, *tail, right=_figures(turn, compact))
    if not running:
        return row(("Stopped before the answer was finished, so there is no verdict.", "dim"))
    doing = "Reasoning" if turn.reasoning else "Waiting for an answer"
    if turn.answer:
        doing = "Answering"
    return row((f"{doing}…", "accent"), *tail, right=[("esc cancels", "dim")])
