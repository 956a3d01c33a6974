"""t3: is this plan valid, and if not, why not? Three nested marks: the verdict, the kind of fault, the explanation."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.details import Claim, Verification, VerificationMarks
from planbench_tui.tasks.planbench.execution import stored_facts
from planbench_tui.tasks.planbench.faults import WrongAnswer
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.prompting.statement import BY_UNDERSCORE, heading, plan_block
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.records.recovery import StoredRecord
from planbench_tui.tasks.planbench.scoring.claims import names_unlisted_fault, read_claim, true_claim, verdict_words

_KINDS = ("whole", "cut short", "shuffled")
_SHUFFLES = 10
_LONGEST_CUT = 3


def ask(instance: TaskInstance) -> PlanningQuestion:
    chance = instance.chance()
    return ask_about(instance, _plan_of_kind(instance, chance.choice(_KINDS), chance))


def ask_about(instance: TaskInstance, plan: tuple[Step, ...], note: str = "") -> PlanningQuestion:
    """Three judged examples, one of each kind, and then this plan."""
    intro, chance = instance.intro(), instance.chance("kinds")
    # A folder of fewer than four instances repeats its examples.
    others = iter([*instance.others(at_random=True)] * len(_KINDS))
    examples = [
        instance.example(partial(_example, kind, chance), others) for kind in chance.sample(_KINDS, len(_KINDS))
    ]
    verdict = judge(instance.problem, plan)
    return instance.question(
        intro + "".join(text for _, text in examples) + _block(instance, plan),
        instance.solve(),
        answer=verdict_words(verdict, instance.wording),
        examples=[number for number, _ in examples],
        details=Verification(plan, true_claim(verdict)),
        note=note,
    )


def _plan_of_kind(instance: TaskInstance, kind: str, chance: random.Random) -> tuple[Step, ...]:
    plan = instance.plan()
    if kind == "whole":
        return plan
    if kind == "cut short":
        if instance.problem.ground_constraints and chance.random() < 0.5 and (broken := _breaking(instance, chance)):
            return broken
        return plan[: chance.randint(0, max(0, len(plan) - 2))]
    gone = chance.randint(1, len(plan) - 2) if len(plan) > 2 else len(plan) - 1
    rest = [*plan[:gone], *plan[gone + 1 :]]
    # This kind is there to show a false precondition, which one shuffle may not give.
    for _ in range(_SHUFFLES):
        chance.shuffle(rest)
        if judge(instance.problem, rest).outcome == "inexecutable":
            break
    return tuple(rest)


def _breaking(instance: TaskInstance, chance: random.Random) -> tuple[Step, ...] | None:
    """The plan with a few steps in a row left out, so that its fault is a constraint."""
    plan = instance.plan()
    cuts = [
        plan[:start] + plan[start + length :] for start in range(len(plan)) for length in range(1, _LONGEST_CUT + 1)
    ]
    chance.shuffle(cuts)
    return next((cut for cut in cuts if judge(instance.problem, cut).outcome == "constraint_broken"), None)


def _block(instance: TaskInstance, plan: tuple[Step, ...]) -> str:
    statement = heading(instance.problem, instance.wording, BY_UNDERSCORE)
    return f"{statement} {frames.MY_PLAN}{plan_block(plan, instance.wording)}{frames.VERIFICATION}"


def _example(kind: str, chance: random.Random, instance: TaskInstance) -> str:
    plan = _plan_of_kind(instance, kind, chance)
    return f"{_block(instance, plan)}\n{verdict_words(judge(instance.problem, plan), instance.wording)}"


def record_fields(question: PlanningQuestion) -> dict[str, Any]:
    return {"ground_truth_plan": question.reference_answer}


def recover(stored: StoredRecord) -> PlanningQuestion:
    problem = stored.problem()
    verdict = judge(problem, stored.steps(problem, frames.MY_PLAN, frames.PLAN_END))
    details = Verification(verdict.steps, true_claim(verdict))
    return stored.question(problem, details=details, answer=verdict_words(verdict, stored.wording))


def score(question: PlanningQuestion, answer: str, reading: Reading | None) -> PlanningScore:
    assert isinstance(question.details, Verification)
    wording, truth = question.wording, question.details.truth
    said, doubt = read_claim(answer, wording, question.problem, question.details.plan)
    binary = said.valid == truth.valid
    kind = binary and said.kind == truth.kind
    names_a_fault = not {wording.fact(fact) for fact in said.facts}.isdisjoint(map(wording.fact, truth.facts))
    if kind and said.facts and not names_a_fault:
        names_a_fault = names_unlisted_fault(said, judge(question.problem, question.details.plan))
    explanation = kind and bool(
        truth.valid or truth.kind == "constraint" or (names_a_fault and said.action == truth.action)
    )
    marks = VerificationMarks(said, truth, binary, kind, explanation)
    fields = {
        "extracted_llm_plan": _stored(said),
        "parsed_ground_truth_plan": _stored(truth),
        "llm_correct_binary": binary,
        "llm_correct_w_type": kind,
        "llm_correct_w_expl": explanation,
    }
    summary = _summary(marks)
    fault = None if binary else WrongAnswer(summary)
    return PlanningScore(correct=binary, summary=summary, fault=fault, details=marks, doubt=doubt, fields=fields)


def mistakes(question: PlanningQuestion, chance: random.Random) -> Iterator[str]:
    assert isinstance(question.details, Verification)
    yield f"The above plan is {'invalid' if question.details.truth.valid else 'valid'}."


def _stored(claim: Claim) -> dict[str, Any]:
    stored: dict[str, Any] = {"valid": claim.valid}
    if claim.kind == "goal":
        stored["unmet_goal"] = stored_facts(claim.facts)
    elif claim.kind == "precondition":
        action = f"({' '.join(claim.action)})" if claim.action else ""
        stored["unmet_precondition"] = {"action": action, "predicate": stored_facts(claim.facts)}
    return stored


def _summary(marks: VerificationMarks) -> str:
    truth = "valid" if marks.truth.valid else "invalid"
    if marks.said.valid is None:
        return f"The answer gives no verdict; the plan is {truth}."
    if not marks.binary:
        return f"Wrong verdict: the plan is {truth}."
    if marks.truth.valid:
        return "Right verdict: the plan is valid."
    if marks.explanation:
        return "Right verdict, for the right reason."
    return f"Right verdict, but not the right {'explanation' if marks.kind else 'kind of fault'}."


TASK = TaskParts(ask, record_fields, recover, score, mistakes)
