"""The panes that show one problem and one answer, and the cursor that links them."""

from functools import partial
from typing import TYPE_CHECKING, cast

from planbench_tui.base.text import count
from planbench_tui.pddl.model import show
from planbench_tui.ui.explore.subject import Subject
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, hint
from planbench_tui.ui.views.answer import answer_offset
from planbench_tui.ui.views.facts import fill_level
from planbench_tui.ui.views.pddl import source_rows
from planbench_tui.ui.views.plans import diff_rows, lined_up, plan_rows, step_key
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.cost_to_go import Hindsight


_WIDEST_WORDS, _NARROWEST_PDDL = 51, 25


def _to_go(hindsight: "Hindsight | None", number: int) -> Line:
    if hindsight is None or number >= len(hindsight.onward):
        return ()
    solution = hindsight.onward[number]
    if solution.cost is None:
        return (("∞ ", "bad bold") if solution.proved else ("? ", "dim"),)
    cost = f"{'' if solution.proved else '≤'}{solution.cost:g} "
    return ((f"~{cost}", "warn bold") if number in hindsight.wasted else (cost, "dim"),)


class Panes:
    def __init__(self) -> None:
        self.words, self.pddl = Pane("In words", selectable=True), Pane("PDDL", selectable=True)
        self.domain, self.file, self.picture = Pane("Domain"), Pane("File"), Pane("Picture", wrap=False)
        self.response, self.prompt, self.why = Pane("Response", selectable=True), Pane("Prompt"), Pane("Why")
        self.plan, self.optimal = Pane("Plan", selectable=True), Pane("Optimal", selectable=True)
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

    def fit_to(self, subject: Subject) -> None:
        """Short facts leave more room for the picture. One width serves a whole domain, so nothing jumps."""
        if subject.wording is not self._fitted:
            self._fitted, wording = subject.wording, subject.wording
            name = max(subject.problem.objects, key=lambda name: len(wording.object(name)), default="")
            facts = subject.problem.init
            words = max((len(wording.fact(fact) or "") for fact in facts), default=0) + len(wording.object(name)) // 2
            pddl = max((len(show(fact)) for fact in facts), default=0)
            self._widths = max(36, min(_WIDEST_WORDS, words + 5)), max(_NARROWEST_PDDL, min(34, pddl + 6))

    def reset(self) -> None:
        for pane in self.all:
            pane.reset()

    def fill(self, subject: Subject, wording: Wording, active: Pane, in_words: bool) -> None:
        moment = subject.moment
        fill_level(self.words, self.pddl, moment.lines(wording))
        leader, follower = (self.pddl, self.words) if active is self.pddl else (self.words, self.pddl)
        follower.mirror(leader)
        follower.lit = [leader.selected] if active is leader else ()
        leader.lit = ()
        moment.draw(self.picture, wording)
        self.domain.rows = source_rows(subject.problem.domain.text) if self.domain.display else ()
        self.file.rows = source_rows(subject.problem.text) if self.file.display else ()
        self._fill_plans(subject, wording if in_words else None)
        self.plan.lit = self.response.lit = self.optimal.lit = [step_key(subject.step)]

    def _fill_plans(self, subject: Subject, wording: Wording | None) -> None:
        answered, reference = subject.answered, subject.reference
        hindsight = subject.turn.hindsight if subject.turn else None
        self.plan.title = "Given plan" if subject.given else "Plan"
        self.plan.note = "to go" if hindsight else ""
        self.plan.rows = (
            plan_rows(answered, wording, partial(_to_go, hindsight))
            if answered
            else hint("The answer's steps are judged here, as they arrive.")
        )
        self.optimal.title = "Optimal" if subject.proved or not reference else "Not proved optimal"
        self.optimal.note = count(len(reference.steps), "step") if reference else ""
        if reference is None:
            unsolvable = subject.question and subject.question.unsolvable
            waiting = str(subject.fault) if subject.fault else "No plan exists." if unsolvable else "Searching…"
            self.optimal.rows = hint(subject.solution.summary if subject.solution else waiting)
        elif answered:
            as_good = answered.valid and (answered.cost or 0) <= (reference.cost or 0)
            nearest = answered.steps if as_good else (hindsight and hindsight.nearest_optimal) or reference.steps
            self.optimal.rows = diff_rows(lined_up(answered.steps, nearest), wording, blame=bool(hindsight))
        else:
            self.optimal.rows = plan_rows(reference, wording)

    def follow_step(self, subject: Subject, source: Pane | None = None) -> None:
        """Brings the step into view in every pane but the one that it was chosen in."""
        step, turn = subject.step, subject.turn
        self.follow_in_plans(step, source)
        if source is not self.response and turn and turn.reading and 0 < step <= len(turn.reading.steps):
            self.response.select(answer_offset(turn) + turn.answer.index_of(turn.reading.steps[step - 1].line))
        if subject.moment.needs:
            self.words.reset()
            self.pddl.reset()

    def follow_in_plans(self, step: int, source: Pane | None) -> None:
        if source is not self.plan:
            self.plan.select(step)
        if source is not self.optimal:
            # Before step N stand N - 1 of the answer's own rows, and at most the whole reference.
            rows, first = self.optimal.rows, max(0, step - 1)
            self.optimal.select(
                next((n for n in range(first, len(rows)) if rows[n].key == step_key(step)), 0) if step else 0
            )
