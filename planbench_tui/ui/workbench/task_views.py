"""What each task adds to the verdict."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from planbench_tui.base.text import listing, tick
from planbench_tui.pddl.model import Literal, show
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.tasks.planbench.acting.telling import event_gist
from planbench_tui.tasks.planbench.details import (
    Claim,
    Costs,
    GoalChange,
    Replanning,
    StateMarks,
    Verification,
    VerificationMarks,
)
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, literal_words
from planbench_tui.ui.kit.rows import Row, labelled, row
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore

EVENT_KEY = "event"
"""Of the row that tells of an event."""


def _claim(claim: Claim, wording: Wording, needs: str = "") -> str:
    """`needs` is for the truth, where it is known which of the facts are alternatives, and which must be false."""
    if claim.valid is not False:
        return "valid" if claim.valid else "no verdict"
    if claim.kind == "constraint":
        return "invalid: a constraint is not kept"
    facts = needs or wording.facts(claim.facts) or listing([show(fact) for fact in claim.facts])
    if claim.kind == "precondition":
        action = wording.step(claim.action) if claim.action else "a step"
        return f"invalid: {action} is possible only if {facts}" if facts else f"invalid: {action} does not apply"
    return f"invalid: it never comes true that {facts}" if facts else "invalid"


def _verification(marks: VerificationMarks, verdict: Verdict, wording: Wording) -> Iterator[Row]:
    scores = {"verdict": marks.binary, "kind of fault": marks.kind, "explanation": marks.explanation}
    yield row(*((f"{tick(won)} {name}   ", "good" if won else "bad") for name, won in scores.items()))
    yield labelled("Model", _claim(marks.said, wording))
    yield labelled("Truth", _claim(marks.truth, wording, literal_words(verdict.unmet, wording, BY_SPACE)))


def _state(marks: StateMarks, wording: Wording) -> Iterator[Row]:
    for label, facts in (("Missing", marks.missing), ("Invented", marks.invented)):
        yield labelled(
            label, listing([wording.literal(Literal(fact)) for fact in facts]) or "nothing", "bad" if facts else ""
        )


def _goal_change(change: GoalChange, wording: Wording) -> Iterator[Row]:
    if change.added:
        yield labelled("Goal gains", wording.facts(change.added), "good")
    if change.dropped:
        yield labelled("Goal drops", wording.facts(change.dropped), "warn")
    if not change.added and not change.dropped:
        yield labelled("Example", wording.facts(change.before, None))
        yield labelled("Question", wording.facts(change.after, None))


def task_rows(
    question: "PlanningQuestion", score: "PlanningScore | None", wording: Wording, replan_key: str
) -> Iterator[Row]:
    match score.details if score else None:
        case VerificationMarks() as marks if isinstance(question.details, Verification):
            yield from _verification(marks, judge(question.problem, question.details.plan), wording)
        case StateMarks() as stated:
            yield from _state(stated, wording)
        case Costs(optimal, actual, claimed):
            said = "" if claimed is None else f"; it claims {claimed}, which is not scored"
            yield labelled(
                "Cost", f"{'none' if actual is None else f'{actual:g}'}, against an optimal {optimal:g}{said}"
            )
    match question.details:
        case GoalChange() as change:
            yield from _goal_change(change, wording)
        case Replanning() as event:
            what = event_gist(event, question.problem, wording)
            told = labelled("Event", f"After step {event.step}, {what}. Press {replan_key} to step through it.")
            yield told._replace(key=EVENT_KEY)
    if score and score.correct != score.legacy_correct:
        yield row((f"PlanBench's own criterion marks this {'right' if score.legacy_correct else 'wrong'}.", "warn"))
    if question.note:
        yield row((question.note, "dim"))
