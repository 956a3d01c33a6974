"""A reasoning task beside its formal form, an answer, and the evidence."""

from functools import partial

from planbench_tui.base.errors import InputError
from planbench_tui.core.events import Event, Posed
from planbench_tui.engines.types import Reply
from planbench_tui.tasks.reasoning.dataset import Dataset, Task, free_question, generate
from planbench_tui.tasks.reasoning.puzzle import Mark
from planbench_tui.tasks.reasoning.solving import solve_task
from planbench_tui.ui.choosing import pick_strategy
from planbench_tui.ui.kit.actions import BACK, MODEL, RUN, TURNING, Action
from planbench_tui.ui.kit.layout import Box, Cells, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, LazyRows, Line, Row, hint, row, text_rows, tick_span, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.transcript import Transcript
from planbench_tui.ui.tree.screen import TreeScreen
from planbench_tui.ui.views.answer import answer_rows, attempt_status

_GENERATED = 100


class ReasonScreen(BaseScreen):
    SECTION = "explore"
    ABOUT = "Tasks from easy to hard, each with an exact verifier. The list gives the level."
    ACTIONS = (
        RUN,
        *TURNING,
        MODEL,
        Action("strategy", "s", "Choose the strategy", "Strategy"),
        Action("tree", "o", "Open the search tree"),
        Action("question", "a", "Ask a free question with a known answer"),
        BACK,
    )

    def __init__(self, dataset: Dataset, position: int = 0) -> None:
        self.listed, self.asked, self.formal = (
            Pane("Tasks", selectable=True, wrap=False),
            Pane("Question"),
            Pane("Formal form"),
        )
        self.response, self.evidence = Pane("Response"), Pane("Evidence")
        super().__init__(self.listed, self.asked, self.formal, self.response, self.evidence)
        self.dataset, self.listed.note = dataset, "level"
        self.transcripts: dict[int, Transcript] = {}
        self.marks: dict[int, Mark] = {}
        self.listed.select(position)

    @classmethod
    def generated(cls, kind: str, seed: int) -> "ReasonScreen":
        return cls(generate(kind, _GENERATED, seed))

    @property
    def position(self) -> int:
        return min(self.listed.cursor, len(self.dataset.tasks) - 1)

    @property
    def chosen(self) -> Task:
        return self.dataset.tasks[self.position]

    @property
    def searches(self) -> bool:
        return self.context.strategy == "mcts"

    @property
    def engine_label(self) -> str:
        """Playbooks and back-prompting are for planning tasks, and are not used here."""
        return self.context.engine + " + tree search" * self.searches

    def _mark(self, position: int) -> Mark | None:
        return self.marks.get(position) if position in self.transcripts else self.dataset.tasks[position].mark

    def arrangement(self) -> Box:
        return across(
            self.listed,
            down(across(self.asked, self.formal), across(self.response, self.evidence)),
            sizes=[Cells(17), 1],
        )

    def _row(self, position: int) -> Row:
        task, mark = self.dataset.tasks[position], self._mark(position)
        return row(
            f"{task.id:>4}", key=position, right=[(f"{task.level} ", "dim"), tick_span(mark.correct) if mark else "  "]
        )

    def fill(self) -> None:
        task, mark, transcript = self.chosen, self._mark(self.position), self.transcripts.get(self.position)
        self.listed.rows, self.listed.lit = LazyRows(len(self.dataset.tasks), self._row), [self.position]
        self.asked.rows, self.formal.rows = text_rows(task.problem), list(map(row, task.puzzle.formal()))
        waiting = hint(f"Press {self.key_for('run')} to have {self.engine_label} answer.")
        self.response.rows = (
            answer_rows(transcript.last) if transcript else waiting if task.output is None else text_rows(task.output)
        )
        conflict = (
            [row((f"The stored label contradicts the question: {said}", "warn"))]
            if (said := task.puzzle.conflict())
            else []
        )
        lines = mark.evidence if mark else ()
        self.evidence.rows = conflict + [
            row(
                (line.text, "bad" if line.holds is False else ""),
                gutter=["  " if line.holds is None else tick_span(line.holds)],
            )
            for line in lines
        ]

    def moved(self, pane: Pane) -> None:
        if pane is self.listed:
            self.jobs.cancel("run")
            for other in self.panes[1:]:
                other.reset()

    def trail(self) -> Line:
        return trail_of(self.dataset.name, str(self.chosen.id), f"level {self.chosen.level}", by=self.engine_label)

    def status(self) -> Row:
        mark, transcript = self._mark(self.position), self.transcripts.get(self.position)
        if transcript and not mark:
            return attempt_status(transcript, transcript.last, self.jobs.running("run"))
        posed = transcript.events[0] if transcript else None
        label = (
            posed.label
            if isinstance(posed, Posed)
            else "; ".join(filter(None, (self.dataset.engine, self.dataset.label)))
        )
        return (
            row(
                (mark.summary, "good" if mark.correct else "bad"),
                (f"  ({label})" * bool(label), "dim"),
                gutter=[tick_span(mark.correct)],
            )
            if mark
            else BLANK
        )

    def do_run(self) -> None:
        task, position, record = self.chosen, self.position, self.context.recorder()
        setup = self.context.setup(playbook=None, strategy="mcts" if self.searches else "single")
        transcript = self.transcripts[position] = Transcript()
        self.marks.pop(position, None)
        self.response.follow = True

        def take(event: Event) -> None:
            transcript.take(event)
            self.redraw_front()
            if isinstance(event, Reply):
                self.marks[position] = task.judge(event.text, event.cut_off)

        tree = self.context.tree_path(f"{self.dataset.name}-{task.id}")
        self.jobs.stream(
            "run", lambda cancel: record(solve_task(self.dataset.name, task, setup, cancel, tree=tree)), take
        )
        if setup.strategy == "mcts":
            self.app.push_screen(TreeScreen(transcript.tree))

    def do_strategy(self) -> None:
        pick_strategy(self, "single", "mcts")

    def do_tree(self) -> None:
        transcript = self.transcripts.get(self.position)
        if not (transcript and transcript.tree.nodes):
            raise InputError("this answer came from no search", "Choose tree search as the strategy, and run it.")
        self.app.push_screen(TreeScreen(transcript.tree))

    def do_question(self) -> None:
        def answered(question: str, answer: str) -> None:
            self.app.push_screen(ReasonScreen(free_question(question, answer)))

        self.prompt("The question", lambda question: self.prompt("Its answer", partial(answered, question)))

    def do_next_instance(self, direction: int = 1) -> None:
        self.listed.select((self.position + direction) % len(self.dataset.tasks))
        self.moved(self.listed)

    def do_previous_instance(self) -> None:
        self.do_next_instance(-1)
