"""A state's picture, and the plain words behind a disguise."""

import functools
from dataclasses import dataclass, field

from planbench_tui.base.paths import bundled_root
from planbench_tui.domains.picture import Move, Room, draw, first_marked
from planbench_tui.domains.unmask import Unmasking, is_masked, unmask
from planbench_tui.pddl.model import Fact, Problem, State, Step
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Row
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.workspace import open_workspace

__all__ = ["PicturePane", "is_masked", "unmasked"]

_ROLES = {"done": "good", "title": "bold"}


class PicturePane(Pane):
    def __init__(self, title: str = "Picture") -> None:
        super().__init__(title, wrap=False)

    def show_state(self, problem: Problem, wording: Wording, state: State, move: Move) -> None:
        """A new picture that is too large for the pane scrolls to what moved."""
        if not self.display:
            self.rows = ()
            return
        rows, marked = _picture(problem, wording, state, move, Room(self.columns, self.page))
        if rows is self.rows:
            return
        self.rows = rows
        if marked:
            self.seek(*marked)
        else:
            self.reset()


@functools.lru_cache(maxsize=64)
def _picture(
    problem: Problem, wording: Wording, state: State, move: Move, room: Room
) -> tuple[list[Row], tuple[int, str] | None]:
    lines = draw(problem, wording, state, move, room, unmasked=isinstance(wording, _Unmasked))
    rows = [Row(tuple((text, f"{_ROLES.get(role, role)} {tint}") for text, role, tint in line)) for line in lines]
    return rows, first_marked(lines, problem, wording, room)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Unmasked(Wording):
    names: "Unmasking"
    plain_wording: Wording = field(repr=False)

    def object(self, name: str) -> str:
        return self.plain_wording.object(self.names.object(name))

    def fact(self, fact: Fact) -> str | None:
        return self.plain_wording.fact(self.names.fact(fact))

    def step(self, step: Step) -> str:
        return self.plain_wording.step(self.names.step(step))


@functools.lru_cache(maxsize=16)
def unmasked(problem: Problem, wording: Wording) -> Wording:
    """Words for what a disguised problem really is about. For showing, not for reading."""
    if (names := unmask(problem)) is None:
        return wording
    plain = open_workspace(bundled_root()).config(names.family.name).wording
    return _Unmasked(wording.actions, wording.predicates, names=names, plain_wording=plain)
