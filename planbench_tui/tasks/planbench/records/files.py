"""PlanBench's prompt, response and result files. Fields that we do not know are kept as they are."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import locked, read_json, write_pieces
from planbench_tui.base.paths import folder_name, stamp_of
from planbench_tui.base.spool import SpooledText
from planbench_tui.base.stored import check_version, whole
from planbench_tui.base.text import digest
from planbench_tui.engines.types import Message
from planbench_tui.tasks.planbench.records.marks import published_fields
from planbench_tui.tasks.planbench.registry import TASKS

Record = dict[str, Any]
Stage = Literal["prompts", "responses", "results", "results_backprompting"]

FORMAT_VERSION = 1
ORIGINAL_PROMPT = "original_query"
"""The field for the prompt as it was before a variant changed it. The problem is read from that."""
RUN_SUFFIX = re.compile(r"_run_?(\d+)$")


@dataclass(frozen=True)
class RecordFile:
    path: Path
    header: dict[str, Any]
    """Every top-level field but `instances`."""
    records: list[Record]

    @property
    def task(self) -> str | None:
        """The id of the task, from the file's name or else its `task` field."""
        return task_named(self.path.stem) or task_named(str(self.header.get("task")))

    @property
    def engine(self) -> str:
        return str(self.header.get("engine") or self.path.absolute().parent.name)

    @property
    def backprompting(self) -> bool:
        return any("messages" in record and "query" not in record for record in self.records[:1])

    def by_id(self) -> dict[int, Record]:
        return {number: record for record in self.records if (number := record_id(record)) is not None}


def is_laid_out(path: Path) -> bool:
    """Whether the file lies at results/DOMAIN/ENGINE/, or likewise among the responses."""
    folders = path.absolute().parents
    return len(folders) > 3 and folders[2].name.startswith(("results", "responses"))


def task_named(name: str) -> str | None:
    """The task that a file name stands for, older spellings, runs and back-prompting settings included."""
    name = name.lower()
    if name in TASKS:
        return name
    name = name.replace("_zero_shot_plan_generation", "_plan_generation_zero_shot").replace("_backprompting", "")
    fitting = [task for task in TASKS.values() if name.startswith(task.file_name)]
    return max(fitting, key=lambda task: len(task.file_name)).id if fitting else None


def file_path(
    out: Path, stage: Stage, domain_name: str, task: str, engine: str | None = None, run_id: int | None = None
) -> Path:
    """Where PlanBench keeps a file. Prompts have no engine and no run."""
    folder, stem = out / stage / folder_name(domain_name), TASKS[task].file_name
    if stage == "prompts" or engine is None:
        return folder / f"{stem}.json"
    return folder / folder_name(engine) / f"{stem}{'' if run_id is None else f'_run{run_id:d}'}.json"


def file_header(task: str, domain_name: str, engine: str | None = None) -> dict[str, Any]:
    header = {"task": TASKS[task].file_name, "prompt_type": TASKS[task].prompt_type, "domain": domain_name}
    return header if engine is None else header | {"engine": engine}


def read_file(path: Path) -> RecordFile:
    data = read_json(path)
    records = data.pop("instances", None) if isinstance(data, dict) else None
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError(
            "is not a PlanBench file: it has no list of records under 'instances'",
            "Give a file from prompts/, responses/ or results/.",
            Location(str(path)),
        )
    check_version(data.get("format_version"), FORMAT_VERSION, Location(str(path)))
    wordings = data.pop("wordings", None)
    for record in records if isinstance(wordings, dict) else ():
        if isinstance(record.get("wording"), str) and record["wording"] in wordings:
            record["wording"] = wordings[record["wording"]]
    return RecordFile(path, data, records)


def cached_records(path: Path) -> Mapping[int, Record]:
    """For looking up one instance after another. The file is read again once it has changed."""
    return _records_as_of(path, stamp_of(path))


@lru_cache(maxsize=2)
def _records_as_of(path: Path, stamp: tuple[int, int]) -> Mapping[int, Record]:
    return read_file(path).by_id()


def merge_file(
    path: Path, header: Mapping[str, Any], records: Iterable[Record], stale: Collection[str] = ()
) -> RecordFile:
    """Adds records to the file under a lock, so that parallel runs all keep theirs.

    A record with the same id gains the new fields and keeps its others, but for those that are `stale`. A
    published mark is never among them.
    """
    with locked(path):
        old = read_file(path) if path.exists() else RecordFile(path, {}, [])
        merged = list(old.records)
        places = {record_id(record): index for index, record in enumerate(merged)}
        for record in records:
            number = record_id(record)
            if number is not None and number in places:
                before = merged[places[number]]
                kept = {"published": theirs} if (theirs := published_fields(before)) else {}
                merged[places[number]] = without(before, stale) | record | kept
            elif number is not None or record not in merged:
                places[number] = len(merged)
                merged.append(record)
        merged.sort(key=lambda record: (record_id(record) is None, record_id(record) or 0))
        new = RecordFile(path, old.header | dict(header), merged)
        write_pieces(path, _within_limit(path, _file_pieces(new)))
    return new


def without(record: Mapping[str, Any], names: Collection[str]) -> Record:
    """The fields that an annotation added go with it."""
    gone = {*names, *annotation_fields(record)} if "annotation" in names else names
    return {name: value for name, value in record.items() if name not in gone}


def annotation_fields(record: Mapping[str, Any]) -> list[str]:
    annotation = record.get("annotation")
    names = annotation.get("fields") if isinstance(annotation, dict) else None
    return list(map(str, names)) if isinstance(names, list) else []


def _with_named_wording(record: Record, wordings: dict[str, object]) -> Record:
    """A file holds each wording once, in `wordings`, and its records name theirs."""
    wording = record.get("wording")
    if not isinstance(wording, dict):
        return record
    name = next((name for name, known in wordings.items() if known == wording), None) or digest(json.dumps(wording))
    wordings[name] = wording
    return record | {"wording": name}


def _within_limit(path: Path, pieces: Iterable[str]) -> Iterator[bytes]:
    """A larger file could be written, but never read again."""
    size = 0
    for piece in pieces:
        if (size := size + len(piece)) > limits.JSON_BYTES:
            message = f"would grow past the limit of {limits.JSON_BYTES // limits.MEGABYTE:,} MB"
            raise InputError(message, "Share the answers out among several runs.", Location(str(path)))
        yield piece.encode()


def _file_pieces(file: RecordFile) -> Iterator[str]:
    # One record a line, since `indent=` is slow. In ASCII, since PlanBench opens its files without an encoding.
    wordings: dict[str, object] = {}
    records = [_with_named_wording(record, wordings) for record in file.records]
    header = file.header | ({"wordings": wordings} if wordings else {})
    fields = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in header.items())
    yield f'{{\n{fields}  "instances": [\n'
    for place, record in enumerate(records):
        yield (",\n    " if place else "    ") + json.dumps(record, default=SpooledText.read)
    yield "\n  ]\n}\n"


def record_id(record: Mapping[str, Any]) -> int | None:
    number = record.get("instance_id")
    return number if type(number) is int else whole(number)


def record_messages(record: Mapping[str, Any]) -> list[Message]:
    """Those of a conversation. A turn with no content was a failed request."""
    listed = record.get("messages")
    return [
        Message(str(each.get("role")), each["content"])
        for each in (listed if isinstance(listed, list) else ())
        if isinstance(each, dict) and isinstance(each.get("content"), str)
    ]


def _said_by(record: Mapping[str, Any], role: str) -> list[str]:
    return [message.content for message in record_messages(record) if message.role == role]


def record_prompt(record: Mapping[str, Any]) -> str:
    """The question as it was put; in a back-prompting conversation, the first."""
    query = record.get("query")
    return query if isinstance(query, str) else next(iter(_said_by(record, "user")), "")


def record_answer(record: Mapping[str, Any]) -> str:
    """The model's answer, or nothing if the record is unanswered; in a conversation, the last."""
    answer = record.get("llm_raw_response")
    if not isinstance(answer, str):
        answer = next(reversed(_said_by(record, "assistant")), "")
    return "" if answer.isspace() else answer
