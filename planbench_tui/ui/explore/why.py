"""Why the plan went wrong, in a few lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from planbench_tui.base.text import listing
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.ui.explore.task_views import task_rows
from planbench_tui.ui.kit.rows import Row, row, text_rows
from planbench_tui.wording.explain import explain_cause, needed
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.cost_to_go import Hindsight
    from planbench_tui.ui.transcript import Round

from planbench_tui.ui.explore.subject import Subject

_STEPS_NAMED = 8
_ENDINGS = {
    "accepted": "The verifier accepts this plan.",
    "rounds": "The conversation ends here: its rounds are used up.",
    "unreadable": "The conversation ends here: no plan could be read.",
    "overflow": "The conversation ends here: it has outgrown the model's context.",
}


def _faults(verdict: Verdict, wording: Wording) -> Iterator[Row]:
    if verdict.reason:
        yield row((f"Step {verdict.failed_step} is malformed: {verdict.reason}", "bad"))
    who, by_cause = f"Step {verdict.failed_step}" if verdict.failed_step else "The goal", defaultdict(list)
    for literal in verdict.unmet:
        by_cause[explain_cause(verdict, literal, wording)].append(needed(literal, wording))
    for cause, facts in by_cause.items():
        told = cause.replace("It ", "Each ", 1).replace("Each never", "None ever") if facts[1:] else cause
        yield row((f"{who} needs that {listing(facts)}. ", "bad"), told, gutter=[("✗ ", "bad bold")])


def _detours(hindsight: "Hindsight") -> Iterator[Row]:
    if hindsight.dead_end:
        yield row((f"After step {hindsight.dead_end} the goal is out of reach.", "bad"), gutter=[("∞ ", "bad bold")])
    if wasted := hindsight.wasted:
        named = [
            *map(str, wasted[:_STEPS_NAMED]),
            *[f"{len(wasted) - _STEPS_NAMED} more"] * (len(wasted) > _STEPS_NAMED),
        ]
        text = f"Steps {listing(named)} are wasted" if wasted[1:] else f"Step {wasted[0]} is wasted"
        yield row((f"{text}: no optimal plan would go that way.", "warn"), gutter=[("~ ", "warn bold")])


def _conversation(turn: "Round", is_last: bool, key: Callable[[str], str]) -> Iterator[Row]:
    if turn.review and turn.review.complaint:
        keys = f" ({key('complain')} sends it, {key('edit_complaint')} edits it first)" if is_last else ""
        yield row(("The complaint", "heading"), (keys, "dim"))
        yield from text_rows(turn.review.complaint)
    elif turn.review:
        yield row((_ENDINGS.get(turn.review.ending, ""), "dim"))


def why_rows(subject: Subject, wording: Wording, key: Callable[[str], str]) -> Iterator[Row]:
    turn, reference = subject.turn, subject.reference
    mark, verdict = (turn.score, turn.verdict) if turn else (None, None)
    if subject.question:
        yield from task_rows(subject.question, mark, wording, key("show_replan"))
    if verdict and (mark or verdict.failed_step):
        yield from _faults(verdict, wording)
    if verdict and verdict.valid and mark and reference and subject.proved:
        extra = (verdict.cost or 0) - (reference.cost or 0)
        yield row(
            (
                f"Valid, but it costs {extra:g} more than an optimal plan." if extra > 0 else "Valid, and optimal.",
                "good",
            )
        )
    if turn and turn.hindsight:
        yield from _detours(turn.hindsight)

    if turn and subject.transcript:
        yield from _conversation(turn, turn is subject.transcript.last, key)
    if mark and verdict and not verdict.valid and turn and not turn.review:
        yield row(
            (
                f"{key('finish')} has the planner finish it · {key('complain')} tells the model · {key('edit')} edits",
                "dim",
            )
        )
    elif mark and not verdict and not mark.details:
        yield row(mark.summary)
