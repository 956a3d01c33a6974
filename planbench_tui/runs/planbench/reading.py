"""Reading PlanBench's results files: finding the config that each was made with, and what each record asked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import msgspec

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.files import read_bytes
from planbench_tui.base.paths import bundled_root, folder_name
from planbench_tui.base.text import listing
from planbench_tui.core.task import Question, Unjudgeable
from planbench_tui.engines.registry import BASELINE, REPLAY
from planbench_tui.runs.identity import stated_identity
from planbench_tui.runs.store import Format, StoredAnswer, StoredRun
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.backprompt import Backprompt
from planbench_tui.strategies.registry import STRATEGIES
from planbench_tui.strategies.single import Single
from planbench_tui.tasks.planbench.records.files import (
    Record,
    RecordFile,
    is_laid_out,
    read_file,
    record_id,
    record_prompt,
)
from planbench_tui.tasks.planbench.records.marks import IMPORTED, published_mark, published_marks
from planbench_tui.tasks.planbench.records.replies import is_answered, record_annotation, record_reply, table_in
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.task import question_from_record
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import SWEEPS, Workspace, is_workspace, known_workspaces, open_workspace

VARIANT = "variant"
"""In a run's label, before the name of its variant."""
_STAGES = ("results", "results_backprompting", "responses")
_RECORDS_TRIED = 20


def _is_wanted(path: Path) -> bool:
    """Responses count only where they have no results yet."""
    stage = path.parent.parent.parent
    scored = stage.name == "responses" and (stage.parent / "results" / path.relative_to(stage)).exists()
    return not scored and path.parent.parent.name != "prompts"


def results_of(home: Path) -> list[Path]:
    """Those of a workspace or an output folder, and not of another that lies below it."""
    return sorted(filter(_is_wanted, (path for stage in _STAGES for path in (home / stage).glob("*/*/[!.]*.json"))))


def task_files_below(folder: Path) -> list[Path]:
    return sorted(filter(_is_wanted, folder.rglob("task_*.json")))


def results_below(folder: Path) -> list[Path]:
    """For a folder that the user names, which may be any."""
    return results_of(folder) if any((folder / stage).is_dir() for stage in _STAGES) else task_files_below(folder)


def home_folder(path: Path) -> Path | None:
    """The workspace or output folder above results/DOMAIN/ENGINE/FILE. None for a file that lies elsewhere."""
    return path.absolute().parents[3] if is_laid_out(path) else None


def stored_answer(record: Record, recover: Callable[[Record], Question], position: int = 0) -> StoredAnswer:
    reply, question = record_reply(record), partial(recover, record)
    return StoredAnswer(
        record_id(record), position, reply, question, published_mark(record), record, record_annotation(record)
    )


def _had_other_prompt(record: Record) -> bool:
    """An imported answer ranks like any other, if it is known to have had our prompt."""
    return IMPORTED in record and table_in(record, IMPORTED).get("matched_by") not in ("id", "prompt")


def _label(file: RecordFile) -> str:
    name = Backprompt.name if file.backprompting else str(file.header.get("strategy", Single.name))
    engine = folder_name(file.engine)
    parts = (
        "baseline" if engine.startswith(folder_name(BASELINE)) else "",
        "replayed" if engine.startswith(folder_name(REPLAY)) else "",
        STRATEGIES[name].leaderboard_label(engine) if name in STRATEGIES else name,
        IMPORTED if any(map(_had_other_prompt, file.records)) else "",
        "playbook" if file.header.get("playbook") else "",
        f"{VARIANT} {variant}" if (variant := table_in(file.header, "variant").get("name")) else "",
    )
    return ", ".join(filter(None, parts))


def _engine(file: RecordFile) -> str:
    """Published files may share an `engine` field and differ in their folder."""
    folder = file.path.absolute().parent.name
    return folder if is_laid_out(file.path) and folder != folder_name(file.engine) else file.engine


class _Candidate(NamedTuple):
    domain_name: str
    config: Config | None
    is_certain: bool = False
    """Whether the user or the file points to this set. Otherwise it merely has the right name."""


class _SetFields(TypedDict, total=False):
    """Those of a file's header that `_candidates` looks at. The decoder passes over the records."""

    domain: Any
    set: Any
    bundled: Any


def _header_of(path: Path) -> RecordFile:
    try:
        return RecordFile(path, dict(msgspec.json.decode(read_bytes(path, limits.JSON_BYTES), type=_SetFields)), [])
    except (ValueError, RecursionError):
        return read_file(path)


def _stated_set(file: RecordFile) -> str:
    name = file.header.get("set")
    return name if isinstance(name, str) else ""


def _on_bundled_set(file: RecordFile) -> bool | None:
    said = file.header.get("bundled")
    return said if isinstance(said, bool) else None


class ResultsReader:
    """Keeps the configs of the files that it reads, so that each instance is parsed once."""

    def __init__(self, workspace: Workspace, config: str | Path | None = None) -> None:
        self.workspace = workspace
        self._chosen = None if config is None else workspace.config(config)
        self._planner = Planner()
        self._configs: dict[tuple[Path, str], list[Config]] = {}

    def read(self, path: Path) -> StoredRun:
        """Raises an `InputError` that says why, if no answer in the file can be judged."""
        file = read_file(path)
        if file.task is None:
            remedy = f"Name it as PlanBench does, such as {TASKS['t1'].file_name}.json, or give it a 'task' field."
            raise InputError("neither its name nor its 'task' field is a known task", remedy, Location(str(path)))
        failure = None
        for tried, candidate in enumerate(self._candidates(file), 1):
            run = self._run(file, file.task, candidate)
            if (error := _first_error(run.answers)) is None:
                return replace(run, sets_tried=tried)
            failure = failure or error
        assert failure
        raise InputError(f"no answer can be scored: {failure}", failure.remedy, Location(str(path)))

    def sets(self, path: Path) -> Iterator[str]:
        """All that `read` may take from each set that it tries for this file, in its order."""
        try:
            for name, config, is_certain in self._candidates(_header_of(path)):
                yield f"{name} {is_certain} {config and config.stamp}"
        except InputError as error:
            yield str(error)

    def _question(self, task: str, candidate: _Candidate, record: Record) -> Question:
        name, config, is_certain = candidate
        if config and not is_certain and not record_prompt(record):
            sets = [each.config_label(name) for each in known_workspaces() if self._configs_named(each, name)]
            raise Unjudgeable(
                f"the answer has no prompt, and nothing says which set called {name} it was asked from",
                f"Name the set with --config, such as {listing(sets, 'or')}, or its folder with --workspace.",
            )
        return question_from_record(task, config, record, domain_name=name, planner=self._planner)

    def _run(self, file: RecordFile, task: str, candidate: _Candidate) -> StoredRun:
        recover = partial(self._question, task, candidate)
        answers = [stored_answer(each, recover, place) for place, each in enumerate(file.records) if is_answered(each)]
        failed = sum("request_error" in record and not is_answered(record) for record in file.records)
        unanswered = len(file.records) - len(answers) - failed
        marks = published_marks(file.records)
        is_published = any(published_mark(record) is not None and IMPORTED not in record for record in file.records)
        conditions = stated_identity(file.records, file.path)
        return StoredRun(
            candidate.domain_name, task, _engine(file), _label(file), answers, unanswered=unanswered, failed=failed,
            published_correct=sum(marks), published_total=len(marks), is_published=is_published,
            conditions=conditions.unusual if conditions else "", on_bundled_set=_on_bundled_set(file),
            stated_set=_stated_set(file),
        )  # fmt: skip

    def _configs_named(self, workspace: Workspace, name: str) -> list[Config]:
        if (workspace.root, name) not in self._configs:
            self._configs[workspace.root, name] = workspace.configs_named(name)
        return self._configs[workspace.root, name]

    def _pointed_to(self, file: RecordFile) -> list[Workspace]:
        """The one that the user opened, the one that the file lies in, and the one that it names."""
        home = home_folder(file.path)
        own = [open_workspace(root) for root in ((home, home / SWEEPS) if home else ()) if is_workspace(root)]
        if _on_bundled_set(file):
            own.append(open_workspace(bundled_root()))
        elif ":" in (name := _stated_set(file)):
            own += [each for each in known_workspaces() if each.config_label(name.partition(":")[2]) == name]
        opened = [] if self.workspace.bundled else [self.workspace]
        return own + opened if self.workspace.gives_way else opened + own

    def _candidates(self, file: RecordFile) -> Iterator[_Candidate]:
        """The folder names the config, or else the `domain` field, which is less reliable."""
        if self._chosen:
            yield _Candidate(self._chosen.domain_name, self._chosen, is_certain=True)
            return
        folders = file.path.absolute().parents
        names = [folders[1].name] if len(folders) > 1 else []
        if isinstance(stated := file.header.get("domain"), str):
            names.insert(1 if is_laid_out(file.path) else 0, stated)
        for name in dict.fromkeys(names):
            for workspace in self._pointed_to(file):
                yield from (_Candidate(name, each, is_certain=True) for each in self._configs_named(workspace, name))
            others = [(each, config) for each in known_workspaces() for config in self._configs_named(each, name)]
            # A bundled set has official namesakes, fetched or not.
            yield from (_Candidate(name, config, len(others) == 1 and not each.bundled) for each, config in others)
        yield _Candidate(next(iter(names), ""), None)


shared_reader = lru_cache(maxsize=4)(ResultsReader)
"""For a process that is handed one file at a time. Clear it before a new round, as configs may have changed."""


def _first_error(answers: Sequence[StoredAnswer]) -> PlanbenchError | None:
    """None if any of a spread of the answers can be judged."""
    first = None
    for answer in answers[:: len(answers) // _RECORDS_TRIED + 1]:
        try:
            answer.question()
        except InputError as error:
            first = first or error
        else:
            return None
    return first


PLANBENCH = Format(
    "planning",
    _STAGES,
    results_below,
    lambda _: True,
    lambda path, workspace, config: shared_reader(workspace, config).read(path),
    lambda path: [record_reply(record) for record in read_file(path).records],
    instance_name="instance",
    size_name="optimal length",
)
