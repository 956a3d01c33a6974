"""The panes that show one problem and one answer, and the cursor that links them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.text import count
from planbench_tui.explorer.inspection import BestPlan, Inspection
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.pddl.diff import DiffRow
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.ui.kit.paging import PagingPane
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, chain, hint, row
from planbench_tui.ui.views.answer import row_of_line
from planbench_tui.ui.views.facts import FactLine, fill_level, level_height
from planbench_tui.ui.views.in_sight import lines_in_sight
from planbench_tui.ui.views.moment import Moment, moment_of
from planbench_tui.ui.views.pddl import line_key, source_rows
from planbench_tui.ui.views.picture import PicturePane
from planbench_tui.ui.views.plans import aligned_rows, lined_up, plan_rows, step_key, step_of
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo


def _to_go(cost_to_go: "CostToGo | None", number: int) -> Line:
    if cost_to_go is None or number >= len(cost_to_go.onward):
        return ()
    solution = cost_to_go.onward[number]
    if solution.cost is None:
        return (("∞ ", "bad bold") if solution.proved else ("? ", "dim"),)
    cost = f"{'≤' if solution.cost and not solution.proved else ''}{solution.cost:g} "
    return ((f"~{cost}", "warn bold") if number in cost_to_go.wasted else (cost, "dim"),)


def under_true_rules(moment: Moment, shown: Inspection) -> Moment:
    """Pictures and disguises go by the true rules, which a changed domain no longer matches."""
    is_supposed = shown.supposed and moment.problem is shown.supposed.verdict.problem
    return moment._replace(problem=shown.problem) if is_supposed else moment


def _moment(shown: Inspection) -> Moment:
    return under_true_rules(moment_of(shown.walked, min(shown.step, len(shown.walked.steps))), shown)


def _other_plan(best: BestPlan, proved: bool) -> Row:
    figures = f"{count(len(best.steps), 'step')}, cost {best.cost:g}"
    told = f"Optimal: {figures}" if proved else f"Best known: {figures} ({best.source}; not proved optimal)"
    return row((told, "dim"))


class Panes:
    def __init__(self, with_diff: bool) -> None:
        self.words, self.pddl = PagingPane("In words", selectable=True), PagingPane("PDDL", selectable=True)
        self.domain, self.file, self.picture = PagingPane("Domain"), Pane("File"), PicturePane()
        self.response, self.prompt, self.why = PagingPane("Response", selectable=True), Pane("Prompt"), Pane("Why")
        self.plan = PagingPane("Plan", selectable=True)
        self.marked_step: int | None = None
        """Where the plan parts from another that it is set beside."""
        self._with_diff = with_diff
        self._diff: Sequence[DiffRow] = ()
        self._lines: Sequence[FactLine] = ()
        self._folded_lines: Sequence[FactLine] = ()
        self._action_lines: range | None = None
        self.all = (
            self.words,
            self.pddl,
            self.domain,
            self.file,
            self.picture,
            self.response,
            self.prompt,
            self.why,
            self.plan,
        )

    def reset(self) -> None:
        for pane in self.all:
            pane.reset()
        self._action_lines = None

    def fill(self, bench: Workbench, active: Pane, unfold_key: str | None) -> None:
        """With no `unfold_key`, no facts are folded away."""
        shown, wording = bench.need_inspection(), bench.wording
        moment = _moment(shown)
        if self.words.display or self.pddl.display:
            page = (self.words if self.words.display else self.pddl).page
            self._lines = lines_in_sight(
                moment, wording, page, partial(level_height, self.words, self.pddl), unfold_key
            )
            if unfold_key:
                self._folded_lines = self._lines
            fill_level(self.words, self.pddl, self._lines)
        leader, follower = (self.pddl, self.words) if active is self.pddl else (self.words, self.pddl)
        follower.mirror(leader)
        follower.lit = [leader.selected] if active is leader else ()
        leader.lit = ()
        moment.draw(self.picture, wording)
        self._fill_domain(shown)
        self.file.rows = source_rows(shown.problem.text) if self.file.display else ()
        self._fill_plan(shown, bench.plan_wording, bench.front.context.hides_solution(shown))
        self.plan.lit = [step_key(shown.step)]
        self.response.lit = () if shown.draft else self.plan.lit

    def _fill_domain(self, shown: Inspection) -> None:
        """It opens at the action of the step under the cursor or, from the start, at the one that fails."""
        if not self.domain.display:
            self.domain.rows, self._action_lines = (), None
            return
        domain, plan = shown.problem.domain, shown.walked
        number = min(shown.step, len(plan.steps)) or plan.faulty_step
        step = plan.steps[number - 1] if number else ()
        action = domain.actions.get(step[0]) if step else None
        lines = range(0)
        if action:
            lines = range(domain.text.count("\n", 0, action.offset) + 1, domain.text.count("\n", 0, action.end) + 2)
        rows = self.domain.rows = source_rows(domain.text)
        self.domain.lit, self.domain.note = [line_key(line) for line in lines], f"step {number}" if action else ""
        if lines and lines != self._action_lines:
            self.domain.start_at(next((n for n in range(len(rows)) if rows[n].key == line_key(lines[0])), 0))
        self._action_lines = lines

    def follow_folding(self, unfolded: bool) -> None:
        """Goes to the first line that was folded away, or back to the top."""
        seen = set(self._folded_lines)
        first = next((index for index, line in enumerate(self._lines) if line not in seen), 0) if unfolded else 0
        for pane in (self.words, self.pddl):
            pane.start_at(first)
            pane.cursor = first

    def _beside_step(self, cost_to_go: "CostToGo | None", number: int) -> Line:
        parting: Line = (("≠ ", "warn bold"),) if number == self.marked_step else ()
        return (*parting, *_to_go(cost_to_go, number))

    def _fill_plan(self, shown: Inspection, wording: Wording | None, hide_solution: bool) -> None:
        """The answer's plan with the optimal one set into it or, while there is no answer, the optimal one alone."""
        plan, before, self._diff = self.plan, self._diff, ()
        plan.title, plan.note, plan.footnote = "Plan", "", ""
        if answered := shown.answered:
            self._fill_answer(shown, answered, wording)
        elif self._with_diff and (shown.score or not shown.transcript or shown.transcript.error):
            self._fill_optimal(shown, wording, hide_solution)
        elif shown.score:
            plan.rows = hint("The answer has no steps to go through.")
        else:
            failed = shown.transcript and shown.transcript.error
            plan.rows = hint("No answer came." if failed else "The answer's steps are judged here, as they arrive.")
        if self._diff != before:
            # Its rows have changed, and where the step lands must not depend on what they were.
            plan.reset()
            plan.select(self._row_of_step(shown.step))

    def _fill_answer(self, shown: Inspection, answered: Verdict, wording: Wording | None) -> None:
        plan, cost_to_go, best = self.plan, shown.cost_to_go, shown.best
        plan.rows = plan_rows(answered, wording, partial(self._beside_step, cost_to_go))
        if cost_to_go:
            plan.note = "cost to go" if shown.problem.has_metric else "steps to go"
        if shown.supposed:
            plan.title, plan.note = "Plan", "changed rules"
            return
        if shown.draft:
            plan.title = "Draft"
        elif not shown.verdict:
            plan.title = "Given plan"
        if not self._with_diff:
            return
        # An answer that is still arriving is set against itself, so that its steps hold still.
        is_compared = best and shown.reference and (shown.score or answered is not shown.verdict)
        self._diff = lined_up(answered.steps, best.steps if best and is_compared else answered.steps)
        # Until the searches have found the best plan that follows this one, a good step may differ from it.
        other = "optimal" if shown.proved else "best known"
        plan.rows = aligned_rows(
            plan.rows, self._diff, wording, other, blame=bool(cost_to_go and cost_to_go.finds_waste)
        )
        if best and is_compared and (best.steps != answered.steps or not shown.proved):
            plan.rows = chain(plan.rows, [_other_plan(best, shown.proved)])
        if shown.fault and not shown.reference:
            plan.rows = chain(plan.rows, hint(f"There is no optimal plan to compare: {shown.fault}"))
        legend = [f"− differs from {other}"] if any(each.reference is None for each in self._diff) else []
        plan.footnote = "  ".join([*legend, "~ wasted"] if cost_to_go and cost_to_go.wasted else legend)

    def _fill_optimal(self, shown: Inspection, wording: Wording | None, hide_solution: bool) -> None:
        plan, reference = self.plan, shown.reference
        if reference and hide_solution:
            plan.title, plan.rows = "Solution", hint("It is hidden, so that you can try first. Take a step to see it.")
        elif reference:
            plan.title = "Optimal" if shown.proved else "Not proved optimal"
            plan.note, plan.rows = count(len(reference.steps), "step"), plan_rows(reference, wording)
        elif nearest := shown.nearest:
            plan.title, plan.note, plan.rows = "Nearest", "no plan exists", plan_rows(nearest, wording)
        else:
            waiting = "No plan exists." if shown.question and shown.question.unsolvable else "Searching…"
            plan.title = "Optimal"
            plan.rows = hint(shown.solution.summary if shown.solution else str(shown.fault or waiting))

    def _row_of_step(self, step: int) -> int:
        return next((index for index, each in enumerate(self._diff, 1) if each.ours == step - 1), step)

    def follow_step(self, shown: Inspection, *, paging: bool, in_response: bool) -> None:
        """Brings the step into view, in each pane whose cursor is not on it already."""
        step, reading = shown.step, shown.score_so_far and shown.score_so_far.reading
        select = PagingPane.turn_to if paging else PagingPane.select
        select(self.plan, self._row_of_step(step))
        if in_response and not shown.draft and reading and 0 < step <= len(reading.steps):
            line = row_of_line(self.response.rows, reading.steps[step - 1].line)
            select(self.response, self.response.cursor if step_of(self.response.selected) == step else line)
        self.words.reset()
        self.pddl.reset()
