"""A planning question, acted out one move at a time."""

import random

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import listing
from planbench_tui.core.abilities import Feedback
from planbench_tui.core.task import Unaskable
from planbench_tui.pddl.model import Fact, Literal, State, Step
from planbench_tui.pddl.simulate import applicable, apply, unmet_goal
from planbench_tui.pddl.verdict import ConstraintBroken, MalformedStep, Verdict, judge, step_fault
from planbench_tui.pddl.write import fact_text
from planbench_tui.reading.reader import read_plan
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.scoring.cost_to_go import after_states
from planbench_tui.wording.explain import breach_words

_OPENING = (
    "We will do this one move at a time. Do not give the whole plan: reply with only your first action, written as "
    "above. I will carry it out and tell you what came of it. If no plan exists, say so."
)
_NEXT = "What is your next action?"
_MOST_MOVES_LISTED = 200
_SEARCH_SECONDS = 10.0
# A guess, for a problem with no known plan. No block needs more.
_MOVES_PER_OBJECT = 4


class PlanEpisode:
    def __init__(self, question: PlanningQuestion) -> None:
        self._begin(question)

    def _begin(self, question: PlanningQuestion) -> None:
        self._question, self._problem, self._in_pddl = question, question.problem, question.traits.pddl
        self._state: State = question.problem.init
        self._steps: list[Step] = []
        self._gave_up = self._slipped = False

    @property
    def played(self) -> Verdict:
        """The moves since the start, or since the last event."""
        return judge(self._problem, self._steps)

    @property
    def _broken(self) -> ConstraintBroken | None:
        """The first constraint that does not hold as things stand."""
        faults = self.played.faults if self._problem.ground_constraints else ()
        return next((fault for fault in faults if isinstance(fault, ConstraintBroken)), None)

    @property
    def over(self) -> bool:
        """A broken constraint ends it, as no move can mend one."""
        if broken := self._broken:
            return self._gave_up or broken.breach.step is not None
        return self._gave_up or not unmet_goal(self._problem, self._state)

    @property
    def answer(self) -> str:
        if self._gave_up:
            return frames.NO_PLAN
        return "\n".join([*self.done, frames.PLAN_END.strip()])

    @property
    def done(self) -> tuple[str, ...]:
        return tuple(map(self._question.step_text, self._steps))

    @property
    def moves_needed(self) -> int:
        reference, problem = self._question.reference, self._problem
        return _MOVES_PER_OBJECT * len(problem.objects) if reference is None else len(reference)

    def opening(self, prompt: str, level: int) -> str:
        return "\n\n".join(filter(None, (prompt.rstrip(), _OPENING, self._meanwhile(), self._legal_moves(level))))

    def take(self, reply: str, level: int) -> Feedback:
        if self.over:
            return Feedback(True, "The goal holds already.")
        reading = read_plan(reply, self._question.wording, self._problem)
        if reading.says_no_plan:
            self._gave_up = True
            return Feedback(True, "You have said that no plan exists.")
        if not reading.plan:
            return self._feedback(False, "I can read no action in that.", level)
        step, *others = reading.plan
        only_first = "I take only your first action. " if others else ""
        self._watch(step)
        if fault := self._fault(step):
            reason = f": {fault}" if level else ""
            return self._feedback(
                False,
                f'{only_first}"{self._question.step_text(step)}" is not allowed{reason}. Nothing has changed.',
                level,
            )
        before, self._state = self._state, apply(self._problem, self._state, step)
        self._steps.append(step)
        changes = self._changes(before) if level else ""
        done = f"{only_first}Done: {self._question.step_text(step)}.{changes}"
        return self._feedback(True, f"{done} {self._meanwhile()}".rstrip(), level)

    def _watch(self, step: Step) -> None:
        """A subclass sees each move here before it is tried."""

    def _meanwhile(self) -> str:
        """A subclass may change the world before each move, and tell of it."""
        return ""

    def baseline_rest(self) -> str:
        solution = after_states(self._problem, self.played.states, Planner(timeout=_SEARCH_SECONDS), Cancel())
        if solution.plan is None:
            return frames.NO_PLAN if solution.proved else frames.NO_IDEA
        return "".join(f"{self._question.step_text(step)}\n" for step in solution.plan) + frames.PLAN_END.strip()

    def baseline_move(self, sloppy: bool) -> str:
        question, plan = self._question, self._question.reference
        if question.unsolvable:
            return frames.NO_PLAN
        if plan is None:
            remedy = "Raise --timeout, so that the planner finds a plan."
            raise Unaskable(f"instance {question.instance_id} has no reference plan for a baseline to follow", remedy)
        done = len(self._steps)
        wrong = next((step for step in plan[done + 1 :] if self._fault(step)), None)
        due = random.Random(question.prompt).randrange(max(1, len(plan) - 1))
        if sloppy and wrong and done >= due and not self._slipped:
            self._slipped = True
            return self._question.step_text(wrong)
        return self._question.step_text(plan[done]) if plan else frames.PLAN_END.strip()

    def _feedback(self, legal: bool, text: str, level: int) -> Feedback:
        if self.over:
            ending = breach_words(self._broken, self._question.wording) if self._broken else "The goal is reached."
            return Feedback(legal, f"{text} {ending}")
        if self._broken and not unmet_goal(self._problem, self._state):
            text += " The goal holds, but a constraint is still open."
        return Feedback(legal, "\n".join(filter(None, (text, self._legal_moves(level), _NEXT))))

    def _denial(self, literal: Literal) -> str:
        return f"{literal} does not hold" if self._in_pddl else self._question.wording.denial(literal)

    def _facts(self, facts: frozenset[Fact]) -> str:
        if self._in_pddl:
            return listing([fact_text(fact, self._problem.domain) for fact in sorted(facts)])
        return self._question.wording.facts(facts)

    def _fault(self, step: Step) -> str:
        fault = step_fault(self._problem, self._state, len(self._steps) + 1, step)
        if isinstance(fault, MalformedStep):
            return fault.reason.removesuffix("?")
        return listing([self._denial(literal) for literal in fault.unmet]) if fault else ""

    def _changes(self, before: State) -> str:
        ended = frozenset(fact for fact in before - self._state if fact[0] not in self._problem.domain.fluents)
        gained, lost = self._facts(self._state - before), self._facts(ended)
        return (f" Now {gained}." if gained else "") + (f" It is no longer so that {lost}." if lost else "")

    def _legal_moves(self, level: int) -> str:
        if level < 2:
            return ""
        moves = sorted(map(self._question.step_text, applicable(self._problem, self._state)))
        lines = [f"- {move}" for move in moves[:_MOST_MOVES_LISTED]]
        if len(moves) > _MOST_MOVES_LISTED:
            lines.append(f"- and {len(moves) - _MOST_MOVES_LISTED} more")
        return "\n".join(["These actions are allowed now:", *lines]) if moves else "No action is allowed now."
