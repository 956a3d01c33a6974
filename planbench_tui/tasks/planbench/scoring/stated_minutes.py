"""The minutes that a t2 preamble gives each action, where they are not the PDDL's.

PlanBench's logistics says that a drive takes two minutes and a flight five, and then totals its example at one minute a
step. A model may follow either, so a plan is optimal if it is so by either count.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from planbench_tui.pddl.model import TOTAL_COST, Charge, Problem, Signature, Step
from planbench_tui.pddl.parse import parse_domain
from planbench_tui.pddl.write import domain_text, restate
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.question import PlanningQuestion

Minutes = Mapping[str, int]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LARGER_NUMBER = re.compile(
    r"eleven|twelve|teen\b|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|\bhours?\b"
)
_DURATION = re.compile(rf"\btakes ({'|'.join(_NUMBERS)}|\d{{1,4}}) minutes?\b")


def stated_minutes(prompt: str, problem: Problem) -> Minutes:
    """Empty unless each action is named in a line that gives its minutes, and they are not all the same."""
    if problem.has_metric:
        return {}
    lines = prompt.partition(frames.STATEMENT)[0].lower().splitlines()
    timed = [(_words(line), found[1]) for line in lines if (found := _DURATION.search(line))]
    minutes = {}
    for name in problem.domain.actions:
        naming = [(len(words), number) for words, number in timed if _words(name) <= words]
        if not naming:
            return {}
        # "Load a truck" names `load` more exactly than "Load a truck by crane" does.
        _, number = min(naming)
        minutes[name] = int(number) if number.isdigit() else _NUMBERS.index(number) + 1
    return minutes if len(set(minutes.values())) > 1 else {}


def untold_costs(preamble: str, problem: Problem) -> list[str]:
    """The actions with a cost that is nowhere in the text. None and one can be said in too many ways to look for."""
    text = preamble.lower()
    numbers = {float(found) for found in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))}
    numbers |= {0, 1, *(number for number, word in enumerate(_NUMBERS, 1) if word in _words(text))}

    def is_told(amount: object) -> bool:
        # A cost that the problem sets is told with the problem.
        if not isinstance(amount, int | float):
            return True
        return amount in numbers or (amount > len(_NUMBERS) and bool(_LARGER_NUMBER.search(text)))

    actions = problem.domain.schemas if problem.has_metric else ()
    return [action.name for action in actions if not all(is_told(charge.amount) for charge in action.charges)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text))


def minutes_if_quickest(question: PlanningQuestion, plan: Sequence[Step]) -> int | None:
    """The minutes of a valid plan, unless a quicker plan is known."""
    minutes = stated_minutes(question.prompt, question.problem)
    # The reference beats most plans that have steps to spare, and then the planner is not needed.
    if not minutes or _total(minutes, question.reference or ()) < _total(minutes, plan):
        return None
    quickest = Planner().solve(_timed(question.problem, minutes)).plan
    return None if quickest and _total(minutes, quickest) < _total(minutes, plan) else _total(minutes, plan)


def _total(minutes: Minutes, plan: Sequence[Step]) -> int:
    return sum(minutes[name] for name, *_ in plan)


def _timed(problem: Problem, minutes: Minutes) -> Problem:
    """With the minutes as the actions' costs."""
    domain = problem.domain
    costed = replace(
        domain,
        requirements=tuple(dict.fromkeys([*domain.requirements, ":action-costs"])),
        functions={**domain.functions, TOTAL_COST: Signature(TOTAL_COST, ())},
        schemas=tuple(replace(action, charges=(Charge(minutes[action.name]),)) for action in domain.schemas),
    )
    return restate(replace(problem, domain=parse_domain(domain_text(costed), domain.file), has_metric=True))
