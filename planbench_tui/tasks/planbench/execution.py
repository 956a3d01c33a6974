"""t7: given a state and some steps, name every fact that then holds."""

import random
from collections.abc import Iterable, Iterator
from typing import Any

from planbench_tui.base.text import count
from planbench_tui.pddl.model import Fact, Problem, Step
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.final_state import read_final_state
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.details import Execution, Facts, StateMarks
from planbench_tui.tasks.planbench.faults import WrongAnswer
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.prompting.statement import BY_UNDERSCORE, init_words
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.records.recovery import StoredRecord
from planbench_tui.wording.templates import Wording


def ask(instance: TaskInstance) -> PlanningQuestion:
    intro, (block, execution) = instance.intro(), _block(instance)
    example_id, (example, shown) = instance.example(_block)
    prompt = f"{intro}{example}{_words(shown, instance.wording)}\n{block}"
    answer = _words(execution, instance.wording)
    return instance.question(prompt, instance.solve(), answer=answer, examples=[example_id], details=execution)


def _block(instance: TaskInstance) -> tuple[str, Execution]:
    plan, wording = instance.plan(), instance.wording
    steps = plan[: instance.chance().randint(1, max(1, len(plan) - 1))]
    init = init_words(instance.problem, wording, BY_UNDERSCORE)
    block = f"{frames.INIT}{init}.{frames.EXECUTED}{wording.lines(steps)}{frames.RESULTING_STATE}"
    return block, _run(instance.problem, steps)


def _run(problem: Problem, steps: tuple[Step, ...]) -> Execution:
    verdict = judge(problem, steps)
    return Execution(steps[: verdict.executed], tuple(sorted(verdict.states[-1])))


def _words(execution: Execution, wording: Wording) -> str:
    return wording.facts(execution.state, BY_UNDERSCORE)


def stored_facts(facts: Iterable[Fact]) -> list[str]:
    """Facts as PlanBench's files write them: `on_a_b`."""
    return ["_".join(fact) for fact in facts]


def record_fields(question: PlanningQuestion) -> dict[str, Any]:
    assert isinstance(question.details, Execution)
    return {"ground_truth_plan": stored_facts(question.details.state)}


def recover(stored: StoredRecord) -> PlanningQuestion:
    problem = stored.start()
    steps = stored.steps(problem, frames.EXECUTED, frames.RESULTING_STATE)
    execution = _run(problem, steps)
    if execution.steps != steps:
        raise stored.unjudgeable(f"step {len(execution.steps) + 1} of the sequence in its prompt cannot be executed")
    return stored.question(problem, details=execution, answer=_words(execution, stored.wording))


def score(question: PlanningQuestion, answer: str, reading: Reading | None) -> PlanningScore:
    assert isinstance(question.details, Execution)
    wording = question.wording
    true = wording.visible(question.details.state)
    stated, doubt = read_final_state(answer, wording, question.problem)
    said = wording.visible(stated.facts)
    # A fact that is both stated and denied is wrong either way.
    upheld = [fact for fact in said if fact not in stated.denied]
    missing, invented = _lacking(true, upheld, wording), _lacking(said, true, wording)
    correct = not missing and not invented
    if correct:
        summary = f"Correct: all {count(len(true), 'fact')}, and no other."
    else:
        summary = f"Wrong state: {count(len(missing), 'fact')} missing and {len(invented)} invented."
    fields = {"extracted_llm_plan": stored_facts(said), "llm_correct": correct}
    marks = StateMarks(tuple(said), missing, invented)
    fault = None if correct else WrongAnswer(summary)
    return PlanningScore(correct=correct, summary=summary, fault=fault, details=marks, doubt=doubt, fields=fields)


def mistakes(question: PlanningQuestion, chance: random.Random) -> Iterator[str]:
    """One fact is forgotten."""
    assert isinstance(question.details, Execution)
    facts = question.wording.visible(question.details.state, BY_UNDERSCORE)
    for forgotten in chance.sample(facts, len(facts)):
        yield question.wording.facts([fact for fact in facts if fact != forgotten], BY_UNDERSCORE) or frames.NO_IDEA


def _lacking(facts: list[Fact], among: list[Fact], wording: Wording) -> Facts:
    """By their words, since a model cannot tell apart two facts that a config words alike."""
    present = {wording.fact(fact) for fact in among}
    return tuple(fact for fact in facts if wording.fact(fact) not in present)


TASK = TaskParts(ask, record_fields, recover, score, mistakes)
