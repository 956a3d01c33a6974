"""A menu: what can be done now, each entry with its letter."""

from collections.abc import Callable, Iterable

from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Region

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.listing import menu_entries
from planbench_tui.explorer.table import Command, CommandTable, Handler, Standing
from planbench_tui.ui.kit.bars import footer_height
from planbench_tui.ui.kit.dialogs import CANCEL, Dialog
from planbench_tui.ui.kit.pane import Pane, moving_handlers
from planbench_tui.ui.kit.rows import Row, lay_out, row, width_of

_AROUND_A_ROW = 6
_MISSING = Command("missing", "A letter that the menu lacks", "")


class Menu(Dialog[Command]):
    """It stands above its entry in the footer or, for the companions, below the top bar."""

    def __init__(self, table: CommandTable, menu: Command, refuse: Callable[[Exception], object]) -> None:
        """`table` is that of the screen behind, and `refuse` shows an error there."""
        super().__init__(menu.label)
        self._behind, self._menu, self._entries = table, menu, menu_entries(table, menu)
        self._refuse = refuse
        self.pane = Pane(menu.label, selectable=True)
        self.pane.rows = list(map(self._row, self._entries))
        self.pane.select(next((index for index, each in enumerate(self._entries) if each.run), 0))

    def _row(self, entry: Standing) -> Row:
        command, role = entry.command, "" if entry.run else "dim"
        letters = max(len(each.command.letter) for each in self._entries)
        aside = "".join(self._behind.keys_of(command)[:1]) if entry.run else "not now"
        letter = f"{command.letter:>{letters}}  ", role or "heading"
        return row((command.title, role), gutter=[letter], right=[(f"{aside} ", "dim")] if aside else [])

    def handlers(self) -> Iterable[Handler]:
        yield commands.CHOOSE.by(self._choose, label="Choose")
        yield CANCEL.by(self.close)
        yield from moving_handlers(lambda: self.pane, self._paint)

    def command_for(self, *spellings: str | None) -> Command | None:
        meant = self._behind.for_key(*spellings, menu=self._menu)
        if not meant and self._menu in commands.SECTIONS:
            # It hangs from the top bar, whose other entries stay in sight.
            section = self._behind.for_key(*spellings)
            meant = section if section in commands.SECTIONS else None
        # A letter that is a command of this menu on other screens must not pass for a key that moves the cursor.
        if not (meant or any(each.menu == self._menu and each.letter == spellings[-1] for each in commands.ALL)):
            meant = super().command_for(*spellings)
        # Left open after a letter that it lacks, the menu would take the next key too.
        return meant or (_MISSING._replace(letter=spellings[-1]) if spellings[-1] else None)

    def perform(self, command: Command) -> None:
        if command.menu == self._menu or command in commands.SECTIONS:
            self.accept(command)
        elif command.name == _MISSING.name:
            self._refuse(InputError(f"the {self._menu.label} menu has no '{command.letter}' here"))
            self.close()
        else:
            super().perform(command)

    def _choose(self) -> None:
        self.accept(self._entries[self.pane.cursor].command)

    def compose(self) -> ComposeResult:
        yield from (self.pane, self._footer)

    @on(events.Mount)
    @on(events.Resize)
    def _place_pane(self) -> None:
        (columns, lines), rows = self.app.size, self.pane.rows
        width = min(columns, max(width_of((*each.gutter, *each.spans, *each.right)) for each in rows) + _AROUND_A_ROW)
        wanted = sum(len(lay_out(each.spans, each.gutter, each.right, width - 3)) for each in rows) + 2
        bottom = lines - footer_height(columns)
        height = max(3, min(wanted, bottom - 1))
        top = max(0, bottom - height) if self._menu in commands.MENUS else 1
        left = columns - width if self._menu in commands.MENUS else (columns - width) // 2
        self.pane.place(Region(left, top, width, height))
        self._paint()

    def _paint(self) -> None:
        obstacle, is_cut = self._entries[self.pane.cursor].obstacle, len(self._entries) > self.pane.page
        more = f"{len(self._entries) - self.pane.page} more: ↑↓ scroll" if is_cut else ""
        self.pane.footnote = obstacle.message if obstacle else more
        self.pane.paint(self.palette, active=True)

    def on_pane_touched(self, event: Pane.Touched) -> None:
        if event.row is not None:
            self.accept(self._entries[event.row].command)
        self._paint()
