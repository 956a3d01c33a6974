"""The leaderboard as one HTML page that needs no script and no other file."""

import html
from collections.abc import Callable, Iterator, Sequence

from planbench_tui.base.text import count, printable
from planbench_tui.results.charts import charts, spending
from planbench_tui.results.sheet import Sheet, Standing, leaderboard
from planbench_tui.results.stats import wilson
from planbench_tui.results.tables import COLUMNS, cells

Answers = Callable[[Sheet], Sequence[str]]
"""The text of each record of a sheet's file, by position."""

_ANSWER_CHARACTERS = 6000
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Leaderboard</title>
<style>
:root { color-scheme: light dark; --ink: #3b6fd4; --faint: #8883; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.15rem; }
h3 { margin: .8rem 0 .2rem; font-size: .9rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .15rem .6rem; text-align: right; white-space: nowrap; }
.board { width: 100%; } .board tr { border-bottom: 1px solid var(--faint); }
.board :is(td, th):is(:nth-child(2), :nth-child(7)) { text-align: left; white-space: normal; }
.track { position: relative; width: 9rem; height: .7rem; background: var(--faint); }
.track div { height: 100%; background: var(--ink); }
.track i { position: absolute; top: 40%; height: 20%; background: CanvasText; }
.charts { display: flex; flex-wrap: wrap; gap: 0 1.5rem; font-size: .85rem; }
details { margin: .3rem 0; } details details { margin-left: 1rem; } summary { cursor: pointer; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: var(--faint); padding: .6rem; }
.faint { opacity: .7; }
</style>
<h1>Leaderboard</h1>
<p class="faint">Every answer is scored afresh by planbench-tui. Intervals are Wilson's. Only single attempts by a model
are ranked.</p>
"""


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _track(share: float, interval: tuple[float, float] | None = None) -> str:
    whisker = f'<i style="left:{interval[0]:.1%};width:{interval[1] - interval[0]:.1%}"></i>' if interval else ""
    return f'<td><div class="track"><div style="width:{share:.1%}"></div>{whisker}</div>'


def _board(standings: Sequence[Standing]) -> Iterator[str]:
    yield f'<table class="board"><tr>{"".join(f"<th>{name}" for name in COLUMNS)}<th>'
    for each in standings:
        track = _track(each.sheet.accuracy, wilson(each.sheet.correct, each.sheet.answered))
        yield f"<tr>{''.join(f'<td>{_text(cell)}' for cell in cells(each))}{track}"
    yield "</table>"


def _details(sheet: Sheet, answers: Answers, most: int) -> Iterator[str]:
    wrong = [mark for mark in sheet.marks if mark.correct is False]
    yield f"<details><summary>{_text(sheet.name)}: plots, and {count(len(wrong), 'failing answer')}</summary>"
    about = " · ".join(filter(None, (sheet.label, spending(sheet.marks))))
    yield f'<p class="faint">{_text(about)}</p><div class="charts">'
    for chart in charts(sheet):
        bars = "".join(f"<tr><td>{_text(each.label)}{_track(each.share)}<td>{_text(each.text)}" for each in chart.bars)
        yield f"<div><h3>{chart.title}</h3><table>{bars}</table></div>"
    yield "</div>"
    texts = answers(sheet) if wrong and most else ()
    for mark in wrong[:most]:
        text = texts[mark.position] if mark.position < len(texts) else ""
        shown = text if len(text) <= _ANSWER_CHARACTERS else f"…{text[-_ANSWER_CHARACTERS:]}"
        yield f"<details><summary>{_text(mark.instance)}: {_text(mark.summary)}</summary>"
        yield f"<pre>{_text(shown)}</pre></details>"
    if len(wrong) > most:
        yield f'<p class="faint">{len(wrong) - most:,} more are left out: see --failures.</p>'
    yield "</details>"


def as_html(sheets: Sequence[Sheet], answers: Answers, most_failures: int) -> str:
    parts = [_HEAD]
    for group, standings in leaderboard(sheets).items():
        parts += [f"<h2>{_text(group)}</h2>", *_board(standings)]
        parts += [part for each in standings for part in _details(each.sheet, answers, most_failures)]
    if broken := [sheet for sheet in sheets if sheet.error]:
        parts += [
            "<h2>Not scored</h2><ul>",
            *(f"<li>{_text(each.path)}: {_text(each.error)}" for each in broken),
            "</ul>",
        ]
    return "\n".join(parts) + "\n</html>\n"
