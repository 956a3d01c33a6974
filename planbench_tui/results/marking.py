"""Plan files that people hand in, each with its verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text
from planbench_tui.base.text import count, listing
from planbench_tui.pddl.constraints import Breach
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.planfile import parse_plan, surroundings_remark
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.pddl.world import shortest_way
from planbench_tui.pddl.write import constraint_text
from planbench_tui.reading.result import Reading
from planbench_tui.solvers.val import ValReport, second_opinion
from planbench_tui.wording.templates import Wording


@dataclass(frozen=True)
class MarkedPlan:
    message: str
    verdict: Verdict | None = None
    """None if the file holds no plan."""
    report: ValReport | None = None
    fault_at: Location | None = None
    caution: str = ""
    """What a marker should look at even if the plan is valid. The message ends with it."""

    @property
    def valid(self) -> bool:
        return bool(self.verdict and self.verdict.valid)

    def to_json(self) -> dict[str, object]:
        verdict = self.verdict
        return {
            "verdict": verdict.outcome if verdict else "no_plan",
            "failed_step": verdict and verdict.failed_step,
            "cost": verdict and verdict.cost,
            "message": self.message,
            "val": self.report.status if self.report else "skipped",
            "line": self.fault_at and self.fault_at.line,
            "unmet": [str(literal) for literal in shortest_way(verdict.unmet)] if verdict else [],
            **({"broken": [_breach_json(each) for each in verdict.breaches]} if verdict and verdict.breaches else {}),
        }


def _breach_json(breach: Breach) -> dict[str, object]:
    return {"constraint": constraint_text(breach.constraint), "step": breach.step}


def plan_files(paths: Iterable[Path], others: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for every file below it, but for hidden ones and the `others`, such as the domain."""
    left_out = {path.resolve() for path in others}
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        below = (each for each in path.rglob("*") if each.is_file() and each.resolve() not in left_out)
        found = sorted(each for each in below if not any(part.startswith(".") for part in each.relative_to(path).parts))
        if not found:
            raise InputError("holds no plans", "Name a plan file, or a folder of them.", Location(str(path)))
        yield from found


def mark_plan(path: Path, problem: Problem) -> MarkedPlan:
    text = read_text(path)
    lines = parse_plan(text, str(path), problem)
    verdict = judge(problem, [line.step for line in lines])
    where = Location.at_line(str(path), text, lines[verdict.faulty_step - 1].line) if verdict.faulty_step else None
    caution = surroundings_remark(text, problem)
    message = f"{verdict.message} {caution}".rstrip()
    return MarkedPlan(message, verdict, second_opinion(problem, verdict), where, caution)


def mark_worded_plan(path: Path, problem: Problem, wording: Wording) -> MarkedPlan:
    """Read as a model's answer is, so lines that are no steps are passed over."""
    from planbench_tui.reading.reader import read_plan
    from planbench_tui.wording.explain import explain

    text = read_text(path)
    reading = read_plan(text, wording, problem)
    verdict = judge(problem, reading.plan)
    if reading.says_no_plan:
        return MarkedPlan("It says that no plan exists.")
    if not (reading.plan or verdict.valid):
        return MarkedPlan("No plan could be read in it.")
    caution = _caution(reading)
    failing = reading.steps[verdict.faulty_step - 1] if verdict.faulty_step else None
    where = Location.at_line(str(path), text, failing.line + 1) if failing else None
    message = f"{explain(verdict, wording)} {caution}".rstrip()
    return MarkedPlan(message, verdict, second_opinion(problem, verdict), where, caution)


def _caution(reading: Reading) -> str:
    if doubt := reading.doubt:
        lines = listing([str(index + 1) for index in doubt.lines])
        return f"In doubt at {'lines' if doubt.lines[1:] else 'line'} {lines}: {doubt.reason}"
    return f"{count(len(reading.passed_over), 'line')} passed over." if reading.passed_over else ""
