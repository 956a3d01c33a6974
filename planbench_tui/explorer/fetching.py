"""Fetching the official benchmark, and going straight to a mistake that a real model made."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import bar
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.table import Handler
from planbench_tui.workspace.workspace import Workspace, fetched_dir

if TYPE_CHECKING:
    from planbench_tui.results.mistakes import Mistakes
    from planbench_tui.workspace.fetch import Fetching


def is_fetched() -> bool:
    return any(fetched_dir().glob("[!.]*/configs"))


class RealAnswers:
    def __init__(
        self,
        front: Front,
        fetched: Callable[[], object],
        show: Callable[["Mistakes"], object],
        *,
        with_reasoning: bool = False,
    ) -> None:
        self._front, self._fetched, self._show, self._with_reasoning = front, fetched, show, with_reasoning

    def open(self) -> None:
        """Offers the fetch first, if that is needed."""
        if is_fetched():
            self._find_mistakes()
        elif self._front.jobs.running("fetch"):
            raise InputError("the published answers are still being fetched")
        else:
            self._offer()

    def handlers(self) -> Iterable[Handler]:
        yield commands.FETCH.by(self._offer, lambda: not (is_fetched() or self._front.jobs.running("fetch")))
        yield commands.REAL_MISTAKE.by(self._find_mistakes, is_fetched)

    def _offer(self) -> None:
        from planbench_tui.workspace.fetch import OFFICIAL_SIZE, OFFICIAL_URL, fetch

        def begin(wanted: bool) -> None:
            if wanted:
                self._front.say(f"Asking {OFFICIAL_URL}…")
                self._front.jobs.stream("fetch", partial(fetch, None), self._follow, self._done)

        choices = [
            Choice(True, f"Fetch it, {OFFICIAL_SIZE}", OFFICIAL_URL.removeprefix("https://")),
            Choice(False, "Not now"),
        ]
        title = "The official benchmark and its recorded answers"
        if self._with_reasoning:
            title = "Some of PlanBench's published answers have reasoning"
        self._front.pick(title, choices, begin)

    def _follow(self, step: "Fetching | Workspace") -> None:
        if not isinstance(step, Workspace):
            gauge = bar(step.done / max(1, step.total), 20)
            self._front.say(f"{step.stage} {gauge} {step.done:,}/{step.total:,}   esc cancels")

    def _done(self) -> None:
        self._fetched()
        self._find_mistakes()

    def _find_mistakes(self) -> None:
        def find(cancel: Cancel) -> "Mistakes":
            from planbench_tui.results.mistakes import published_mistakes

            return published_mistakes(domain, task, cancel, shown, with_reasoning=self._with_reasoning)

        domain, task = self._front.context.config.domain_name, self._front.context.task
        shown = self._front.context.mistakes_shown
        sought = "answer with reasoning" if self._with_reasoning else "model's mistake"
        self._front.say(f"Looking for a published {sought}…")
        self._front.jobs.call("fetch", find, self._found)

    def _found(self, mistakes: "Mistakes") -> None:
        if self._front.is_active:
            self._front.context.mistakes_shown[mistakes.run.path] += 1
            self._front.say_before_status("")
            self._show(mistakes)
            return
        # Whoever has gone on to something else is not pulled away from it.
        command = commands.REASONING if self._with_reasoning else commands.REAL_MISTAKE
        self._front.say(f"{self._front.key_for(command)} opens a published model's mistake.")
