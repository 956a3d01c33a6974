"""Every task by its id, and the four things done with one: ask, record, recover and score."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean
from planbench_tui.pddl.model import Step
from planbench_tui.tasks.planbench.question import Question, Score, Unjudgeable
from planbench_tui.wording.reading import Reading
from planbench_tui.workspace.config import Config

if TYPE_CHECKING:
    from planbench_tui.solvers.planner import Planner
    from planbench_tui.tasks.planbench.asking import Asking
    from planbench_tui.tasks.planbench.recovery import Stored


class TaskModule(Protocol):
    def ask(self, asking: "Asking") -> Question: ...
    def record_fields(self, question: Question) -> dict[str, Any]: ...
    def recover(self, stored: "Stored") -> Question: ...
    def score(self, question: Question, answer: str, reading: Reading | None) -> Score: ...


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    file_name: str
    """PlanBench's name for the task's files, without `.json`."""
    module_name: str
    follows_example: bool = False
    """The example is the instance before, so a batch run goes from `start` + 1 to `end` + 1."""
    zero_shot: bool = False
    pddl: bool = False
    """Asked in PDDL, so it needs no wording."""
    generalized: bool = False
    answers_with_plan: bool = True

    @property
    def prompt_type(self) -> str:
        return "zeroshot" if self.zero_shot else "oneshot"

    @property
    def module(self) -> TaskModule:
        return _module(self.module_name)


_T1, _T3 = "task_1_plan_generation", "task_3_plan_verification"
TASKS = {
    task.id: task
    for task in (
        Task("t1", "plan generation", _T1, "generation", follows_example=True),
        Task("t2", "optimal planning", "task_2_plan_optimality", "optimality", follows_example=True),
        Task("t3", "plan verification", _T3, "verification", answers_with_plan=False),
        Task("t4", "plan reuse", "task_4_plan_reuse", "reuse"),
        Task(
            "t5", "generalization", "task_5_plan_generalization", "generation", follows_example=True, generalized=True
        ),
        Task("t6", "replanning", "task_6_replanning", "replanning", follows_example=True),
        Task(
            "t7", "plan execution", "task_7_plan_execution", "execution", follows_example=True, answers_with_plan=False
        ),
        Task("t8_1", "shuffled goal", "task_8_1_goal_shuffling", "goal_shuffling"),
        Task("t8_2", "full to partial goal", "task_8_2_full_to_partial", "full_to_partial"),
        Task("t8_3", "partial to full goal", "task_8_3_partial_to_full", "partial_to_full"),
        Task(
            "t3_1", "verifying a model's plan", f"{_T3}_with_llm_plans", "model_verification", answers_with_plan=False
        ),
        Task("t1_zero", "zero-shot generation", f"{_T1}_zero_shot", "zero_shot", zero_shot=True),
        Task(
            "t1_cot", "generation with state tracking", f"{_T1}_state_tracking", "state_tracking", follows_example=True
        ),
        Task("t1_pddl", "generation in PDDL", f"{_T1}_pddl", "in_pddl", follows_example=True, pddl=True),
        Task(
            "t1_zero_pddl",
            "zero-shot generation in PDDL",
            f"{_T1}_zero_shot_pddl",
            "in_pddl",
            zero_shot=True,
            pddl=True,
        ),
    )
}
CORE_TASKS = tuple(TASKS)[:10]
# Every field that `Score.fields` may hold. A record loses them all before it is scored again.
SCORE_FIELDS = (
    "extracted_llm_plan", "llm_correct", "legacy_correct", "actual_cost_of_llm_plan", "cost_by_llm",
    "parsed_ground_truth_plan", "llm_correct_binary", "llm_correct_w_type", "llm_correct_w_expl",
)  # fmt: skip


@cache
def _module(name: str) -> TaskModule:
    return cast(TaskModule, importlib.import_module(f"{__package__}.{name}"))


def task_ids(names: Sequence[str]) -> list[str]:
    """The tasks that a user named, where `all` stands for t1 to t8_3."""
    found: list[str] = []
    for given in names:
        name = given.lower().replace("-", "_")
        if name != "all" and name not in TASKS:
            remedy = f"{did_you_mean(name, TASKS)}The tasks are: {', '.join(TASKS)}, or all."
            raise InputError(f"unknown task '{given}'", remedy)
        found += CORE_TASKS if name == "all" else [name]
    return list(dict.fromkeys(found))


def unavailable(task: str, config: Config) -> InputError | None:
    """Why no instance of this config can be asked this task, if that is so."""
    wanted = TASKS[task]
    if config.unsolvable and not wanted.zero_shot:
        remedy = "Use t1_zero or t1_zero_pddl." if config.has_wording else "Use t1_zero_pddl."
        return InputError(f"{config.name} is an unsolvable set, and {task} needs plans", remedy)
    if not config.has_wording and not wanted.pddl:
        remedy = "Use t1_pddl or t1_zero_pddl, or give the config 'actions' and 'predicates'."
        return InputError(f"{config.name} has no wording, which {task} needs", remedy)
    if wanted.generalized and not config.has_generalized:
        remedy = "Set 'generalized_instance_dir', and fill it with 'generate --is_generalization'."
        return InputError(f"{config.name} has no instances for {task}", remedy)
    return None


def default_task(config: Config) -> str:
    """The plainest task that the config can be asked."""
    return next(task for task in ("t1", "t1_zero", "t1_pddl", "t1_zero_pddl") if not unavailable(task, config))


def question_ids(task: str, config: Config) -> list[int]:
    """The instances of a full run, as in PlanBench. `ask` takes any instance on disk."""
    if reason := unavailable(task, config):
        raise reason
    shift = int(TASKS[task].follows_example)
    first, last = config.start + shift, config.end + shift
    ids = config.ids(TASKS[task].generalized)
    if not ids:
        raise config.missing(first)
    return [number for number in ids if first <= number <= last] or [number for number in ids if number == config.start]


def ask(
    task: str,
    config: Config,
    instance_id: int,
    planner: "Planner",
    seed: int = 42,
    random_example: bool = False,
    cancel: Cancel | None = None,
    *,
    candidate: Sequence[Step] | Path | None = None,
) -> Question:
    """Writes one question. It depends on the seed, the task and the instance, and on nothing asked before.

    `candidate` is what t3_1 has verified: a plan, or a file of t1 answers. By default it is the workspace's recorded t1
    answer. Raises `Unaskable` where this one instance does not suit the task.
    """
    from planbench_tui.tasks.planbench.asking import Asking

    if reason := unavailable(task, config):
        raise reason
    asking = Asking(TASKS[task], config, instance_id, planner, seed, random_example, cancel, candidate)
    return TASKS[task].module.ask(asking)


def to_record(question: Question) -> dict[str, Any]:
    """The question as a record of PlanBench's prompts file. `Score.fields` completes it for the results file."""
    record: dict[str, Any] = {"instance_id": question.instance_id}
    if question.example_ids:
        record["example_instance_ids"] = list(question.example_ids)
    record |= {"query": question.prompt, **TASKS[question.task].module.record_fields(question)}
    return record if question.optimal else record | {"ground_truth_optimal": False}


def question_from_record(
    task: str,
    config: Config | None,
    record: Mapping[str, Any],
    *,
    domain_name: str = "",
    planner: "Planner | None" = None,
) -> Question:
    """The question that a stored record put.

    Where the prompt and the instance file disagree, the prompt is believed. Raises `Unjudgeable` if the prompt does not
    tell enough. A prompt in PDDL can do without a config. The planner serves only t2 records that lack their plan.
    """
    return TASKS[task].module.recover(_stored()(TASKS[task], config, record, domain_name, planner))


@cache
def _stored() -> type["Stored"]:
    from planbench_tui.tasks.planbench.recovery import Stored

    return Stored


def score(question: Question, answer: str, reading: Reading | None = None, *, cut_off: bool = False) -> Score:
    """Marks an answer. A `reading` made elsewhere, as by a translator model, stands in for our reader's.

    A plan that was `cut_off` by a token limit before its end is no plan, rather than a wrong one.
    """
    if len(answer) > limits.ANSWER_CHARACTERS:
        message = f"the answer is longer than the limit of {limits.ANSWER_CHARACTERS:,} characters"
        raise Unjudgeable(message, "Bound the model with --max-tokens.")
    marked = TASKS[question.task].module.score(question, answer, reading)
    if cut_off and marked.outcome not in (None, "valid") and not marked.correct and "[PLAN END]" not in answer:
        summary = "The answer was cut off at its token limit, before the plan's end."
        return replace(marked, outcome="no_plan", summary=summary)
    return marked
