"""t1_cot: the example spells out the state and the reason at every step. Only the `Action:` lines are read."""

import re
from dataclasses import replace

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import NumericTest, conjuncts
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.reading.result import PassedLine, PassedLines, Reading
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.prompting.statement import BY_UNDERSCORE, constraints_block, goal_words, init_words
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring import plans
from planbench_tui.wording.conditions import ground_words

_ACTION = re.compile(r"(?i)[\W\d_]*action[ \d*_]*:")
_TRACKING = re.compile(r"(?i)[\W\d_]*(?:(?:current|resulting|final) state|reason)[ *_]*:")


def ask(instance: TaskInstance) -> PlanningQuestion:
    intro, block, solution = instance.intro("domain_intro_state_tracking"), _block(instance), instance.solve()
    example_id, example = instance.example(lambda other: _block(other) + _tracked(other))
    answer = None if solution.plan is None else _tracked(instance).strip()
    return instance.question(intro + example + block, solution, answer=answer, examples=[example_id])


def _block(instance: TaskInstance) -> str:
    init, goal = (words(instance.problem, instance.wording, BY_UNDERSCORE) for words in (init_words, goal_words))
    constraints = constraints_block(instance.problem, instance.wording)
    return f"{frames.INIT}{init}{frames.GOAL}{goal}.{constraints}{frames.MY_PLAN}"


def _tracked(instance: TaskInstance) -> str:
    wording, plan = instance.wording, instance.plan()
    states = [wording.facts(state, BY_UNDERSCORE) for state in judge(instance.problem, plan).states]
    text = ""
    for number, step in enumerate(plan, 1):
        action = instance.problem.domain.actions[step[0]]
        binding = action.bind(step)
        facts = wording.visible({atom.ground(binding) for atom in action.needs}, BY_UNDERSCORE)
        tests = [part.substituted(binding) for part in conjuncts(action.precondition) if isinstance(part, NumericTest)]
        needs = [*(wording.fact(fact) or "" for fact in facts), *(ground_words(test, wording) for test in tests)]
        text += frames.TRACKED_STEP.format(
            number=number,
            before=states[number - 1],
            action=wording.step(step),
            preconditions=listing(needs),
            after=states[number],
        )
    return text + frames.TRACKED_END.format(state=states[-1])


def score(question: PlanningQuestion, answer: str, reading: Reading | None) -> PlanningScore:
    return plans.score(question, answer, reading or _read_actions(question, answer))


def _read_actions(question: PlanningQuestion, answer: str) -> Reading:
    """Blanks the states and reasons, and keeps line numbers. An answer that ignores the format is read as any other."""
    lines = answer.split("\n")
    tracking = [number for number, line in enumerate(lines) if _TRACKING.match(line)]
    for number in tracking:
        lines[number] = ""
    text = "\n".join(line[label.end() :].lstrip("*_ ") if (label := _ACTION.match(line)) else line for line in lines)
    reading = read_plan(text, question.wording, question.problem)

    def passed_over() -> list[PassedLine]:
        passed = (*reading.passed_over, *(PassedLine(number, "tracks the state") for number in tracking))
        return sorted(passed, key=lambda one: one.line)

    return replace(reading, passed_over=PassedLines(passed_over))


TASK = TaskParts(ask, score=score)
