"""Verdicts on a plan, in words: writing the true one, and reading a model's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from planbench_tui.base.text import listing
from planbench_tui.pddl.arithmetic import FalseComparison, value_fact
from planbench_tui.pddl.model import Fact, Literal, Problem, Step
from planbench_tui.pddl.verdict import ConstraintBroken, GoalUnmet, Inexecutable, MalformedStep, PlanFault, Verdict
from planbench_tui.pddl.world import World, every_literal
from planbench_tui.reading.doubt import Doubt
from planbench_tui.reading.fact_reader import facts_in
from planbench_tui.reading.reader import read_plan
from planbench_tui.reading.stated_verdict import read_verdict
from planbench_tui.reading.thoughts import without_thoughts
from planbench_tui.reading.vocabulary import vocabulary_of
from planbench_tui.tasks.planbench.details import Claim, Facts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.statement import BY_UNDERSCORE, literal_words
from planbench_tui.wording.conditions import constraint_words
from planbench_tui.wording.quantities import found_words
from planbench_tui.wording.templates import Wording

_FAULT = re.compile(r"\b(?:(?P<goal>goal)|precondition|pre-condition|(?:cannot|can't|can not) be (?:exec|perf|appl))")
# Preconditions: the hand is empty ✗
_FAILED = re.compile(r"[✗✘❌]|\b(?:unmet|not (?:met|satisfied|achieved|reached)|violat|fail|cannot|can't)")
_CONSTRAINT = re.compile(r"(?s)\A(?:(?!\bgoal|\bpre-?condition).)*?\bconstraint")
_GAP = re.compile(r"(?<=[^\s:])[^\S\n]*+\n[^\S\n]*+\n")
_FACTS_FOLLOW = re.compile(r"unmet preconditions? (?:is|are)\W*")
_OR = re.compile(r"\bn?(?:either|or)\b")
_STEP = re.compile(r"\b(?:step|action) #?(\d{1,6})\b")

_remembered_facts = lru_cache(maxsize=1024)(facts_in)


def _facts_at_fault(literal: Literal) -> list[Fact]:
    """An answer names a false comparison by giving one of its values."""
    if isinstance(literal, FalseComparison):
        return [value_fact(term, value) for term, value in literal.values.items()]
    return [literal.fact]


def _unmet_words(unmet: Sequence[Literal], wording: Wording) -> str:
    found = [found_words(each, wording.term) for each in unmet if isinstance(each, FalseComparison)]
    numbers = f", but {listing(list(dict.fromkeys(found)))}" if any(found) else ""
    return literal_words(unmet, wording, BY_UNDERSCORE) + numbers


def true_claim(verdict: Verdict) -> Claim:
    fault = verdict.fault
    if fault is None:
        return Claim(True)
    if isinstance(fault, ConstraintBroken):
        return Claim(False, "constraint")
    facts = tuple(fact for each in dict.fromkeys(every_literal(verdict.unmet)) for fact in _facts_at_fault(each))
    if isinstance(fault, GoalUnmet):
        return Claim(False, "goal", facts)
    return Claim(False, "precondition", facts, fault.action, fault.step)


def names_unlisted_fault(said: Claim, verdict: Verdict) -> bool:
    """The true claim lists only so many of a quantifier's bindings, and an answer may rightly name another."""
    problem, fault = verdict.problem, verdict.fault
    world = World(problem, verdict.states[-1])
    if isinstance(fault, Inexecutable):
        actions = (each for each in problem.domain.schemas if each.name == fault.action[0])
        action = next(each for each in actions if len(each.parameters) == len(fault.action) - 1)
        return any(world.is_at_fault(fact, action.precondition, action.bind(fault.action)) for fact in said.facts)
    return isinstance(fault, GoalUnmet) and any(world.is_at_fault(fact, problem.goal, {}) for fact in said.facts)


def fault_claim_words(fault: PlanFault, wording: Wording) -> str:
    """What follows "The above plan is invalid.", in t3's examples and in a back-prompt."""
    if isinstance(fault, MalformedStep):
        return f" {fault.message}"
    if isinstance(fault, ConstraintBroken):
        constraint = constraint_words(fault.breach.constraint, wording)
        if fault.action is None:
            return frames.BROKEN_CONSTRAINT.format(constraint=constraint)
        return frames.BROKEN_BY_STEP.format(step=fault.step, action=wording.step(fault.action), constraint=constraint)
    facts, several = _unmet_words(fault.unmet, wording), len(fault.unmet) > 1
    if isinstance(fault, GoalUnmet):
        return (frames.UNMET_GOALS if several else frames.UNMET_GOAL).format(facts=facts)
    frame = frames.UNMET_PRECONDITIONS if several else frames.UNMET_PRECONDITION
    return frame.format(step=fault.step, action=wording.step(fault.action), facts=facts)


def verdict_words(verdict: Verdict, wording: Wording) -> str:
    """The verdict as t3's examples give it."""
    return frames.INVALID + fault_claim_words(verdict.fault, wording) if verdict.fault else frames.VALID


def read_claim(answer: str, wording: Wording, problem: Problem, plan: Sequence[Step]) -> tuple[Claim, Doubt | None]:
    """The verdict that an answer gives on `plan`, with the fault that it concludes with, and any doubt about it."""
    valid, lines, doubt = read_verdict(answer)
    return (_fault_claim(answer, lines, wording, problem, plan) if valid is False else Claim(valid)), doubt


def _fault_claim(
    answer: str, verdicts: Sequence[int], wording: Wording, problem: Problem, plan: Sequence[Step]
) -> Claim:
    """`verdicts` are the lines that call the plan invalid."""
    text = without_thoughts(answer).partition(frames.STATEMENT)[0].lower().replace("*", "").replace("’", "'")
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    if problem.ground_constraints and verdicts and _CONSTRAINT.search(_paragraph(text[starts[verdicts[-1]] :])):
        return Claim(False, "constraint")
    fault = _concluding_fault(text, [starts[line] for line in verdicts])
    if fault is None:
        return Claim(False)
    passage = text[text.rfind("\n", 0, fault.start()) + 1 :]
    if fault["goal"]:
        return Claim(False, "goal", _named(_paragraph(passage), wording, problem))
    number = _STEP.search(passage.partition("\n")[0])
    step = int(number[1]) if number else None
    about_action, *about_facts = _FACTS_FOLLOW.split(passage, maxsplit=2)
    named = read_plan(_paragraph(about_action), wording, problem).plan or (plan[step - 1 : step] if step else ())
    facts = _named(_paragraph(about_facts[0] if about_facts else passage), wording, problem)
    return Claim(False, "precondition", facts, next(iter(named), None), step)


def _concluding_fault(text: str, verdicts: Sequence[int]) -> re.Match[str] | None:
    """The fault given with the last verdict that has one, else the last one that the working found."""
    end = len(text)
    for verdict in reversed(verdicts):
        if fault := _FAULT.search(_paragraph(text[verdict:end])):
            return _FAULT.match(text, verdict + fault.start())
        end = verdict
    if fault := _FAULT.search(text, verdicts[-1]):
        return fault
    faults, end = list(_FAULT.finditer(text)), len(text)
    for fault in reversed(faults):
        if _FAILED.search(_paragraph(text[fault.start() : end])):
            return fault
        end = fault.start()
    return next(reversed(faults), None)


def _named(text: str, wording: Wording, problem: Problem) -> Facts:
    """`The red block is not clear` names an unmet fact as well as `the red block is clear` does."""
    vocabulary = vocabulary_of(wording, problem)
    # Alternatives are named one by one, but an "or" may also be a part of a template.
    readings = [_remembered_facts(each, vocabulary) for each in dict.fromkeys([text, _OR.sub(",", text)])]
    return tuple(dict.fromkeys(fact for read in readings for fact in (*read.facts, *read.denied)))


def _paragraph(text: str) -> str:
    """Up to the first blank line, unless that only parts a heading from its list."""
    return _GAP.split(text, maxsplit=1)[0]
