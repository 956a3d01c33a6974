"""How every recorded model did on one instance."""

from functools import cached_property, partial

from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import count
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.planbench.reading import results_below
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.ui.kit.actions import BACK, FETCH_ACTION, TURNING, Action
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, hint, row, tick_span, trail_of
from planbench_tui.ui.results.fetching import offer_fetch
from planbench_tui.ui.results.opening import screen_on
from planbench_tui.ui.results.screen import BATCH
from planbench_tui.ui.screen import BaseScreen


class InstanceScreen(BaseScreen):
    SECTION = "explore"
    ABOUT = "Every recorded answer to this instance, for the chosen task first."
    ACTIONS = (
        Action("choose", "enter", "Open this answer in the explorer", "Open"),
        *TURNING,
        BATCH,
        BACK,
        FETCH_ACTION,
    )
    CANCELLABLE = ("fetch",)

    def __init__(self) -> None:
        self.listed = Pane("Every recorded model", selectable=True, wrap=False)
        super().__init__(self.listed)
        self.runs: list[RunSummary] | None = None

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.context.workspace)

    def entered(self) -> None:
        context = self.context
        if self.runs is None:
            self.runs, name = [], folder_name(context.config.domain_name)
            homes = dict.fromkeys((context.workspace.root, context.out_dir))
            paths = [path for home in homes for path in results_below(home) if path.parent.parent.name == name]
            self.jobs.stream("scan", partial(self.scorer.summaries, paths), self.runs.append)

    @property
    def answers(self) -> list[tuple[RunSummary, AnswerSummary]]:
        place = self.context.place
        runs = [
            each for each in self.runs or () if not each.error and TASKS[each.task].generalized == place.generalized
        ]
        runs.sort(key=lambda each: (each.task != place.task, each.task, each.label, each.name))
        return [(run, answer) for run in runs for answer in run.answers if answer.instance == place.instance_id]

    def arrangement(self) -> Box:
        return self.listed

    def fill(self) -> None:
        answers = self.answers
        names = [f"{run.name} ({run.label})" if run.label else run.name for run, _ in answers]
        width = min(self.listed.columns // 3 + 4, max(map(len, names), default=0))
        self.listed.rows = [
            row(
                (answer.summary, "" if answer.correct else "dim"),
                gutter=[tick_span(answer.correct), (f"{run.task:13}", "dim"), (f"{name[:width]:{width}}  ", "bold")],
            )
            for (run, answer), name in zip(answers, names, strict=True)
        ] or hint(
            "Scoring…" if self.jobs.running("scan") else "No answer to this instance is recorded.",
            f"{self.key_for('batch')} runs {self.context.engine_label} on this domain.",
            f"{self.key_for('fetch')} fetches the official benchmark.",
        )

    def trail(self) -> Line:
        return trail_of(self.context.config.name, str(self.context.instance_id), "every model")

    def status(self) -> Row:
        answers = [answer for run, answer in self.answers if not run.label and run.task == self.context.task]
        right = sum(bool(answer.correct) for answer in answers)
        text = f"On {self.context.task}, {right} of {count(len(answers), 'single attempt')} got it right."
        return row(text if answers else "", right=[("scoring…", "accent")] if self.jobs.running("scan") else [])

    def do_choose(self) -> None:
        if answers := self.answers:
            self.app.push_screen(screen_on(self.scorer, answers, min(self.listed.cursor, len(answers) - 1)))

    def do_next_instance(self) -> None:
        self.context.turn(1)

    def do_previous_instance(self) -> None:
        self.context.turn(-1)

    def do_batch(self) -> None:
        results = self.explorer.show("results")
        self.app.call_after_refresh(results.perform, "batch")

    def do_fetch(self) -> None:
        offer_fetch(self, lambda: None)
