"""The panes that show one problem and one answer, and the cursor that links them."""

from functools import partial
from typing import TYPE_CHECKING, cast

from planbench_tui.base.text import count
from planbench_tui.pddl.model import show
from planbench_tui.runs.inspection import Inspection
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, hint
from planbench_tui.ui.views.answer import line_at_row, row_of_line
from planbench_tui.ui.views.facts import fill_level
from planbench_tui.ui.views.moment import Moment, moment_of
from planbench_tui.ui.views.pddl import source_rows
from planbench_tui.ui.views.plans import diff_rows, lined_up, plan_rows, step_key
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.cost_to_go import CostToGo


_WIDEST_WORDS, _NARROWEST_PDDL = 51, 25


def _to_go(cost_to_go: "CostToGo | None", number: int) -> Line:
    if cost_to_go is None or number >= len(cost_to_go.onward):
        return ()
    solution = cost_to_go.onward[number]
    if solution.cost is None:
        return (("∞ ", "bad bold") if solution.proved else ("? ", "dim"),)
    cost = f"{'' if solution.proved else '≤'}{solution.cost:g} "
    return ((f"~{cost}", "warn bold") if number in cost_to_go.wasted else (cost, "dim"),)


def _moment(shown: Inspection) -> Moment:
    return moment_of(shown.walked, min(shown.step, len(shown.walked.steps)))


class Panes:
    def __init__(self) -> None:
        self.words, self.pddl = Pane("In words", selectable=True), Pane("PDDL", selectable=True)
        self.domain, self.file, self.picture = Pane("Domain"), Pane("File"), Pane("Picture", wrap=False)
        self.response, self.prompt, self.why = Pane("Response", selectable=True), Pane("Prompt"), Pane("Why")
        self.plan, self.optimal = Pane("Plan", selectable=True), Pane("Optimal", selectable=True)
        self.marked_step: int | None = None
        """Where the plan parts from another that it is set beside."""
        self._widths, self._fitted = (_WIDEST_WORDS, _NARROWEST_PDDL), cast(Wording | None, None)
        self.all = (
            self.words,
            self.pddl,
            self.domain,
            self.file,
            self.picture,
            self.response,
            self.prompt,
            self.why,
            self.optimal,
            self.plan,
        )

    def arrangement(self, compact: bool, library: Pane | None = None) -> Box:
        source, (words, pddl) = Tabs(self.pddl, self.domain, self.file), self._widths
        if compact:
            lower = across(
                Tabs(self.response, self.prompt, self.why, self.picture), Tabs(self.plan, self.optimal), sizes=[51, 29]
            )
            return down(across(self.words, source, sizes=[words, pddl + 4]), lower, sizes=[11, 9])
        upper = across(self.words, source, self.picture, sizes=[words, pddl, max(28, 104 - words - pddl)])
        plans = down(across(self.plan, self.optimal, sizes=[8, 7]), self.why, sizes=[1, Cells(7)])
        lower = across(Tabs(self.response, self.prompt), plans, sizes=[2, 3])
        return down(across(library, upper, sizes=[Cells(16), 1]) if library else upper, lower, sizes=[19, 17])

    def fit_to(self, shown: Inspection) -> None:
        """Short facts leave more room for the picture. One width serves a whole domain, so nothing jumps."""
        if shown.wording is not self._fitted:
            self._fitted, wording = shown.wording, shown.wording
            name = max(shown.problem.objects, key=lambda name: len(wording.object(name)), default="")
            facts = shown.problem.init
            words = max((len(wording.fact(fact) or "") for fact in facts), default=0) + len(wording.object(name)) // 2
            pddl = max((len(show(fact)) for fact in facts), default=0)
            self._widths = max(36, min(_WIDEST_WORDS, words + 5)), max(_NARROWEST_PDDL, min(34, pddl + 6))

    def reset(self) -> None:
        for pane in self.all:
            pane.reset()

    def fill(self, shown: Inspection, wording: Wording, active: Pane, in_words: bool) -> None:
        moment = _moment(shown)
        fill_level(self.words, self.pddl, moment.lines(wording))
        leader, follower = (self.pddl, self.words) if active is self.pddl else (self.words, self.pddl)
        follower.mirror(leader)
        follower.lit = [leader.selected] if active is leader else ()
        leader.lit = ()
        moment.draw(self.picture, wording)
        self.domain.rows = source_rows(shown.problem.domain.text) if self.domain.display else ()
        self.file.rows = source_rows(shown.problem.text) if self.file.display else ()
        self._fill_plans(shown, wording if in_words else None)
        self.plan.lit = self.response.lit = self.optimal.lit = [step_key(shown.step)]

    def _beside_step(self, cost_to_go: "CostToGo | None", number: int) -> Line:
        parting: Line = (("≠ ", "warn bold"),) if number == self.marked_step else ()
        return (*parting, *_to_go(cost_to_go, number))

    def _fill_plans(self, shown: Inspection, wording: Wording | None) -> None:
        answered, reference = shown.answered, shown.reference
        cost_to_go = shown.cost_to_go
        self.plan.title = "Given plan" if shown.given else "Plan"
        self.plan.note = "to go" if cost_to_go else ""
        self.plan.rows = (
            plan_rows(answered, wording, partial(self._beside_step, cost_to_go))
            if answered
            else hint("The answer's steps are judged here, as they arrive.")
        )
        self.optimal.title = "Optimal" if shown.proved or not reference else "Not proved optimal"
        self.optimal.note = count(len(reference.steps), "step") if reference else ""
        if reference is None:
            waiting = "No plan exists." if shown.question and shown.question.unsolvable else "Searching…"
            waiting = str(shown.fault or waiting)
            self.optimal.rows = hint(shown.solution.summary if shown.solution else waiting)
        elif answered:
            as_good = answered.valid and (answered.cost or 0) <= (reference.cost or 0)
            nearest = answered.steps if as_good else (cost_to_go and cost_to_go.nearest_optimal) or reference.steps
            self.optimal.rows = diff_rows(lined_up(answered.steps, nearest), wording, blame=bool(cost_to_go))
        else:
            self.optimal.rows = plan_rows(reference, wording)

    def follow_step(self, shown: Inspection, source: Pane | None = None) -> None:
        """Brings the step into view in every pane but the one that it was chosen in."""
        step, turn, reading = shown.step, shown.round, shown.score_so_far and shown.score_so_far.reading
        self.follow_in_plans(step, source)
        if source is not self.response and turn and reading and 0 < step <= len(reading.steps):
            self.response.select(row_of_line(self.response.rows, reading.steps[step - 1].line))
        if _moment(shown).needs:
            self.words.reset()
            self.pddl.reset()

    def why_passed_over(self, shown: Inspection) -> str | None:
        """If the response's cursor is on a line that the reader passed over."""
        turn, score = shown.round, shown.score_so_far
        if not (turn and score):
            return None
        return score.passed_by_line.get(line_at_row(self.response.rows, self.response.cursor))

    def follow_in_plans(self, step: int, source: Pane | None) -> None:
        if source is not self.plan:
            self.plan.select(step)
        if source is not self.optimal:
            # Before step N stand N - 1 of the answer's own rows, and at most the whole reference.
            rows, first = self.optimal.rows, max(0, step - 1)
            self.optimal.select(
                next((n for n in range(first, len(rows)) if rows[n].key == step_key(step)), 0) if step else 0
            )
