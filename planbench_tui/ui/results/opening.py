"""From a mark on a sheet back to its record, and into the explorer."""

from collections.abc import Sequence
from functools import lru_cache

from planbench_tui.base.errors import InputError
from planbench_tui.core.attempt import replay
from planbench_tui.results.audit import Results
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.results.shelf import Shelf
from planbench_tui.runs.replay import Recording
from planbench_tui.tasks.planbench.files import record_id
from planbench_tui.tasks.reasoning.dataset import read_dataset
from planbench_tui.ui.explore.pinned import Exhibit, PinnedScreen
from planbench_tui.ui.screen import BaseScreen


@lru_cache(maxsize=2)
def _results(shelf: Shelf, sheet: Sheet) -> Results:
    return shelf.open(sheet.path)


def recording_at(shelf: Shelf, sheet: Sheet, mark: Mark) -> Recording:
    results = _results(shelf, sheet)
    records = results.file.records
    # A batch that is running may have added records since the sheet was made.
    record = results.file.by_id().get(mark.instance) if isinstance(mark.instance, int) else None
    if mark.position < len(records) and (record is None or record_id(records[mark.position]) == mark.instance):
        record = records[mark.position]
    if record is None:
        raise InputError("this answer is no longer in its file", "Go back to the leaderboard.")
    return Recording.of(results.question(record), record)


def screen_on(shelf: Shelf, answers: Sequence[tuple[Sheet, Mark]], index: int) -> BaseScreen:
    """Opens one of the answers, and pages through the others."""
    sheet, mark = answers[index]
    if sheet.kind == "bdi":
        from planbench_tui.tasks.bdi.recordings import recordings_below
        from planbench_tui.ui.bdi.screen import BdiScreen

        recordings = recordings_below(sheet.path)
        return BdiScreen(recordings[mark.position :] + recordings[: mark.position])
    if sheet.kind == "reasoning":
        from planbench_tui.ui.reason.screen import ReasonScreen

        return ReasonScreen(read_dataset(sheet.path), mark.position)

    def exhibit(position: int) -> Exhibit:
        sheet, mark = answers[position]
        remark = f"Published as {'right' if mark.published else 'wrong'}." if mark.disputed else ""
        return Exhibit(
            f"{sheet.domain} › {mark.instance} › {sheet.task}",
            lambda cancel: replay(recording_at(shelf, sheet, mark), sheet.engine, cancel, sheet.label),
            remark,
        )

    return PinnedScreen(exhibit, len(answers), index)
