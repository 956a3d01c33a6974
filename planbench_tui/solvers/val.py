"""A second opinion on a verdict: VAL's. Where VAL has no wheel it is Kairos's, or failing that unified-planning's."""

import math
import re
import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import ToolError
from planbench_tui.pddl.arithmetic import FalseComparison, MissingValue, evaluate
from planbench_tui.pddl.model import TRUE, Problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.pddl.world import every_literal

if TYPE_CHECKING:
    from planbench_tui.solvers.kairos import KairosOpinion
    from planbench_tui.solvers.restated import Restated

ValStatus = Literal["agrees", "disagrees", "skipped", "unavailable"]

TIMEOUT = 10.0
# VAL takes numbers that are about a tenth of this apart as equal.
_SLACK = 0.001
_VAL = "VAL"
_UNIFIED = "unified-planning"
# VAL's exit code says little: it is 0 for a plan that it could not read.
_OUTCOMES = {"Plan failed to execute": "inexecutable", "Goal not satisfied": "goal_unmet", "Plan valid": "valid"}
_REFUSALS = r"Bad plan|Bad operator|Bad problem|type-checking|Parser failed|Problem in domain|Problem in problem"


@dataclass(frozen=True)
class ValReport:
    status: ValStatus
    output: str
    validator: str = _VAL

    @property
    def summary(self) -> str:
        """`VAL agrees`."""
        return f"{self.validator} {self.status}"


def second_opinion(problem: Problem, verdict: Verdict, cancel: Cancel | None = None) -> ValReport:
    """A validator that is missing, crashes or hangs is `unavailable`; only `Cancelled` is raised."""
    # Reports are read back on the way to the first frame, which has no use for these.
    from planbench_tui.solvers.restated import restated, restated_without_types

    if verdict.outcome == "malformed":
        return ValReport("skipped", "VAL is not given a malformed step: it may crash on one, or pass it.")
    if len(problem.domain.schemas) > len(problem.domain.actions):
        return ValReport("skipped", "VAL cannot tell actions of one name apart.")
    if any(isinstance(literal, MissingValue) for literal in every_literal(verdict.unmet)):
        return ValReport("skipped", "VAL is not given an undefined value or a division by zero: it may pass either.")
    problem = _without_other_faults(problem, verdict)
    report = _validate(restated(problem), verdict, cancel)
    if report.status == "disagrees" and any(map(_is_too_close, every_literal(verdict.unmet))):
        return ValReport("skipped", f"VAL rounds, and cannot tell numbers this close apart.\n{report.output}")
    if report.status == "skipped" and problem.domain.types:
        # Validators are stricter about types than we are. Without types they are slower, so that comes second.
        return _validate(restated_without_types(problem), verdict, cancel)
    return report


def _without_other_faults(problem: Problem, verdict: Verdict) -> Problem:
    """VAL reports a broken constraint as a failed step or an unmet goal, so it is asked about one kind at a time."""
    if verdict.outcome == "constraint_broken":
        return replace(problem, goal=TRUE)
    if problem.ground_constraints and not verdict.valid:
        return replace(problem, domain=replace(problem.domain, constraints=()), constraints=())
    return problem


def _is_too_close(unmet: object) -> bool:
    if not isinstance(unmet, FalseComparison):
        return False
    left, right = (evaluate(side, {}, unmet.values) for side in (unmet.test.left, unmet.test.right))
    return math.isclose(left, right, abs_tol=_SLACK)


def _validate(given: "Restated", verdict: Verdict, cancel: Cancel | None) -> ValReport:
    from planbench_tui.solvers import kairos, processes, restated, tools

    files = processes.pddl_files(*restated.texts(given.problem))
    # Steps after the first fault were never checked for names and types.
    plan = plan_text(map(given.step, verdict.steps[: verdict.failed_step]))
    validator = _VAL
    try:
        files["plan.txt"] = plan.encode(errors="replace")
        deadline = time.monotonic() + TIMEOUT
        if program := tools.val_program():
            argv = [str(program), "-v", *files]
            finished = processes.run_program(_VAL, argv, files=files, deadline=deadline, cancel=cancel)
            status = _compare(verdict, finished.output) if finished.code >= 0 else "unavailable"
            ending = f"VAL {finished.ending} without a verdict.\n" if status == "unavailable" else ""
            return ValReport(status, ending + finished.output)
        validator = kairos.TOOL
        if kairos.is_installed():
            opinion = kairos.validate(files, deadline, cancel)
            return ValReport(_compare_with_kairos(verdict, opinion), opinion.finished.output, validator)
        validator = _UNIFIED
        if given.problem.ground_constraints:
            return ValReport("skipped", f"{validator} does not judge constraints.", validator)
        deadline = time.monotonic() + 3 * TIMEOUT
        outcome, output = processes.call(
            _UNIFIED, "unified.validate", plan, files=files, deadline=deadline, cancel=cancel
        )
        if outcome == "refused":
            return ValReport("skipped", output, validator)
        return ValReport("agrees" if outcome == verdict.outcome else "disagrees", output, validator)
    except processes.LimitReached as limit:
        return ValReport("unavailable", f"{validator} ran out of {limit}.", validator)
    except ToolError as error:
        return ValReport("unavailable", error.describe(), validator)


def _compare(verdict: Verdict, output: str) -> ValStatus:
    outcome = next((outcome for phrase, outcome in _OUTCOMES.items() if phrase in output), None)
    if outcome is None:
        return "skipped" if re.search(_REFUSALS, output) else "unavailable"
    if verdict.outcome == "constraint_broken":
        return "disagrees" if outcome == "valid" else "agrees"
    same = outcome == verdict.outcome
    if outcome == "inexecutable" and (steps := re.findall(r"Checking next happening \(time (\d+)\)", output)):
        same &= int(steps[-1]) == verdict.failed_step
    value = re.search(r"Final value: -?(\d+(?:\.\d+)?(?:e[-+]\d+)?)", output)
    if value and verdict.valid and verdict.problem.has_metric:
        # VAL prints six digits.
        same &= math.isclose(float(value[1]), abs(verdict.cost or 0), rel_tol=1e-5, abs_tol=1e-9)
    return "agrees" if same else "disagrees"


def _compare_with_kairos(verdict: Verdict, opinion: "KairosOpinion") -> ValStatus:
    if opinion.outcome is None:
        return "skipped" if "error: " in opinion.finished.output else "unavailable"
    same = opinion.outcome == verdict.outcome
    if opinion.outcome == "inexecutable":
        same &= opinion.step == verdict.failed_step
    return "agrees" if same else "disagrees"
