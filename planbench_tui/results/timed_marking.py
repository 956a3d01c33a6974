"""Plan files for a durative problem, marked as any other plan file is."""

from dataclasses import dataclass
from pathlib import Path

from planbench_tui.base.errors import Location
from planbench_tui.base.files import read_text
from planbench_tui.durative.files import DurativeProblem
from planbench_tui.durative.plans import parse_timed_plan
from planbench_tui.durative.verdict import TimedVerdict, judge_timed
from planbench_tui.pddl.arithmetic import as_cost
from planbench_tui.pddl.planfile import plan_alone, surroundings_remark
from planbench_tui.results.marking import MarkedPlan
from planbench_tui.solvers.val import ValReport


@dataclass(frozen=True, kw_only=True)
class MarkedTimedPlan(MarkedPlan):
    timed: TimedVerdict

    @property
    def valid(self) -> bool:
        return self.timed.valid

    def to_json(self) -> dict[str, object]:
        timed = self.timed
        return super().to_json() | {
            "verdict": timed.outcome,
            "failed_step": timed.failed_step,
            "unmet": [str(literal) for literal in timed.fault.unmet] if timed.fault else [],
            "cost": timed.cost,
            "val": timed.val,
            "makespan": as_cost(timed.makespan) if timed.ruling else None,
            "validator": timed.ruling and timed.ruling.validator,
        }


def mark_timed_plan(path: Path, problem: DurativeProblem) -> MarkedPlan:
    text = read_text(path)
    verdict = judge_timed(problem, parse_timed_plan(plan_alone(text, problem.timeless), str(path)))
    caution = f"{verdict.dissent} {surroundings_remark(text, problem.timeless)}".strip()
    failing = verdict.failing
    where = Location.at_line(str(path), text, failing.line) if failing else None
    message = " ".join(filter(None, [verdict.message, verdict.attribution, caution]))
    # It only carries the output for --verbose: there is no verdict of ours for it to bear out.
    report = ValReport("skipped", verdict.output)
    return MarkedTimedPlan(message, None, report, where, caution, timed=verdict)
