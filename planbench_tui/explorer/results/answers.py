"""The answers in one results file, and the filters on them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from planbench_tui.base.text import compares
from planbench_tui.engines.types import Reply
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import unmasking_lists
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.results.scored import ScoredFiles
from planbench_tui.explorer.table import Handler
from planbench_tui.results.causes import CauseWords
from planbench_tui.results.sameness import Digests
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.formats import format_of

# The first answers are drawn before the rest are scored, as scoring slows drawing down.
_DRAWING_SECONDS = 0.1
_LENGTH = re.compile(r"(?<!\S)([<=>])(\d{1,6})(?!\S)")
ALL, IN_DOUBT, SETTLED, _DISPUTED = "all", "in doubt", "settled", "we disagree with the published mark"
_VERDICTS: dict[str, Callable[[AnswerSummary], object]] = {
    ALL: lambda _: True,
    "right": lambda answer: answer.correct is True,
    "wrong": lambda answer: answer.correct is False,
    "out of tokens": lambda answer: answer.cut_off,
    _DISPUTED: lambda answer: answer.disputed,
    IN_DOUBT: lambda answer: answer.read.doubt,
    SETTLED: lambda answer: answer.read.settled_by,
}


class SomeAnswers(NamedTuple):
    """Answers that were chosen on another screen."""

    name: CauseWords
    answers: frozenset[tuple[int | str, Digests]]
    """Not by position, which changes while a batch adds to the file."""


Kind = str | SomeAnswers


def _passes(kind: Kind, answer: AnswerSummary) -> bool:
    if isinstance(kind, SomeAnswers):
        return (answer.instance, answer.digests) in kind.answers
    return bool(_VERDICTS[kind](answer)) if kind in _VERDICTS else kind in (answer.outcome, answer.fault_label)


class AnswerList:
    def __init__(self, front: Front, scorer: Scorer, run: RunSummary, kind: Kind, turned: Callable[[], object]) -> None:
        """A `run` that is pending is scored here, its first answers first. `turned` is called at each new choice."""
        self._front, self._given, self._turned = front, run, turned
        self.files = ScoredFiles(front, scorer, lambda: [run.path], known=[run])
        self.kind, self.search, self._cursor = kind, "", 0
        self._replies: Sequence[Reply] = ()
        self._narrow = lru_cache(maxsize=1)(self._narrowed)

    def handlers(self) -> Iterable[Handler]:
        yield commands.DISPUTED.by(partial(self._toggle, _DISPUTED))
        yield commands.DOUBTFUL.by(partial(self._toggle, IN_DOUBT))
        yield commands.SETTLED.by(partial(self._toggle, SETTLED), lambda: self.run.doubts.settled)
        yield unmasking_lists(self._front, lambda: self.run.pending or self.run.is_disguised)
        yield commands.VERDICT.by(self._pick_kind)
        yield commands.FILTER.by(
            self._ask_for_search, title="Filter by text in the answer or its reasoning, or by optimal length"
        )
        yield commands.BACK.by(self.clear, lambda: self.search or (self.kind != ALL and not self.shown.answers))

    def refresh(self) -> None:
        def loaded(replies: list[Reply]) -> None:
            if replies != self._replies:
                self._replies = replies
                self._narrow.cache_clear()
                self._turned()

        def begun(first: RunSummary | None) -> None:
            self.files.runs[path] = first or self.run
            self._front.later(_DRAWING_SECONDS, self.files.refresh)

        path = self._given.path
        if self.run.pending and not self.run.answers:
            self._front.jobs.call("beginning", lambda _: self.files.scorer.beginning(path), begun)
        else:
            self.files.refresh()
        self._front.jobs.call("replies", lambda _: format_of(path).replies(path), loaded)

    @property
    def run(self) -> RunSummary:
        return self.files.runs[self._given.path]

    @property
    def label(self) -> str:
        """The leaderboard may have added to the file's own."""
        return self._given.label or self.run.label

    @property
    def words(self) -> str:
        """The text that is searched for."""
        return _LENGTH.sub("", self.search).strip()

    @property
    def shown(self) -> RunSummary:
        """With only the answers that pass the filters."""
        return self._narrow(self.run, self.kind, self.search)

    @property
    def position(self) -> int:
        return max(0, min(self._cursor, len(self.shown.answers) - 1))

    @property
    def chosen(self) -> AnswerSummary | None:
        return self.shown.answers[self.position] if self.shown.answers else None

    def name_of(self, kind: Kind) -> str:
        is_unmasked = self._front.context.is_unmasked
        if isinstance(kind, SomeAnswers):
            return kind.name.shown(is_unmasked)
        return next(
            (each.shown(is_unmasked).fault_label for each in self.run.answers if each.fault_label == kind), kind
        )

    def go_to(self, position: int) -> None:
        self._cursor = position
        self._turned()

    def reply(self, answer: AnswerSummary) -> Reply:
        return self._replies[answer.position] if answer.position < len(self._replies) else Reply("")

    def _narrowed(self, run: RunSummary, kind: Kind, search: str) -> RunSummary:
        def mentions(reply: Reply) -> bool:
            return not words or words in reply.text.casefold() or words in reply.reasoning.casefold()

        bounds, words = _LENGTH.findall(search), self.words.casefold()
        answers = [
            answer
            for answer in run.answers
            if _passes(kind, answer)
            and mentions(self.reply(answer))
            and all(answer.size is not None and compares(answer.size, sign, int(bound)) for sign, bound in bounds)
        ]
        return replace(run, answers=answers)

    def _show(self, kind: Kind, search: str | None = None) -> None:
        self.kind, self.search = kind, self.search if search is None else search
        self.go_to(0)

    def clear(self) -> None:
        self._show(ALL, "")

    def _toggle(self, kind: str) -> None:
        self._show(ALL if self.kind == kind else kind)

    def _pick_kind(self) -> None:
        answers = self.run.answers
        faults = [fault for fault, _ in Counter(each.fault.label for each in answers if each.fault).most_common()]
        kinds = dict.fromkeys([*_VERDICTS, *sorted({answer.outcome for answer in answers}), *faults])
        choices = [
            Choice[Kind](kind, self.name_of(kind), f"{sum(_passes(kind, answer) for answer in answers):,}")
            for kind in kinds
        ]
        self._front.pick("Show", choices, self._show, self.kind)

    def _ask_for_search(self) -> None:
        title = "Text in the answer or its reasoning; =6, <6 or >6 for the optimal length"
        self._front.prompt(title, partial(self._show, self.kind), self.search)
