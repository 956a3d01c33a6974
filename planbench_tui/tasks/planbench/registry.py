"""PlanBench's tasks by their ids. `--task`, the picker and file names follow from this table."""

from collections.abc import Sequence
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean
from planbench_tui.workspace.config import Config


class Traits(NamedTuple):
    id: str
    title: str
    file_name: str
    """PlanBench's name for the task's files, without `.json`."""
    parts: str
    """Where its `TaskParts` are: `module:NAME`, or just the module if they are its `TASK`. Imported when used."""
    follows_example: bool = False
    """The example is the instance before, so a batch run goes from `start` + 1 to `end` + 1."""
    zero_shot: bool = False
    pddl: bool = False
    """Asked in PDDL, so it needs no wording."""
    generalized: bool = False
    answers_with_plan: bool = True
    needs_optimal: bool = False

    @property
    def prompt_type(self) -> str:
        return "zeroshot" if self.zero_shot else "oneshot"


_T1, _T3 = "task_1_plan_generation", "task_3_plan_verification"
TASKS = {
    task.id: task
    for task in (
        Traits("t1", "plan generation", _T1, ".generation", follows_example=True),
        Traits(
            "t2", "optimal planning", "task_2_plan_optimality", ".optimality", follows_example=True, needs_optimal=True
        ),
        Traits("t3", "plan verification", _T3, ".verification", answers_with_plan=False),
        Traits("t4", "plan reuse", "task_4_plan_reuse", ".reuse"),
        Traits(
            "t5", "generalization", "task_5_plan_generalization", ".generation", follows_example=True, generalized=True
        ),
        Traits("t6", "replanning", "task_6_replanning", ".replanning", follows_example=True),
        Traits(
            "t7", "plan execution", "task_7_plan_execution", ".execution", follows_example=True, answers_with_plan=False
        ),
        Traits("t8_1", "shuffled goal", "task_8_1_goal_shuffling", ".goal_change:SHUFFLED"),
        Traits("t8_2", "full to partial goal", "task_8_2_full_to_partial", ".goal_change:FULL_TO_PARTIAL"),
        Traits("t8_3", "partial to full goal", "task_8_3_partial_to_full", ".goal_change:PARTIAL_TO_FULL"),
        Traits(
            "t3_1", "verifying a model's plan", f"{_T3}_with_llm_plans", ".model_verification", answers_with_plan=False
        ),
        Traits("t1_zero", "zero-shot generation", f"{_T1}_zero_shot", ".generation:ZERO_SHOT", zero_shot=True),
        Traits(
            "t1_cot", "generation with state tracking", f"{_T1}_state_tracking", ".state_tracking", follows_example=True
        ),
        Traits("t1_pddl", "generation in PDDL", f"{_T1}_pddl", ".in_pddl", follows_example=True, pddl=True),
        Traits(
            "t1_zero_pddl",
            "zero-shot generation in PDDL",
            f"{_T1}_zero_shot_pddl",
            ".in_pddl",
            zero_shot=True,
            pddl=True,
        ),
    )
}
CORE_TASKS = tuple(TASKS)[:10]
VERIFIED_TASK = "t1"
"""Whose answers t3_1 has a model verify."""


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


def first_task(config: Config) -> str:
    """For a domain that has just been added. t1 needs a second instance as its example, and one is not always found."""
    return "t1" if config.ids()[1:] else "t1_zero"


def question_ids(task: str, config: Config) -> list[int]:
    """The instances of a full run, as in PlanBench. `ask` takes any instance on disk."""
    if reason := unavailable(task, config):
        raise reason
    shift = 1 if TASKS[task].follows_example else 0
    first, last = config.start + shift, config.end + shift
    ids = config.ids(TASKS[task].generalized)
    if not ids:
        raise config.missing(first)
    return [number for number in ids if first <= number <= last] or [number for number in ids if number == config.start]
