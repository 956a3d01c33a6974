"""Scoring a results file afresh from its raw answers. Nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.files import (
    Record,
    RecordFile,
    published_mark,
    read_file,
    record_answer,
    record_cut_off,
    record_id,
)
from planbench_tui.tasks.planbench.question import Question, Score
from planbench_tui.tasks.planbench.registry import TASKS, question_from_record, score
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace, is_workspace, known_workspaces, open_workspace

_RECORDS_TRIED = 20


@dataclass(frozen=True)
class Audited:
    """An answered record with our score, or with the `error` that kept it from one."""

    record: Record
    answer: str
    question: Question | None = None
    score: Score | None = None
    error: PlanbenchError | None = None

    @property
    def instance_id(self) -> int | None:
        return record_id(self.record)

    @property
    def published(self) -> bool | None:
        return published_mark(self.record)


@dataclass(frozen=True)
class Results:
    """A results file, with the task and config that it was made with. Prompts in PDDL may have no config."""

    file: RecordFile
    task: str
    domain_name: str
    config: Config | None
    planner: Planner

    @property
    def answered(self) -> list[Record]:
        return [record for record in self.file.records if record_answer(record)]

    def question(self, record: Record) -> Question:
        return question_from_record(self.task, self.config, record, domain_name=self.domain_name, planner=self.planner)

    def audit(self, record: Record) -> Audited:
        answer = record_answer(record)
        try:
            question = self.question(record)
            return Audited(record, answer, question, score(question, answer, cut_off=record_cut_off(record)))
        except PlanbenchError as error:
            return Audited(record, answer, error=error)

    def __iter__(self) -> Iterator[Audited]:
        return map(self.audit, self.answered)


class Auditor:
    """Opens results files, and keeps their configs so that each instance is parsed once."""

    def __init__(self, workspace: Workspace, config: str | Path | None = None, planner: Planner | None = None) -> None:
        self.workspace = workspace
        self._chosen = None if config is None else workspace.config(config)
        self._planner = planner or Planner()
        self._configs: dict[tuple[Path, str], list[Config]] = {}

    def open(self, path: Path) -> Results:
        """Raises an `InputError` that says why, if no answer in the file can be judged."""
        file = read_file(path)
        if file.task is None:
            remedy = f"Name it as PlanBench does, such as {TASKS['t1'].file_name}.json, or give it a 'task' field."
            raise InputError("neither its name nor its 'task' field is a known task", remedy, Location(str(path)))
        failure = None
        for domain_name, config in self._candidates(file):
            results = Results(file, file.task, domain_name, config, self._planner)
            error = _first_error(results)
            if error is None:
                return results
            failure = failure or error
        assert failure
        raise InputError(f"no answer can be scored: {failure}", failure.remedy, Location(str(path)))

    def _candidates(self, file: RecordFile) -> Iterator[tuple[str, Config | None]]:
        """The folder names the config, or else the `domain` field, which is less reliable."""
        if self._chosen:
            yield self._chosen.domain_name, self._chosen
            return
        folders = file.path.absolute().parents
        laid_out = len(folders) > 3 and folders[2].name.startswith(("results", "responses"))
        names = [folders[1].name] if len(folders) > 1 else []
        if isinstance(stated := file.header.get("domain"), str):
            names.insert(int(laid_out), stated)
        home = [open_workspace(folders[3])] if laid_out and is_workspace(folders[3]) else []
        # The bundled data is only a default, and its configs share their names with the official ones.
        workspaces = [*home, self.workspace] if self.workspace.bundled else [self.workspace, *home]
        for name in dict.fromkeys(names):
            for workspace in (*workspaces, *known_workspaces()):
                if (workspace.root, name) not in self._configs:
                    self._configs[workspace.root, name] = workspace.configs_named(name)
                yield from ((name, config) for config in self._configs[workspace.root, name])
        yield next(iter(names), ""), None


shared_auditor = lru_cache(maxsize=4)(Auditor)
"""For a process that is handed one file at a time. Clear it before a new round, as configs may have changed."""


def _first_error(results: Results) -> PlanbenchError | None:
    """None if any of a spread of the answered records can be judged."""
    answered, first = results.answered, None
    for record in islice(answered, 0, None, len(answered) // _RECORDS_TRIED + 1):
        try:
            results.question(record)
        except InputError as error:
            first = first or error
        else:
            return None
    return first
