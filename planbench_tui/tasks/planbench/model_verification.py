"""t3_1: t3, where the plan to verify is one that a model gave for t1."""

from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.core.task import Unjudgeable
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.simulate import misfit
from planbench_tui.reading.reader import read_plan
from planbench_tui.tasks.planbench import verification
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import cached_records, record_answer
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.task import question_from_record
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import open_workspace

_PLANBENCH_CHOICE = "gpt-4_chat"


def ask(instance: TaskInstance) -> PlanningQuestion:
    source = _recorded_answers(instance.config) if instance.candidate is None else instance.candidate
    plan = _recorded_plan(instance, source) if isinstance(source, Path) else tuple(source)
    if not plan:
        raise instance.unaskable("the model gave no plan for it")
    if reason := next(filter(None, (misfit(instance.problem, step) for step in plan)), None):
        raise instance.unaskable(f"the model's plan is malformed: {reason}")
    note = f"The plan is the answer of {source.parent.name} to t1." if isinstance(source, Path) else ""
    return verification.ask_about(instance, plan, note)


def _recorded_answers(config: Config) -> Path:
    paths = [path for path in open_workspace(config.root).recorded_files(config) if path.stem == TASKS["t1"].file_name]
    if not paths:
        raise InputError(f"t3_1 verifies a model's t1 plans, and {config.name} has none recorded", "Run t1 first.")
    return min(paths, key=lambda path: (path.parent.name != _PLANBENCH_CHOICE, path.parent.name.startswith("baseline")))


def _recorded_plan(instance: TaskInstance, path: Path) -> tuple[Step, ...]:
    record = cached_records(path).get(instance.instance_id, {})
    try:
        asked = question_from_record("t1", instance.config, record) if record else None
    except Unjudgeable:
        asked = None
    if asked is None or asked.problem is not instance.problem:
        raise instance.unaskable(f"{path.parent.name} has no recorded t1 answer to it", "Run t1 on it first.")
    return read_plan(record_answer(record), asked.wording, instance.problem).plan


TASK = verification.TASK._replace(ask=ask)
