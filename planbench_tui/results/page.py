"""The leaderboard as one HTML page that needs no script and no other file. The markup is in page.html.jinja."""

from collections.abc import Sequence

from planbench_tui.base.text import count, printable
from planbench_tui.results.charts import charts, spending
from planbench_tui.results.stats import wilson
from planbench_tui.results.summary import RunSummary, Standing, leaderboard
from planbench_tui.results.tables import COLUMNS, cells
from planbench_tui.runs.formats import FORMATS

_ANSWER_CHARACTERS = 6000


def _ending(text: str) -> str:
    return text if len(text) <= _ANSWER_CHARACTERS else f"…{text[-_ANSWER_CHARACTERS:]}"


def _without_controls(value: object) -> object:
    """Applied to all that the template prints. A macro's output is markup already, and must not be escaped again."""
    return value if hasattr(value, "__html__") else printable(str(value))


def _run(standing: Standing, most_failures: int) -> dict[str, object]:
    """What the template shows of one results file."""
    run = standing.run
    wrong = [answer for answer in run.answers if answer.correct is False]
    shown = wrong[:most_failures]
    replies = FORMATS[run.format].replies(run.path) if shown else []
    texts = {position: reply.text for position, reply in enumerate(replies)}
    return {
        "name": run.name,
        "cells": cells(standing),
        "accuracy": run.accuracy,
        "interval": wilson(run.correct, run.answered),
        "about": " · ".join(filter(None, (run.label, spending(run.answers)))),
        "charts": charts(run),
        "failing": count(len(wrong), "failing answer"),
        "failures": [(answer.instance, answer.summary, _ending(texts.get(answer.position, ""))) for answer in shown],
        "left_out": len(wrong) - len(shown),
    }


def as_html(runs: Sequence[RunSummary], most_failures: int) -> str:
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
        group: [_run(standing, most_failures) for standing in standings]
        for group, standings in leaderboard(runs).items()
    }
    unscored = [(run.path, run.error) for run in runs if run.error]
    return templates.get_template("page.html.jinja").render(columns=COLUMNS, groups=groups, unscored=unscored)
