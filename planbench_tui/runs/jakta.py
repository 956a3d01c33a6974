"""Runs that write BDI plan libraries, as JaKtA records them: a folder for each model, and in it one for each run."""

import itertools
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from planbench_tui.base.paths import folder_name
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import InstanceId, Question
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.registry import BASELINE
from planbench_tui.engines.types import Reply
from planbench_tui.runs.runner import Store, Tally
from planbench_tui.runs.stored import Format, StoredAnswer, StoredRun
from planbench_tui.tasks.bdi.recordings import LibraryFile, own_folder, recordings_below, write_recording
from planbench_tui.tasks.bdi.task import PLAN_LIBRARY
from planbench_tui.workspace.workspace import is_workspace

_FOLDER = "bdi"


class LibraryStore(Store):
    def __init__(self, setup: Setup, out: Path | None, runs: Iterable[int] = ()) -> None:
        """With no `runs`, it is the first that has no folder yet."""
        self.path, self._seed = own_folder(out) / folder_name(setup.results_name), setup.seed
        unused = (name for number in itertools.count(1) if not (self.path / (name := f"run{number}")).exists())
        self.instances = [f"run{number}" for number in runs] or [next(unused)]

    def recordings(self) -> list[LibraryFile]:
        return [each for run in self.instances for each in recordings_below(self.path / str(run))]

    def question(self, instance: InstanceId) -> Question:
        return PLAN_LIBRARY.ask(str(instance), self._seed)

    def resume(self, tally: Tally) -> Mapping[InstanceId, bool]:
        return {
            each.run: PLAN_LIBRARY.score(PLAN_LIBRARY.ask(each.run, self._seed), Reply(each.library().text)).correct
            for each in self.recordings()
        }

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        write_recording(self.path / str(instance), transcript.question.prompt, transcript.total.text)


def _find(folder: Path) -> list[Path]:
    # A workspace holds too many files to search them all.
    if is_workspace(folder) or (folder / _FOLDER).is_dir():
        folder /= _FOLDER
    return sorted({chat.parents[3] for chat in folder.glob("**/*/*/*/chat/*.jsonl")})


def _read(folder: Path, *_: object) -> StoredRun:
    answers = [
        StoredAnswer(each.run, position, Reply(each.library().text), partial(PLAN_LIBRARY.ask, each.run))
        for position, each in enumerate(recordings_below(folder))
    ]
    label = "baseline" if folder.name.startswith(folder_name(BASELINE)) else ""
    return StoredRun("BDI plans", "reaching home", folder.name, label, answers)


JAKTA = Format(
    "bdi",
    (_FOLDER,),
    _find,
    Path.is_dir,
    _read,
    lambda folder: [each.library().text for each in recordings_below(folder)],
    instance_name="run",
)
