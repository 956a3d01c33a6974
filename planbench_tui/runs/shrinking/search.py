"""The search for the smallest failure. As in delta debugging, it drops large parts first, and then single ones."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.task import Unaskable
from planbench_tui.core.transcript import Transcript
from planbench_tui.domains.dropping import PossibleWorlds
from planbench_tui.pddl.model import And, Formula, Problem, Step, conjuncts
from planbench_tui.pddl.verdict import judge
from planbench_tui.pddl.write import restate, restate_onward
from planbench_tui.runs.shrinking.examiner import Examiner
from planbench_tui.runs.shrinking.trial import Reduction, Trial, smallest_failure, with_remark
from planbench_tui.tasks.planbench.question import PlanningScore

_Part = TypeVar("_Part")
_Trying = Generator[Trial, None, bool]
"""It ends with whether the problem became smaller."""


def trials(examiner: Examiner, tries: int, cancel: Cancel, known: Transcript | None = None) -> Iterator[Trial]:
    """Each trial as it begins, and again after each try. `smallest_failure` picks the result from them.

    `known` is an answer to the instance itself, which stands for its first try. A failed request is raised.
    """
    problem = examiner.problem
    plan = examiner.plan(problem, cancel)
    first = Trial(1, Reduction(), problem, plan, examiner.question(problem, cancel), tries)
    if known and examiner.would_give(known, first.question):
        first = replace(first, attempts=(known,))
    first = yield from _decided(first, examiner, cancel)
    if first.fails:
        yield from _Search(examiner, first, cancel).run()


def _decided(
    trial: Trial, examiner: Examiner, cancel: Cancel, original: Trial | None = None
) -> Generator[Trial, None, Trial]:
    yield trial
    attempts = examiner.attempts(trial.question, cancel)
    while trial.fails is None:
        trial = replace(trial, attempts=(*trial.attempts, with_remark(next(attempts), original)))
        yield trial
    return trial


def _halvings(number: int) -> Iterator[int]:
    """For 12, they are 6, 3, 2 and 1."""
    while number > 1:
        number = (number + 1) // 2
        yield number


def _content(problem: Problem) -> object:
    return frozenset(problem.objects), problem.init, frozenset(conjuncts(problem.goal)), problem.constraints


class _Search:
    def __init__(self, examiner: Examiner, first: Trial, cancel: Cancel) -> None:
        self._examiner, self._cancel, self._smallest, self._decided = examiner, cancel, first, [first]
        self._takes_other_faults = False
        self._worlds = PossibleWorlds(first.problem, judge(first.problem, first.plan).states, cancel)
        self._seen = {_content(first.problem)}

    def run(self) -> Iterator[Trial]:
        """Another kind of fault is followed only if no smaller problem keeps the first one's."""
        yield from self._reduce()
        self._takes_other_faults = True
        if self._move_on():
            yield from self._reduce()

    def _move_on(self) -> bool:
        """Whether there is a new problem to go on from."""
        before, best = self._smallest, smallest_failure(self._decided)
        if best and (self._takes_other_faults or best.fault == before.fault):
            self._smallest = best
        return self._smallest is not before

    def _reduce(self) -> Iterator[Trial]:
        """Each kind of reduction may open the way for another, so they go round until none is left."""
        before = None
        while self._smallest is not before:
            before = self._smallest
            if idle := self._idle_objects():
                yield from self._without_objects(idle)
            yield from self._drop(self._objects, self._without_objects)
            yield from self._drop(lambda: conjuncts(self._smallest.problem.goal), self._without_goals)
            yield from self._start_later()

    def _try(self, problem: Problem, reduction: Reduction) -> _Trying:
        """Nothing is asked unless it is new and smaller, has a plan, and needs one."""
        if _content(problem) in self._seen or judge(problem, ()).valid:
            return False
        self._seen.add(_content(problem))
        try:
            plan, question = self._examiner.plan(problem, self._cancel), self._examiner.question(problem, self._cancel)
        except Unaskable:
            return False
        trial = Trial(len(self._decided) + 1, reduction, problem, plan, question, self._smallest.tries)
        if trial.size >= self._smallest.size:
            return False
        self._decided.append((yield from _decided(trial, self._examiner, self._cancel, self._decided[0])))
        return self._move_on()

    def _drop(self, parts: Callable[[], list[_Part]], without: Callable[[Sequence[_Part]], _Trying]) -> Iterator[Trial]:
        for size in _halvings(len(parts())):
            waiting = parts()
            while waiting:
                yield from without(waiting[:size])
                left = parts()
                waiting = [part for part in waiting[size:] if part in left]

    def _answered_steps(self) -> tuple[Step, ...]:
        """The model's, up to and with the one that fails."""
        score = attempt.score if (attempt := self._smallest.attempt) else None
        verdict = score.verdict if isinstance(score, PlanningScore) else None
        return verdict.steps[: verdict.failed_step] if verdict else ()

    def _objects(self) -> list[str]:
        """The later an object last appears on the way to the fault, the more it is likely to matter, and to stay."""
        problem = self._smallest.problem
        last_use = {name: number for number, step in enumerate(self._answered_steps()) for name in step[1:]}
        own = [name for name in problem.objects if name not in problem.domain.constants]
        return sorted(own, key=lambda name: last_use.get(name, -1))

    def _idle_objects(self) -> list[str]:
        used = {name for step in (*self._answered_steps(), *self._smallest.plan) for name in step[1:]}
        return [name for name in self._objects() if name not in used]

    def _without_objects(self, names: Sequence[str]) -> _Trying:
        problem = self._smallest.problem
        if (smaller := self._worlds.without(problem, names)) is None:
            return False
        gone = tuple(name for name in problem.objects if name not in smaller.objects)
        return (yield from self._try(smaller, Reduction(objects=gone)))

    def _without_goals(self, goals: Sequence[Formula]) -> _Trying:
        problem = self._smallest.problem
        rest = And(tuple(part for part in conjuncts(problem.goal) if part not in goals))
        return (yield from self._try(restate(problem, goal=rest), Reduction(goals=tuple(goals))))

    def _start_later(self) -> Iterator[Trial]:
        """First just before the model's own fault, and then along the planner's plan."""
        yield from self._after(self._answered_steps(), "the model's answer")
        for number in _halvings(len(self._smallest.plan)):
            while (yield from self._after(self._smallest.plan[:number], "the planner's plan")):
                pass

    def _after(self, steps: Sequence[Step], along: str) -> _Trying:
        verdict = judge(self._smallest.problem, steps)
        later = restate_onward(verdict.problem, verdict.states)
        return (yield from self._try(later, Reduction(steps=verdict.executed, along=along)))
