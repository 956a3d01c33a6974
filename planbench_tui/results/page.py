"""The leaderboard as one HTML page that needs no script and no other file. The markup is in page.html.jinja."""

from collections.abc import Callable, Sequence

from planbench_tui.base.text import count, printable
from planbench_tui.results.charts import charts, spending
from planbench_tui.results.sheet import Sheet, Standing, leaderboard
from planbench_tui.results.stats import wilson
from planbench_tui.results.tables import COLUMNS, cells

Answers = Callable[[Sheet], Sequence[str]]
"""The text of each record of a results file, by position."""

_ANSWER_CHARACTERS = 6000


def _ending(text: str) -> str:
    return text if len(text) <= _ANSWER_CHARACTERS else f"…{text[-_ANSWER_CHARACTERS:]}"


def _without_controls(value: object) -> object:
    """Applied to all that the template prints. A macro's output is markup already, and must not be escaped again."""
    return value if hasattr(value, "__html__") else printable(str(value))


def _run(standing: Standing, answers: Answers, most_failures: int) -> dict[str, object]:
    """What the template shows of one results file."""
    sheet = standing.sheet
    wrong = [mark for mark in sheet.marks if mark.correct is False]
    shown = wrong[:most_failures]
    texts = dict(enumerate(answers(sheet))) if shown else {}
    return {
        "name": sheet.name,
        "cells": cells(standing),
        "accuracy": sheet.accuracy,
        "interval": wilson(sheet.correct, sheet.answered),
        "about": " · ".join(filter(None, (sheet.label, spending(sheet.marks)))),
        "charts": charts(sheet),
        "failing": count(len(wrong), "failing answer"),
        "failures": [(mark.instance, mark.summary, _ending(texts.get(mark.position, ""))) for mark in shown],
        "left_out": len(wrong) - len(shown),
    }


def as_html(sheets: Sequence[Sheet], answers: Answers, most_failures: int) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        finalize=_without_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    groups = {
        group: [_run(standing, answers, most_failures) for standing in standings]
        for group, standings in leaderboard(sheets).items()
    }
    unscored = [(sheet.path, sheet.error) for sheet in sheets if sheet.error]
    return templates.get_template("page.html.jinja").render(columns=COLUMNS, groups=groups, unscored=unscored)
