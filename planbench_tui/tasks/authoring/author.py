"""The loop from story to plan: retrieve, draft, check, repair, and past the limit wait for a person."""

from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.core.events import Asked, Event, Extra, Reply
from planbench_tui.engines.types import EngineError
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.authoring.examples import (
    BUNDLED,
    Example,
    keep_example,
    load_examples,
    most_similar,
    own_examples,
)
from planbench_tui.tasks.authoring.findings import DraftFinding, Review
from planbench_tui.tasks.authoring.prompts import first_prompt, rewrite_prompt
from planbench_tui.tasks.authoring.reply import PARTS, Files, cut_files
from planbench_tui.tasks.authoring.review import review
from planbench_tui.tasks.authoring.story import Story
from planbench_tui.tasks.authoring.thread import (
    Cause,
    Draft,
    Thread,
    default_thread_id,
    edited_files,
    load_thread,
    save_thread,
    set_aside,
    thread_folder,
    write_files,
)
from planbench_tui.tasks.authoring.writers import Writer

MAX_REPAIRS = 3
REVIEWED = "draft reviewed"
"""The kind of the `Extra` event that follows each check."""


@dataclass(frozen=True)
class Settings:
    planner: Planner = field(default_factory=Planner)
    max_repairs: int = MAX_REPAIRS
    examples: tuple[Path, ...] = ()
    """Stores to search besides the bundled one and the user's own."""


class Author:
    """Works on one thread. Each change is checkpointed before `thread` shows it, so a kill loses no finished stage."""

    def __init__(
        self, story: Story, settings: Settings, folder: Path | None = None, thread_id: str = "", reset: bool = False
    ) -> None:
        """Takes up the folder's thread if it is about this story. Nothing is written yet."""
        self.settings = settings
        self.folder = folder or thread_folder(thread_id or default_thread_id(story))
        saved = None if reset else load_thread(self.folder)
        if saved and (saved.story.source != story.source or thread_id not in ("", saved.thread_id)):
            saved = None
        self.thread = saved or Thread(thread_id or default_thread_id(story), story, settings.max_repairs)
        self.set_aside: Path | None = None
        """Where the files went that this thread would have overwritten."""
        self._owns_folder = saved is not None

    def _save(self, thread: Thread) -> None:
        if not self._owns_folder:
            self.set_aside, self._owns_folder = set_aside(self.folder), True
        save_thread(self.folder, thread)
        self.thread = thread

    @property
    def needs_writer(self) -> bool:
        thread = self.thread
        return thread.status == "drafting" and (not thread.drafts or thread.review is not None)

    def advance(self, writer: Writer | None, cancel: Cancel) -> Iterator[Event]:
        """Runs until the thread is done or needs a person. Without a writer, it only checks what is there."""
        self.take_edits()
        checked = self.thread.review
        if checked and checked.well_formed and checked.solvable is None:
            # The planner ran out of time, and may have more now.
            self.thread = self.thread.with_review(None)
        while self.thread.status == "drafting":
            cancel.check()
            if not self.needs_writer:
                yield self._check(cancel)
            elif writer:
                yield from self._write(writer, cancel)
            else:
                return
        if self.thread.drafts and not self.take_edits():
            write_files(self.folder, self.thread.files)

    def _check(self, cancel: Cancel) -> Event:
        draft = self.thread.drafts[-1]
        write_files(self.folder, draft.files)
        checked = review(self.thread.story, draft.files, self.settings.planner, cancel)
        if draft.flaw:
            checked = replace(checked, findings=(DraftFinding("warning", draft.flaw), *checked.findings))
        self._save(self.thread.with_review(checked))
        return Extra(REVIEWED, {"draft": len(self.thread.drafts), "cause": draft.cause, **asdict(checked)})

    def _retrieve(self, cancel: Cancel) -> Example | None:
        """The most similar example that is itself well-formed and solvable."""
        ranked = most_similar(self.thread.story, load_examples(BUNDLED, own_examples(), *self.settings.examples))
        return next((each for each in ranked if review(None, each.files, self.settings.planner, cancel).usable), None)

    def _next_request(self, cancel: Cancel) -> tuple[Cause, str]:
        thread = self.thread
        if thread.review:
            prompt = rewrite_prompt(thread.story, thread.files, thread.review.findings, thread.comments)
            return "comment" if thread.comment_open else "repair", prompt
        if not thread.prompt:
            example = self._retrieve(cancel)
            name = example.name if example else ""
            self._save(replace(thread, example=name, prompt=first_prompt(thread.story, example)))
        return "draft", self.thread.prompt

    def _write(self, writer: Writer, cancel: Cancel) -> Iterator[Event]:
        cause, prompt = self._next_request(cancel)
        yield Asked(len(self.thread.drafts) + 1, prompt)
        spent = replace(self.thread, repairs_left=self.thread.repairs_left - (cause == "repair"))
        try:
            reply = yield from _relay(writer, prompt, cancel)
        except EngineError as error:
            # A repair that fails still counts, unless no request at all could have passed.
            if not error.fatal:
                self._save(spent)
            raise
        written = cut_files(reply.text)
        files = Files(*(written.of(part) or spent.files.of(part) for part in PARTS))
        # A comment that got no PDDL in reply is asked again, at the price of a repair.
        again = cause == "comment" and not any(written) and spent.repairs_left > 0
        spent = replace(spent, comment_open=again, repairs_left=spent.repairs_left - again)
        if edited := edited_files(self.folder, spent):
            spent = spent.with_draft(Draft(edited, "edit"))
        draft = Draft(files, cause, writer.engine.name, prompt, reply.text, _flaw(reply, written))
        self._save(spent.with_draft(draft))
        yield reply

    def take_edits(self) -> bool:
        """Makes a draft of what a person has changed in the folder. The model leaves it alone until asked."""
        files = edited_files(self.folder, self.thread) if self._owns_folder else None
        if files:
            self._save(replace(self.thread, repairs_left=0).with_draft(Draft(files, "edit")))
        return files is not None

    def _reviewed(self, action: str) -> Review:
        if self.thread.review is None:
            raise InputError(f"there is no checked draft to {action}", "Have a model write one first.")
        return self.thread.review

    def comment(self, text: str) -> None:
        """The next `advance` rewrites the draft to it, and may repair the result as often as a first draft."""
        self._reviewed("comment on")
        comments = (*self.thread.comments, " ".join(text.split()))
        self._save(replace(self.thread, comments=comments, comment_open=True, repairs_left=self.settings.max_repairs))

    def allow_repairs(self) -> None:
        self._save(replace(self.thread, repairs_left=self.settings.max_repairs, accepted=False))

    def accept(self) -> None:
        """Ends the thread, whatever its verdicts. They stay as they are."""
        self._reviewed("accept")
        self._save(replace(self.thread, accepted=True, comment_open=False))

    def finished_files(self) -> Files:
        """The PDDL, if it is fit to be an example or a domain."""
        if not self._reviewed("use").usable:
            raise InputError("this draft is not well-formed and solvable", "Repair, comment on or edit it first.")
        if self.thread.status not in ("done", "accepted"):
            raise InputError("this draft is not finished", "Accept it first.")
        return self.thread.files

    def keep_as_example(self) -> Path:
        return keep_example(self.thread.story, self.finished_files())


def _relay(writer: Writer, prompt: str, cancel: Cancel) -> Generator[Event, None, Reply]:
    """Passes the stream on, but holds back the reply until it is checkpointed."""
    for item in writer.stream(prompt, cancel):
        if isinstance(item, Reply):
            return item
        yield item
    raise EngineError(f"'{writer.engine.name}' gave no reply", "Run it again.")


def _flaw(reply: Reply, written: Files) -> str:
    missing = [f"no {part}" for part in PARTS if not written.of(part)]
    flaws = ["was cut off at the token limit"] * reply.cut_off + [f"held {listing(missing)}"] * bool(missing)
    return f"the reply {listing(flaws)}." if flaws else ""
