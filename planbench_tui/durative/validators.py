"""What VAL and Kairos make of a timed plan: its fault, if it has one."""

import itertools
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import ToolError
from planbench_tui.base.text import listing
from planbench_tui.durative.fault import TimedFault, When, needs_words
from planbench_tui.durative.files import DurativeProblem
from planbench_tui.durative.plans import TimedStep, timed_plan_text
from planbench_tui.durative.restating import restated_files
from planbench_tui.pddl.arithmetic import number_text
from planbench_tui.pddl.model import Literal, show
from planbench_tui.pddl.sexpr import Group, Node, Source
from planbench_tui.solvers import kairos, tools, val
from planbench_tui.solvers.processes import LimitReached, run_program

VAL = "VAL"
_USUAL_GAP = Fraction(1, 1000)
_VAL_OUTCOMES = {
    "Plan failed to execute": "inexecutable",
    "Goal not satisfied": "goal_unmet",
    "Plan valid": "valid",
}
_VAL_STEP = re.compile(
    r"(?m)^(?:Mutex violation: |Plan failed because of unsatisfied precondition in:\n)"
    r"(?P<invariant>Invariant for )?(?P<step>\([^()]*\))(?: - (?P<point>start|end))?"
)
_VAL_UPDATE = re.compile(r"(?m)^Updating (?P<term>\([^()]*\)) \(\S+\) by (?P<amount>\S+) (?P<kind>.*)")
_KAIROS_WORDS = (
    (r"(\d\.\d*?)0+\b", r"\1"),
    (r"(\d)\.(?!\d)", r"\1"),
    (r"^step \d+ \(.*?\) at [\d.]+: ", ""),
    (r"^duration ([\d.]+) does not satisfy .*: \S+ (\S+) (\S+) is false", r"its duration must be \2 \3, and is \1"),
    (r"timed initial literal", "timed fact"),
    (r"must be = ", "must be "),
)
_KAIROS_CONDITION = re.compile(
    r"(?:the goal does not hold at the end of the plan|(?P<start>at start |pre)condition false"
    r"|(?P<end>at end) condition false|over-all .* at (?P<until>[\d.]+)): "
    r"(?P<condition>\(.*\))(?: with (?P<binding>\?[^:]*))?(?:: (?P<numbers>.*))? is (?P<value>true|false)"
)


@dataclass(frozen=True)
class Ruling:
    validator: str
    output: str
    fault: TimedFault | None = None
    is_valid: bool = False
    metric: float | None = None
    is_undefined: bool = False
    """Whether the fault is a division by zero, or a number that has no value."""
    is_broken: bool = False
    """Whether it crashed, hung or could not be started."""

    @property
    def outcome(self) -> str | None:
        """None if it gave no verdict."""
        if self.fault:
            return self.fault.kind
        return "valid" if self.is_valid else None


def _tolerance(problem: DurativeProblem, steps: Sequence[TimedStep]) -> str:
    """Times that differ must never be taken as one. Durations may be off by as much, since plans round them."""
    times = {time for step in steps for time in step.span} | {fact.time for fact in problem.timed_facts}
    return number_text(min([_USUAL_GAP, *(later - earlier for earlier, later in itertools.pairwise(sorted(times)))]))


def rulings(problem: DurativeProblem, steps: Sequence[TimedStep], cancel: Cancel | None) -> list[Ruling]:
    """Of each validator that is installed, VAL first. The steps must be well formed."""
    given = [step if step.step[0] in problem.actions else step._replace(duration=None) for step in steps]
    files = restated_files(problem) | {"plan.txt": timed_plan_text(given).encode(errors="replace")}
    tolerance, found = _tolerance(problem, given), []
    for name, program, ask in ((VAL, tools.val_program, _ask_val), (kairos.TOOL, tools.kairos_program, _ask_kairos)):
        try:
            found += [ask(files, given, tolerance, cancel)] if program() else []
        except LimitReached as limit:
            found.append(Ruling(name, f"{name} ran out of {limit}.", is_broken=True))
        except ToolError as error:
            found.append(Ruling(name, error.describe(), is_broken=True))
    return found


def _ask_kairos(files: Mapping[str, bytes], _: Sequence[TimedStep], tolerance: str, cancel: Cancel | None) -> Ruling:
    opinion = kairos.validate(files, time.monotonic() + val.TIMEOUT, cancel, "--epsilon", tolerance)
    output = opinion.finished.output
    if opinion.outcome in (None, "valid"):
        metric = _number_after("plan valid.*, metric", output)
        return Ruling(kairos.TOOL, output, is_valid=opinion.outcome == "valid", metric=metric)
    is_undefined = "[validate.evaluation]" in output or "[validate.undefined_fluent]" in output
    return Ruling(kairos.TOOL, output, _kairos_fault(opinion), is_undefined=is_undefined)


def _kairos_fault(opinion: kairos.KairosOpinion) -> TimedFault:
    reason = opinion.reason
    for pattern, words in _KAIROS_WORDS:
        reason = re.sub(pattern, words, reason)
    # Where a step meets a timed fact, only the words name it.
    named = re.search(r"step (\d+) \(", reason)
    step = int(named[1]) if named and not opinion.step else opinion.step
    fault = TimedFault("goal_unmet" if opinion.outcome == "goal_unmet" else "inexecutable", step, remark=reason)
    if not (said := _KAIROS_CONDITION.fullmatch(reason)):
        return fault
    binding = dict(re.findall(r"(\?\S+) = ([^\s,]+)", said["binding"] or ""))
    condition = re.sub(r"\?[^\s()]+", lambda variable: binding.get(variable[0], variable[0]), said["condition"])
    groups: dict[str, When] = {"start": "start", "until": "throughout", "end": "end"}
    numbers = f", which comes to {said['numbers']}" if said["numbers"] else ""
    until = f", and lacks it after time {said['until']}" if said["until"] else ""
    return replace(
        fault,
        when=next((when for group, when in groups.items() if said[group]), None),
        unmet=(_literal(condition, positive=said["value"] == "false"),),
        remark=numbers + until,
    )


def _literal(condition: str, positive: bool) -> Literal:
    """The `fact` of a comparison or a formula is the PDDL of its parts, as in `FalseComparison`."""

    def text(node: Node) -> str:
        return condition[node.offset : node.end] if isinstance(node, Group) else str(node)

    parts = Source(condition, "the validator's output").read()[0]
    return Literal(tuple(map(text, parts if isinstance(parts, Group) else [parts])), positive)


def _ask_val(files: Mapping[str, bytes], steps: Sequence[TimedStep], tolerance: str, cancel: Cancel | None) -> Ruling:
    argv = [str(tools.val_program()), "-v", "-t", tolerance, *files]
    finished = run_program(VAL, argv, files=files, deadline=time.monotonic() + val.TIMEOUT, cancel=cancel)
    output = finished.output
    if finished.code < 0:
        return Ruling(VAL, f"{output}\nVAL {finished.ending}.", is_broken=True)
    if reason := _undefined_update(output, files["problem.pddl"].decode()):
        return Ruling(VAL, output, TimedFault("inexecutable", remark=reason))
    outcome = next((outcome for phrase, outcome in _VAL_OUTCOMES.items() if phrase in output), None)
    # An undefined number ends VAL's work. It is a step's fault only if the goal was not yet being checked.
    if outcome is None and (undefined := re.search(r"undefined expression: (.*)", output)):
        if "checking goal" in output:
            return Ruling(VAL, output, TimedFault("goal_unmet", remark=f"a value for {undefined[1]}"))
        return Ruling(VAL, output, TimedFault("inexecutable", remark=f"{undefined[1]} is undefined"))
    if outcome == "inexecutable":
        return Ruling(VAL, output, _val_fault(output, steps))
    fault = _with_val_advice(TimedFault("goal_unmet"), output) if outcome == "goal_unmet" else None
    return Ruling(VAL, output, fault, outcome == "valid", _number_after("Final value:", output))


def _undefined_update(output: str, problem_text: str) -> str:
    """VAL goes on past a division by zero, and changes a number that has no value, but its trace shows both."""
    valued = set(re.findall(r"\(= (\([^()]*\))", problem_text))
    for term, amount, kind in _VAL_UPDATE.findall(output):
        if amount.lstrip("-").startswith(("inf", "nan")) or (kind == "scale down" and amount.lstrip("-") == "0"):
            return f"a change to {term} divides by zero"
        if kind != "assignment" and term not in valued:
            return f"{term} is changed before it has a value"
        valued.add(term)
    return ""


def _number_after(words: str, output: str) -> float | None:
    found = re.search(rf"{words} (-?[\d.]+(?:e[-+]?\d+)?)", output)
    return float(found[1]) if found else None


def _with_val_advice(fault: TimedFault, output: str) -> TimedFault:
    """Adds what VAL says is lacking. It has its own way to write comparisons and choices, so those stay words."""
    advice = output.partition("Plan Repair Advice:")[2]
    changes = re.findall(r"Set (\(.*\)) to (true|false)", advice)
    unmet = tuple(_literal(fact, positive=value == "true") for fact, value in changes)
    tests = [" ".join(test.split()) for test in re.findall(r"Satisfy (.*)\)", advice)]
    conjunction = "or" if "Follow one of" in advice else "and"
    if unmet and not tests and conjunction == "and":
        return replace(fault, unmet=unmet)
    needs = listing([*map(str, unmet), *tests], conjunction)
    return replace(fault, remark=needs_words(fault.when, needs or "its conditions") if fault.when else needs)


def _val_fault(output: str, steps: Sequence[TimedStep]) -> TimedFault:
    """VAL names an action and a time, which it rounds, so the step is the nearest of that name."""
    named, times = _VAL_STEP.search(output), re.findall(r"Checking next happening \(time (\S+)\)", output)
    if not (named and times):
        return TimedFault("inexecutable", remark="see VAL's own output")

    def distance(number: int) -> Fraction:
        start, end = steps[number - 1].span
        now = Fraction(times[-1])
        if named["invariant"]:
            return max(start - now, now - end)
        return abs(now - (end if named["point"] == "end" else start))

    numbers = [number for number, step in enumerate(steps, 1) if show(step.step) == named["step"]]
    fault = TimedFault("inexecutable", min(numbers, key=distance, default=None))
    if named[0].startswith("Mutex"):
        return replace(fault, remark=f"it interferes with something else that happens at time {times[-1]}")
    # Its advice speaks of the duration even where that is right.
    if "Failed duration constraint in" in output and (advice := re.search(r"duration constraint: (.*)", output)):
        return replace(fault, remark=f"its duration is wrong ({advice[1].strip().lower()})")
    point: When = "end" if named["point"] == "end" else "start"
    return _with_val_advice(replace(fault, when="throughout" if named["invariant"] else point), output)
