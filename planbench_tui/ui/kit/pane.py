"""A titled box of rows that scrolls. Only the rows in view are ever made or wrapped."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

from textual import events
from textual.message import Message

from planbench_tui.explorer import commands
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.ui.kit.canvas import Canvas, tinted
from planbench_tui.ui.kit.rows import Line, Row, clean, fit, lay_out, text_of, width_of
from planbench_tui.ui.kit.search import CURRENT, TextSearch
from planbench_tui.ui.kit.theme import Palette

_WHEEL_LINES = 3
_PAN_COLUMNS = 8


class Pane(Canvas):
    """Set `rows`, `title`, `note` and `lit`; the screen paints it. A `selectable` pane has a cursor."""

    class Touched(Message):
        """The mouse scrolled the pane, or clicked on it: on a row, or on one of its tabs."""

        def __init__(self, pane: "Pane", row: int | None = None, twice: bool = False) -> None:
            super().__init__()
            self.pane, self.row, self.twice = pane, row, twice

    def __init__(self, title: str, *, selectable: bool = False, wrap: bool = True) -> None:
        super().__init__()
        self.title, self.selectable, self.wrap = title, selectable, wrap
        self.note = ""
        """Stands at the right of the top border."""
        self.footnote = ""
        """Stands at the right of the bottom border."""
        self.head: Sequence[Line] = ()
        """Lines of `columns` cells that stay above the rows."""
        self.rows: Sequence[Row] = ()
        self.search: TextSearch | None = None
        self.lit: Collection[Hashable] = ()
        """The keys of the rows that are linked to the cursor, wherever that is."""
        self.cursor = 0
        self.follow = False
        """Keeps the end in view, until the user scrolls up."""
        self.tabs: Sequence[Pane] = ()
        self._top = (0, 0)
        """The first row in view, and how many of its lines are scrolled away."""
        self._shift = self._last_page = 0
        self._wanted: int | None = None
        self._sought: tuple[int, str] | None = None
        self._shown: list[int] = []
        self._laid_out: dict[int, tuple[Line, ...]] = {}
        self._tab_ends: list[int] = []

    @property
    def columns(self) -> int:
        """The cells that a row has."""
        return max(1, self.area.width - 3)

    @property
    def page(self) -> int:
        return max(1, self.area.height - 2 - len(self.head))

    @property
    def selected(self) -> Hashable:
        """The key of the row under the cursor."""
        return self.rows[self.cursor].key if self.cursor < len(self.rows) else None

    @property
    def cursor_line(self) -> int:
        """The line of the screen on which the cursor's row was last drawn."""
        within = self._shown.index(self.cursor) if self.cursor in self._shown else 0
        return self.region.y + 1 + len(self.head) + within

    def shows(self, key: Hashable) -> bool:
        """Whether a row with this key was in view when the pane was last painted."""
        return self.display and any(self.rows[index].key == key for index in self._shown if index < len(self.rows))

    def select(self, index: int) -> None:
        self.cursor = max(0, index)
        self.reveal(self.cursor)

    def reveal(self, index: int) -> None:
        """Scrolls just far enough to show the row, at the next paint."""
        if self.follow:
            # Where the row lands must not depend on how much of the stream was painted.
            self._top = (0, 0)
        self._wanted, self.follow = max(0, index), False

    def seek(self, index: int, role: str = "") -> None:
        """Puts the cursor on the row. If its words in `role` are out of view, they come to the middle."""
        self.cursor, self._sought, self._wanted, self.follow = index, (index, role), None, False

    def find(self, search: TextSearch | None, start: int | None = None) -> None:
        """Goes to the first match from row `start` on: by default, from the first row in view."""
        self.search = search
        if search:
            search.count_in(self.rows)
            search.start_at(self._top[0] if start is None else start)
            self.next_match(0)

    def next_match(self, direction: int) -> None:
        """After the last comes the first."""
        if search := self.search:
            search.stale = True
            search.count_in(self.rows)
            if search.total:
                search.current = (search.current + direction) % search.total
                self.seek(search.row, CURRENT)

    def reveal_key(self, key: Hashable) -> None:
        self._wanted = next((index for index, row in enumerate(self.rows) if row.key == key), self._wanted)

    def reset(self) -> None:
        self.cursor, self._top, self._shift, self._wanted, self.follow = 0, (0, 0), 0, None, False
        self._sought = None
        if self.search:
            self.search.stale = True

    def move(self, lines: int) -> None:
        """Moves the cursor, or scrolls if there is none."""
        if not self.selectable:
            self.scroll_lines(lines)
        elif self.rows:
            # A row taller than the pane is read to its end before the cursor leaves it.
            top, skipped = self._top
            unread = len(self._wrapped(top)) - skipped - self.page if top == self.cursor < len(self.rows) else 0
            if lines == 1 and unread > 0:
                self.scroll_lines(1)
            else:
                self.select(min(self.cursor + lines, len(self.rows) - 1))

    def go_to_end(self) -> None:
        self.cursor, self.follow, self._wanted = max(0, len(self.rows) - 1), True, None

    def scroll_lines(self, lines: int) -> None:
        self.follow, self._wanted = self.follow and lines > 0, None
        self._top = self._moved(min(self._top, self._last_top()), lines)

    def mirror(self, other: "Pane") -> None:
        """Takes the cursor and scroll position of a pane whose rows are level with ours."""
        self.cursor, self._top, self._wanted, self.follow = other.cursor, other._top, other._wanted, other.follow

    def pan(self, columns: int) -> None:
        widest = max((width_of(self.rows[index].spans) for index in self._shown if index < len(self.rows)), default=0)
        self._shift = 0 if self.wrap else max(0, min(self._shift + columns, widest - self.columns // 2))

    def _spans(self, index: int) -> Line:
        spans = self.rows[index].spans
        return self.search.spans(index, spans) if self.search else spans

    def _wrapped(self, index: int) -> tuple[Line, ...]:
        if index in self._laid_out:
            return self._laid_out[index]
        row = self.rows[index]
        lines = lay_out(self._spans(index), row.gutter, row.right, self.columns, self.wrap, self._shift)
        if row.height > len(lines):
            lines += (fit((), self.columns),) * (row.height - len(lines))
        self._laid_out[index] = lines
        return lines

    def _moved(self, place: tuple[int, int], lines: int) -> tuple[int, int]:
        index, line = place[0], place[1] + lines
        while line < 0 and index > 0:
            index -= 1
            line += len(self._wrapped(index))
        while index < len(self.rows) and line >= len(self._wrapped(index)):
            line -= len(self._wrapped(index))
            index += 1
        return index, max(0, line)

    def _last_top(self) -> tuple[int, int]:
        return self._moved((len(self.rows), 0), -self.page)

    def _bring_into_view(self, index: int, role: str) -> None:
        def first_with_role(lines: Sequence[Line]) -> int | None:
            return next((n for n, line in enumerate(lines) if any(role in roles.split() for _, roles in line)), None)

        if not self.wrap and first_with_role(self._wrapped(index)) is None:
            spans = self._spans(index)
            before = spans[: first_with_role([(span,) for span in spans]) or 0]
            self._shift, self._laid_out = max(0, len(text_of(before)) - self.columns // 3), {}
        place = index, first_with_role(self._wrapped(index)) or 0
        if not self._top <= place < self._moved(self._top, self.page - 1):
            self._top = self._moved(place, -(self.page // 2))

    def _settle(self) -> None:
        self._laid_out = {}
        # A cursor that was in view stays there when the pane shrinks.
        if self.selectable and self.page < self._last_page and self.cursor in self._shown and not self.follow:
            self._wanted = self.cursor if self._wanted is None else self._wanted
        self._last_page = self.page
        if self.search:
            self.search.count_in(self.rows)
        if self._sought and self._sought[0] < len(self.rows):
            self._bring_into_view(*self._sought)
        self._sought = None
        self.cursor = min(self.cursor, max(0, len(self.rows) - 1))
        if self._wanted is not None and self._wanted < len(self.rows):
            # One row of context on either side shows that there is more, and keeps a heading with its first row.
            margin = 1 if self.page > 4 else 0
            after = self._moved((min(self._wanted + 1 + margin, len(self.rows)), 0), -self.page)
            self._top = min(max(self._top, after), self._moved((self._wanted, 0), -margin))
        self._wanted = None
        if self.follow or self._moved(self._top, self.page)[0] >= len(self.rows):
            self._top = self._last_top()

    def paint(self, palette: Palette, active: bool) -> None:
        self._settle()
        edge = "accent" if active else "border"
        body: list[Line] = []
        self._shown = []
        index, skipped = self._top
        while index < len(self.rows) and len(body) < self.page:
            role = self._highlight(index, active)
            for number, line in enumerate(self._wrapped(index)[skipped:], skipped):
                marked = (("▸" if role and not number else " ", "accent"), *line)
                body.append(tinted(marked, role) if role else marked)
                self._shown.append(index)
            index, skipped = index + 1, 0
        more = index < len(self.rows) or len(body) > self.page
        del self._shown[self.page :]
        body += [((" " * (self.columns + 1), ""),)] * (self.page - len(body))
        thumb = self._thumb(more)
        sides = [(("│", edge), *body[y], ("┃" if y in thumb else "│", edge)) for y in range(self.page)]
        head = [(("│ ", edge), *line, ("│", edge)) for line in self.head]
        self.draw([self._top_border(edge, active), *head, *sides, self._bottom_border(edge)], palette)

    def _highlight(self, index: int, active: bool) -> str:
        if self.selectable and active and index == self.cursor:
            return "cursor"
        key = self.rows[index].key
        return "link" if key is not None and key in self.lit else ""

    def _thumb(self, more: bool) -> range:
        if not more and self._top == (0, 0):
            return range(0)
        size = max(1, min(self.page - 1, self.page * len(set(self._shown)) // len(self.rows)))
        start = self.page * self._top[0] // len(self.rows) if more else self.page
        start = min(start, self.page - size)
        return range(start, start + size)

    def _top_border(self, edge: str, active: bool) -> Line:
        own = "heading reverse" if active else "bold"
        room = self.columns + 1
        titles: Line = ()
        self._tab_ends = []
        for pane in self.tabs or (self,):
            titles += (("│", edge),) if titles else ()
            titles += clean([(f" {pane.title} ", own if pane is self else "dim")])
            self._tab_ends.append(width_of(titles))
        if width_of(titles) > room and self.tabs:
            titles = clean([(f" {self.title} ", own), (f"{self.tabs.index(self) + 1}/{len(self.tabs)}› ", "dim")])
            self._tab_ends = []
        note = clean([(f" {self.note} ", "dim")] if self.note else [])
        if width_of(titles) + width_of(note) > room:
            titles, note = fit(titles, min(room, width_of(titles))), ()
        rule = ("─" * (room - width_of(titles) - width_of(note)), edge)
        return (("╭", edge), *titles, rule, *note, ("╮", edge))

    def _bottom_border(self, edge: str) -> Line:
        room = self.columns + 1
        found: Line = ()
        note = self.footnote
        if self.search:
            found = clean([(f" {self.search.place} ", "warn bold"), (f"“{self.search.words}” ", "")])
            found, note = fit(found, min(room, width_of(found))), self.search.keys if self.search.total else ""
        right = clean([(f" {note} ", "dim")] if note else [])
        if width_of(found) + width_of(right) > room:
            right = ()
        return (("╰", edge), *found, ("─" * (room - width_of(found) - width_of(right)), edge), *right, ("╯", edge))

    def _tab_at(self, x: int) -> "Pane":
        """Where there is room for only one title, a click turns to the next tab."""
        if self.tabs and not self._tab_ends:
            return self.tabs[(self.tabs.index(self) + 1) % len(self.tabs)]
        return next((pane for pane, end in zip(self.tabs, self._tab_ends, strict=False) if x <= end), self)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        line = event.y - 1 - len(self.head)
        clicked = self._shown[line] if 0 <= line < len(self._shown) else None
        self.post_message(self.Touched(self._tab_at(event.x) if event.y == 0 else self, clicked, event.chain > 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL_LINES)

    def _wheel(self, event: events.MouseEvent, lines: int) -> None:
        event.stop()
        self.scroll_lines(lines)
        self.post_message(self.Touched(self))


def moving_handlers(pane: Callable[[], Pane], moved: Callable[[], object]) -> Iterable[Handler]:
    """For the keys that move about in whichever `pane` is active. `moved` is called after each."""

    def moving(command: Command, move: Callable[[Pane], object]) -> Handler:
        return command.by(lambda: (move(pane()), moved()))

    yield moving(commands.DOWN, lambda pane: pane.move(1))
    yield moving(commands.UP, lambda pane: pane.move(-1))
    yield moving(commands.PAGE_DOWN, lambda pane: pane.move(pane.page))
    yield moving(commands.PAGE_UP, lambda pane: pane.move(-pane.page))
    yield moving(commands.TOP, lambda pane: pane.reset())
    yield moving(commands.BOTTOM, lambda pane: pane.go_to_end())
    yield moving(commands.PAN_LEFT, lambda pane: pane.pan(-_PAN_COLUMNS)).only(lambda: not pane().wrap)
    yield moving(commands.PAN_RIGHT, lambda pane: pane.pan(_PAN_COLUMNS)).only(lambda: not pane().wrap)
