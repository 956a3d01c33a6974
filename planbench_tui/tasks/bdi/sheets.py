"""Recordings on the leaderboard: a model's libraries, each right if its seeded run reaches home."""

import itertools
from pathlib import Path

from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.tasks.bdi.recordings import Recording, recordings_below
from planbench_tui.tasks.bdi.trials import assess


def model_folders(folder: Path) -> list[Path]:
    return sorted({chat.parents[3] for chat in folder.glob("**/*/*/*/chat/*.jsonl")})


def _mark(position: int, recording: Recording) -> Mark:
    assessment = assess(recording.library(), trials=1)
    outcome = str(assessment.ending.outcome)
    return Mark(
        recording.run, position, outcome, assessment.reached_home, None, assessment.ending.remark, fault=outcome
    )


def recordings_sheet(folder: Path) -> Sheet:
    marks = list(itertools.starmap(_mark, enumerate(recordings_below(folder))))
    return Sheet(
        folder,
        "BDI plans",
        "reaching home",
        folder.name,
        "baseline" * folder.name.startswith("baseline_"),
        marks,
        kind="bdi",
    )
