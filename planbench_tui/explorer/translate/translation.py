"""A config's wording, checked again at every save, and the ways to mend it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.translate.readers import Readers
from planbench_tui.explorer.translate.rewording import ModelWording, SavedWording, TemplateEdit, TranslateFront
from planbench_tui.explorer.translate.rules import Rules
from planbench_tui.explorer.translate.templates import Doubts, Templates, changes, doubted_drafts, load_templates
from planbench_tui.explorer.translate.tries import Tries
from planbench_tui.explorer.watch import saves
from planbench_tui.explorer.whole_prompt import show_prompt
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import Problem
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.home import own_config
from planbench_tui.workspace.lint.config import lint_config
from planbench_tui.workspace.lint.entries import TemplateEntry
from planbench_tui.workspace.rewording import Changes, save_rewording
from planbench_tui.workspace.rules.rulebook import Rulebook, write_out_preamble
from planbench_tui.workspace.workspace import open_workspace

# The line above it is a section's title.
_FIRST_TEMPLATE = 1


class Translation:
    def __init__(self, front: TranslateFront, show_cursor: Callable[[], object] = lambda: None) -> None:
        """`show_cursor` is called when a command has moved the cursor."""
        self._front, self._show_cursor = front, show_cursor
        self.templates: Templates | None = None
        """The last that could be loaded. A broken save leaves them in place, and sets `fault`."""
        self.fault: InputError | None = None
        self.changed: set[tuple[str, str]] = set()
        """The sections and names of what the last save changed."""
        self.findings: list[Finding] | None = None
        self.checked = ""
        """Which instances the findings are about, in words."""
        self.rule_hints = 0
        self.line = _FIRST_TEMPLATE
        self.finding: int | None = None
        """Which one the cursor is on, while it is among the findings."""
        self.rules: Rules | None = None
        """While they are shown in place of the templates."""
        self.tries, self._readers = Tries(front), Readers(front)
        self.model_wording = ModelWording(front, self._save_wording)
        self._doubts: Doubts = {}
        self._saved: list[SavedWording] = []
        self._place: tuple[Path, int] | None = None
        self._watched: set[Path] = set()

    def handlers(self) -> Iterable[Handler]:
        title = "Edit this template, finding or sentence, at its line"
        yield commands.EDIT_FILE.by(self.edit, self._need_own_wording_here, title=title)
        yield commands.REWORD.by(self.edit_template, lambda: self.is_on_template and self._need_own_wording())
        title = "Undo the last change that was made here to the wording"
        yield commands.ORIGINAL_PROMPT.by(self._undo, lambda: self.can_undo, title=title, label="Undo")
        yield commands.MODEL_WORDING.by(lambda: self.model_wording.ask(self.need_templates()), self._need_own_wording)
        yield commands.RULES.by(self.toggle_rules, self.need_templates)
        yield commands.REBUILD.by(self.rebuild, self._need_own_wording)
        yield commands.WHOLE_PROMPT.by(self.show_prompt, self.need_templates)
        yield commands.NEXT_FINDING.by(self.next_hint, lambda: self.rules, title="Go to the next hint", label="Hint")
        yield commands.NEXT_FINDING.by(self.next_finding, lambda: self.findings)
        yield commands.PREVIOUS_INSTANCE.by(partial(self.turn, -1))
        yield commands.NEXT_INSTANCE.by(partial(self.turn, 1))
        yield commands.LINT_ALL.by(partial(self._lint, "lint all", None), self.need_templates)

    def need_templates(self) -> Templates:
        if self.templates is None:
            raise self.fault or InputError("no config is open")
        return self.templates

    # Loading.

    def catch_up(self) -> None:
        """With the config and instance that are chosen now."""
        context = self._front.context
        if self._place != (context.config.path, context.instance_id):
            if not self._place or self._place[0].name != context.config.path.name:
                self.templates, self.rules, self.line, self.finding = None, None, _FIRST_TEMPLATE, None
                self.model_wording.forget()
                self._find_doubts()
                self._show_cursor()
            self._place = context.config.path, context.instance_id
            self.reload(saved=False)
        elif context.on_opened_files:
            self.reload()

    def turn(self, direction: int) -> None:
        self._front.context.turn(direction)
        self.catch_up()

    def reload(self, *, saved: bool = True) -> None:
        context, before = self._front.context, self.templates
        self._front.jobs.cancel("lint", "lint all", "hints")
        try:
            self.templates = after = replace(load_templates(context.place, context.planner), doubts=self._doubts)
        except InputError as fault:
            self.fault, self.findings = fault, [Finding.of(fault, file=str(context.config.path))]
        else:
            self.fault = None
            # One save may be noticed twice, which must not clear its marks.
            self.changed = (changes(before, after) or self.changed) if before and saved else set()
            if saved:
                context.config = after.config
            self._lint("lint", after.problem)
            self._count_rule_hints(after.config)
            if self.rules:
                self.rules.follow(Rulebook(after.config))
        self._watch()

    def _find_doubts(self) -> None:
        """Once for each config, so that rows do not move while they are reworded."""

        def found(doubts: Doubts) -> None:
            self._doubts, entry = doubts, self.entry
            if self.templates and doubts:
                self.templates = replace(self.templates, doubts=doubts)
                if entry and not (self.line == _FIRST_TEMPLATE and self._front.is_active):
                    self.line = self.templates.lines.index(entry)
                self._show_cursor()

        context, self._doubts = self._front.context, {}
        self._front.jobs.cancel("doubts")
        if not context.on_opened_files:
            config = context.config
            self._front.jobs.call("doubts", lambda _: doubted_drafts(config), found)

    def _lint(self, job: str, only: Problem | None) -> None:
        context, config = self._front.context, self.need_templates().config

        def found(findings: list[Finding]) -> None:
            # Nobody wrote the wording of opened files, and nobody can mend it.
            self.findings = [each for each in findings if not self._is_made_up(each.location.file)]
            self.checked = "this instance" if only else "every instance"

        self._front.jobs.call(job, lambda cancel: lint_config(config, context.planner, cancel, only), found)

    def _count_rule_hints(self, config: Config) -> None:
        def counted(hints: int) -> None:
            self.rule_hints = hints

        self.rule_hints = 0
        if config.has_written_preamble:
            self._front.jobs.call("hints", lambda _: len(Rulebook(config).hints), counted)

    def _watch(self) -> None:
        def saved(paths: set[Path]) -> None:
            if paths & files:
                self.reload()

        files = {self._front.context.config.path.resolve()}
        if self.templates:
            files |= {Path(self.templates.problem.file).resolve(), self.templates.config.domain_path.resolve()}
        if self.fault and self.fault.location:
            files.add(Path(self.fault.location.file).resolve())
        if files != self._watched:
            self._watched = files
            self._front.jobs.stream("watch", partial(saves, {path.parent for path in files}), saved)

    def _is_made_up(self, file: str) -> bool:
        """Whether it is the config that stands for opened files, which is on no disk."""
        opened = self._front.context.opened_config
        return opened is not None and file == opened.source.file

    def text_of(self, file: str) -> str:
        return self._front.context.config.source.text if self._is_made_up(file) else read_text(Path(file))

    # The cursor.

    @property
    def entry(self) -> TemplateEntry | None:
        lines = self.templates.lines if self.templates else []
        line = lines[min(self.line, len(lines) - 1)] if lines else None
        return line if isinstance(line, TemplateEntry) else None

    @property
    def location(self) -> Location:
        """What the cursor stands for, in its file."""
        if self.rules and not self.fault:
            return self.rules.location
        if self.findings and (self.fault or self.finding is not None):
            return self.findings[min(self.finding or 0, len(self.findings) - 1)].location
        source = (self.templates.config if self.templates else self._front.context.config).source
        return source.locate(self.entry.section, self.entry.key) if self.entry else source.locate("predicates")

    def go_to_line(self, index: int) -> None:
        """A section's title is passed over, in the direction of the move."""
        lines = self.templates.lines if self.templates else []
        if index < len(lines) and isinstance(lines[index], str):
            index += -1 if 0 < index < self.line else 1
        self.line, self.finding = index, None

    def go_to_finding(self, index: int) -> None:
        """The template that it is about comes under the cursor too."""
        self.finding = index
        if self.templates and self.findings:
            source, where = self.templates.config.source, self.location
            for number, line in enumerate(self.templates.lines):
                if isinstance(line, TemplateEntry) and source.locate(line.section, line.key) == where:
                    self.line = number
                    break

    def next_finding(self) -> None:
        self.go_to_finding(0 if self.finding is None else (self.finding + 1) % len(self.findings or ()))
        self._show_cursor()

    def next_hint(self) -> None:
        if self.rules and self.rules.go_to_next_hint():
            self._show_cursor()
        else:
            self._front.say("The preamble seems to state every rule, and no other.")

    # Editing.

    @property
    def how_to_word(self) -> str:
        key = self._front.key_for(commands.ADD_DOMAIN)
        return f"Press {key} to make these files a domain, with a wording that you can edit."

    def _need_own_wording_here(self) -> bool:
        if self._front.context.on_opened_files and self._is_made_up(self.location.file):
            raise InputError("opened files have no wording of their own", self.how_to_word)
        return True

    def _need_own_wording(self) -> Templates:
        if self.fault:
            raise self.fault
        if self._front.context.on_opened_files:
            raise InputError("opened files have no wording of their own", self.how_to_word)
        return self.need_templates()

    @property
    def is_on_template(self) -> bool:
        return self.entry is not None and not self.rules

    def edit_template(self) -> None:
        if self.entry:
            self._front.edit_template(TemplateEdit(self.need_templates(), self.entry, self._save_wording, self._go_on))

    def _go_on(self, direction: int) -> None:
        """To the next sentence, or the one before."""
        templates, entry = self.need_templates(), self.entry
        own = (entry.section, entry.key) if entry else None
        others = [line for key, line in templates.stops.items() if key != own]
        ahead = [line for line in others[::direction] if (line - self.line) * direction > 0]
        if ahead or direction < 0:
            self.go_to_line(ahead[0] if ahead else self.line)
            self._show_cursor()
            self.edit_template()
        else:
            prompt, run = map(self._front.key_for, (commands.WHOLE_PROMPT, commands.RUN))
            self._front.say(f"That was the last. {prompt} shows the prompt, and {run} a judged answer.")

    def _save_wording(self, changes: Changes) -> None:
        self._take_own_config()
        config = self._front.context.config
        before = read_text(config.path)
        save_rewording(config, changes)
        self._saved.append(SavedWording(config.path, before, read_text(config.path)))
        self.reload()

    @property
    def _last_saved(self) -> SavedWording | None:
        return next((each for each in reversed(self._saved) if each.path == self._front.context.config.path), None)

    @property
    def can_undo(self) -> bool:
        return self._last_saved is not None

    def _undo(self) -> None:
        if last := self._last_saved:
            last.undo()
            self._saved = [each for each in self._saved if each is not last]
            self.reload()
            self._front.say("The wording is as it was before that change.")

    def edit(self) -> None:
        if self._front.context.on_opened_files:
            self._front.edit_file(Path(self.location.file), self.location.line, self.reload)
        elif self.rules and not self.fault and not self.rules.book.config.has_written_preamble:
            choices = [
                Choice(self._edit_own_copy, "Edit the template", "the preamble will follow"),
                Choice(self._write_out_preamble, "Write the preamble into the config", "and edit its sentence"),
            ]
            self._front.pick("The preamble is derived from the templates", choices, lambda edit: edit())
        else:
            self._edit_own_copy()

    def _take_own_config(self) -> None:
        """Goes over to a copy, if the config is not the user's to change."""
        context = self._front.context
        if (own := own_config(context.config)) is not context.config:
            context.config, context.workspace = own, open_workspace(own.root)
            self.catch_up()
            self._front.say(f"You are now working on your own copy, in {own.root}")

    def _edit_own_copy(self) -> None:
        where, original = self.location, self._front.context.config
        self._take_own_config()
        own, path = self._front.context.config, Path(where.file)
        if own is not original:
            path = own.path if path == original.path else own.root / path.relative_to(original.root)
        self._front.edit_file(path, where.line, self.reload)

    def _write_out_preamble(self) -> None:
        self._take_own_config()
        shown = self.need_templates()
        # Read afresh, so that a save which has not been noticed yet is not overwritten.
        write_out_preamble(Config(shown.config.path, shown.config.root), shown.problem.has_metric)
        self.reload()
        self._edit_own_copy()

    # The rules and the prompt.

    def _open_rules(self) -> Rules:
        return Rules(Rulebook(self.need_templates().config), self.tries, self._readers)

    def toggle_rules(self) -> None:
        self._readers.stop()
        self.rules = None if self.rules else self._open_rules()
        self._show_cursor()

    def rebuild(self) -> None:
        self.rules = rules = self.rules or self._open_rules()
        rules.go_to_tries(rules.group or 0)
        self._show_cursor()
        # The instance on screen may be one of t5's, which are numbered apart.
        ids, shown = rules.book.config.ids(), self._front.context.instance_id
        self.tries.add(rules.book, shown if shown in ids else ids[0])

    def show_prompt(self) -> None:
        front = self._front
        place = replace(front.context.place, config=self.need_templates().config)
        front.jobs.call("prompt", partial(front.context.ask, place, impatient=True), partial(show_prompt, front))
