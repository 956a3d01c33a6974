"""Marks that are open to question: those read with doubt, those settled, and those published otherwise."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.engines.types import Reply
from planbench_tui.runs.store import StoredAnswer
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.marks import published_fields
from planbench_tui.tasks.planbench.records.unwording import stored_plan
from planbench_tui.tasks.planbench.scoring.settled import PERSON, settler_name


class HowRead(NamedTuple):
    """Of one answer."""

    doubt: str = ""
    decisive: bool = False
    """Whether the mark may hang on the doubt: a rival has the other mark, or the reader can name no rival."""
    settled_by: str = ""


def how_read(question: Question, score: Score) -> HowRead:
    if score.doubt is None:
        return HowRead(settled_by=score.settled_by or "")
    marks = {question.task.score(question, Reply(rival.text)).correct for rival in score.doubt.rivals}
    return HowRead(score.doubt.reason, decisive=marks != {score.correct})


class Doubts:
    """Of the judged answers of a run, each given as its mark and how it was read."""

    def __init__(self, answers: Iterable[tuple[bool, HowRead]]) -> None:
        self.answered = self.doubtful = self.at_least = self.at_most = 0
        self.settled: Counter[str] = Counter()
        for correct, read in answers:
            self.answered += 1
            self.doubtful += bool(read.doubt)
            self.at_least += correct and not read.decisive
            self.at_most += correct or read.decisive
            if read.settled_by:
                self.settled[read.settled_by] += 1

    @property
    def words(self) -> str:
        """Empty where nothing is in doubt or settled."""
        parts = [f"{number:,} settled by {settler_name(who)}" for who, number in self.settled.most_common()]
        if self.at_least < self.at_most:
            low, high = self.at_least / self.answered, self.at_most / self.answered
            parts.insert(0, f"{self.doubtful:,} in doubt (could be {low * 100:.1f}–{high:.1%})")
        elif self.doubtful:
            parts.insert(0, f"{self.doubtful:,} in doubt (same score however they are read)")
        return ", ".join(parts)

    def to_json(self) -> dict[str, int]:
        return {
            "doubtful": self.doubtful,
            "correct_at_least": self.at_least,
            "correct_at_most": self.at_most,
            "settled_by_person": self.settled[PERSON],
            "settled_by_model": self.settled.total() - self.settled[PERSON],
        }


def dispute_reason(answer: StoredAnswer, question: Question, correct: bool) -> str:
    """A clause about one answer. A published record keeps the plan that was read in it, which we can judge too."""
    if answer.published in (None, correct):
        return ""
    if answer.reply.cut_off and not correct:
        return "it was cut off before it had given its answer"
    theirs = published_fields(answer.record)
    read_by_them = theirs.get("extracted_llm_plan")
    if read_by_them is None or not (isinstance(question, PlanningQuestion) and question.traits.answers_with_plan):
        return f"we judge it {'right' if correct else 'wrong'}"
    valid = stored_plan(read_by_them, question.wording, question.problem) is not None
    if valid == correct:
        return f"even the plan that PlanBench read in it is {'valid' if valid else 'invalid'} for the prompt's problem"
    reader = "PlanBench's translator model" if theirs.get("raw_translation") else "PlanBench"
    if correct:
        return f"we read a valid plan in it, and {reader} did not"
    return f"{reader} read a valid plan in it, and we do not"
