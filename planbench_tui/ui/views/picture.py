"""A state's picture."""

import functools
from typing import NamedTuple

from planbench_tui.pddl.model import Problem, State
from planbench_tui.pictures.captions import LOW_PANE, title_height
from planbench_tui.pictures.picture import Move, Room, draw, first_marked
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, lay_out
from planbench_tui.wording.templates import Wording

_ROLES = {"done": "good", "title": "bold"}


class _Picture(NamedTuple):
    head: list[Line]
    """The title, which stays in place while the rest scrolls. A low pane has no room for that."""
    rows: list[Row]
    marked: tuple[int, str] | None


class PicturePane(Pane):
    def __init__(self, title: str = "Picture") -> None:
        super().__init__(title, wrap=False)
        self.beside: tuple[State, ...] = ()
        """The states of a picture that stands beside this one."""

    def show_state(self, problem: Problem, wording: Wording, state: State, move: Move) -> None:
        """A new picture that is too large for the pane scrolls to what moved."""
        if not self.display:
            self.rows = ()
            return
        # Two panes that share an odd width must still give their pictures the same room.
        is_wider = bool(self.beside) and self.area.width > self.app.size.width // 2
        room = Room(self.columns - is_wider, self.page + len(self.head))
        head, rows, marked = _picture(problem, wording, state, move._replace(beside=self.beside), room)
        if rows is self.rows:
            return
        self.head, self.rows = head, rows
        if marked and marked[0] >= self.page:
            self.seek(*marked)
        else:
            self.reset()


@functools.lru_cache(maxsize=64)
def _picture(problem: Problem, wording: Wording, state: State, move: Move, room: Room) -> _Picture:
    lines = draw(problem, wording, state, move, room, unmasked=wording.is_unmasked, hints=True)
    rows = [Row(tuple((text, f"{_ROLES.get(role, role)} {tint}") for text, role, tint in line)) for line in lines]
    title = title_height(problem, wording, room)
    pinned = title if len(rows) > room.height > LOW_PANE else 0
    head = [lay_out(each.spans, (), (), room.width, False)[0] for each in rows[:pinned]]
    return _Picture(head, rows[pinned:], first_marked(lines[pinned:], title - pinned))
