"""Finding results files, and scoring each once for as long as its content stays the same."""

import contextlib
import hashlib
import os
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

from planbench_tui import __version__
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.files import read_bytes, read_json, write_json
from planbench_tui.base.paths import cache_dir, folder_name
from planbench_tui.benchmark.audit import Audited, Auditor, Results
from planbench_tui.benchmark.files import RecordFile, record_answer
from planbench_tui.benchmark.question import Score
from planbench_tui.benchmark.replies import recorded_reply
from planbench_tui.benchmark.results.sheet import Mark, Sheet
from planbench_tui.benchmark.workspace import Workspace, known_workspaces

_VERSION = 1
_STAGES = ("results", "results_backprompting", "responses")
_OUTCOMES = {"goal_unmet": "goal not reached", "no_plan": "no plan read", "malformed": "malformed step"}


def results_below(folder: Path) -> list[Path]:
    """Responses count only where they have no results yet."""
    stages = [folder / stage for stage in _STAGES if (folder / stage).is_dir()]
    found = (
        [path for stage in stages for path in stage.glob("*/*/[!.]*.json")]
        if stages
        else list(folder.rglob("task_*.json"))
    )

    def is_wanted(path: Path) -> bool:
        if "prompts" in (path.parent.parent.name, path.parent.parent.parent.name):
            return False
        stage = path.parent.parent.parent
        return stage.name != "responses" or not (stage.parent / "results" / path.relative_to(stage)).exists()

    return sorted(filter(is_wanted, found))


def result_homes(workspace: Workspace, out: Path | None = None) -> list[Path]:
    """Where a workspace's results are. The bundled data has none, so it stands for all that the user has."""
    workspaces = known_workspaces() if workspace.bundled else [workspace]
    folders = [workspace.out_dir(out), *(folder for each in workspaces for folder in (each.out_dir(), each.root))]
    return [
        folder for folder in dict.fromkeys(folders) if any((folder / name).is_dir() for name in (*_STAGES, "reasoning"))
    ]


def _fault(marked: Score) -> str:
    verdict = marked.verdict
    if marked.correct:
        return ""
    if verdict and verdict.failed_step and verdict.unmet:
        return f"{verdict.steps[verdict.failed_step - 1][0]} needs {verdict.unmet[0].fact[0]}"
    if marked.reading and marked.reading.says_no_plan:
        return "says no plan exists"
    return "valid, not optimal" if marked.outcome == "valid" else _OUTCOMES.get(marked.outcome or "", "wrong answer")


def _mark(position: int, audited: Audited) -> Mark:
    instance = f"#{position + 1}" if audited.instance_id is None else audited.instance_id
    marked, question = audited.score, audited.question
    if marked is None or question is None:
        return Mark(instance, position, "error", None, audited.published, str(audited.error))
    reply = recorded_reply("", audited.record)
    return Mark(
        instance, position, marked.outcome or ("right" if marked.correct else "wrong"), marked.correct,
        audited.published, marked.summary, None if question.reference is None else len(question.reference),
        marked.verdict.failed_step if marked.verdict else None, _fault(marked),
        reply.usage.total_tokens, reply.seconds, reply.cost or 0.0,
    )  # fmt: skip


def _label(file: RecordFile) -> str:
    strategy = "backprompt" if file.backprompting else file.header.get("strategy", "single")
    parts = (
        "baseline" if file.engine.startswith(("baseline:", "baseline_")) else "",
        "replayed" if file.engine.startswith(("replay:", "replay_")) else "",
        {"single": "", "backprompt": "back-prompting", "mcts": "search"}.get(str(strategy), str(strategy)),
        "consults the verifier" if file.engine.partition("+mcts")[2].count("-verifier") else "",
        "playbook" if file.header.get("playbook") else "",
    )
    return ", ".join(filter(None, parts))


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


@cache
def _code_digest() -> bytes:
    """Marks follow the reader and the tasks, which an install from git may change within one version."""
    package = Path(__file__).parents[2]
    sources = sorted(path for name in ("wording", "pddl", "benchmark") for path in (package / name).rglob("*.py"))
    return _digest(__version__.encode(), *(path.read_bytes() for path in sources)).encode()


class Shelf:
    def __init__(self, workspace: Workspace, config: str | None = None) -> None:
        self.workspace, self._config = workspace, config
        self._auditors: dict[Path, Auditor] = {}
        self._digests: dict[Path, bytes] = {}

    def _home(self, path: Path) -> Workspace:
        """The workspace that a file in an output folder was made with."""
        folder = path.absolute().parent.parent.parent.parent
        others = known_workspaces() if self.workspace.bundled else []
        return next((each for each in others if not each.bundled and each.out_dir() == folder), self.workspace)

    def open(self, path: Path) -> Results:
        home = self._home(path)
        if home.root not in self._auditors:
            self._auditors[home.root] = Auditor(home, self._config)
        return self._auditors[home.root].open(path)

    def _configs_digest(self, root: Path) -> bytes:
        if root not in self._digests:
            files = sorted([*root.glob("configs/*.y*ml"), *root.glob("instances/*/*domain*.pddl")])
            self._digests[root] = _digest(*(read_bytes(path) for path in files if os.access(path, os.R_OK))).encode()
        return self._digests[root]

    def _key(self, path: Path) -> str:
        roots = [
            self.workspace.root,
            path.absolute().parent.parent.parent.parent,
            *(each.root for each in known_workspaces()),
        ]
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha1").digest()
        place = os.fsencode(f"{self._config} {path.absolute().parts[-4:]}")
        return _digest(content, place, _code_digest(), *map(self._configs_digest, roots))

    def sheet(self, path: Path, cancel: Cancel | None = None) -> Sheet:
        """A file that cannot be scored gives a sheet with the reason."""
        try:
            stored = cache_dir() / "sheets" / f"v{_VERSION}" / self._key(path)
        except (OSError, InputError):
            return self._scored(path, cancel)
        with contextlib.suppress(PlanbenchError, TypeError, KeyError, AttributeError):
            known = read_json(stored)
            return replace(Sheet(path, **known), marks=[Mark(*mark) for mark in known["marks"]])
        sheet = self._scored(path, cancel)
        with contextlib.suppress(PlanbenchError):
            write_json(
                stored, {part.name: getattr(sheet, part.name) for part in fields(sheet)[1:]}, indent=None, durable=False
            )
        return sheet

    def _scored(self, path: Path, cancel: Cancel | None) -> Sheet:
        try:
            results = self.open(path)
        except PlanbenchError as error:
            folders = path.absolute().parent
            return Sheet(path, folders.parent.name, "", folders.name, error=f"{error.message}. {error.remedy}")
        file, marks = results.file, []
        for position, record in enumerate(file.records):
            if record_answer(record):
                marks.append(_mark(position, results.audit(record)))
            if cancel:
                cancel.check()
        failed = sum("request_error" in record and not record_answer(record) for record in file.records)
        unanswered = len(file.records) - len(marks) - failed
        return Sheet(path, results.domain_name, results.task, _engine(file), _label(file), marks, unanswered, failed)


def _engine(file: RecordFile) -> str:
    """Published files may share an `engine` field and differ in their folder."""
    folder = file.path.absolute().parent
    laid_out = folder.parent.parent.name.startswith(("results", "responses"))
    return folder.name if laid_out and folder.name != folder_name(file.engine) else file.engine
