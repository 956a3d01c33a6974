"""Typing a sentence in its row, and accepting a model's wording."""

import itertools
from collections.abc import Iterable
from functools import partial

from textual import events, on
from textual.widgets import Input

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.explorer.translate.rewording import TemplateEdit
from planbench_tui.ui.kit.dialogs import CANCEL, Prompt, Viewer
from planbench_tui.ui.kit.rows import BLANK, Row, error_row, heading, hint, row
from planbench_tui.ui.translate.rows import cells
from planbench_tui.ui.views.text_diff import text_diff_rows
from planbench_tui.wording.slots import ANY_SLOT
from planbench_tui.workspace.drafting.by_model import ProposedWording
from planbench_tui.workspace.lint.templates import EntryFinding

_USE = Command("use_wording", "Write this wording into the config", "Accept", "enter")
_NEXT = Command("next_sentence", "Save it, and go to the next sentence", "Save, next", "enter down")
_BEFORE = Command("previous_sentence", "Save it, and go to the one before", "Save, back", "up")
_OBJECT = Command("put_object", "Put in an object that the sentence lacks", "Object", "tab")
_CLEAR = Command("clear_sentence", "Start the sentence afresh", "Clear", "ctrl+u")
_BOX_LINES = 7


def _preview_rows(edit: TemplateEdit, text: str) -> list[Row]:
    if missing := edit.missing(text):
        can_hide = edit.entry.section == "predicates" and not text.strip()
        hiding = hint("Left empty, these facts are hidden from the model.") if can_hide else []
        return [row(("still to name: ", "dim"), (listing(missing), "accent")), *hiding]
    try:
        templates, entry = edit.preview(text)
    except InputError as fault:
        return [error_row(fault)]
    _, template, example, back = cells(entry, (), templates.findings)
    about_entries = [each for each in templates.findings if isinstance(each, EntryFinding)]
    own = [each for each in about_entries if (entry.section, entry.name) in each.entries]
    faults = [row((f"{each.message}. ", "bad" if each.severity == "error" else "warn"), each.remedy) for each in own]
    if not entry.example:
        return [template, *faults]
    # Whichever of the two is not being typed.
    other = example if ANY_SLOT.search(text) else row(("template ", "dim"), *template.spans, gutter=["  "])
    doubts = hint(f"  a guess: {doubt}") if (doubt := templates.doubt_on(entry)) else []
    return [other, *(faults or [row(("reads back as ", "dim"), *back.spans, gutter=back.gutter)]), *doubts]


class TemplatePrompt(Prompt):
    """Its line lies over the row that it edits, as far as there is room below."""

    DEFAULT_CSS = """
    TemplatePrompt, TemplatePrompt:ansi { align: left top; }
    TemplatePrompt > VerticalGroup#box { width: 100%; }
    TemplatePrompt #box Static { height: 4; }
    """

    def __init__(self, edit: TemplateEdit, line: int) -> None:
        super().__init__(f"{edit.templates.place_of(edit.entry)}: {edit.entry.pddl}", edit.form.text, self._rows_below)
        self._edit, self._line = edit, line
        self._refused: tuple[str, InputError] | None = None
        self.direction = 1

    def _rows_below(self, text: str) -> list[Row]:
        if self._refused and self._refused[0] == text:
            return [error_row(self._refused[1], "Not saved: ")]
        return _preview_rows(self._edit, text)

    def handlers(self) -> Iterable[Handler]:
        yield _NEXT.by(partial(self._leave, 1))
        yield _BEFORE.by(partial(self._leave, -1))
        yield _OBJECT.by(self._put_object)
        yield _CLEAR.by(lambda: self.query_one(Input).clear())
        yield CANCEL.by(self.close, label="Stop")

    def _leave(self, direction: int) -> None:
        """It stays open on an error, so that what was typed can be mended."""
        text, self.direction = self.query_one(Input).value, direction
        try:
            self._edit.check(text)
        except InputError as fault:
            self._refused = text, fault
            self.on_input_changed()
        else:
            self.accept(text)

    def _put_object(self) -> None:
        field = self.query_one(Input)
        field.insert_text_at_cursor(self._edit.form.completion(field.value[: field.cursor_position], field.value))

    @on(events.Mount)
    @on(events.Resize)
    def _place_box(self) -> None:
        top = max(0, min(self._line - 1, self.app.size.height - 1 - _BOX_LINES))
        self.query_one("#box").styles.offset = (0, top)


def _proposal_rows(proposal: ProposedWording) -> Iterable[Row]:
    yield from (row((remark, "warn")) for remark in proposal.remarks)
    for section, entries in itertools.groupby(proposal.entries, lambda entry: entry.section):
        yield heading(section)
        for entry in entries:
            yield from text_diff_rows(f"{entry.name}: {entry.before}", f"{entry.name}: {entry.after}")
        yield BLANK


class ProposalViewer(Viewer):
    def __init__(self, proposal: ProposedWording) -> None:
        super().__init__(f"The model proposes {count(len(proposal.entries), 'change')}", list(_proposal_rows(proposal)))

    def on_click(self, event: events.Click) -> None:
        # A stray click beside the box must not throw away what was paid for.
        event.prevent_default()

    def handlers(self) -> Iterable[Handler]:
        yield _USE.by(partial(self.accept, None))
        yield CANCEL.by(self.close, label="Reject")
        yield from (each for each in super().handlers() if each.command.name != CANCEL.name)
