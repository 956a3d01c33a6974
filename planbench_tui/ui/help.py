"""A screen's keys and menus, on one page."""

import itertools
import math
from collections.abc import Iterable, Sequence

from planbench_tui.explorer import commands
from planbench_tui.explorer.listing import in_menu, with_keys
from planbench_tui.explorer.table import Command, CommandTable
from planbench_tui.ui.kit.rows import BLANK, Line, Row, fit, heading, row

_KEY_CELLS, _TITLE_CELLS, _MENU_CELLS, _ENTRY_CELLS = 8, 48, 15, 20


def _columns(cells: Sequence[Line], each: int, width: int, gutter: Line = (), indent: int = 0) -> list[Row]:
    """The cells side by side, as many as fit in a row. `gutter` stands before the first row."""
    across = max(1, (width - indent) // each)
    rows = []
    for start in range(0, len(cells), across):
        *others, last = cells[start : start + across]
        spans = (*(span for cell in others for span in fit(cell, each)), *last)
        rows.append(Row(spans, gutter=fit(() if start else gutter, indent)))
    return rows


def _key_cell(keys: str, words: str) -> Line:
    return (f"{keys:>{_KEY_CELLS - 1}} ", "heading"), (f" {words}", "")


def _key_cells(table: CommandTable) -> Iterable[Line]:
    """A key that means one thing at a time, such as the next match or the next draft, is listed once."""
    meanings: dict[str, list[Command]] = {}
    for command in (*with_keys(table), *filter(table.applies, (commands.HELP, commands.QUIT))):
        meanings.setdefault(table.key_for(command), []).append(command)
    for key, meant in meanings.items():
        if len(meant) == 1:
            yield _key_cell(key, meant[0].title)
        else:
            *others, last = (each.label.lower() for each in meant)
            direction = "previous" if meant[0].name.startswith("previous") else "next"
            yield _key_cell(key, f"The {direction} {', '.join(others)} or {last}")


def _moving(table: CommandTable) -> Row:
    groups = itertools.groupby(commands.MOVING[:-1], lambda command: command.label)
    spans = []
    for label, group in groups:
        spans += [
            (" ".join(key for each in group for key in table.keys_of(each)[:1]), "heading"),
            (f" {label}    ", ""),
        ]
    return row(*spans, gutter=["    "])


def _sections(table: CommandTable) -> Row:
    """A small terminal's top bar has only their keys."""
    offered = filter(table.offers, commands.SECTIONS)
    spans = (span for each in offered for span in ((table.key_for(each), "heading"), (f" {each.label}  ", "")))
    return row(*spans, gutter=["    "])


def help_rows(about: str, table: CommandTable, width: int) -> list[Row]:
    rows = [row(about), BLANK] if about else []
    keys, each_key = list(_key_cells(table)), _KEY_CELLS + _TITLE_CELLS
    # They are read down the columns, so that a key stands above its opposite.
    height = math.ceil(len(keys) / max(1, width // each_key))
    rows += [line for top in range(height) for line in _columns(keys[top::height], each_key, width)]
    rows += [_moving(table), *([_sections(table)] if height == len(keys) else [])]
    rows += [BLANK, heading("Menus: press the first key, and then a letter. Or click.")]
    for menu in (*commands.MENUS, commands.COMPANIONS_MENU):
        entries = [each for each in in_menu(table, menu) if not table.keys_of(each)]
        cells: list[Line] = [((f"{each.letter} ", "accent"), (each.label, "")) for each in entries]
        name = (f" {''.join(table.keys_of(menu)[:1])} ", "heading"), (menu.label, "bold")
        rows += _columns(cells, _ENTRY_CELLS, width, name, _MENU_CELLS)
    return rows
