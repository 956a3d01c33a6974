"""Runs that write BDI plan libraries, as JaKtA records them: a folder for each model, and in it one for each run."""

import itertools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from planbench_tui.base.paths import folder_name
from planbench_tui.companions.bdi.recordings import LibraryFile, own_folder, recordings_below, write_recording
from planbench_tui.companions.bdi.task import PLAN_LIBRARY, LibraryQuestion
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import InstanceId
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.registry import BASELINE
from planbench_tui.engines.types import Reply
from planbench_tui.runs.identity import Identity, stored_identity
from planbench_tui.runs.store import Format, Store, StoredAnswer, StoredRun
from planbench_tui.runs.tally import Tally
from planbench_tui.workspace.outputs import note_output
from planbench_tui.workspace.workspace import is_workspace

_FOLDER = "bdi"


class LibraryStore(Store):
    remedy = "Give another --out to keep this run apart, or go back to what the other had."

    def __init__(self, setup: Setup, out: Path | None, runs: Iterable[int] = ()) -> None:
        """With no `runs`, it is the first that has no folder yet."""
        self.path, self._setup = own_folder(out) / folder_name(setup.results_name), setup
        self._out, self.identity = out, Identity.of(setup)
        unused = (name for number in itertools.count(1) if not (self.path / (name := f"run{number}")).exists())
        self.instances = [f"run{number}" for number in runs] or [next(unused)]

    def recordings(self) -> list[LibraryFile]:
        return [each for run in self.instances for each in recordings_below(self.path / str(run))]

    def question(self, instance: InstanceId) -> LibraryQuestion:
        return PLAN_LIBRARY.ask(str(instance), self._setup.seed)

    def resume(self, tally: Tally) -> Mapping[InstanceId, Reply]:
        setup, every = self._setup, recordings_below(self.path)
        earlier = (stored_identity(each.message(), None, setup, each.path) for each in every)
        self.identity = self.identity.joining(earlier, self.path, self.remedy)
        return {each.run: each.reply() for each in every}

    def begin(self, asking: Collection[InstanceId], tally: Tally) -> None:
        if self._out:
            note_output(self._out)

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        folder = self.path / str(instance)
        cut_off = recordings_below(folder)
        write_recording(folder, transcript.question.prompt, transcript.total, conditions=self.identity.to_json())
        for each in cut_off:
            each.path.unlink()


def _find(folder: Path) -> list[Path]:
    # A workspace holds too many files to search them all.
    if is_workspace(folder) or (folder / _FOLDER).is_dir():
        folder /= _FOLDER
    return sorted({chat.parents[3] for chat in folder.glob("**/*/*/*/chat/*.jsonl")})


def _read(folder: Path, *_: object) -> StoredRun:
    answers = [
        StoredAnswer(each.run, position, each.reply(), partial(PLAN_LIBRARY.ask, each.run))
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
    lambda folder: [replace(each.reply(), text=each.library().text) for each in recordings_below(folder)],
    instance_name="run",
)
