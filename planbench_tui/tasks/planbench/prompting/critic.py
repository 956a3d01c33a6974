"""The complaints about a plan, in PlanBench's words."""

import itertools

from planbench_tui.core.score import Score
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.verdict import MalformedStep, PlanFault, Verdict, every_fault
from planbench_tui.reading.stated_verdict import read_verdict
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, heading
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.claims import fault_claim_words
from planbench_tui.wording.templates import Wording

_AGAIN_IN_WORDS = "\nGive the whole plan again, corrected, between [PLAN] and [PLAN END]."
_AGAIN_IN_PDDL = "\nGive a revised plan, in PDDL syntax.\n[PLAN]"
_CRITIC = """{rules}{problem}

[PLAN]
{plan}[PLAN END]

Is this plan valid? Begin with "The above plan is valid." or "The above plan is invalid." If it is invalid, name the \
first action that has an unmet precondition and that precondition, or else the goal conditions that are not met."""
_MOST_FAULTS = 20


def _in_pddl(problem: Problem) -> Wording:
    plain = Wording.plain(problem.domain)
    return Wording(plain.actions, {name: f"({template})" for name, template in plain.predicates.items()})


def _told(fault: PlanFault, wording: Wording) -> str:
    words = fault_claim_words(fault, wording)
    # Stored conversations have no full stop here, and a reply is reused only for the very same request.
    return words.removesuffix(".") if isinstance(fault, MalformedStep) else words


def _verdict(score: Score) -> Verdict:
    assert isinstance(score, PlanningScore) and score.verdict
    return score.verdict


class PlanCritic:
    rejection = frames.INVALID

    def __init__(self, question: PlanningQuestion) -> None:
        self._question, self._in_pddl = question, question.traits.pddl
        self.request_to_retry = _AGAIN_IN_PDDL if self._in_pddl else _AGAIN_IN_WORDS

    def can_judge(self, score: Score) -> bool:
        return isinstance(score, PlanningScore) and score.verdict is not None

    def complaint(self, score: Score, level: int) -> str:
        question, verdict = self._question, _verdict(score)
        if verdict.valid:
            return frames.VALID.strip()
        wording = _in_pddl(question.problem) if self._in_pddl else question.wording
        faults = itertools.islice(every_fault(verdict), (0, 1, _MOST_FAULTS)[level])
        told = "\n".join(_told(fault, wording) for fault in faults)
        return f"{frames.INVALID} {told.lstrip()}".rstrip() if self._in_pddl else frames.INVALID + told

    def review_prompt(self, score: Score) -> str:
        question, steps = self._question, _verdict(score).steps
        if self._in_pddl:
            rules, problem, plan = f"{question.problem.domain.text}\n", question.problem.text, plan_text(steps)
        else:
            rules, plan = question.prompt.partition(frames.INIT)[0], question.wording.lines(steps)
            problem = heading(question.problem, question.wording, BY_SPACE)
        return _CRITIC.format(rules=rules, problem=problem, plan=plan)

    def accepts(self, opinion: str, score: Score) -> bool:
        return read_verdict(opinion).valid is True
