"""A state as rows of text: the move, the picture beside its goal, and what is left to do."""

import functools
import pkgutil
from collections.abc import Collection, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.domains.families import recognise
from planbench_tui.domains.rules import obstacle, rules_of
from planbench_tui.domains.scene import Scene
from planbench_tui.domains.unmask import is_masked
from planbench_tui.pddl.model import EQUALS, Fact, Problem, State, Step, as_literal
from planbench_tui.pddl.simulate import Transition, misfit, transition
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.pictures import captions
from planbench_tui.pictures.boxes import FrameView
from planbench_tui.pictures.canvas import Block, Line, Role, Room, merged, words
from planbench_tui.pictures.inference import inferred_relations
from planbench_tui.pictures.marks import BLOCKING, DONE, LACKING, MOVED, TRIED, Labels, Mark
from planbench_tui.pictures.panels import layout_for
from planbench_tui.pictures.phrases import Words, phrase
from planbench_tui.pictures.roles import AT, MARKED, Relation, stated_relations
from planbench_tui.pictures.setting import Positions, Setting
from planbench_tui.pictures.signs import HOLDS, standings
from planbench_tui.pictures.stage import Stage
from planbench_tui.pictures.uses import axes_of, goal_needs

if TYPE_CHECKING:
    from planbench_tui.pictures.cards import Cards
    from planbench_tui.pictures.grid import Grid
    from planbench_tui.pictures.plots import PointGrid

_OWN_PICTURES = {"barman": "planbench_tui.pictures.bar:draw_bar"}
"""For the families in which the roles of predicates tell too little. Each is imported when it is first drawn."""

__all__ = ["Move", "Room", "draw", "first_marked", "move_of"]

_HINT = "A config's 'picture:' key can make a better picture."
_IMPOSSIBLE = "No scene can show these facts."
_CAPTION_ROWS = 4
"""Kept free below the picture, where it has more than `_SCENE_ROWS`."""
_SCENE_ROWS = 13


class Move(NamedTuple):
    """How a state came about."""

    before: State | None = None
    step: Step | None = None
    """None at the start, or if an event changed the state."""
    fails: bool = False
    """Whether the step was tried in this state, and could not be taken."""
    run: tuple[State, ...] = ()
    """All the states that are stepped through. The picture makes room for them all, so that it holds still."""
    position: int = 0
    """The state's place in `run`."""
    event: str = ""
    """What happened, if an event changed the state."""
    beside: tuple[State, ...] = ()
    """The run of a picture that stands beside this one. Each makes room for both, so that they are laid out alike."""


def move_of(verdict: Verdict, number: int) -> Move:
    """Step `number` of a plan, from 1. At or past the one that fails, it is that one. Its state is `run[position]`."""
    states = verdict.states
    if number > verdict.executed:
        return Move(None, verdict.steps[verdict.executed], True, states, verdict.executed)
    if number == 0:
        return Move(run=states)
    return Move(states[number - 1], verdict.steps[number - 1], False, states, number)


def draw(
    problem: Problem,
    wording: Words,
    state: State,
    move: Move,
    room: Room,
    *,
    unmasked: bool = False,
    hints: bool = False,
) -> Block:
    """The picture fills the room. It is taller where it must be, and wider only where a grid or a name cannot wrap.

    A disguised domain gets only cards unless `unmasked`, as its scene would give it away.
    `hints` is for the explorer: a domain that has no scene says how to give it one. What a failing step lacks is
    left to the screen or the page around the picture.
    """
    title_height = captions.title_height(problem, wording, room)
    title = captions.move_title(wording, move.step, move.fails, room) if move.step else []
    event = captions.event_told(move.event, room.width)
    if len(event) > title_height:
        # Above the picture, it would push the picture down.
        title = words("After the event", MOVED.role, room.width)
    elif event:
        title, move = event, move._replace(event="")
    elif not title and move.before is None and state == problem.init:
        title = words("At the start", "dim", room.width)
    title += [Line()] * (title_height - len(title))
    height = room.height - len(title)
    height = max(height - _CAPTION_ROWS, min(height, _SCENE_ROWS))
    drawing = _Drawing(problem, wording, state, move, Room(room.width, height), hints)
    rows = drawing.picture() if unmasked or not is_masked(problem) else drawing.cards()
    return [merged(line) for line in title + rows]


def first_marked(lines: Block, start: int) -> tuple[int, Role] | None:
    """The first line from `start` on that shows what the step moved or tried, and that mark's role.

    The list of other changes does not count, as going there would leave the picture out of sight.
    """
    drawn = (each for each in enumerate(lines[start:], start) if not captions.lists_changes(each[1]))
    roles = ((number, span.role) for number, line in drawn for span in line)
    return next(((number, role) for number, role in roles if role in (MOVED.role, TRIED.role)), None)


@functools.lru_cache(maxsize=16)
def _setting(problem: Problem, wording: Words) -> Setting:
    stated = stated_relations(problem.domain, wording.picture)
    return Setting(problem, stated or _in_own_words(inferred_relations(problem), problem, wording))


def _in_own_words(relations: Sequence[Relation], problem: Problem, wording: Words) -> list[Relation]:
    """A mark or a traveller that is no object is called as its predicate's sentence calls it."""
    names: dict[object, str] = {}
    for relation in relations:
        term = {AT: relation.first, MARKED: relation.second}.get(relation.role)
        said = phrase(wording, (relation.predicate, "?"), "?") if isinstance(term, str) else ""
        if said and said not in problem.objects:
            names[term] = said
    return [
        each._replace(
            first=names.get(each.first, each.first),
            second=names.get(each.second, each.second),
            owner=names.get(each.owner, each.owner),
        )
        for each in relations
    ]


@functools.lru_cache(maxsize=16)
def _labels(problem: Problem, wording: Words) -> Labels:
    return Labels(problem, wording)


def _wanted(problem: Problem) -> dict[Fact, bool]:
    """Whether the goal wants each fact that an action changes to be true."""
    fixed = {EQUALS, *problem.domain.static_predicates, *problem.domain.derived_predicates}
    return dict(each for each in map(as_literal, problem.goal_parts) if each and each.fact[0] not in fixed)


@functools.lru_cache(maxsize=16)
def _plot(problem: Problem, labels: Labels, run: Sequence[State]) -> "PointGrid | None":
    if (axes := axes_of(problem)) is None:
        return None
    from planbench_tui.pictures.plots import PointGrid

    facts = frozenset(filter(axes.covers, frozenset(wanted := _wanted(problem)).union(*run)))
    return PointGrid(
        axes, labels, [state & facts for state in run], {fact: wanted[fact] for fact in facts & wanted.keys()}
    )


@functools.lru_cache(maxsize=16)
def _cards(problem: Problem, labels: Labels, run: Sequence[State], setting: Setting | None) -> "Cards | None":
    """For the facts that the setting's scene or else the plot leaves out, if there are any."""
    changing = frozenset[Fact]().union(*run) - problem.static_facts.intersection(*run)
    wanted, scene = _wanted(problem), setting or axes_of(problem)
    lacking, needed = (fact for fact, positive in wanted.items() if positive), goal_needs(problem)
    facts = frozenset(fact for fact in changing.union(lacking, needed) if not (scene and scene.covers(fact)))
    if not facts:
        return None
    from planbench_tui.pictures.cards import Cards

    wanted = {fact: positive for fact, positive in wanted.items() if fact in facts}
    return Cards(problem, labels, [state & facts for state in run], wanted, (needed & facts).difference(wanted))


@functools.lru_cache(maxsize=16)
def _stage(setting: Setting, run: Sequence[State], beside: Sequence[State], cards: "Cards | None") -> Stage:
    runs = [[setting.positions(state) or {} for state in states] for states in (beside, run)]
    stage = Stage(setting, runs, setting.goal_facts.union(*run, *beside))
    if cards:
        stage.tag_widths = cards.tag_widths(stage.things - setting.bases, setting.carriers)
    return stage


@functools.lru_cache(maxsize=16)
def _goal_stage(setting: Setting) -> Stage | None:
    return Stage(setting, [[setting.goal]], is_goal=True) if setting.goal else None


def _grid(setting: Setting, labels: Labels) -> "Grid | None":
    if not setting.points:
        return None
    from planbench_tui.pictures.grid import grid_of

    return grid_of(setting, labels)


def _notice(text: str, width: int) -> Block:
    return words(text, "dim", width) if text else []


class _Rest(NamedTuple):
    """What a scene leaves out: cards, the tags that follow names in it, and the marks of the owners of either."""

    rows: Block
    tags: dict[str, str]
    marks: dict[str, Mark]


class _Drawing:
    def __init__(self, problem: Problem, wording: Words, state: State, move: Move, room: Room, hints: bool) -> None:
        self.problem, self.wording, self.state, self.move, self.room = problem, wording, state, move, room
        self.hints = hints
        self.before = state if move.before is None else move.before
        self.labels = _labels(problem, wording)
        self.say = captions.Speaker(wording)
        self.tried = Transition((), (), ())
        if move.fails and move.step and not misfit(problem, move.step):
            self.tried = transition(problem, state, move.step)

    def cards(self) -> Block:
        """The whole state as cards, below a grid if its facts have coordinates."""
        rows, explained = Block(), list[Mark]()
        run, index = self._run()
        if plot := _plot(self.problem, self.labels, run + self.move.beside):
            rows = plot.draw(index, self.before, self.room.width)
        if cards := _cards(self.problem, self.labels, run + self.move.beside, None):
            now = cards.readings(index, self.before, self.tried.unmet)
            rows += cards.draw(now, Room(self.room.width, self.room.height - len(rows)), is_alone=not rows)
            explained += now.marks.values()
        rows += self._cause() + captions.legend(explained, self.room.width)
        return rows + self._left() + self._changes(self.state ^ self.before)

    def picture(self) -> Block:
        try:
            setting = _setting(self.problem, self.wording)
        except InputError as error:
            notice = f"The config's picture is not used, as {error.message}. {error.remedy}"
            return _notice(notice, self.room.width) + self.cards()
        if family := recognise(self.problem.domain):
            scene = Scene(family, self.problem, self.state, self.before)
            if not rules_of(family).is_possible(scene):
                return _notice(_IMPOSSIBLE, self.room.width) + self.cards()
            if family.name in _OWN_PICTURES and not self.wording.picture:
                draw_family = pkgutil.resolve_name(_OWN_PICTURES[family.name])
                rows: Block = draw_family(scene, self.labels, self.tried, self.room)
                if not rows:
                    return self.cards()
                return rows + self._cause() + self._changes(self.state - self.before) + self._left()
        positions = setting.positions(self.state)
        if positions is not None and (positions or setting.places):
            return self._by_roles(setting, positions)
        if self.wording.picture or setting.positions(self.problem.init):
            return _notice(_IMPOSSIBLE, self.room.width) + self.cards()
        return self.cards() + _notice(_HINT if self.hints and not axes_of(self.problem) else "", self.room.width)

    def _by_roles(self, setting: Setting, positions: Positions) -> Block:
        """A scene, and below it cards for what it leaves out."""
        self.say = captions.Speaker(self.wording, setting.relations)
        earlier, (width, height) = setting.positions(self.before), self.room
        earlier = positions if earlier is None else earlier
        run, index = self._run()
        cards, grid = _cards(self.problem, self.labels, run + self.move.beside, setting), _grid(setting, self.labels)
        scene = grid if grid and grid.can_show(positions) else _stage(setting, run, self.move.beside, cards)
        rest = self._rest(cards, index, scene.tag_widths if isinstance(scene, Stage) else {})
        room = Room(width, max(height - len(rest.rows), height // 2))
        # A grid has no room for tags, but a piece that covers several cells moves only on its card.
        marks = {name: mark for name, mark in rest.marks.items() if name in rest.tags or scene is grid}
        marks = {name: mark for name, mark in marks.items() if name not in setting.places}
        marks |= {thing: MOVED for thing in positions if positions[thing] != earlier.get(thing)}
        marks |= self._fault_marks(setting, positions)
        explained = [mark for mark in (*marks.values(), *rest.marks.values()) if mark is not MOVED]
        tried = dict.fromkeys(filter(setting.is_piece, self.tried.adds), TRIED)
        signs = {**standings(setting, self.state, self.before), **tried}
        unsigned = (HOLDS,) if setting.board and len({fact[0] for fact in signs}) == 1 else ()
        explained += [mark for mark in signs.values() if mark.role != MOVED.role and mark not in unsigned]
        drawn = set[Fact]()
        if isinstance(scene, Stage):
            wanted, layout = self._goal_marks(setting), layout_for(scene, _goal_stage(setting), self.labels, room)
            last = scene.frames[index - 1] if earlier != positions else None
            rows = layout.draw(FrameView(scene.frames[index], marks, last, signs, rest.tags), wanted)
            if layout.goal:
                explained += wanted.values()
                drawn = {fact for fact in setting.goal_facts if setting.subject(fact) in (setting.goal or ())}
        else:
            rows = scene.draw(positions, earlier, marks, signs, setting.taken(self.state), room)
        journeys, changed = captions.journeys(earlier, positions, self.labels, width), self.state ^ self.before
        # A mark that came or went is named too, as a small square or a thing may hide it.
        untold = {fact for fact in changed if not setting.covers(fact) or setting.marked_place(fact)}
        rows += rest.rows + self._cause() + journeys + captions.legend(explained, width) + self._left(drawn)
        return rows + self._changes(untold if untold or journeys else changed)

    def _rest(self, cards: "Cards | None", index: int, tagged: Collection[str]) -> _Rest:
        if cards is None:
            return _Rest([], {}, {})
        now, (width, height) = cards.readings(index, self.before, self.tried.unmet), self.room
        room = Room(width, max(height // 3, height - _SCENE_ROWS))
        return _Rest(
            cards.draw(now, room, is_alone=False, without=frozenset(tagged)),
            {thing: cards.tag(thing, now.held) for thing in tagged},
            {status.owner: mark for status, mark in now.marks.items()},
        )

    def _run(self) -> tuple[tuple[State, ...], int]:
        """The move's run. A state that is not part of it, such as one after an event, follows on from where it was."""
        run, index = self.move.run, self.move.position
        if run[index : index + 1] == (self.state,):
            return run, index
        run = (*(run[: index + 1] or [self.problem.init]), self.before, self.state)
        return run, len(run) - 1

    def _goal_marks(self, setting: Setting) -> dict[str, Mark]:
        marks = {thing: DONE for fact in setting.goal_facts if (thing := setting.subject(fact))}
        return marks | {thing: LACKING for fact in setting.goal_facts - self.state if (thing := setting.subject(fact))}

    def _fault_marks(self, setting: Setting, positions: Positions) -> dict[str, Mark]:
        """What a failing step tried to move, and what takes up the room that it needs."""
        marks: dict[str, Mark] = {}
        for fact, positive in self.tried.unmet:
            if positive and (relation := setting.vacancies.get(fact[0])):
                full = fact[1] if len(fact) > 1 else relation.second
                marks |= {thing: BLOCKING for thing, position in positions.items() if position.holder == full}
        return marks | {thing: TRIED for fact in self.tried.adds if (thing := setting.subject(fact))}

    def _cause(self) -> Block:
        """The event, or why the step fails."""
        if self.move.event:
            return captions.event_told(self.move.event, self.room.width)
        reasons = list(filter(None, [self._obstacle()]))
        return captions.listed(f"{TRIED.sign} Why:", reasons, TRIED.role, self.room.width)

    def _obstacle(self) -> str | None:
        step = self.move.step
        return obstacle(self.problem, self.state, step, self.wording.object) if step and self.tried.unmet else None

    def _changes(self, facts: Set[Fact]) -> Block:
        return captions.changes(self.problem, self.say, self.state & facts, self.before & facts, self.room.width)

    def _left(self, drawn: Collection[Fact] = ()) -> Block:
        return captions.left_to_do(self.problem, self.say, self.state, self.room.width, drawn)
