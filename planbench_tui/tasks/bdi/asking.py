"""Asking an engine for a plan library."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.paths import folder_name
from planbench_tui.core.events import Asked, Event, Judged, Posed
from planbench_tui.core.rounds import until_reply
from planbench_tui.core.setup import OPTIMAL, SLOPPY, Setup
from planbench_tui.engines.registry import engine_spec
from planbench_tui.engines.types import Reply, Request
from planbench_tui.tasks.bdi.prompt import library_prompt
from planbench_tui.tasks.bdi.reader import read_library
from planbench_tui.tasks.bdi.recordings import bundled_recordings, own_folder, write_recording
from planbench_tui.tasks.bdi.trials import assess
from planbench_tui.tasks.planbench.baseline import typed_out

_BASELINE_LIBRARIES = {OPTIMAL: "compass", SLOPPY: "drifter"}
_COMPLETION_TOKENS = 1500


def _answering(setup: Setup, cancel: Cancel | None) -> Iterator[Event]:
    if setup.engine in _BASELINE_LIBRARIES:
        bundled = next(each for each in bundled_recordings() if each.run == _BASELINE_LIBRARIES[setup.engine])
        return typed_out(Reply(bundled.library().text), cancel, watched=setup.watched)
    continues_text = engine_spec(setup.engine, setup.options).api != "chat"
    return setup.model.stream(
        Request.of(library_prompt(), max_tokens=_COMPLETION_TOKENS if continues_text else None), cancel
    )


def run_folder(out: Path | None, engine: str, number: int) -> Path:
    return own_folder(out) / folder_name(engine) / f"run{number}"


def free_run_folder(out: Path | None, engine: str) -> Path:
    return next(folder for number in itertools.count(1) if not (folder := run_folder(out, engine, number)).exists())


def ask_for_library(setup: Setup, folder: Path | None, cancel: Cancel | None = None) -> Iterator[Event]:
    """Saves the reply as a recording in `folder`, if one is given. Raises if the request fails."""
    yield from (
        Posed("bdi", folder.name if folder else "", "plan library", setup.engine, label=setup.label),
        Asked(1, library_prompt()),
    )
    reply = yield from until_reply(_answering(setup, cancel))
    if folder:
        write_recording(folder, library_prompt(), reply.text)
    assessment = assess(read_library(reply.text), setup.seed, 1, cancel)
    yield Judged(assessment.reached_home, assessment.ending.outcome, assessment.ending.remark)
