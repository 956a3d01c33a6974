"""t2: the plan must be valid and as cheap as any. The cost that the model claims is recorded, and not scored."""

import re
from dataclasses import replace

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import TOTAL_COST, Fact, Problem
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.details import Costs, Optimality
from planbench_tui.tasks.planbench.faults import NotOptimal
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.prompting.statement import BY_UNDERSCORE, heading, plan_block
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.records.recovery import StoredRecord
from planbench_tui.tasks.planbench.scoring import plans
from planbench_tui.tasks.planbench.scoring.stated_minutes import minutes_if_quickest, stated_minutes, untold_costs

_INTRO = "domain_intro_cost"
_EITHER_COUNT = (
    "The preamble gives some actions several minutes, but the PDDL and the example count steps. "
    "A plan is right if it is optimal by either count."
)


def ask(instance: TaskInstance) -> PlanningQuestion:
    if not instance.problem.is_classical:
        reason = "no planner here proves a plan optimal where there are numbers or constraints"
        raise instance.unaskable(reason, "Ask t1, which takes any valid plan.")
    intro = instance.intro(_INTRO)
    if instance.config.has_written_preamble and not instance.config.text(_INTRO):
        if instance.problem.has_metric:
            raise instance.unaskable("no preamble tells the costs", f"Add '{_INTRO}' to the config.")
        intro += frames.UNIT_COSTS
    elif instance.config.text(_INTRO) and (untold := untold_costs(intro, instance.problem)):
        reason = f"the preamble does not tell the cost of {listing(untold)}"
        raise instance.unaskable(reason, f"Give each cost as a number in '{_INTRO}'.")
    answer, solution = _solved(instance), instance.solve()
    example_id, example = instance.example(lambda other: _block(other) + _solved(other))
    return instance.question(
        f"{intro}{example}{_block(instance)} ",
        solution,
        answer=answer.strip(),
        examples=[example_id],
        details=Optimality(_cost(instance)),
        note=_note(intro, instance.problem),
    )


def _block(instance: TaskInstance) -> str:
    problem, wording = instance.problem, instance.wording
    return heading(problem, wording, BY_UNDERSCORE) + frames.MINIMIZE + _times(instance) + frames.MY_PLAN


def _times(instance: TaskInstance) -> str:
    """The values that the actions' costs are looked up in. They differ by problem, so no preamble can tell them."""
    problem, wording = instance.problem, instance.wording

    def named(term: Fact) -> str:
        """As the derived rules name it."""
        if instance.config.placeholders == "prose":
            return wording.term(term)
        return " ".join([term[0], *map(wording.object, term[1:])])

    terms = sorted((term for term in problem.values if term[0] != TOTAL_COST), key=wording.sort_key)
    times = [f"{named(term)} is {problem.values[term]:.10g}" for term in terms]
    return frames.TIMES.format(times=listing(times)) if times and problem.has_metric else ""


def _cost(instance: TaskInstance) -> float:
    return judge(instance.problem, instance.plan()).cost or 0


def _solved(instance: TaskInstance) -> str:
    cost = _cost(instance)
    if not instance.solve().proved:
        raise instance.unaskable("no plan was proved optimal in time", "Allow the planner more with --timeout.")
    total = frames.TOTAL_TIME.format(cost=f"{cost:.10g}", unit="minutes" if cost > 1 else "minute")
    return plan_block(instance.plan(), instance.wording) + total


def _note(prompt: str, problem: Problem) -> str:
    return _EITHER_COUNT if stated_minutes(prompt, problem) else ""


def recover(stored: StoredRecord) -> PlanningQuestion:
    problem = stored.problem()
    question = stored.question(problem, note=_note(stored.prompt, problem))
    plan = question.reference if question.optimal else None
    if plan is None and stored.planner:
        solution = stored.planner.solve(problem)
        plan = solution.plan if solution.proved else None
    if plan is None:
        raise stored.unjudgeable("its optimal cost is not known")
    return replace(question, reference=plan, optimal=True, details=Optimality(judge(problem, plan).cost or 0))


def score(question: PlanningQuestion, answer: str, reading: Reading | None) -> PlanningScore:
    assert isinstance(question.details, Optimality)
    marked, optimal = plans.score(question, answer, reading), question.details.cost
    claim = re.search(r"\d{1,9}", answer.partition(frames.STATEMENT)[0].partition("time to execute")[2])
    claimed = int(claim[0]) if claim else None
    if not (marked.verdict and marked.correct):
        return replace(marked, details=Costs(optimal, None, claimed))
    actual = marked.verdict.cost or 0
    fields = {**marked.fields, "actual_cost_of_llm_plan": actual, "cost_by_llm": claimed or 0}
    fault = None
    if actual <= optimal + 1e-9:
        summary = f"Valid and optimal, at cost {actual:.10g}."
    elif minutes := minutes_if_quickest(question, marked.verdict.steps):
        summary = f"Valid, and as quick as any known plan: {minutes} minutes by the preamble's times."
        fields["legacy_correct"] = False
    else:
        fault = NotOptimal(actual, optimal)
        summary = fault.message
    fields["llm_correct"] = correct = fault is None
    costs = Costs(optimal, actual, claimed)
    return replace(marked, correct=correct, fault=fault, summary=summary, details=costs, fields=fields)


TASK = TaskParts(ask, recover=recover, score=score)
