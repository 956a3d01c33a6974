"""A state as lines of text: its family's picture or, for any other domain, its facts grouped by object."""

from collections.abc import Callable, Sequence

from planbench_tui.base.text import count
from planbench_tui.domains.canvas import CHANGED, MISSING, Block, Line, Role, Span, wrapped
from planbench_tui.domains.families import recognise
from planbench_tui.domains.rules import rules_of
from planbench_tui.domains.scene import Namer, Scene, natural, one_line
from planbench_tui.pddl.model import Fact, Problem, State, atoms
from planbench_tui.pddl.simulate import unmet_goal

_GOALS_LISTED = 12


def draw(
    problem: Problem,
    state: State,
    *,
    name: Namer,
    before: State | None = None,
    width: int,
    height: int = 0,
    as_facts: bool = False,
) -> list[list[Span]]:
    """`*` marks what changed since `before`, and `!` what the goal still lacks.

    Lines are wider than `width` only where a grid or a name cannot be broken. `height` is a hint: the picture may be
    taller, and grows to use it. `as_facts` leaves the family's picture out.
    """
    family = None if as_facts else recognise(problem.domain)
    scene = family and Scene(family, problem, state, before, name)
    if family and scene and rules_of(family).is_possible(scene):
        picture = rules_of(family).draw(scene, width, height)
        picture += _goal(problem, state, lambda fact: _phrase(family.plain_fact(fact), scene.labels.__getitem__), width)
    else:
        picture = _words("No picture shows these facts.", "dim", width) if family else []
        picture += _grouped(problem, state, before, lambda thing: one_line(name(thing)), width)
        picture += _goal(problem, state, lambda fact: " ".join([fact[0], *map(one_line, map(name, fact[1:]))]), width)
    if before is not None and before != state:
        picture.append([Span(CHANGED, "changed"), Span(" just changed", "dim")])
    return picture


def _words(text: str, role: Role, width: int, head: Sequence[Span] = ()) -> Block:
    return wrapped(list(head), [[Span(word, role)] for word in text.split()], width)


def _phrase(fact: Fact, label: Namer) -> str:
    """`red on blue`, `box_1 at cell_2_3`."""
    names = [label(name) for name in fact[1:]]
    return " ".join([*names[:1], fact[0].removeprefix("box-"), *names[1:]])


def _goal(problem: Problem, state: State, phrase: Callable[[Fact], str], width: int) -> Block:
    # Deriving facts can take far longer than a key press may.
    if any(atom.predicate in problem.domain.derived_predicates for atom, _ in atoms(problem.goal)):
        return _words("The goal rests on derived facts, which are not drawn.", "dim", width)
    lacking = unmet_goal(problem, state)
    if not lacking:
        return [[Span("✓ goal reached", "done")]]
    lines: Block = []
    for fact, positive in lacking[:_GOALS_LISTED]:
        head = [Span(f"{MISSING} ", "missing"), Span("needs ", "dim")]
        lines += _words(("" if positive else "not ") + phrase(fact), "missing", width, head)
    if len(lacking) > _GOALS_LISTED:
        lines.append([Span(f"{MISSING} and {len(lacking) - _GOALS_LISTED:,} more", "missing")])
    return lines


def _grouped(problem: Problem, state: State, before: State | None, name: Namer, width: int) -> Block:
    """The facts that can change, under their first argument. Those that just became false are listed too."""
    earlier = state if before is None else before
    changing = (state | earlier) - (problem.static_facts & state & earlier)
    groups: dict[str, list[Fact]] = {}
    for fact in sorted(changing):
        groups.setdefault(fact[1] if len(fact) > 1 else "", []).append(fact)

    def item(fact: Fact) -> Line:
        text = " ".join([fact[0], *map(name, fact[2:])])
        if fact not in state:
            return [Span(f"{CHANGED}not {text}", "changed")]
        return [Span(text)] if fact in earlier else [Span(CHANGED + text, "changed")]

    lines: Block = []
    for owner in sorted(groups, key=natural):
        items = [item(fact) for fact in groups[owner]]
        items = [*([*line, Span(",", "dim")] for line in items[:-1]), items[-1]]
        head = [Span(name(owner), "object"), Span(": ", "dim")] if owner else []
        lines += wrapped(head, items, width, indent=2)
    if fixed := len(state - changing):
        lines += _words(f"and {count(fixed, 'fixed fact')}", "dim", width)
    return lines
