"""Changing the wording from inside the explorer: one template as the user types it, or all by a model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text, write_text
from planbench_tui.engines.registry import is_model
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Front, ModelOffer
from planbench_tui.explorer.translate.examples import ExampleForm
from planbench_tui.explorer.translate.templates import Templates, templates_of
from planbench_tui.wording.slots import SLOT
from planbench_tui.workspace.lint.entries import TemplateEntry
from planbench_tui.workspace.lint.templates import EntryFinding
from planbench_tui.workspace.rewording import Changes, reworded

if TYPE_CHECKING:
    from planbench_tui.workspace.drafting.by_model import ProposedWording

WORDING_JOB = "wording"


class SavedWording(NamedTuple):
    """A config's text before and after the explorer changed its wording."""

    path: Path
    before: str
    after: str

    def undo(self) -> None:
        if read_text(self.path) != self.after:
            message = "has been edited since, and undoing would lose that edit"
            raise InputError(message, "Change the template back by hand.", Location(str(self.path)))
        write_text(self.path, self.before)


def _form_of(entry: TemplateEntry) -> ExampleForm:
    """The slots of an object's name take its numbers in their order, so with several the template is typed."""
    if entry.section != "encoded_objects":
        objects = dict(entry.objects)
        return ExampleForm.of(entry.template, objects if len(objects) == len(entry.objects) else {})
    if entry.template.count(SLOT) == 1:
        return ExampleForm.of(entry.template, {"": entry.name.removeprefix(entry.key)})
    return ExampleForm(entry.template or entry.name, {})


class TemplateEdit:
    """One entry, while its sentence is being typed."""

    def __init__(
        self,
        templates: Templates,
        entry: TemplateEntry,
        save: Callable[[Changes], object],
        move: Callable[[int], object],
    ) -> None:
        """`move` goes on to the next entry, or with -1 to the one before."""
        self.templates, self.entry, self._save, self._move = templates, entry, save, move
        self.form = _form_of(entry)

    def _changes(self, text: str) -> Changes:
        """A prompt joins its sentences with commas, so a full stop is dropped."""
        entry = self.entry
        if text.strip() == self.form.text.strip():
            return {}
        template = self.form.to_template(text.strip().removesuffix("."))
        # Without its number, a name is this object's alone.
        is_own_name = entry.section == "encoded_objects" and SLOT not in template
        return {(entry.section, entry.name if is_own_name else entry.key): template}

    def missing(self, text: str) -> list[str]:
        """The objects that the text must still name."""
        return self.form.missing(text) if self.entry.objects else []

    def preview(self, text: str) -> tuple[Templates, TemplateEntry]:
        """As they would be with that text."""
        shown = self.templates
        if not (changes := self._changes(text)):
            return shown, self.entry
        if text.strip() and self.entry.objects:
            self.form.check(text)
        after = templates_of(reworded(shown.config, changes), shown.problem, shown.plan)
        return after, after.entries[shown.entries.index(self.entry)]

    def check(self, text: str) -> None:
        """Refuses an error of the template's own. Two may read alike for a while, or they could not be exchanged."""
        if not self._changes(text):
            return
        if self.entry.section == "actions" and not text.strip():
            raise InputError("an action needs a template", "Type its words.")
        itself = ((self.entry.section, self.entry.name),)
        for finding in self.preview(text)[0].findings:
            if isinstance(finding, EntryFinding) and finding.severity == "error" and finding.entries == itself:
                raise InputError(finding.message, finding.remedy)

    def save(self, text: str, direction: int = 1) -> None:
        self.check(text)
        if changes := self._changes(text):
            self._save(changes)
        self._move(direction)


class TranslateFront(Front, Protocol):
    """With the two dialogs that only Translate has."""

    def edit_template(self, edit: TemplateEdit) -> None: ...

    def review_wording(self, proposal: "ProposedWording", accept: Callable[[], object]) -> None: ...


class ModelWording:
    """What a model proposes is kept until the user has seen it."""

    def __init__(self, front: TranslateFront, save: Callable[[Changes], object]) -> None:
        self._front, self._save = front, save
        self._unseen: ProposedWording | None = None
        self._progress = ""

    @property
    def progress(self) -> str:
        return self._progress if self._front.jobs.running(WORDING_JOB) else ""

    def forget(self) -> None:
        self._front.jobs.cancel(WORDING_JOB)
        self._unseen = None

    def ask(self, templates: Templates) -> None:
        """A model that is picked for this becomes the chosen one, and so gives the next answer too."""
        if proposal := self._unseen:
            self._unseen = None
            self._show(proposal)
        elif self.progress:
            raise InputError("the model is still at work on the wording")
        elif is_model(chosen := self._front.context.engine):
            self._ask(templates, chosen)
        else:
            self._front.context.permissions.require("models")
            live_only = ModelOffer((), lambda _: (), suggested="", with_baselines=False)
            self._front.pick_model("Which model is to word this domain?", partial(self._ask, templates), live_only)

    def _ask(self, templates: Templates, name: str) -> None:
        from planbench_tui.engines.opening import chat_name
        from planbench_tui.workspace.drafting.by_model import propose_wording

        context = self._front.context
        if not is_model(name):
            raise InputError("only a model can word a domain", "A baseline or a recording cannot.")
        context.engine = name
        engine = context.setup(
            "single", engine=chat_name(name), playbook=False, watched=False, base_url=context.base_url(name)
        ).engine
        self._progress = "Checking the present wording…"
        work = partial(propose_wording, templates.config, templates.problem, engine, context.planner)
        self._front.jobs.stream(WORDING_JOB, work, self._arrived)

    def _show(self, proposal: "ProposedWording") -> None:
        self._front.review_wording(proposal, partial(self._save, proposal.changes))

    def _arrived(self, news: "str | ProposedWording") -> None:
        front = self._front
        if isinstance(news, str):
            self._progress = news
        elif not news.entries:
            front.say(" ".join(["The model has no change to propose.", *news.remarks]))
        elif front.is_active:
            self._show(news)
        else:
            # A dialog that opened now would take the keys that are meant for another.
            self._unseen = news
            front.say(f"The model's wording is ready. Press {front.key_for(commands.MODEL_WORDING)} to see it.")
