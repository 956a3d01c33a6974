"""The leaderboard as one HTML page. The markup is in page.html.jinja."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.markup import render_page
from planbench_tui.base.table import Link, Table, words
from planbench_tui.base.text import count, listing
from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.pddl.model import show
from planbench_tui.pddl.write import problem_text
from planbench_tui.results.charts import charts, spending
from planbench_tui.results.ranking import Ranked, ranking
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.results.tables import board_table, percent, unscored_table
from planbench_tui.runs.formats import FORMATS
from planbench_tui.runs.statement import statement
from planbench_tui.runs.store import StoredAnswer, StoredRun
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.registry import TASKS

_MOST_CHARACTERS = 6000
_CONTENTS_COLUMNS = (words("set and task"), words("first place"), "answers", words("commonest fault"))


class _Failure(NamedTuple):
    answer: AnswerSummary
    problem: str
    problem_pddl: str
    """Empty unless the answer is in PDDL."""
    before: str
    """The answer up to its failing line, or all of it if no one line is at fault."""
    failing_line: str = ""
    after: str = ""


def _ending(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"…{text[-_MOST_CHARACTERS:]}"


def _beginning(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"


def _failing_line(score: Score) -> int | None:
    lines = score.steps_by_line if isinstance(score, PlanningScore) else {}
    return next((line for line, steps in lines.items() if score.failed_step in steps), None)


def _problem_pddl(question: Question, score: Score, lines: Sequence[str]) -> str:
    """If it was asked or answered in PDDL. The words call objects by other names than such an answer does."""
    if not (isinstance(question, PlanningQuestion) and isinstance(score, PlanningScore)):
        return ""
    read = score.reading.steps if score.reading else ()
    answered_in_pddl = any(show(each.step) in lines[each.line].lower() for each in read)
    return problem_text(question.problem) if question.traits.pddl or answered_in_pddl else ""


def _failure(answer: AnswerSummary, stored: StoredAnswer) -> _Failure:
    question, lines = stored.question(), stored.reply.text.split("\n")
    score = question.task.score(question, stored.reply)
    problem, pddl = _ending(statement(question)), _ending(_problem_pddl(question, score, lines))
    at = _failing_line(score)
    if at is None:
        return _Failure(answer, problem, pddl, _ending(stored.reply.text))
    before, after = "\n".join(lines[:at]), "\n".join(lines[at + 1 :])
    return _Failure(answer, problem, pddl, _ending(before), _beginning(lines[at]), _beginning(after))


def _heading(run: RunSummary) -> str:
    task = f"{TASKS[run.task].title} ({run.task})" if run.task in TASKS else run.task
    return " · ".join(filter(None, (run.set_name, task, run.source)))


def _run(run: RunSummary, read: Callable[[Path], StoredRun], most_failures: int) -> dict[str, object]:
    """What the template shows of one results file."""
    wrong = [answer for answer in run.answers if answer.correct is False]
    shown = wrong[:most_failures]
    stored = {answer.position: answer for answer in read(run.path).answers} if shown else {}
    return {
        "name": run.name,
        "instance_name": FORMATS[run.format].instance_name.capitalize(),
        "about": " · ".join(filter(None, (run.label, spending(run.answers)))),
        "charts": charts(run),
        "failing": count(len(wrong), "failing answer"),
        "failures": [_failure(answer, stored[answer.position]) for answer in shown],
        "left_out": len(wrong) - len(shown),
    }


def _contents_row(number: int, rows: Sequence[Ranked]) -> list[object]:
    first = [each.repeats for each in rows if each.rank == 1]
    leader = f"{first[0].name} and {len(first) - 1} more" if len(first) > 2 else listing([each.name for each in first])
    pooled = [each.repeats.pooled for each in rows]
    faults = Counter(answer.fault_label for run in pooled for answer in run.answers if answer.correct is False)
    commonest = "".join(f"{fault} ({n:,} of {faults.total():,})" for fault, n in faults.most_common(1))
    link = Link(_heading(rows[0].repeats.first), f"table-{number}")
    first_place = f"{percent(first[0].mean)} {leader}" if first else ""
    return [link, first_place, f"{sum(run.answered for run in pooled):,}", commonest]


def _summary(runs: Sequence[RunSummary]) -> str:
    answers, files = count(sum(run.answered for run in runs), "answer"), count(len(runs), "results file")
    return f"{answers} from {files}, judged afresh, with a table for each set and task."


def as_html(
    runs: Sequence[RunSummary], read: Callable[[Path], StoredRun], most_failures: int, findings: Sequence[Table] = ()
) -> str:
    """`read` opens a results file as it was opened for scoring. The `findings` stand above the leaderboard."""
    boards, groups = list(ranking(runs).values()), []
    for rows in boards:
        files = [_run(run, read, most_failures) for each in rows for run in each.repeats.runs]
        groups.append((board_table(_heading(rows[0].repeats.first), rows, gauges=True), files))
    return render_page(
        "results/page.html.jinja",
        summary=_summary([run for rows in boards for each in rows for run in each.repeats.runs]),
        contents=Table(_CONTENTS_COLUMNS, [_contents_row(number, rows) for number, rows in enumerate(boards, 1)]),
        findings=findings,
        groups=groups,
        unscored=unscored_table(runs),
        has_repeats=any(each.repeats.repeated for rows in boards for each in rows),
    )
