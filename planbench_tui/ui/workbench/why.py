"""Why the plan went wrong, in a few lines."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from planbench_tui.base.text import listing
from planbench_tui.explorer import commands
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.table import Command, CommandTable
from planbench_tui.pddl.causes import RuleChange
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.scoring.causes import CAVEAT, cause_clause, cause_sentence
from planbench_tui.tasks.planbench.scoring.reasons import why_it_fails
from planbench_tui.ui.kit.rows import Row, quoted_spans, row, text_rows
from planbench_tui.ui.workbench.task_views import task_rows
from planbench_tui.wording.explain import FROM_THE_START, SINCE_THE_EVENT
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.core.score import Annotated
    from planbench_tui.core.transcript import Round
    from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo

FAULT_KEY, STAGES_KEY = "fault", "stages"
"""Of the rows that give the reason, and how far written PDDL got. The status line repeats neither while in view."""
_STEPS_NAMED = 8
_UNASKED = "the prompt did not ask for the cheapest plan"
_WAYS_ON = {commands.FINISH: "Planner finishes", commands.COMPLAIN: "Tell the model", commands.EDIT: "Edit"}
_ENDINGS = {
    "accepted": "The verifier accepts this plan.",
    "rounds": "The conversation ends here: its rounds are used up.",
    "unreadable": "The conversation ends here: no plan could be read.",
    "overflow": "The conversation ends here: it has outgrown the model's context.",
}


def _faults(verdict: Verdict, shown: Inspection, wording: Wording) -> Iterator[Row]:
    origin = SINCE_THE_EVENT if shown.question and isinstance(shown.question.details, Replanning) else FROM_THE_START
    for what, since in why_it_fails(verdict, wording, origin):
        yield row((f"{what} ", "bad"), since, key=FAULT_KEY, gutter=[("✗ ", "bad bold")])


def _detours(cost_to_go: "CostToGo") -> Iterator[Row]:
    if cost_to_go.dead_end:
        yield row((f"After step {cost_to_go.dead_end} the goal is out of reach.", "bad"), gutter=[("∞ ", "bad bold")])
    if wasted := cost_to_go.wasted:
        named = [str(number) for number in wasted[:_STEPS_NAMED]]
        if len(wasted) > _STEPS_NAMED:
            named.append(f"{len(wasted) - _STEPS_NAMED} more")
        text = f"Steps {listing(named)} are wasted" if wasted[1:] else f"Step {wasted[0]} is wasted"
        yield row((f"{text}: no optimal plan would go that way.", "warn"), gutter=[("~ ", "warn bold")])


def _conversation(turn: "Round", is_last: bool, key: Callable[[Command], str]) -> Iterator[Row]:
    if turn.review and turn.review.complaint:
        keys = f" ({key(commands.COMPLAIN)} sends it, {key(commands.EDIT_COMPLAINT)} edits it first)" if is_last else ""
        yield row(("The complaint", "heading"), (keys, "dim"))
        yield from text_rows(turn.review.complaint)
    elif turn.review:
        yield row((_ENDINGS.get(turn.review.ending, ""), "dim"))


def _draft(draft: Verdict, shown: Inspection, wording: Wording) -> Iterator[Row]:
    if draft.valid:
        yield row(("This draft is a valid plan.", "good"))
    yield from _faults(draft, shown, wording)
    yield row(("This is a plan from the reasoning. Only the final answer is marked.", "dim"))


def _worth(extra: float, shown: Inspection) -> Row:
    question = shown.transcript.question if shown.transcript and shown.transcript.started else None
    # Nobody can tell what an edited prompt asks for.
    is_unasked = shown.question and not shown.question.asks_for_cheapest and not (question and question.original)
    if extra <= 0:
        said = "Valid, and optimal" if shown.proved else "Valid, and no cheaper plan is known"
        return row((f"{said}, though {_UNASKED}." if is_unasked and shown.has_unasked_costs else f"{said}.", "good"))
    more = f"costs {extra:g} more than {'an optimal plan' if shown.proved else 'the best plan known'}"
    return row((f"Valid. It {more}, but {_UNASKED}." if is_unasked else f"Valid, but it {more}.", "good"))


def _written_pddl(annotation: "Annotated", key: Callable[[Command], str]) -> Iterator[Row]:
    from planbench_tui.tasks.planbench.scoring.formalizing import WrittenPddl

    if written := WrittenPddl.of(annotation):
        marks = {True: ("✓", "good"), False: ("✗", "bad"), None: ("?", "dim")}
        for stages in (list(written.stages.items())[:2], list(written.stages.items())[2:]):
            spans = ((f"{marks[passed][0]} {stage:14}", marks[passed][1]) for stage, passed in stages)
            yield row(*spans, key=STAGES_KEY)
        if isinstance(comparison := annotation.fields.get("comparison"), dict):
            differs = written.stages.get("same world") is False
            opens = f" Press {key(commands.COUNTEREXAMPLE)} to see both worlds." if differs else ""
            yield row(*quoted_spans(str(comparison.get("message"))), (opens, "dim"))


def _early_end(annotation: "Annotated") -> Iterator[Row]:
    from planbench_tui.strategies.stepwise import why_it_ended

    if sentence := why_it_ended(annotation):
        yield row((sentence, "bad"), gutter=[("✗ ", "bad bold")])


def _recovery(annotation: "Annotated", wording: Wording) -> Iterator[Row]:
    from planbench_tui.tasks.planbench.acting.coping import RECOVERY
    from planbench_tui.workspace.unmasking import retold

    for sentence in annotation.fields.get(RECOVERY, ()):
        yield row(retold(str(sentence), wording), gutter=[("◆ ", "warn bold")])


def _cause(shown: Inspection, wording: Wording, table: CommandTable) -> Iterator[Row]:
    if shown.causes:
        sentence, total = cause_sentence(shown.causes[0], shown.problem, wording), len(shown.causes)
        which = f"One of {total} explanations that fit" if total > 1 else "An explanation that fits"
        opens = f"; {table.key_for(commands.SUPPOSE)} steps through it" if table.applies(commands.SUPPOSE) else ""
        yield row(sentence, (f" {which}{opens}.", "dim"), gutter=[("↳ ", "accent bold")])


def supposed_row(change: RuleChange, problem: Problem, wording: Wording, back_key: str) -> Row:
    """For the status line, which is in sight at any size."""
    said = f"Suppose that {cause_clause(change, problem, wording)}. Then this plan is valid."
    return row((said, "accent"), (f" {back_key} goes back to the true rules.", "dim"), gutter=[("↳ ", "accent bold")])


def why_rows(shown: Inspection, wording: Wording, table: CommandTable) -> Iterator[Row]:
    if shown.supposed and shown.verdict:
        yield row(("Under the true rules:", "heading"))
        yield from _faults(shown.verdict, shown, wording)
        yield row((CAVEAT, "dim"))
        return
    if shown.draft:
        yield from _draft(shown.draft, shown, wording)
        return
    turn, best, key = shown.round, shown.best, table.key_for
    score, verdict = shown.score, shown.verdict
    asked = shown.transcript.question if shown.transcript and shown.transcript.started else None
    if score and shown.transcript and shown.transcript.annotation:
        yield from _early_end(shown.transcript.annotation)
    if asked and asked.original:
        undoing = f"The prompt was edited: the Prompt tab shows how, and {key(commands.ORIGINAL_PROMPT)} undoes it."
        can_try = score and score.correct and table.applies(commands.TRY_EDIT)
        yield row((undoing, "warn"), f" {key(commands.TRY_EDIT)} tries it on other instances." if can_try else "")
    if score and score.doubt:
        can_settle = table.applies(commands.SETTLE)
        advice = f" Press {key(commands.SETTLE)} to see the lines, and settle it." if can_settle else ""
        yield row((score.doubt.reason, "warn"), (advice, "dim"), gutter=[("? ", "warn bold")])
    if score and shown.transcript and (annotation := shown.transcript.annotation) and annotation.fields:
        yield from _written_pddl(annotation, key)
        yield from _recovery(annotation, wording)
    if shown.question:
        yield from task_rows(shown.question, score, wording, key(commands.SHOW_REPLAN))
    if verdict and score:
        yield from _faults(verdict, shown, wording)
        yield from _cause(shown, wording, table)
    if verdict and verdict.valid and score and best and shown.reference:
        yield _worth((verdict.cost or 0) - best.cost, shown)
    if shown.cost_to_go:
        yield from _detours(shown.cost_to_go)
    if shown.explanation:
        yield from map(row, shown.explanation.sentences())

    if table.applies(commands.UNSETTLE):
        yield row((f"The reading is a settled one, and {key(commands.UNSETTLE)} undoes that.", "dim"))
    if turn and shown.transcript:
        yield from _conversation(turn, turn is shown.transcript.last, key)
    if score and verdict and not verdict.valid and turn and not turn.review:
        ways = [f"[{key(command)}] {words}" for command, words in _WAYS_ON.items() if table.applies(command)]
        yield from [row(("  ".join(ways), "dim"))] if ways else []
