"""Scoring and recording, for every task whose answer is a plan."""

from typing import Any

from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.faults import Fault, NoPlan, SaysNoPlan, fault_sentence
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.wording.explain import explain

UNSOLVABLE = "unsolvable"


def record_fields(question: PlanningQuestion) -> dict[str, Any]:
    return {"ground_truth_plan": UNSOLVABLE if question.unsolvable else plan_text(question.reference or ())}


def score(question: PlanningQuestion, answer: str, reading: Reading | None) -> PlanningScore:
    reading = reading or read_plan(answer, question.wording, question.problem, in_pddl=question.traits.pddl)
    verdict = None if reading.says_no_plan else judge(question.problem, reading.plan)
    # No steps at all are a plan only where the goal already holds.
    if verdict and not (verdict.steps or verdict.valid):
        verdict = None
    fault: Fault | None = verdict.fault if verdict else _without_a_plan(question, answer, reading)
    if fault:
        summary = fault_sentence(fault, question.problem.domain, question.wording)
        if verdict and question.unsolvable:
            summary += " No plan exists, and the answer should say so."
    else:
        summary = explain(verdict, question.wording) if verdict else "Correct: no plan exists, and the answer says so."
    fields = {"extracted_llm_plan": plan_text(reading.plan), "llm_correct": fault is None}
    return PlanningScore(
        correct=fault is None,
        summary=summary,
        outcome=verdict.outcome if verdict else "no_plan",
        fault=fault,
        doubt=reading.doubt,
        reading=reading,
        verdict=verdict,
        fields=fields,
    )


def _without_a_plan(question: PlanningQuestion, answer: str, reading: Reading) -> NoPlan | SaysNoPlan | None:
    if reading.says_no_plan:
        return None if question.unsolvable else SaysNoPlan(is_plan_known=question.reference is not None)
    if answer.strip() != frames.PLAN_END.strip():
        return NoPlan.UNREADABLE
    return NoPlan.NO_STEP_AFTER_THE_EVENT if isinstance(question.details, Replanning) else NoPlan.NO_STEP
