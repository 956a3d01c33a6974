"""A line of the registry as a `Task`: asking, recording, recovering and scoring its questions."""

import importlib
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.stored import convert
from planbench_tui.core.abilities import Formalizer
from planbench_tui.core.score import Score
from planbench_tui.core.task import Original, Task, Unaskable
from planbench_tui.engines.types import Engine, Reply
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.reading.result import Reading
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.val import ValReport, second_opinion
from planbench_tui.tasks.planbench.acting.episode import PlanEpisode
from planbench_tui.tasks.planbench.acting.steps import PlanStepper, ProseStepper
from planbench_tui.tasks.planbench.details import TAGS
from planbench_tui.tasks.planbench.faults import CutOff, NoPlan
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting.critic import PlanCritic
from planbench_tui.tasks.planbench.prompting.frames import NO_IDEA
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.prompting.shared_text import keeps_own_facts
from planbench_tui.tasks.planbench.question import SYSTEM, PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.records.files import ORIGINAL_PROMPT, record_prompt
from planbench_tui.tasks.planbench.records.recovery import StoredRecord
from planbench_tui.tasks.planbench.records.replies import table_in
from planbench_tui.tasks.planbench.registry import TASKS, Traits, unavailable
from planbench_tui.tasks.planbench.scoring.settled import Settled, find_settled, placed_in_answer, settler_name
from planbench_tui.tasks.planbench.scoring.translator import translate
from planbench_tui.tasks.planbench.scoring.unfinished import as_no_answer, is_unfinished
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config

_saved_domain = lru_cache(maxsize=16)(parse_domain)


@dataclass(frozen=True)
class _SavedQuestion:
    config: str
    domain_name: str
    instance_id: int
    prompt: str
    domain: str
    problem: str
    wording: Wording
    reference: tuple[Step, ...] | None = None
    reference_answer: str = ""
    optimal: bool = True
    unsolvable: bool = False
    example_ids: tuple[int, ...] = ()
    details: dict[str, Any] | None = None
    note: str = ""
    system: str | None = SYSTEM
    original: Original | None = None


class PlanBenchTask(Task[PlanningQuestion]):
    has_steps = True

    def __init__(self, traits: Traits) -> None:
        self.id, self.traits = traits.id, traits
        self.can_be_acted = traits.answers_with_plan
        self.can_criticise = traits.answers_with_plan and not traits.needs_optimal
        self.can_be_formalized = self.can_criticise and not traits.pddl
        module, _, name = traits.parts.partition(":")
        self.parts: TaskParts = getattr(importlib.import_module(module, __package__), name or "TASK")

    def __reduce__(self) -> tuple[Callable[[str], "PlanBenchTask"], tuple[str]]:
        """A question that is sent to another process then has that process's own task."""
        return planbench_task, (self.id,)

    def score(
        self, question: PlanningQuestion, reply: Reply, translation: str | None = None, cancel: Cancel | None = None
    ) -> PlanningScore:
        reading = None if translation is None else read_plan(translation, question.wording, question.problem)
        scored = score(question, reply.text, reading)
        if scored.settled_by or not is_unfinished(reply, scored):
            return scored
        return as_no_answer(self.parts.score(question, "", None), CutOff())

    def partial_score(self, question: PlanningQuestion, text: str) -> PlanningScore | None:
        if not self.traits.answers_with_plan:
            return None
        reading = read_plan(text, question.wording, question.problem)
        verdict = judge(question.problem, reading.plan)
        so_far = PlanningScore(correct=False, summary="", reading=reading, verdict=verdict)
        # The screen wants these at once. Finding them on its own thread would hold up a key.
        _ = so_far.passed_by_line
        return so_far

    def baseline(self, question: PlanningQuestion, sloppy: bool, seed: int) -> str:
        if not question.reference_answer:
            remedy = "Raise --timeout, so that the planner finds a plan."
            raise Unaskable(f"instance {question.instance_id} has no reference answer for a baseline to give", remedy)
        if not sloppy:
            return question.reference_answer.strip()
        mistakes = self.parts.mistakes(question, random.Random(f"{seed} {self.id} {question.instance_id}"))
        # Some slips are harmless, such as swapping two independent steps, so each is scored until one is not.
        return next((text for text in mistakes if not unsettled_score(question, text).correct), NO_IDEA).strip()

    def states_same_problem(self, prompt: str, edited: str) -> bool:
        return keeps_own_facts(prompt, edited)

    def translate(self, question: PlanningQuestion, reply: Reply, translator: Engine, cancel: Cancel) -> str | None:
        settled = find_settled(self.id, question.prompt, reply.text)
        if not (reply.text and self.traits.answers_with_plan) or (settled and not settled.model):
            return None
        return translate(question, reply.text, translator, cancel)

    def second_opinion(self, score: Score, cancel: Cancel) -> ValReport | None:
        verdict = score.verdict if isinstance(score, PlanningScore) else None
        return second_opinion(verdict.problem, verdict, cancel) if verdict else None

    def critic(self, question: PlanningQuestion) -> PlanCritic:
        return PlanCritic(question)

    def stepper(self, question: PlanningQuestion) -> ProseStepper:
        return PlanStepper(question) if self.traits.answers_with_plan else ProseStepper(question)

    def episode(self, question: PlanningQuestion) -> PlanEpisode:
        return PlanEpisode(question)

    def formalizer(self, question: PlanningQuestion) -> Formalizer:
        from planbench_tui.tasks.planbench.scoring.formalizing import PddlFormalizer

        return PddlFormalizer(question)

    def restore(self, data: Mapping[str, Any]) -> PlanningQuestion:
        read = partial(convert, what="the saved question")
        saved = vars(read(data, _SavedQuestion))
        domain = _saved_domain(saved.pop("domain"), "the saved domain")
        saved["problem"] = parse_problem(saved["problem"], domain, "the saved problem")
        if details := saved["details"]:
            kinds = {tag: kind for kind, tag in TAGS.items()}
            if details.get("type") not in tuple(kinds):
                raise InputError("the saved question has details of an unknown kind", "Upgrade planbench-tui.")
            saved["details"] = read(details, kinds[details["type"]])
        return PlanningQuestion(task=self, source=saved.pop("config"), **saved)


_task_with = cache(PlanBenchTask)


def planbench_task(task: str) -> PlanBenchTask:
    return _task_with(TASKS[task])


def restore_question(data: Mapping[str, Any]) -> PlanningQuestion:
    if data.get("task") not in tuple(TASKS):
        raise InputError("the saved question is of no task that this release knows", "Upgrade planbench-tui.")
    return planbench_task(data["task"]).restore(data)


def ask(
    task: str,
    config: Config,
    instance_id: int,
    planner: Planner,
    seed: int = 42,
    random_example: bool = False,
    cancel: Cancel | None = None,
    *,
    candidate: Sequence[Step] | Path | None = None,
) -> PlanningQuestion:
    """Writes one question. It depends on the seed, the task and the instance, and on nothing asked before.

    `candidate` is what t3_1 has verified: a plan, or a file of t1 answers. By default it is the workspace's recorded t1
    answer. Raises `Unaskable` where this one instance does not suit the task.
    """
    if reason := unavailable(task, config):
        raise reason
    asked = planbench_task(task)
    return asked.parts.ask(TaskInstance(asked, config, instance_id, planner, seed, random_example, cancel, candidate))


def to_record(question: PlanningQuestion) -> dict[str, Any]:
    """The question as a record of PlanBench's prompts file. A score's `fields` complete it for the results file."""
    record: dict[str, Any] = {"instance_id": question.instance_id}
    if question.example_ids:
        record["example_instance_ids"] = list(question.example_ids)
    record |= {"query": question.prompt, **planbench_task(question.task.id).parts.record_fields(question)}
    if question.original and question.original.prompt != question.prompt:
        record[ORIGINAL_PROMPT] = question.original.prompt
    record["wording"] = question.wording.to_json()
    return record if question.optimal else record | {"ground_truth_optimal": False}


def question_from_record(
    task: str,
    config: Config | None,
    record: Mapping[str, Any],
    *,
    domain_name: str = "",
    planner: Planner | None = None,
) -> PlanningQuestion:
    """The question that a stored record put.

    Where the prompt and the instance file disagree, the prompt is believed. Raises `Unjudgeable` if the prompt does not
    tell enough. A prompt in PDDL can do without a config. The planner serves only t2 records that lack their plan.
    """
    asked = planbench_task(task)
    if not isinstance(original := record.get(ORIGINAL_PROMPT), str):
        return asked.parts.recover(StoredRecord(asked, config, record, domain_name, planner))
    plain = asked.parts.recover(StoredRecord(asked, config, {**record, "query": original}, domain_name, planner))
    system = table_in(record, "conditions").get("system")
    return plain.edited(record_prompt(record), system if isinstance(system, str) else SYSTEM, SYSTEM)


def score(question: PlanningQuestion, answer: str, reading: Reading | None = None) -> PlanningScore:
    """A `reading` made elsewhere, as by a translator model, stands in for our reader's. So does a settled one."""
    if reading is None and (settled := find_settled(question.task.id, question.prompt, answer)):
        return settled_score(question, answer, settled)
    return unsettled_score(question, answer, reading)


def settled_score(question: PlanningQuestion, answer: str, settled: Settled) -> PlanningScore:
    scored = score_as(question, answer, settled.text)
    summary = f"{scored.summary} The reading was settled by {settler_name(settled.by)}."
    fields = {**scored.fields, "settled_by": settled.by}
    return replace(scored, summary=summary, doubt=None, settled_by=settled.by, fields=fields)


def score_as(question: PlanningQuestion, answer: str, text: str) -> PlanningScore:
    """The score of an answer that is taken to say `text`. Any doubt in it is about that text."""
    scored, own = unsettled_score(question, text), unsettled_score(question, answer)
    if not (scored.reading and own.reading):
        return scored
    placed = unsettled_score(question, answer, placed_in_answer(scored.reading, own.reading))
    return replace(placed, doubt=scored.doubt)


def unsettled_score(question: PlanningQuestion, answer: str, reading: Reading | None = None) -> PlanningScore:
    parts = planbench_task(question.task.id).parts
    if len(answer) > limits.ANSWER_CHARACTERS:
        return as_no_answer(parts.score(question, "", None), NoPlan.ENDLESS)
    if reading is None and (not answer or answer.isspace()):
        return as_no_answer(parts.score(question, "", None), NoPlan.EMPTY)
    return parts.score(question, answer, reading)
