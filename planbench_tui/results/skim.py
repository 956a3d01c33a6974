"""A results file's own marks, read without its prompts and answers, to show while it waits to be scored."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

import msgspec

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError
from planbench_tui.base.files import read_bytes
from planbench_tui.base.paths import stamp_of
from planbench_tui.results.summary import RunSummary, last_answered
from planbench_tui.strategies.backprompt import Backprompt
from planbench_tui.tasks.planbench.records.files import RecordFile, is_laid_out, task_named
from planbench_tui.tasks.planbench.records.marks import published_marks

# A field that is not empty. Inside an answer's text the quotes would be escaped.
_REASONING = re.compile(rb'"reasoning(?:_content)?": ?"[^"]')


class _Marks(TypedDict, total=False):
    """What `published_marks` looks at. The decoder passes over every other field without building it."""

    llm_correct_binary: Any
    act_correct: Any
    llm_correct: Any
    correct: Any
    published: Any
    scored_by: Any
    answered_at: Any
    imported: Any
    # Only whether these are there matters: it tells back-prompting.
    messages: msgspec.Raw
    query: msgspec.Raw


class _File(TypedDict):
    instances: list[_Marks]


def skim(path: Path) -> RunSummary | None:
    """None for a file that takes a full reading, which also says what is wrong with it."""
    return _skim(path, path.absolute(), stamp_of(path))


@lru_cache(maxsize=1_000)
def _skim(path: Path, *_version: object) -> RunSummary | None:
    task = task_named(path.stem)
    if task is None or not is_laid_out(path):
        return None
    try:
        content = read_bytes(path, limits.JSON_BYTES)
        records = msgspec.json.decode(content, type=_File)["instances"]
    except (InputError, ValueError, msgspec.DecodeError, RecursionError):
        return None
    file = RecordFile(path, {}, [dict(record) for record in records])
    folder, marks = path.absolute().parent, published_marks(file.records)
    # Without its label, a rate reached with feedback would pass for that of single attempts.
    label = Backprompt.leaderboard_label(folder.name) if file.backprompting else ""
    return RunSummary(
        path,
        folder.parent.name,
        task,
        folder.name,
        label,
        published_correct=sum(marks),
        published_total=len(marks),
        pending=True,
        answered_at=last_answered(file.records),
        has_reasoning=bool(_REASONING.search(content)),
    )
