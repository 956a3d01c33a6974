"""The Translate screen: a config's templates and findings, or its rules."""

import contextlib
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.translate.rewording import WORDING_JOB, TemplateEdit
from planbench_tui.explorer.translate.translation import Translation
from planbench_tui.explorer.translate.tries import REBUILD_JOB
from planbench_tui.runs.rebuilding import Try
from planbench_tui.ui.kit.columns import fill_columns
from planbench_tui.ui.kit.layout import Box, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, error_row, hint, row, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.translate.rows import COLUMNS, cells, finding_row, sentence_cell, sentence_rows
from planbench_tui.ui.translate.rules import RulesPanes
from planbench_tui.ui.views.pddl import line_key, source_rows
from planbench_tui.ui.worlds.screen import WorldsScreen
from planbench_tui.workspace.lint.entries import TemplateEntry

if TYPE_CHECKING:
    from planbench_tui.workspace.drafting.by_model import ProposedWording

_NEXT_STEPS = {
    commands.ADD_DOMAIN: "drafts English for these files, as a domain.",
    commands.CHOOSE: "rewords the sentences, one after another.",
    commands.MODEL_WORDING: "has a model reword them all.",
    commands.WHOLE_PROMPT: "shows the prompt, with its worked example.",
    commands.RUN: "shows a judged answer, and the picture.",
}


class _Counterexample(WorldsScreen):
    SECTION = commands.SHOW_TRANSLATE


class TranslateScreen(BaseScreen):
    SECTION = commands.SHOW_TRANSLATE
    ABOUT = (
        "Each predicate, action and object: its template, an example from this instance, and what the reader makes of "
        "that. ? marks a draft that is a guess. Save the config, the domain or the instance in any editor, and * marks "
        "what changed. The rules view sets each action's conditions and effects beside the preamble: ✓ is said, "
        "? seems unsaid, ! is said but seems not to be in the PDDL, and · goes without saying or is hidden. ↳ counts "
        "the stored wrong plans that would work if that rule were another."
    )
    CANCELLABLE = ("lint all", "add domain", "prompt", WORDING_JOB, REBUILD_JOB)

    def __init__(self) -> None:
        self.table = [Pane(title, selectable=True) for title in COLUMNS]
        self.sentences = self.table[COLUMNS.index("In words")]
        self.detail, self.found, self.source = Pane("Template"), Pane("Findings", selectable=True), Pane("Config")
        self.rule_panes = RulesPanes(self)
        super().__init__(*self.table, self.found, self.detail, self.source, *self.rule_panes.all)
        self.state = Translation(self, self._show_cursor)
        self._in_source: Hashable = None

    def handlers(self) -> Iterable[Handler]:
        state = self.state
        edit = partial(self.perform, commands.EDIT_FILE)
        yield commands.CHOOSE.by(self._open_try, self._chosen_try)
        yield commands.CHOOSE.by(partial(self.perform, commands.REWORD), self._can_reword_row, label="Reword")
        yield commands.CHOOSE.by(edit, lambda: self.offers(commands.EDIT_FILE), label="Edit")
        yield from state.handlers()
        run = partial(self.explorer.perform_on, commands.SHOW_EXPLORE, commands.RUN)
        yield commands.RUN.by(run, lambda: not state.fault, title="Have this instance answered, on the Explore screen")
        picture = partial(self.explorer.perform_on, commands.SHOW_EXPLORE, commands.PICTURE)
        yield commands.PICTURE.by(picture, lambda: not state.fault, title="Show the picture, on the Explore screen")
        yield commands.SENTENCE.by(self._try_sentence, state.need_templates)
        yield commands.ADD_DOMAIN.by(self._add_domain, lambda: self.context.on_opened_files)
        yield commands.BACK.by(state.toggle_rules, lambda: state.rules and not (self.zoomed or self.is_busy()))

    def entered(self) -> None:
        self.state.catch_up()

    def model_chosen(self) -> None:
        self.jobs.cancel(REBUILD_JOB)

    def _chosen_try(self) -> Try | None:
        return self.state.rules.chosen_try if self.state.rules else None

    def _open_try(self) -> None:
        chosen = self._chosen_try()
        if chosen and chosen.written and chosen.verdict == "differs":
            titles = "True world", "The model's world"
            self.app.push_screen(_Counterexample(chosen.true, chosen.written, chosen.comparison, titles))
        elif chosen:
            self.show_text("The model's reply", chosen.reply)

    def _can_reword_row(self) -> bool:
        """On a finding, Enter opens its line instead, which need not be a template's."""
        return self.state.is_on_template and self.active is not self.found and self.offers(commands.REWORD)

    def edit_template(self, edit: TemplateEdit) -> None:
        from planbench_tui.ui.translate.dialogs import TemplatePrompt

        # The row must be drawn before the dialog can find it.
        self.redraw()
        dialog = TemplatePrompt(edit, self._columns[0].cursor_line)
        self.open_dialog(dialog, lambda text: edit.save(text, dialog.direction))

    def review_wording(self, proposal: "ProposedWording", accept: Callable[[], object]) -> None:
        from planbench_tui.ui.translate.dialogs import ProposalViewer

        self.open_dialog(ProposalViewer(proposal), lambda _: accept())

    def _try_sentence(self) -> None:
        example = self.state.entry.example if self.state.entry else ""
        self.prompt("How is this read?", lambda _: None, example, partial(sentence_rows, self.state.need_templates()))

    def _add_domain(self) -> None:
        from planbench_tui.ui.files.adding import add_opened_domain

        add_opened_domain(self)

    def moved(self, pane: Pane) -> None:
        if self.state.rules:
            self.rule_panes.moved(self.state.rules, pane)
        elif pane in self.table:
            self.state.go_to_line(pane.cursor)
            pane.select(self.state.line)
        elif pane is self.found:
            self.state.go_to_finding(pane.cursor)
            self._show_cursor()

    def _show_cursor(self) -> None:
        state = self.state
        if state.rules:
            self.rule_panes.show_cursor(state.rules)
            return
        for pane in self.table:
            pane.select(state.line)
        self.found.select(state.finding or 0)
        self.activate(self.sentences if state.finding is None else self.found)

    @property
    def _columns(self) -> list[Pane]:
        return [self.sentences] if self.compact else self.table

    def arrangement(self) -> Box:
        if self.state.rules:
            return self.rule_panes.arrangement(self.state.rules)
        if self.compact:
            return down(self.sentences, Tabs(self.found, self.detail, self.source), sizes=[13, 7])
        return down(across(*self.table, sizes=[5, 6, 7, 6]), across(self.found, self.source), sizes=[23, 13])

    def fill(self) -> None:
        state = self.state
        if state.rules:
            self.rule_panes.fill(state.rules)
            return
        lines = state.templates.lines if state.templates else []
        findings = [*(state.templates.findings if state.templates else ()), *(state.findings or ())]
        make = sentence_cell if self.compact else cells
        fill_columns(
            self._columns,
            len(lines),
            lambda index: make(lines[index], state.changed, findings, self._doubt(lines[index])),
        )
        leader = self.active if self.active in self.table else self.sentences
        for pane in self.table:
            pane.mirror(leader)
            pane.lit = [leader.selected]
        parts = list(zip(COLUMNS, cells(state.entry, state.changed, findings), strict=True)) if state.entry else []
        self.detail.rows = [Row(cell.spans, gutter=((f"{title:14}", "dim"),)) for title, cell in parts]
        if state.findings is None:
            self.found.rows = hint("Checking…")
        else:
            all_clear = [row(("No fault was found. Only you can tell if the words are apt.", "good"))]
            to_check = [*map(finding_row, state.findings), *self._guesses(), *self._rule_hints()]
            self.found.rows = [*(to_check or all_clear), *self._next_steps()]
        self.found.note = "checking all…" if self.jobs.running("lint all") else state.checked
        self._fill_source()

    def _doubt(self, line: TemplateEntry | str | None) -> str:
        return self.state.templates.doubt_on(line) if self.state.templates and isinstance(line, TemplateEntry) else ""

    def _guesses(self) -> list[Row]:
        """Lint cannot tell whether a guess is right, so its silence must not pass for approval."""
        if self.state.fault or not (self.state.templates and (guesses := self.state.templates.guesses)):
            return []
        said = f"{guesses} sentences are guesses" if guesses > 1 else "1 sentence is a guess"
        return [row((f"{said}, which no check can judge. Read what is marked.", "warn"), gutter=[("? ", "warn")])]

    def _next_steps(self) -> list[Row]:
        steps = {each: words for each, words in _NEXT_STEPS.items() if self.command_table.applies(each)}
        if self.context.on_opened_files or not self.offers(commands.REWORD):
            steps.pop(commands.CHOOSE, None)
        if self.compact and commands.RUN in steps:
            steps[commands.RUN] = "shows a judged answer. There, the picture has a tab."
        return [row(words, gutter=[(f"{self.key_for(each):>5} ", "heading")]) for each, words in steps.items()]

    def _rule_hints(self) -> list[Row]:
        """Lint does not read the preamble for its rules, so its findings must not seem to cover them."""
        if not self.state.rule_hints or self.state.fault:
            return []
        places, key = count(self.state.rule_hints, "place"), self.key_for(commands.RULES)
        return [row((f"The preamble seems to differ from the PDDL in {places}. Press {key}.", "warn"))]

    def _fill_source(self) -> None:
        """Only when the place or the file has changed, so that the user can scroll it."""
        where = self.state.location
        if (wanted := (where, self.state.templates, self.state.fault)) != self._in_source:
            self._in_source = wanted
            with contextlib.suppress(InputError):
                self.source.rows = source_rows(self.state.text_of(where.file), plain=not where.file.endswith(".pddl"))
            self.source.title, self.source.lit = Path(where.file).name, [line_key(where.line)]
            self.source.reveal(where.line - 1)

    def trail(self) -> Line:
        return trail_of(self.context.config_label, self.context.instance_name, self.context.workspace.name)

    def status(self) -> Row:
        state = self.state
        if state.fault:
            return error_row(state.fault)._replace(right=(("last good view", "warn"),) if state.templates else ())
        if progress := state.model_wording.progress:
            return row((f"{progress} ", "accent"), (f"{self.key_for(commands.BACK)} cancels.", "dim"))
        if self.jobs.running("prompt"):
            return row(("Writing the prompt…", "accent"))
        if state.rules:
            return self.rule_panes.status(state.rules)
        errors = sum(finding.severity == "error" for finding in state.findings or ())
        totals = f"{count(errors, 'error')}, {count(len(state.findings or ()) - errors, 'warning')}. "
        saved = "* marks what the last save changed. " if state.changed else ""
        undoing = self.offer(commands.ORIGINAL_PROMPT, "undoes your edit. ") if state.can_undo else ""
        advice = state.how_to_word if self.context.on_opened_files else f"Watching {self.context.config.path}"
        if doubt := self._doubt(state.entry):
            advice = f"A guess: {doubt}."
        is_clear = not (state.findings or (state.templates and state.templates.guesses))
        role = "good" if is_clear else "warn"
        return row((totals, "bad" if errors else role), saved, undoing, (advice, "dim"))
