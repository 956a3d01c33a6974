"""A worded question as a model writes it in PDDL: solved in the model's world, and judged in the true one."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError, ToolError
from planbench_tui.base.stored import convert
from planbench_tui.comparing.pairing import Pairing, pair
from planbench_tui.comparing.worlds import MAX_STATES, Comparison, compare
from planbench_tui.core.abilities import SOLVER_SECONDS, Formalized
from planbench_tui.core.events import Annotated
from planbench_tui.core.task import Unaskable
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.model import Problem, Step, show
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pddl.simulate import misfit
from planbench_tui.pddl.verdict import judge
from planbench_tui.reviewing.findings import file_name, in_order, read_draft, repair_request
from planbench_tui.reviewing.reply import Files, cut_files, marked
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, heading
from planbench_tui.tasks.planbench.question import PlanningQuestion

_WHOSE = "the model's domain"
_REQUEST = """\
Do not give a plan. Write the rules above as a PDDL domain, and my situation and goal as a PDDL problem. A planner \
will solve them. Choose the predicates yourself, but keep to these names.

The actions, with their parameters in this order:
{actions}

The objects:
{objects}

Reply with both files in full, in this form:
{form}"""
_UNREADABLE = "The PDDL is not well-formed."
_TOO_HARD = "The planner could not finish the PDDL."
_STATES_TO_SPOIL = 2000


def compare_written(true: Problem, written: Problem, cancel: Cancel | None, max_states: int = MAX_STATES) -> Comparison:
    """Rules in words often say "to another place" where the PDDL also allows a move to the same one.

    The request gives the actions' names, and no guess at others may decide a mark. It tells no costs.
    """
    return compare(
        true, written, max_states=max_states, timeout=None, cancel=cancel, whose=_WHOSE, idle_steps_optional=True,
        names_required=True, costs_optional=True,
    )  # fmt: skip


@dataclass(frozen=True)
class WrittenPddl:
    """The `formalized` field of a record. A stage is None if it was not reached, or could not be decided."""

    domain: str
    problem: str
    stages: dict[str, bool | None]

    @classmethod
    def of(cls, annotation: Annotated | None) -> "WrittenPddl | None":
        stored = annotation.fields.get("formalized") if annotation else None
        return None if stored is None else convert(stored, cls, "the field 'formalized'")

    def parsed(self) -> Problem:
        return _parsed(Files(self.domain, self.problem))


def _parsed(files: Files) -> Problem:
    return parse_problem(files.problem, parse_domain(files.domain, file_name("domain")), file_name("problem"))


def _in_true_names(step: Step, pairing: Pairing) -> Step:
    paired = step[0] in pairing.actions and all(name in pairing.objects for name in step[1:])
    return pairing.translate(step) if paired else step


class PddlFormalizer:
    def __init__(self, question: PlanningQuestion) -> None:
        self._question, self._true, self._files = question, question.problem, Files()

    def request(self, prompt: str) -> str:
        wording, actions = self._question.wording, self._true.domain.actions
        # The worked example shows a plan, which is not wanted. Where a user has edited it, all goes whole.
        original, first = self._question.original, f"\n{frames.STATEMENT}"
        if not original or original.prompt.partition(first)[2] == prompt.partition(first)[2]:
            prompt = prompt.partition(first)[0] + heading(self._true, wording, BY_SPACE)
        steps = [(name, *(parameter.name for parameter in action.parameters)) for name, action in actions.items()]
        request = _REQUEST.format(
            actions="\n".join(f"{show(step)}: {wording.step(step)}" for step in steps),
            objects="\n".join(f"{name}: {wording.object(name)}" for name in self._true.objects),
            form=marked(Files("...", "...")),
        )
        return f"{prompt.rstrip()}\n\n{request}"

    def hear(self, reply: str) -> bool:
        self._files = self._files.revised(reply)
        return any(cut_files(reply))

    def take(self, reply: Reply, cancel: Cancel, timeout: float = SOLVER_SECONDS) -> Formalized:
        self._files = files = Files() if reply.cut_off else self._files.revised(reply.text)
        written, findings = read_draft(files)
        errors = in_order(finding for finding in findings if finding.severity == "error")
        if written is None or errors:
            complaint = repair_request(files, errors)
            return Formalized(self._no_answer(_UNREADABLE), "\n".join(map(str, errors)), complaint, self._annotation())
        solution = self._solve(written, Planner(timeout=timeout), cancel)
        comparison = compare_written(self._true, written, cancel)
        if solution.status == "timeout":
            answer = self._no_answer(_TOO_HARD)
        elif solution.plan is None:
            answer = frames.NO_PLAN
        else:
            answer = self._as_answer(solution.plan, (comparison.pairing or pair(self._true, written, {})).reversed)
        correct = self._question.task.score(self._question, Reply(answer)).correct
        remark = comparison.message
        if solution.status == "timeout":
            remark = f"In {timeout:g} s the planner finishes the true problem, but not the model's. {remark}"
        elif correct and comparison.verdict in ("differs", "unaligned"):
            remark = f"The answer is right only by luck. {remark}"
        return Formalized(answer, remark, "", self._annotation(solution, correct, comparison))

    def _solve(self, written: Problem, planner: Planner, cancel: Cancel) -> Solution:
        """A `timeout` is the model's fault. The first plan counts: a better one would depend on the time to spare."""
        try:
            solution = planner.first_plan(written, cancel)
        except ToolError as error:
            # A planner that is broken fails here too, and ends the run. One that trips on these files does not.
            planner.first_plan(self._true, cancel)
            raise Unaskable(f"instance {self._question.instance_id}: {error.message}", error.remedy) from None
        if solution.status == "timeout" and planner.first_plan(self._true, cancel).status == "timeout":
            neither = f"in {planner.timeout:g} s the planner finishes neither the model's PDDL nor the true problem"
            remedy = "Raise --timeout. The reply is kept."
            raise Unaskable(f"instance {self._question.instance_id} cannot be judged: {neither}", remedy)
        return solution

    def _no_answer(self, why: str) -> str:
        # Where the goal holds already, any text without a step would pass for the empty plan.
        return "" if judge(self._true, ()).valid else why

    def _as_answer(self, plan: tuple[Step, ...], pairing: Pairing) -> str:
        steps = [_in_true_names(step, pairing) for step in plan]
        # An action that the true world lacks has no words, and must not be passed over as prose.
        text = show if any(misfit(self._true, step) for step in steps) else self._question.step_text
        return "".join(f"{text(step)}\n" for step in steps) + frames.PLAN_END.strip()

    def _annotation(
        self, solution: Solution | None = None, correct: bool | None = None, comparison: Comparison | None = None
    ) -> Annotated:
        """Without a solution, the files were not well-formed."""
        too_hard = solution is not None and solution.status == "timeout"
        same = comparison.verdict == "same" if comparison and comparison.verdict != "undecided" else None
        stages = {
            "well-formed": solution is not None,
            "solvable": None if solution is None or too_hard else solution.plan is not None,
            "plan valid": correct,
            "same world": same,
        }
        words = {True: "yes", False: "no", None: "undecided"}
        reached = stages if solution else {"well-formed": False}
        counts = {name: 1 if passed else 0 for name, passed in stages.items()}
        if too_hard:
            counts["too hard for the planner"] = 1
        if comparison and same is None:
            counts["world undecided"] = 1
        fields: Mapping[str, Any] = {
            "comparison": comparison.as_json() if comparison else None,
            "formalized": vars(WrittenPddl(*self._files, stages)),
        }
        return Annotated(", ".join(f"{name}: {words[passed]}" for name, passed in reached.items()), counts, fields)

    def baseline(self, sloppy: bool) -> str:
        true = Files(self._true.domain.text, self._true.text)
        return marked(next(self._spoilt(true), true) if sloppy else true)

    def _spoilt(self, true: Files) -> Iterator[Files]:
        """The domain without one condition or added fact. Some make no difference to a problem, and are left out."""
        atoms = [atom for action in self._true.domain.schemas for atom in (*action.needs, *action.adds)]
        random.Random(self._question.prompt).shuffle(atoms)
        for atom in atoms:
            files = true._replace(domain=true.domain[: atom.offset] + true.domain[atom.end :])
            try:
                spoilt = _parsed(files)
            except PlanbenchError:
                continue
            if compare_written(self._true, spoilt, None, _STATES_TO_SPOIL).verdict == "differs":
                yield files
