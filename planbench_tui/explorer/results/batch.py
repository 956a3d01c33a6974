"""Running the chosen model on the chosen domain and task, from the leaderboard."""

from collections.abc import Iterable
from functools import partial

from planbench_tui.base.errors import InputError
from planbench_tui.core.variant import Variant
from planbench_tui.explorer import commands
from planbench_tui.explorer.results.leaderboard import Leaderboard
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.variants import ask_how_many, pick_prompts
from planbench_tui.runs.aside import unhide
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.runs.tally import Tally

_SHORT_BATCH = 20


class BoardBatch:
    def __init__(self, board: Leaderboard) -> None:
        self._board, self._front = board, board.front
        self.title = ""
        self._tally: Tally | None = None

    def handlers(self) -> Iterable[Handler]:
        yield commands.BATCH.by(partial(pick_prompts, self._front, self._ask_for_size), self._can_begin)

    @property
    def progress(self) -> Tally | None:
        return self._tally if self._front.jobs.running("batch") else None

    def _can_begin(self) -> bool:
        if self._front.jobs.running("batch"):
            raise InputError("a batch is running already", "Escape stops it, and nothing is lost.")
        if self._front.context.on_opened_files:
            raise InputError("a batch needs a domain", "Make the opened files one first, on the Explore screen.")
        return True

    def _ask_for_size(self, variant: Variant | None) -> None:
        context = self._front.context
        setup = context.setup(watched=False, variant=variant)
        job = BenchmarkRun(context.config, context.task, setup, context.planner, context.out_dir)
        who = f"{context.engine_label} + {variant.name}" if variant else context.engine_label
        self.title = f"{who} on {context.config_label} {context.task}"
        advice = f"How many instances? Of {len(job.ids):,}, from the first on. What is answered already is kept."
        ask_how_many(self._front, self.title, job, _SHORT_BATCH, advice, self._begin)

    def _begin(self, job: BenchmarkRun) -> None:
        def follow(tally: Tally) -> None:
            self._tally = tally
            if job.results_path not in board.files.runs and not board.files.is_scanning and job.results_path.exists():
                board.refresh()

        def done() -> None:
            board.files.rescan()
            if self._tally:
                self._front.say(f"{self.title}: {self._tally.figures}. {' '.join(self._tally.notes)}")

        board = self._board
        unhide(job.results_path)
        board.chosen, board.filter, self._tally = job.results_path, "", None
        self._front.jobs.stream("batch", lambda cancel: Pipeline(job, cancel).all_stages(), follow, done)
