"""The same instances asked with a variant and without: what that will cost, and the pairs as they arrive."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.table import Table, words
from planbench_tui.base.text import count
from planbench_tui.core.conversation import request_for
from planbench_tui.core.task import InstanceId
from planbench_tui.core.variant import Variant
from planbench_tui.engines.opening import EngineOptions, engine_spec
from planbench_tui.engines.types import Engine, Message, Spending
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.picking import export_tables
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.results.recorded import recorded_events
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.stats import PairCounts
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.aside import unhide
from planbench_tui.runs.budget import Metered
from planbench_tui.runs.planbench.estimate import Estimate, estimate, total
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.runs.planbench.store import BenchmarkStore
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.tally import Tally, spent
from planbench_tui.sessions.reuse import SavedFirst
from planbench_tui.tasks.planbench.prompting.shared_text import preamble_of
from planbench_tui.tasks.planbench.records.files import ORIGINAL_PROMPT, record_prompt
from planbench_tui.workspace.workspace import Workspace, set_title

ESTIMATING = "estimate"
ASKING = ("ask without", "ask with")
OUTCOMES = {(False, True): "mended", (True, False): "broken", (True, True): "both right", (False, False): "both wrong"}
"""By whether the answer is right without the variant, and with it."""
_OTHER_PREAMBLE = "holds answers under another preamble than the plain run's, so a difference need not be the edit's"
# Both sides together then make as many requests at a time as a batch does.
_RUNNER = Runner(workers=2)


@dataclass
class PairedSide:
    run: BenchmarkRun
    estimate: Estimate | None = None
    tally: Tally = field(default_factory=Tally)
    marks: dict[InstanceId, bool] = field(default_factory=dict)
    """The screen's own copy, as a job adds to the tally's."""


def _side(run: BenchmarkRun, model: Engine) -> PairedSide:
    """A baseline is not sent requests, and so must stay as it is."""
    setup = replace(run.setup, engine=model) if model.is_model else run.setup
    return PairedSide(replace(run, setup=setup, runner=_RUNNER))


class PairedRuns:
    def __init__(self, front: Front, plain: BenchmarkRun, varied: BenchmarkRun) -> None:
        assert varied.setup.variant
        self._front, self.run = front, plain
        self.variant: Variant = varied.setup.variant
        self._payments: list[Spending] = []
        self._saved = SavedFirst(self._metered(plain))
        # Saved attempts with the edit are not used: it was kept because it did well in those.
        self.sides = [_side(plain, self._saved), _side(varied, self._metered(varied))]
        self.has_begun = False
        self.error: Exception | None = None
        """What stopped it."""

    def _metered(self, run: BenchmarkRun) -> Engine:
        return Metered(run.setup.engine, None, self._payments.append)

    def handlers(self) -> Iterable[Handler]:
        yield commands.RUN.by(self._ask, self._can_ask, title="Ask what is unanswered, both ways")
        yield commands.EXPORT.by(self._export, self.need_whole_files, title="Export the result as a table")

    @property
    def is_asking(self) -> bool:
        return not self._front.jobs.names.isdisjoint(ASKING)

    @property
    def cost(self) -> Estimate | None:
        """Of what was unanswered at first. None until that is known."""
        known = [side.estimate for side in self.sides if side.estimate]
        return total(known) if len(known) == len(self.sides) else None

    @property
    def pairs(self) -> dict[InstanceId, tuple[bool, bool]]:
        """Of the instances that are answered both ways, in the order of `OUTCOMES`."""
        without, with_it = (side.marks for side in self.sides)
        both = {number: (without[number], with_it[number]) for number in sorted(without.keys() & with_it.keys())}
        return dict(sorted(both.items(), key=lambda pair: list(OUTCOMES).index(pair[1])))

    @property
    def counts(self) -> PairCounts:
        found = Counter(self.pairs.values())
        return PairCounts(found[True, False], found[False, True], found[True, True], found[False, False])

    @property
    def accuracies(self) -> str:
        counts = self.counts
        before, after = ((counts.both + only) / counts.total for only in (counts.only_first, counts.only_second))
        return f"{after:.0%} right with the edit and {before:.0%} without, on {count(counts.total, 'pair')}."

    def _export(self) -> None:
        run, counts, found = self.run, self.counts, Counter(self.pairs.values())
        asked = set_title(Workspace(run.source.root).name, run.source.name)
        title = f"{run.setup.results_name} on {asked}, {run.task}, without the variant {self.variant.name} and with it"
        legend = f"{self.accuracies} The difference is {counts.difference_words}. {counts.test_words}"
        if counts.total < self.wanted:
            legend += f" Only {counts.total:,} of the {self.wanted:,} pairs that were planned are answered."
        rows = [(name, found[marks]) for marks, name in OUTCOMES.items()]
        table = Table([words("outcome"), "instances"], rows, title, f"{legend} {self.variant.description}")
        export_tables(self._front, f"Variant {self.variant.name}", [table])

    @property
    def wanted(self) -> int:
        """How many pairs there can be. An instance may give no question, as for want of an optimal plan."""
        return len(set(self.run.ids).difference(*(side.tally.skipped for side in self.sides)))

    @property
    def spending(self) -> list[str]:
        return spent(sum(each.tokens for each in self._payments), sum(each.cost or 0 for each in self._payments))

    def _answered_in_sessions(self, store: BenchmarkStore) -> Iterator[int]:
        for number, record in store.prompts.items():
            request = request_for(store.question(number), self._saved, [Message("user", record_prompt(record))])
            if self._saved.saved_reply(request):
                yield number

    def work_out_cost(self) -> None:
        """It writes the prompts of both sides, so a variant that does not fit is refused here."""

        def estimates(cancel: Cancel) -> Iterator[tuple[PairedSide, Tally | Estimate]]:
            preambles = set()
            self._saved.read(session_files, self.run.setup)
            for side in self.sides:
                pipeline = Pipeline(side.run, cancel)
                yield from ((side, tally) for tally in pipeline.write_prompts(save=False))
                prices = engine_spec(engine.name, options).prices if engine.is_model else None
                paid = () if side.run.setup.variant else self._answered_in_sessions(pipeline.store)
                cost = estimate(side.run, pipeline.store, prices, paid, self._saved.replies)
                unedited = (
                    each.get(ORIGINAL_PROMPT) or record_prompt(each) for each in pipeline.store.prompts.values()
                )
                preambles.add(frozenset(map(preamble_of, unedited)))
                if len(preambles) > 1:
                    raise InputError(
                        _OTHER_PREAMBLE, "Save the edit under a new name.", Location(str(side.run.results_path))
                    )
                yield side, cost

        def take(news: tuple[PairedSide, Tally | Estimate]) -> None:
            side, found = news
            if isinstance(found, Tally):
                side.tally = found
            else:
                side.estimate = found

        def show_what_is_stored() -> None:
            if self.cost and not self.cost.requests:
                self._ask()

        engine = self.run.setup.engine
        options = EngineOptions(self._front.context.base_url(engine.name))
        session_files = self._front.context.session_files() if engine.is_model else []
        self._front.jobs.stream(ESTIMATING, estimates, take, show_what_is_stored, self._stop)

    def _can_ask(self) -> bool:
        if self._front.jobs.running(ESTIMATING):
            raise InputError("the cost is still being worked out")
        return bool(self.cost) and not self.is_asking and self.counts.total < self.wanted

    def _ask(self) -> None:
        def answers(run: BenchmarkRun, cancel: Cancel) -> Iterator[tuple[Tally, dict[InstanceId, bool]]]:
            return ((tally, tally.marks.copy()) for tally in Pipeline(run, cancel).all_stages())

        def take(side: PairedSide, news: tuple[Tally, dict[InstanceId, bool]]) -> None:
            side.tally = news[0]
            side.marks |= news[1]

        self.has_begun, self.error = True, None
        for job, side in zip(ASKING, self.sides, strict=True):
            side.tally = Tally()
            unhide(side.run.results_path)
            self._front.jobs.stream(job, partial(answers, side.run), partial(take, side), on_error=self._stop)

    def _stop(self, error: Exception) -> None:
        """One side is of no use without the other."""
        self._front.jobs.cancel(*ASKING)
        self.error = error

    def need_whole_files(self) -> bool:
        if self.is_asking:
            raise InputError("the answers are still arriving", "Escape stops them, and nothing is lost.")
        return bool(self.pairs)

    def both_answers(self, instance: object, then: Callable[[list[Events]], object]) -> None:
        """The stored ones, to be replayed."""

        def stored(cancel: Cancel) -> list[Events]:
            runs = {run.path: run for run in scorer.summaries(paths, cancel)}
            return [replayed(runs[path]) for path in paths]

        def replayed(run: RunSummary) -> Events:
            if answer := next((each for each in run.answers if each.instance == instance), None):
                return partial(recorded_events, scorer, run, answer)
            raise InputError(run.error or f"no longer holds instance {instance}", location=Location(str(run.path)))

        scorer, paths = Scorer(Workspace(self.run.source.root)), [side.run.results_path for side in self.sides]
        self._front.jobs.call("read answers", stored, then)
