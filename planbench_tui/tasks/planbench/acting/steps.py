"""A benchmark question, a step at a time. In a plan each step is an action, and illegal ones are rejected."""

from collections.abc import Sequence

from planbench_tui.base.text import listing
from planbench_tui.core.steps import Candidate, Script, split_answer
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import MalformedStep, Verdict, judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.prompting.frames import NO_IDEA
from planbench_tui.tasks.planbench.question import PlanningQuestion

_NO_PLAN = "No plan exists."


class ProseStepper:
    """A question whose answer is a verdict or a state, reached by free reasoning."""

    step_hint = "one short piece of reasoning; a last step holds the whole answer, in the form of the examples"
    ending_hint = "the whole answer, in the form of the examples,"

    def __init__(self, asked: PlanningQuestion) -> None:
        self.asked, self.question = asked, asked.prompt
        self.title = f"{asked.source} › {asked.instance_id} › {asked.task.id}"
        self.has_states = asked.traits.answers_with_plan

    def script(self) -> Script:
        return Script((self.asked.reference_answer,), (NO_IDEA,))

    def compose(self, steps: Sequence[str], ending: str = "") -> str:
        # Facts that are mentioned on the way would be read as part of the answer.
        before, answer = split_answer(ending or "".join(steps[-1:]))
        return answer or before

    def inspect(self, steps: Sequence[str], candidate: Candidate) -> Candidate:
        return candidate

    def is_correct(self, answer: str) -> bool:
        return self.asked.task.score(self.asked, Reply(answer)).correct


class PlanStepper(ProseStepper):
    step_hint = "one action, worded as in the problem"
    ending_hint = "the remaining actions, one a line,"

    def _read(self, text: str) -> Reading:
        before, answer = split_answer(text)
        return read_plan(before if answer is None else answer, self.asked.wording, self.asked.problem)

    def _plan(self, steps: Sequence[str]) -> tuple[Step, ...]:
        return tuple(action for step in steps for action in self._read(step).plan)

    def _written(self, plan: Sequence[Step]) -> tuple[str, ...]:
        return tuple(map(self.asked.step_text, plan))

    def verdict(self, steps: Sequence[str]) -> Verdict:
        return judge(self.asked.problem, self._plan(steps))

    def script(self) -> Script:
        lines = self._written(self.asked.reference or ())
        if not lines:
            return super().script()
        # A slip skips an action.
        return Script(lines, lines[1:] + lines[:1])

    def compose(self, steps: Sequence[str], ending: str = "") -> str:
        begun, rest = self._plan(steps), self._read(ending)
        if (rest if ending else self._read("".join(steps[-1:]))).says_no_plan:
            return _NO_PLAN
        # Models often write the plan out again from its start.
        plan = rest.plan if rest.plan[: len(begun)] == begun else begun + rest.plan
        return "\n".join([*self._written(plan), "[PLAN END]"])

    def inspect(self, steps: Sequence[str], candidate: Candidate) -> Candidate:
        reading = self._read(candidate.text)
        if reading.says_no_plan:
            return Candidate(candidate.text, final=True)
        verdict = self.verdict([*steps, candidate.text])
        if isinstance(failure := verdict.failure, MalformedStep):
            return Candidate(candidate.text, rejection=failure.reason)
        if failure:
            denials = listing([self.asked.wording.denial(literal) for literal in failure.unmet])
            return Candidate(candidate.text, rejection=denials)
        if not reading.steps and not verdict.valid:
            return Candidate(candidate.text, rejection="it names no action")
        return Candidate(candidate.text, final=verdict.valid)
