"""One attempt as a page for a class, with the picture and the reason at each step. See handout.html.jinja.

Its size is bounded, however large the problem or long the answer. What is left out is marked in its place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from planbench_tui.base.markup import render_page
from planbench_tui.base.text import count, listing
from planbench_tui.core.score import Score
from planbench_tui.core.transcript import Transcript
from planbench_tui.pddl.arithmetic import ended_facts
from planbench_tui.pddl.model import Fact, Literal, Problem, State, Step, show
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.pictures.canvas import Block, breadth
from planbench_tui.pictures.picture import Move, Room, draw, move_of
from planbench_tui.runs.statement import statement
from planbench_tui.sessions.sections import PROBLEM, ExportSection
from planbench_tui.tasks.planbench.acting.disruption import problem_before
from planbench_tui.tasks.planbench.acting.telling import event_gist, event_words
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, goal_words
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.causes import CAVEAT, cause_sentence, causes_of
from planbench_tui.tasks.planbench.scoring.reasons import why_it_fails
from planbench_tui.wording.explain import FROM_THE_START, SINCE_THE_EVENT, explain, unmet_words
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import unmasked

# A picture of this width can still be read on a phone.
_ROOM = Room(48, 24)
_MOST_STEPS = 100
_MOST_PICTURE_BYTES = 2_000_000
_MARKUP_BYTES = 35
"""About what a span of a picture takes on the page, besides its text."""
_MOST_UNTRIED = 50
_MOST_SECTIONS = 200
_MOST_CHARACTERS = 1_000_000
"""In all the sections together."""


class _Frame(NamedTuple):
    title: str
    picture: Block
    reasons: Sequence[str]
    pddl: str = ""
    outcome: str = ""
    """`good` or `bad`, if either; `gap` for a frame that stands for steps that are left out."""


class _Walkthrough(NamedTuple):
    frames: Sequence[_Frame] = ()
    untried: Sequence[str] = ()


def _picture(problem: Problem, wording: Wording, state: State, move: Move) -> Block:
    return draw(problem, wording, state, move, _ROOM, unmasked=wording.is_unmasked)


def _most_telling_first(verdict: Verdict) -> list[int]:
    """The numbers of the steps that are taken: the last, those to blame for a failing step, and then ends first."""
    taken = range(1, verdict.executed + 1)
    blamed = filter(None, map(verdict.spoiler, verdict.unmet if verdict.failed_step else ()))
    ends_first = sorted(taken, key=lambda number: min(number - 1, verdict.executed - number))
    return list(dict.fromkeys([*taken[-1:], *blamed, *ends_first]))


class _Walk:
    """The steps of a plan that get a frame: all that are taken, or as many of the most telling as there is room for."""

    def __init__(self, verdict: Verdict, wording: Wording) -> None:
        self.verdict, self.wording = verdict, wording
        wanted = _most_telling_first(verdict)[:_MOST_STEPS]
        # The pictures make room for these states alone. Doing so for all of a long plan takes too long.
        self._positions = sorted({0, *wanted, *(number - 1 for number in wanted)})
        self._run = tuple(verdict.states[position] for position in self._positions)
        self._pictures: dict[int, Block] = {}
        size = 0
        for number in wanted:
            self._pictures[number] = picture = self.picture(number)
            size += sum(len(span.text) + _MARKUP_BYTES for line in picture for span in line)
            if size > _MOST_PICTURE_BYTES:
                break

    def picture(self, number: int) -> Block:
        move = move_of(self.verdict, number)
        move = move._replace(run=self._run, position=self._positions.index(move.position))
        return _picture(self.verdict.problem, self.wording, move.run[move.position], move)

    def frames(self, name: str = "Step") -> Iterator[_Frame]:
        verdict, wording = self.verdict, self.wording
        for previous, number in pairwise([0, *sorted(self._pictures)]):
            if number == previous + 2:
                yield _Frame(f"{name} {previous + 1} is left out", [], ["It can be taken."], outcome="gap")
            elif number > previous + 2:
                title = f"{name}s {previous + 1} to {number - 1} are left out"
                yield _Frame(title, [], ["Each of them can be taken."], outcome="gap")
            step, (before, after) = verdict.steps[number - 1], verdict.states[number - 1 : number + 1]
            reasons = list(_why_it_works(verdict.problem, wording, step, before, after))
            yield _Frame(f"✓ {name} {number}: {wording.step(step)}", self._pictures[number], reasons, show(step))


def _preconditions(problem: Problem, step: Step) -> list[Fact]:
    """None are listed for an action that is more than STRIPS, as not all that it names need hold."""
    action = problem.domain.actions[step[0]]
    return [atom.ground(action.bind(step)) for atom in action.needs] if action.is_strips else []


def _why_it_works(problem: Problem, wording: Wording, step: Step, before: State, after: State) -> Iterator[str]:
    held = wording.facts(dict.fromkeys(fact for fact in _preconditions(problem, step) if fact in before), None)
    yield f"It can be taken because {held}." if held else "All that it needs is true."
    if gained := wording.facts(after - before):
        yield f"Now {gained}."
    if lost := [
        unmet_words(Literal(fact), wording) for fact in wording.visible(ended_facts(problem.domain, before, after))
    ]:
        yield f"It also means that {listing(lost)}." if gained else f"Now {listing(lost)}."


def _opening(question: PlanningQuestion) -> Iterator[_Frame]:
    """The problem and, in replanning, the steps that had run and the event."""
    problem, wording, event = question.problem, question.wording, question.details
    if not isinstance(event, Replanning):
        yield _Frame(PROBLEM, _picture(problem, wording, problem.init, Move()), statement(question).split("\n\n"))
        return
    earlier = replace(question, problem=problem_before(problem, event), details=None)
    old_plan = judge(earlier.problem, event.old_plan[: event.step])
    yield from _opening(earlier)
    yield from _Walk(old_plan, wording).frames("Old step")
    move = Move(old_plan.states[-1], event=event_words(event, problem, wording))
    picture = _picture(problem if event.changes_goal else earlier.problem, wording, problem.init, move)
    new_goal = [f"The goal is now that {goal_words(problem, wording, BY_SPACE)}."] if event.changes_goal else []
    reasons = [f"Meanwhile, {event_gist(event, problem, wording)}.", *new_goal, "The new plan starts from here."]
    yield _Frame("◆ The event", picture, reasons)


def _frames(verdict: Verdict, wording: Wording, origin: str) -> Iterator[_Frame]:
    walk = _Walk(verdict, wording)
    yield from walk.frames()
    last = walk.picture(len(verdict.steps))
    faults = [f"{what} {since}".rstrip() for what, since in why_it_fails(verdict, wording, origin)]
    if failure := verdict.failure:
        title = f"✗ Step {failure.step}: {wording.step(failure.action)}"
        yield _Frame(title, last, faults, show(failure.action), "bad")
    elif verdict.valid:
        yield _Frame("✓ The goal is reached", [], [explain(verdict, wording)], outcome="good")
    else:
        yield _Frame("✗ The plan ends here", last, faults, outcome="bad")


def _untried(verdict: Verdict, wording: Wording) -> list[str]:
    numbered = list(enumerate(verdict.steps, 1))[verdict.executed + 1 :]
    lines = [f"Step {number}: {wording.step(step)}" for number, step in numbered[:_MOST_UNTRIED]]
    if left_out := len(numbered) - len(lines):
        lines.append(f"and {count(left_out, 'more step')}")
    return lines


def _shortened(sections: Sequence[ExportSection]) -> list[ExportSection]:
    """A very long conversation loses its middle, and so does a very long text."""
    kept = list(sections)
    if len(kept) > _MOST_SECTIONS:
        half = _MOST_SECTIONS // 2
        kept[half:-half] = [ExportSection("Left out", "The middle of this conversation is left out.", verbatim=False)]
    if sum(len(section.text) for section in kept) <= _MOST_CHARACTERS:
        return kept
    return [section._replace(text=_without_middle(section.text, _MOST_CHARACTERS // len(kept))) for section in kept]


def _without_middle(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    half = most // 2
    return f"{text[:half]}\n[… {count(len(text) - 2 * half, 'character')} left out …]\n{text[-half:]}"


def _walkthrough(question: PlanningQuestion, score: Score | None) -> _Walkthrough:
    frames, wording = list(_opening(question)), question.wording
    if not (isinstance(score, PlanningScore) and score.verdict):
        return _Walkthrough(frames)
    frames += _frames(score.verdict, wording, SINCE_THE_EVENT if len(frames) > 1 else FROM_THE_START)
    if causes := causes_of(score):
        cause = cause_sentence(causes[0], question.problem, wording)
        frames.append(_Frame("An explanation that fits", [], [cause, CAVEAT]))
    return _Walkthrough(frames, _untried(score.verdict, wording))


def handout(title: str, transcript: Transcript, sections: Sequence[ExportSection]) -> str:
    """The plan that counts is walked through, and again unmasked if it is in disguise. The sections follow."""
    question, score = transcript.started and transcript.question, transcript.score
    as_asked = in_plain_words = _Walkthrough()
    if isinstance(question, PlanningQuestion):
        as_asked = _walkthrough(question, score)
        if (plain := unmasked(question.problem, question.wording)) is not question.wording:
            in_plain_words = _walkthrough(replace(question, wording=plain), score)
    frames = [*as_asked.frames, *in_plain_words.frames]
    whole = [section for section in sections if section.title != PROBLEM]
    shown = _shortened(whole)
    return render_page(
        "sessions/handout.html.jinja",
        title=title,
        score=score,
        as_asked=as_asked,
        in_plain_words=in_plain_words,
        columns=max([_ROOM.width, *(breadth(frame.picture) for frame in frames)]),
        sections=shown,
        is_shortened=shown != whole or any(frame.outcome == "gap" for frame in frames),
    )
