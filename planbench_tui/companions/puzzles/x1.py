"""Runs on reasoning tasks, in x1's files."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from planbench_tui import __version__
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_json
from planbench_tui.base.journal import Journal
from planbench_tui.base.paths import folder_name
from planbench_tui.companions.puzzles.dataset import VERSION, Dataset, is_dataset, read_dataset, read_records
from planbench_tui.companions.puzzles.puzzle import PuzzleScore
from planbench_tui.companions.puzzles.task import ReasoningQuestion
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import InstanceId
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Reply
from planbench_tui.runs.identity import Identity, stated_identity, stored_identity
from planbench_tui.runs.store import Format, Store, StoredAnswer, StoredRun
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.records.files import task_named
from planbench_tui.workspace.outputs import note_output

_FOLDER = "reasoning"
_TASK_FIELDS = ("type", "level", "problem", "unique_solution", "solution")


class DatasetStore(Store):
    """Its file only ever gains answers, or whole ones in place of those that were cut off."""

    def __init__(self, dataset: Dataset, setup: Setup, out: Path, run_id: int | None = None) -> None:
        run = "" if run_id is None else f"_run{run_id}"
        self.path = out / _FOLDER / folder_name(setup.results_name) / f"{folder_name(dataset.name)}{run}.json"
        self._questions = {question.instance_id: question for question in dataset.questions}
        self.instances = self._questions.keys()
        self._setup, self._out, self.identity = setup, out, Identity.of(setup)
        self._journal = Journal(self.path, self._fold)

    def question(self, instance: InstanceId) -> ReasoningQuestion:
        return self._questions[instance]

    def resume(self, tally: Tally) -> Mapping[InstanceId, Reply]:
        self._journal.flush()
        stored = read_dataset(self.path).questions if self.path.exists() else ()
        for each in stored:
            if self._questions.get(each.instance_id, each).prompt != each.prompt:
                raise InputError(
                    f"holds answers to another dataset of the same name (task {each.instance_id} differs)",
                    "Rename the dataset, or give --run-id or another --out.",
                    Location(str(self.path)),
                )
        if stored:
            header = read_records(self.path)[0]
            earlier = stored_identity(header, header.get("engine"), self._setup, self.path)
            self.identity = self.identity.joining([earlier], self.path, self.remedy)
        return {each.instance_id: each.stored_reply for each in stored if each.stored_reply}

    def begin(self, asking: Collection[InstanceId], tally: Tally) -> None:
        note_output(self._out)

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        question, reply, score = self._questions[instance], transcript.total, transcript.score
        assert isinstance(score, PuzzleScore)
        ours = {
            "label_conflict": question.puzzle.conflict(),
            "finish_reason": "length" if reply.cut_off else "",
            "max_tokens": reply.token_limit if reply.cut_off else None,
            "model": reply.model if self._setup.engine.is_model else "",
            "tokens": reply.usage.total_tokens,
            "cost": reply.cost,
        }
        record = {
            **{name: question.record[name] for name in _TASK_FIELDS if name in question.record},
            "id": instance,
            "output": reply.text,
            "extracted_output": score.extracted,
            "extracted_answer": question.record["solution"],
            "correct": score.correct,
            "score": int(score.grade),
        }
        filled = {name: value for name, value in ours.items() if value}
        self._journal.add(record | filled | {"conditions": self.identity.to_json()})

    def close(self, complete: bool) -> None:
        self._journal.flush()

    def tree_folder(self, instance: InstanceId) -> Path:
        return self.path.with_suffix("") / folder_name(str(instance))

    def _fold(self, arrived: list[dict[str, Any]]) -> None:
        header, stored = read_records(self.path) if self.path.exists() else ({}, [])
        records = {record.get("id", position): record for position, record in enumerate(stored)}
        for record in arrived:
            # The journal may be that of a run that was killed, so the identity comes with its answers.
            if conditions := record.pop("conditions", None):
                header["conditions"] = conditions
            before = records.get(record["id"], {})
            if before.get("output") is None or before.get("finish_reason") == "length":
                records[record["id"]] = record
        data = [records[key] for key in sorted(records, key=lambda key: (isinstance(key, str), key))]
        setup = self._setup
        ours = {"engine": setup.results_name, "label": setup.label, "strategy": setup.strategy.name, "seed": setup.seed}
        ours |= {"conditions": self.identity.to_json(), "planbench_tui_version": __version__}
        write_json(self.path, {"version": VERSION, **ours, **header, "data": data})


def dataset_run(path: Path, dataset: Dataset) -> StoredRun:
    def known(question: ReasoningQuestion) -> Callable[[], ReasoningQuestion]:
        return lambda: question

    is_ours = "planbench_tui_version" in dataset.header
    answers = [
        StoredAnswer(question.instance_id, position, reply, known(question), None if is_ours else question.published)
        for position, question in enumerate(dataset.questions)
        if (reply := question.stored_reply)
    ]
    marks = [answer.published for answer in answers if answer.published is not None]
    kinds = ", ".join(sorted({question.task.id for question in dataset.questions}))
    name, engine = re.sub(r"_run\d+$", "", path.stem), dataset.engine or path.absolute().parent.name
    unanswered, conditions = len(dataset.questions) - len(answers), stated_identity([dataset.header], path)
    return StoredRun(
        name, kinds, engine, dataset.label, answers, unanswered=unanswered, published_correct=sum(marks),
        published_total=len(marks), conditions=conditions.unusual if conditions else "",
    )  # fmt: skip


def _holds(path: Path) -> bool:
    if path.absolute().parent.parent.name == _FOLDER:
        return True
    try:
        return not task_named(path.stem) and is_dataset(read_records(path)[1])
    except InputError:
        return False


def _find(folder: Path) -> list[Path]:
    return sorted((folder if folder.absolute().name == _FOLDER else folder / _FOLDER).glob("*/[!.]*.json"))


X1 = Format(
    "reasoning",
    (_FOLDER,),
    _find,
    _holds,
    lambda path, *_: dataset_run(path, read_dataset(path)),
    lambda path: [question.stored_reply or Reply("") for question in read_dataset(path).questions],
    instance_name="task",
    size_name="level",
)
