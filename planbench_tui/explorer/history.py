"""The attempts on a workbench: going between the user's own, and starring, annotating and exporting any."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.picking import export_as_examples, export_events, export_starred
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.sessions.bookmarks import Copies
    from planbench_tui.sessions.saved import Bookmark

_JOB = "bookmarks"


class History:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._front = bench, bench.front

    def handlers(self) -> Iterable[Handler]:
        yield commands.PREVIOUS_ATTEMPT.by(partial(self._turn, -1), self._has_another)
        yield commands.NEXT_ATTEMPT.by(partial(self._turn, 1), self._has_another)

    @property
    def attempts(self) -> "list[Transcript]":
        """Since the explorer was started, the oldest first."""
        question, context = self._bench.question, self._front.context
        return context.attempts_at(context.key_of(question)) if question and context.has_attempts else []

    @property
    def place(self) -> list[str]:
        """For the header, once there are several."""
        shown, own = self._bench.transcript, self.attempts
        return [f"attempt {own.index(shown) + 1} of {len(own)}"] if shown in own and len(own) > 1 else []

    def _has_another(self) -> bool:
        if not any(each is not self._bench.transcript for each in self.attempts):
            return False
        if self._bench.stream.running:
            raise InputError("the model is still answering", "Escape stops it.")
        return True

    def _turn(self, direction: int) -> None:
        shown, own = self._bench.transcript, self.attempts
        self._bench.show(own[(own.index(shown) + direction) % len(own)] if shown in own else own[-1])


def shown_bookmark(context: Context, transcript: "Transcript | None") -> "Bookmark | None":
    if not (context.saved_copies and transcript and transcript.started and transcript.answered):
        return None
    from planbench_tui.sessions.bookmarks import bookmark_on

    return bookmark_on(transcript, context.saved_copies)


def _copies(context: Context) -> "Copies":
    from planbench_tui.sessions.bookmarks import saved_copies

    return saved_copies(context.session_files(), list(context.opened_sessions))


class Keeping:
    def __init__(self, bench: Workbench, is_reasoning_open: Callable[[], bool] = bool) -> None:
        self._bench, self._front, self._is_reasoning_open = bench, bench.front, is_reasoning_open
        bench.listeners.append(self._take)

    def handlers(self) -> Iterable[Handler]:
        yield commands.STAR.by(self._toggle_star, self._need_answer)
        yield commands.NOTE.by(self._ask_for_note, self._need_answer)
        yield commands.EXPORT.by(self._export, self._need_attempt)
        yield commands.EXPORT_EXAMPLE.by(self._export_example, self._need_answer)
        yield commands.EXPORT_STARRED.by(self._export_starred)

    @property
    def marks(self) -> list[str]:
        """For the header."""
        bookmark = shown_bookmark(self._front.context, self._bench.transcript)
        return ["★"] if bookmark and bookmark.starred else []

    def refresh(self) -> None:
        """Another screen, or another explorer, may have starred the answer."""
        context = self._front.context
        if self._bench.transcript and context.permissions.allows("files"):
            self._front.jobs.call(_JOB, lambda _: _copies(context), self._know)

    def _know(self, copies: "Copies") -> None:
        self._front.context.saved_copies = copies

    def _take(self, event: object) -> None:
        from planbench_tui.core.events import Scored

        if isinstance(event, Scored):
            self.refresh()

    def _need_attempt(self) -> "Transcript":
        if not (self._bench.transcript and self._bench.started):
            key = self._front.key_for
            remedy = f"Press {key(commands.RUN)} for one, or {key(commands.ALL_MODELS)} to open an earlier one."
            raise InputError("no answer is on screen to export", remedy)
        return self._bench.transcript

    def _need_answer(self) -> "Transcript":
        transcript = self._bench.transcript
        if not (transcript and transcript.started and transcript.score):
            raise InputError("there is no answer yet", f"Press {self._front.key_for(commands.RUN)} first.")
        if not transcript.last.score and self._bench.stream.running:
            raise InputError("the model is still answering")
        return transcript

    def _bookmark(self, transcript: "Transcript") -> "Bookmark":
        """As the files have it now."""
        from planbench_tui.sessions.bookmarks import bookmark_on

        return bookmark_on(transcript, _copies(self._front.context))

    def _set(self, transcript: "Transcript", bookmark: "Bookmark") -> None:
        from planbench_tui.sessions.bookmarks import set_bookmark

        context = self._front.context
        self._front.jobs.cancel(_JOB)
        set_bookmark(transcript, bookmark, _copies(context), context.sessions, self._workspace_name)
        self._know(_copies(context))

    @property
    def _workspace_name(self) -> str:
        context, started = self._front.context, self._bench.started
        if started and started.saved_as:
            return started.saved_as.workspace
        return (context.home_of(self._bench.need_question()) or context).workspace.name

    def _toggle_star(self) -> None:
        before = self._bookmark(transcript := self._need_answer())
        self._set(transcript, before._replace(starred=not before.starred, unmasked=self._front.context.is_unmasked))
        finding = f"{self._front.key_for(commands.STARRED)} lists the starred answers."
        self._front.say("The star is taken off." if before.starred else f"Starred. {finding}")

    def _ask_for_note(self) -> None:
        def save(text: str) -> None:
            before, is_unmasked = self._bookmark(transcript), self._front.context.is_unmasked
            self._set(transcript, before._replace(note=text, unmasked=before.unmasked or is_unmasked))
            self._front.say("The note is saved." if text else "There is no note now.")

        transcript = self._need_answer()
        self._front.prompt("Note", save, self._bookmark(transcript).note)

    @property
    def _title(self) -> str:
        asked, started = self._bench.need_question(), self._bench.started
        engine = started.engine if started else ""
        return f"{self._front.context.set_name(asked)} {asked.instance_name} {asked.task.id} · {engine}"

    def _export(self) -> None:
        from planbench_tui.sessions.entries import Viewpoint

        bench, transcript, shown = self._bench, self._need_attempt(), self._bench.need_inspection()
        viewpoint = Viewpoint(
            round=shown.round_index + 1,
            step=None if shown.draft else shown.step,
            unmasked=self._front.context.is_unmasked,
            plans_in_words=bench.plans_in_words,
            reasoning_open=self._is_reasoning_open(),
        )
        note = self._bookmark(transcript).note
        export_events(self._front, self._title, transcript.events, note, self._workspace_name, viewpoint)

    def _export_example(self) -> None:
        from planbench_tui.sessions.example import ChosenAttempt

        transcript = self._need_answer()
        note, is_unmasked = self._bookmark(transcript).note, self._front.context.is_unmasked
        chosen = ChosenAttempt(self._title, transcript, note, is_unmasked, self._workspace_name)
        export_as_examples(self._front, self._title, [chosen])

    def _export_starred(self) -> None:
        from planbench_tui.sessions.saved import SavedAttempt, saved_attempts

        every = [each for each in saved_attempts(self._front.context.session_files()) if isinstance(each, SavedAttempt)]
        export_starred(self._front, sorted(every, key=lambda each: -each.time))
