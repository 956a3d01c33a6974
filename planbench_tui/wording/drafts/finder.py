"""From the steps as they were written to a list of distinct drafts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from planbench_tui.pddl.model import Problem, Step
from planbench_tui.wording.arguments import PRONOUN
from planbench_tui.wording.drafts.mentions import StepMention
from planbench_tui.wording.drafts.numbered import NumberedLists
from planbench_tui.wording.drafts.passages import passages_of
from planbench_tui.wording.drafts.unnumbered import unnumbered_sketches
from planbench_tui.wording.templates import Wording
from planbench_tui.wording.vocabulary import vocabulary_of


@dataclass(frozen=True, slots=True)
class FoundDraft:
    start: int
    end: int
    plan: tuple[Step, ...]
    spans: tuple[tuple[int, int], ...]
    """The characters of each step. Those that a revision keeps from an earlier draft lie before `start`."""


def find_drafts(reasoning: str, wording: Wording, problem: Problem) -> tuple[FoundDraft, ...]:
    """Each plan once, where it was first written. Like the plan reader, it sees neither the state nor the goal."""
    passages = list(passages_of(reasoning, vocabulary_of(wording, problem)))
    lists = NumberedLists(reasoning, passages)
    sketches = [*lists.sketches(), *unnumbered_sketches(lists.unclaimed)]
    drafts: dict[tuple[Step, ...], FoundDraft] = {}
    for sketch in sorted(sketches, key=lambda each: each.start):
        plan = tuple(_plan(sketch.steps))
        if plan not in drafts and (len(plan) > 1 or sketch.announced):
            spans = tuple((mention.start, mention.end) for mention in sketch.steps)
            drafts[plan] = FoundDraft(sketch.start, spans[-1][1], plan, spans)
    return tuple(drafts.values())


def _plan(mentions: Sequence[StepMention]) -> Iterator[Step]:
    """`it` is what the step before acted on."""
    subject = "it"
    for mention in mentions:
        step = tuple(subject if name == PRONOUN else name for name in mention.step)
        subject = step[1] if len(step) > 1 else subject
        yield step
