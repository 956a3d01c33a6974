"""One attempt as a page for a class, with the picture and the reason at each step. See handout.html.jinja.

Its size is bounded, however large the problem or long the answer. What is left out is marked in its place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from planbench_tui.base.markup import render_page
from planbench_tui.base.text import count
from planbench_tui.core.score import Score
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.registry import REPLAY
from planbench_tui.pddl.arithmetic import ended_facts
from planbench_tui.pddl.model import Fact, Problem, State, Step, show
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.pictures.canvas import Block, breadth
from planbench_tui.pictures.captions import lists_changes
from planbench_tui.pictures.picture import Move, Room, draw, move_of
from planbench_tui.runs.statement import statement
from planbench_tui.sessions.games import SavedGame
from planbench_tui.sessions.sections import ExportSection, RivalPlan, reference_title, step_marks
from planbench_tui.tasks.planbench.acting.disruption import problem_before
from planbench_tui.tasks.planbench.acting.telling import event_gist, event_words
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.prompting.frames import STATEMENT
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, goal_words
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.causes import cause_sentence, causes_of
from planbench_tui.tasks.planbench.scoring.reasons import why_it_fails
from planbench_tui.tasks.planbench.scoring.retelling import summary_in_words
from planbench_tui.wording.explain import FROM_THE_START, SINCE_THE_EVENT, explain
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import Unmasked, unmasked

# A picture of this width can still be read on a phone.
_ROOM = Room(48, 24)
_MOST_STEPS = 100
_MOST_PICTURE_BYTES = 2_000_000
_MARKUP_BYTES = 35
"""About what a span of a picture takes on the page, besides its text."""
_MOST_LISTED = 50
"""Of a plan's steps, on either side of where it stops."""
_CAVEAT = "This fits the plan, but need not be what its author believed."
_MOST_RULES = 20_000
"""In characters."""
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


class _ListedPlan(NamedTuple):
    title: str
    steps: Sequence[str]
    verdict: str


class _Walkthrough(NamedTuple):
    is_unmasked: bool
    rules: str
    frames: Sequence[_Frame]
    plans: Sequence[_ListedPlan]


def _picture(problem: Problem, wording: Wording, state: State, move: Move) -> Block:
    """Without its list of changes, which the words beside it tell."""
    lines = draw(problem, wording, state, move, _ROOM, unmasked=wording.is_unmasked)
    return list(takewhile(lambda line: not lists_changes(line), lines))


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
    if lost := wording.visible(ended_facts(problem.domain, before, after)):
        yield f"No longer true: {'; '.join(wording.fact(fact) or '' for fact in lost)}."


def _rules(question: PlanningQuestion) -> str:
    """As the prompt gives them or, unmasked, as the plain domain's prompts do."""
    if isinstance(question.wording, Unmasked):
        return question.wording.plain_config.preamble()
    preamble, statement, _ = question.prompt.partition(STATEMENT)
    return preamble if statement else question.problem.domain.text


def _opening(question: PlanningQuestion) -> Iterator[_Frame]:
    """The problem and, in replanning, the steps that had run and the event."""
    problem, wording, event = question.problem, question.wording, question.details
    if not isinstance(event, Replanning):
        yield _Frame("The problem", _picture(problem, wording, problem.init, Move()), statement(question).split("\n\n"))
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
    faults = [f"{what} {since}".rstrip() for what, since in why_it_fails(verdict, wording, origin)]
    if failure := verdict.failure:
        title = f"✗ Step {failure.step}: {wording.step(failure.action)}"
        yield _Frame(title, walk.picture(len(verdict.steps)), faults, show(failure.action), "bad")
    elif verdict.valid:
        yield _Frame("✓ The goal is reached", [], [explain(verdict, wording)], outcome="good")
    else:
        yield _Frame("✗ The plan ends here", [], faults, outcome="bad")


def _listed(title: str, verdict: Verdict, wording: Wording) -> _ListedPlan:
    first, last = max(0, verdict.executed - _MOST_LISTED), verdict.executed + 1 + _MOST_LISTED
    marked = list(zip(step_marks(verdict), verdict.steps, strict=True))
    lines = [f"{mark} {wording.step(step)}" for mark, step in marked[first:last]]
    if first:
        lines.insert(0, f"after {count(first, 'step')}:")
    if marked[last:]:
        lines.append(f"and {count(len(marked) - last, 'more step')}")
    return _ListedPlan(title, lines, explain(verdict, wording, with_pddl=False))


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


def _walkthrough(question: PlanningQuestion, score: Score | None, author: str, rival: RivalPlan | None) -> _Walkthrough:
    frames, wording, plans = list(_opening(question)), question.wording, []
    if isinstance(score, PlanningScore) and score.verdict:
        frames += _frames(score.verdict, wording, SINCE_THE_EVENT if len(frames) > 1 else FROM_THE_START)
        plans.append(_listed(f"The plan by {author}", score.verdict, wording))
        if causes := causes_of(score):
            cause = cause_sentence(causes[0], question.problem, wording)
            frames.append(_Frame("An explanation that fits", [], [cause, _CAVEAT]))
    if rival:
        plans.append(_listed(f"The plan by {rival.engine.removeprefix(REPLAY)}", rival.plan, wording))
    if question.reference:
        plans.append(_listed(reference_title(question), judge(question.problem, question.reference), wording))
    rules = _without_middle(_rules(question).strip(), _MOST_RULES)
    return _Walkthrough(wording.is_unmasked, rules, frames, plans)


def handout(
    source: str, transcript: Transcript, sections: Sequence[ExportSection], is_unmasked: bool, rival: RivalPlan | None
) -> str:
    """The plan that counts is walked through, and the sections follow. `source` says where to find the attempt.

    A disguised problem is told twice, and `is_unmasked` puts the plain telling first.
    """
    started, score = transcript.started, transcript.score
    title, subtitle, summary, walks = source, "", score.summary if score else "", []
    if started and isinstance(question := transcript.question, PlanningQuestion):
        author = "a person" if SavedGame.of(transcript) else started.engine.removeprefix(REPLAY)
        plain = unmasked(question.problem, question.wording)
        wordings = list(dict.fromkeys([plain, question.wording] if is_unmasked else [question.wording, plain]))
        walks = [_walkthrough(replace(question, wording=each), score, author, rival) for each in wordings]
        title = f"{question.domain_name.replace('_', ' ').capitalize()}, problem {question.instance_name}"
        subtitle = f"An answer by {author}. The task is {question.traits.title}."
        summary = summary_in_words(question, score, wordings[0]) if score else ""
    frames = [frame for walk in walks for frame in walk.frames]
    whole = [section for section in sections if not (walks and section.is_walked_through)]
    shown = _shortened(whole)
    return render_page(
        "sessions/handout.html.jinja",
        title=title,
        subtitle=subtitle,
        source=source,
        score=score,
        summary=summary,
        walks=walks,
        glossary=plain.glossary if walks and isinstance(plain, Unmasked) else "",
        columns=max([_ROOM.width, *(breadth(frame.picture) for frame in frames)]),
        sections=shown,
        is_shortened=shown != whole or any(frame.outcome == "gap" for frame in frames),
    )
