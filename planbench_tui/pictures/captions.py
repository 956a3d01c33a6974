"""The words around a picture: the move, why it fails, and what is left to do."""

import functools
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from rich.cells import cached_cell_len as cell_len

from planbench_tui.base.text import natural
from planbench_tui.pddl.arithmetic import FalseComparison, MissingValue
from planbench_tui.pddl.model import Fact, Literal, Problem, State, Step, atoms, show
from planbench_tui.pddl.simulate import unmet_goal
from planbench_tui.pddl.world import UnmetChoice
from planbench_tui.pictures.canvas import Block, Line, Role, Room, Span, words, wrapped
from planbench_tui.pictures.marks import DONE, LACKING, MOVED, TRIED, Labels, Mark, one_line
from planbench_tui.pictures.phrases import Words
from planbench_tui.pictures.roles import AT, MARKED, NEXT, ON, Relation
from planbench_tui.pictures.setting import Position, Positions

_MOST_LISTED = 12
_MOST_TITLES_TRIED = 30
_CHANGED = f"{MOVED.sign} Changed:"
LOW_PANE = 9
"""In so few rows, a second line of title would push the foot of the picture out of sight."""


class Speaker:
    """Puts literals in the config's words. Where it has none, their roles lend some: `c1 at dover`."""

    def __init__(self, wording: Words, relations: Iterable[Relation] = ()) -> None:
        self._wording, self.object = wording, wording.object
        self._relations = {each.predicate: each for each in relations if each.role != MARKED}

    def __call__(self, literal: Literal) -> str:
        fact, is_true = literal
        if isinstance(literal, FalseComparison | MissingValue | UnmetChoice):
            return self._wording.literal(literal)
        if self._wording.literal(Literal(fact)) not in (" ".join(fact), show(fact)):
            return self._wording.literal(literal)
        denial = [] if is_true else ["not"]
        names = [self._wording.object(name) for name in fact[1:]]
        relation = self._relations.get(fact[0])
        # A level or a colour is drawn as a place, but only its own predicate says what it is.
        # And two places may be next to each other in the picture, though the fact holds only the other way round.
        if relation and relation.role in (AT, NEXT) and len(names) == 2:
            return " ".join([names[0], *denial, fact[0], names[1]])
        if relation and relation.role != NEXT:
            first, second = map(self._wording.object, relation.pair(fact))
            return " ".join([first, *denial, "on" if relation.role == ON else relation.role, second])
        return " ".join([*names, *denial, fact[0]] if len(names) == 1 else [*denial, fact[0], *names])


def sentence(head: str, text: str, role: Role, width: int) -> Block:
    items = [[Span(word, role)] for word in head.split()] + [[Span(word)] for word in one_line(text).split()]
    return wrapped([], items, width, indent=2)


def move_title(wording: Words, step: Step, fails: bool, room: Room) -> Block:
    """The step in words and, where there is room, as the plan has it. In a low pane, the shorter of the two."""
    width = room.width
    head, mark = (f"{TRIED.sign} Fails:", TRIED) if fails else ("Last move:", MOVED)
    worded, written = wording.step(step), one_line(show(step))
    lines = sentence(head, worded, mark.role, width)
    if len(lines) > 1 and room.height <= LOW_PANE:
        return min(lines, sentence(head, written, mark.role, width), key=len)
    if worded.strip("()") != written.strip("()") and cell_len(f"{head} {worded}  {written}") <= width:
        lines[-1].append(Span(f"  {written}", "dim"))
    return lines


def event_told(event: str, width: int) -> Block:
    return sentence("◆ Event:", event, MOVED.role, width) if event else []


@functools.lru_cache(maxsize=32)
def title_height(problem: Problem, wording: Words, room: Room) -> int:
    """The rows of the longest move, which are kept free so that the picture below never shifts."""
    lengths = {name: len(wording.object(name)) for name in problem.objects}
    longest = [
        (
            action.name,
            *[max(problem.objects_of(*p.types), key=lengths.__getitem__, default="") for p in action.parameters],
        )
        for action in problem.domain.schemas
    ]
    # A grounded domain has thousands of actions.
    longest = sorted(longest, key=lambda step: len(wording.step(step)))[-_MOST_TITLES_TRIED:]
    return max((len(move_title(wording, step, False, room)) for step in longest), default=1)


def journeys(before: Positions, after: Positions, labels: Labels, width: int) -> Block:
    """What moved, from where and to where."""

    def where(position: Position) -> str:
        return f"{'on' if position.role == ON else position.role} {labels[position.holder]}"

    def told(name: str) -> str:
        if name not in after:
            return f"is no longer {where(before[name])}"
        start = f"was {where(before[name])}," if name in before else "is"
        return f"{start} now {where(after[name])}"

    moved = sorted((name for name in before | after if before.get(name) != after.get(name)), key=natural)
    lines = (sentence(f"{MOVED.sign} {labels[name]}", told(name), "changed", width) for name in moved[:_MOST_LISTED])
    return [line for each in lines for line in each]


def listed(head: str, items: Sequence[str], role: Role, width: int) -> Block:
    if not items:
        return []
    rest = [f"and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return sentence(head, "; ".join([*items[:_MOST_LISTED], *rest]), role, width)


def changes(problem: Problem, say: Speaker, begun: State, ended: State, width: int) -> Block:
    """In words, as what changed may be out of sight. A value that replaces another is given with what it was."""
    valued = [fact for fact in begun | ended if len(fact) > 2 or fact[0] in problem.domain.fluents]
    counts = Counter((fact[:-1], fact in begun) for fact in valued)
    was = {fact[:-1]: fact[-1] for fact in ended if counts[fact[:-1], False] == counts[fact[:-1], True] == 1}
    told = [
        say(Literal(fact)) + (f" (was {say.object(was[fact[:-1]])})" if fact[:-1] in was else "")
        for fact in sorted(begun)
    ]
    told += [say(Literal(fact, False)) for fact in sorted(ended) if fact[:-1] not in was]
    return listed(_CHANGED, told, MOVED.role, width)


def lists_changes(line: Line) -> bool:
    return bool(line) and line[0].text.startswith(_CHANGED)


def left_to_do(problem: Problem, say: Speaker, state: State, width: int, drawn: Container[Fact] = ()) -> Block:
    """What the goal still wants, but for what is `drawn` as a goal beside the state."""
    # Deriving facts can take far longer than a key press may.
    if any(atom.predicate in problem.domain.derived_predicates for atom, _ in atoms(problem.goal)):
        return words("The goal rests on derived facts, which are not drawn.", "dim", width)
    if not (unmet := unmet_goal(problem, state)):
        return [[Span(f"{DONE.sign} The goal is reached.", DONE.role)]]
    unmet = tuple(literal for literal in unmet if literal.fact not in drawn)
    if len(unmet) > _MOST_LISTED:
        # The rarer kinds come first, so that a crowd of one kind does not hide them.
        alike = Counter(literal.fact[0] for literal in unmet)
        unmet = tuple(sorted(unmet, key=lambda literal: alike[literal.fact[0]]))
    lacking = [say(literal) for literal in unmet]
    return listed(f"{LACKING.sign} Still wanted:", lacking, LACKING.role, width)


def legend(marks: Iterable[Mark], width: int) -> Block:
    # What goes wrong comes first, as a small pane may show only a line of the key.
    in_order = sorted(set(marks), key=lambda mark: (mark.border != TRIED.border, mark))
    items = [[Span(mark.sign, mark.role), Span(f" {mark.meaning}", "dim")] for mark in in_order]
    return wrapped([Span("Key: ", "dim")], items, width, gap=2) if items else []
