"""Reading a plan out of a model's answer. See docs/marks.md."""

from collections.abc import Iterator
from functools import lru_cache

from planbench_tui.pddl.model import Problem, Step
from planbench_tui.pddl.simulate import misfit
from planbench_tui.wording.arguments import PRONOUN
from planbench_tui.wording.choice import COMMENTARY, ChosenPlan
from planbench_tui.wording.lines import LONGEST_REMEMBERED, Line, Voice, read_line
from planbench_tui.wording.outline import MARKERS, Placed, outline
from planbench_tui.wording.reading import PassedLine, Reading, ReadStep
from planbench_tui.wording.templates import Wording
from planbench_tui.wording.thoughts import without_thoughts
from planbench_tui.wording.vocabulary import Vocabulary, vocabulary_of

__all__ = ["read_plan", "without_thoughts"]


def read_plan(answer: str, wording: Wording, problem: Problem) -> Reading:
    """Reads words and PDDL alike. Takes from the problem only its domain, objects and unchanging facts."""
    vocabulary = vocabulary_of(wording, problem)
    spoken = without_thoughts(answer)
    lines = [
        (index, _line(raw, vocabulary)) for index, raw in enumerate(spoken.split("\n")) if raw and not raw.isspace()
    ]
    choice = ChosenPlan(outline(lines))
    last_step = choice.lines[-1][0] if choice.lines else -1
    says_no_plan = any(line.denies_plan for index, line in lines if index > last_step)
    chosen = [] if says_no_plan else choice.lines
    taken = {index for index, _ in chosen}
    reasons = choice.reasons | {index: "the answer concludes that no plan exists" for index, _ in choice.lines}
    passed = {index: reasons.get(index) or _reason(line) for index, line in lines if index not in taken}
    if spoken is not answer:
        thoughts = (index for index, raw in enumerate(answer.split("\n")) if raw.strip() and index not in taken)
        passed = {index: passed.get(index, "inside reasoning tags") for index in thoughts}
    steps = tuple([ReadStep(step, index, misfit(problem, step)) for index, step in _steps(chosen)])
    return Reading(steps, tuple([PassedLine(*each) for each in passed.items()]), says_no_plan)


_remembered_line = lru_cache(maxsize=30_000)(read_line)


def _line(raw: str, vocabulary: Vocabulary) -> Line:
    return _remembered_line(raw, vocabulary) if len(raw) <= LONGEST_REMEMBERED else read_line(raw, vocabulary)


def _reason(line: Line) -> str:
    if line.denies_plan:
        return "says that no plan exists"
    if line.signpost:
        return "a marker" if line.signpost in MARKERS else "introduces what follows"
    return COMMENTARY if line.voice > Voice.GARBLED else line.reason


def _steps(lines: list[Placed]) -> Iterator[tuple[int, Step]]:
    """`it` is what the step before acted on. A line that repeats its step in other words gives it once."""
    subject = "it"
    for index, line in lines:
        previous = None
        for written in line.steps:
            step = tuple([subject if name == PRONOUN else name for name in written]) if PRONOUN in written else written
            if step != previous:
                yield index, step
            previous, subject = step, step[1] if len(step) > 1 else subject
