"""Two runs on the same instances: the pairs by who was right, and both answers of the chosen one."""

from collections.abc import Callable, Iterable
from functools import partial

from planbench_tui.base.growing import GrowingText
from planbench_tui.core.transcript import Round
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.picking import export_tables
from planbench_tui.explorer.table import Handler
from planbench_tui.results.compare import KINDS, RunComparison
from planbench_tui.results.recorded import recording_at
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary


class PairList:
    def __init__(self, front: Front, scorer: Scorer, both: RunComparison, loaded: Callable[[], object]) -> None:
        """`loaded` is called when the `turns` of another pair are there."""
        self._front, self.scorer, self.both, self._loaded = front, scorer, both, loaded
        self.runs = both.first, both.second
        self.kind = next((kind for kind in KINDS if both.pairs[kind]), KINDS[0])
        self.position = 0
        self.turns: list[Round] = []

    def handlers(self) -> Iterable[Handler]:
        yield commands.PREVIOUS_GROUP.by(partial(self._turn, -1))
        yield commands.NEXT_GROUP.by(partial(self._turn, 1))
        export = partial(export_tables, self._front, " against ".join(self.both.names), [self.both.table])
        yield commands.EXPORT.by(export, title="Export the table of who was right")

    @property
    def pair(self) -> tuple[AnswerSummary, AnswerSummary] | None:
        pairs = self.both.pairs[self.kind]
        return pairs[self.position] if self.position < len(pairs) else None

    def go_to(self, position: int) -> None:
        self.position, self.turns = position, []
        self._front.jobs.cancel("pair")
        if pair := self.pair:
            self._front.jobs.call("pair", lambda _: list(map(self._round, self.runs, pair)), self._take)

    def _round(self, run: RunSummary, answer: AnswerSummary) -> Round:
        recording = recording_at(self.scorer, run, answer)
        question, reply = recording.question, recording.replies[-1]
        return Round(answer=GrowingText(reply.text), score=question.task.score(question, reply))

    def _take(self, turns: list[Round]) -> None:
        self.turns = turns
        self._loaded()

    def _turn(self, direction: int) -> None:
        self.kind = KINDS[(KINDS.index(self.kind) + direction) % len(KINDS)]
        self.go_to(0)
