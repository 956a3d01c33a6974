"""`report`: a leaderboard as a table, JSON, CSV, Markdown, LaTeX or HTML."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.table import Table, as_csv, as_html, as_latex, as_markdown, as_text
from planbench_tui.cli.flags import add_flag, add_shared_flags, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress, with_progress
from planbench_tui.core.flags import whole_number
from planbench_tui.results import page
from planbench_tui.results.causes import RunCauses
from planbench_tui.results.charts import correct_by_round
from planbench_tui.results.compare import RunComparison
from planbench_tui.results.contrast import breakdowns
from planbench_tui.results.curves import MEASURES, Plot, plot_table, sweep_plots
from planbench_tui.results.figures import figure_kind, write_figure
from planbench_tui.results.histograms import FailureReport
from planbench_tui.results.named import files_named
from planbench_tui.results.ranking import Repeats, ranking, repeats_among
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.suite import suite_files, suite_rows
from planbench_tui.results.suite_tables import cell_records, column_bars, models_by_column, suite_table
from planbench_tui.results.summary import RunSummary
from planbench_tui.results.tables import Bars, board_tables, file_records, model_records, unscored_table
from planbench_tui.runs.formats import result_homes, runs_among
from planbench_tui.runs.suite import load_suite
from planbench_tui.runs.sweep import SetName
from planbench_tui.workspace.workspace import open_workspace

_TITLE = "Leaderboard"
_KINDS = {name.lower(): f"a leaderboard in {name}" for name in ("CSV", "Markdown", "LaTeX", "HTML")}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=user_path, metavar="PATH", help="results files or folders (default: all)"
    )
    add_flag(parser, "suite", help="a table, model by column: leaderboard, or a YAML file")
    for name in _KINDS:
        add_flag(parser, name, type=user_path, metavar="FILE", help=f"write it as {name} too")
    add_flag(
        parser, "failures", type=whole_number, default=50, metavar="N", help="failing answers a file on the page (50)"
    )
    add_switch(parser, "summary", "in JSON and CSV too, give repeated runs as one row: mean, sd and pass@k")
    add_switch(parser, "plots", "plot each file's histograms, in every format, or each column of a suite")
    add_switch(parser, "causes", "rank the single changes to the rules under which wrong plans would be valid")
    add_flag(parser, "against", choices=list(MEASURES), help="plot all models together: accuracy against this")
    add_flag(parser, "figure", type=user_path, metavar="FILE", help="draw that as .svg or .pdf (default: by length)")
    add_switch(parser, "compare", "set two files, or two models by name, side by side, with their paired difference")
    add_flag(parser, "task", help="which of their tasks, where --compare is given models")
    add_flag(parser, "config", help="default: the one that results/DOMAIN/ names. With models, which of their sets")
    add_shared_flags(parser, "workspace", "out")


def _compare(
    summaries: Sequence[RunSummary], failures: FailureReport, out: Output
) -> tuple[RunComparison, list[Table]]:
    if len(summaries) != 2:
        raise InputError(f"--compare takes two files, not {len(summaries)}", "Give the two results files.")
    both = RunComparison(*summaries)
    if both.caution and out.as_json:
        out.note(f"warning: {both.caution}")
    parts = breakdowns(both, [failures.causes[run.path] for run in summaries if failures.causes])
    tables = [both.table, *(each.table(("first", "second")) for each in parts)]
    out.result(both.to_json() | {each.name: each.to_json() for each in parts}, f"\n{as_text(*tables)}")
    return both, tables


def _causes(scorer: Scorer, summaries: Sequence[RunSummary]) -> dict[Path, RunCauses]:
    causes: dict[Path, RunCauses] = {}
    with Progress() as progress:
        for found in scorer.explained([summary.path for summary in summaries], Cancel()):
            causes |= {each.run.path: each.causes for each in found}
            progress.show("finding causes", len(causes), len(summaries))
    return causes


def _records(summaries: Sequence[RunSummary], both: RunComparison | None, bars: Bars, *, by_model: bool) -> Table:
    records = model_records(summaries, bars) if by_model else file_records(summaries, bars)
    return both.added_to(records) if both else records


def _plot_together(summaries: Sequence[RunSummary], args: argparse.Namespace, out: Output) -> None:
    # Each size of a sweep is a set of its own, which by itself would be a plot of one point.
    swept = sweep_plots(summaries) if args.against == "size" else {}
    others = [run for run in summaries if not (swept and SetName.parse(run.domain))]
    _plot({group: [each.repeats for each in rows] for group, rows in ranking(others).items()}, args, out, swept)


def _plot(
    groups: Mapping[str, Sequence[Repeats]], args: argparse.Namespace, out: Output, made: Mapping[str, Plot]
) -> None:
    """A plot for each group of models, after those that are `made` already."""
    against = args.against or "length"
    plots = {**made, **{group: plot for group, models in groups.items() if (plot := MEASURES[against](models)).curves}}
    for group, plot in plots.items():
        out.say(f"\n{group}\n{as_text(plot_table(plot))}")
    if not plots:
        raise InputError(f"there is nothing to plot, as no run's {against} is known", "Choose another with --against.")
    if args.figure:
        write_figure(args.figure, plots)
        out.say(f"Wrote {args.figure}")


def _scored(scorer: Scorer, paths: Sequence[Path]) -> list[RunSummary]:
    summaries = with_progress("scoring", scorer.summaries(paths, Cancel()), len(paths))
    return sorted(summaries, key=lambda summary: paths.index(summary.path))


def _write(args: argparse.Namespace, out: Output, writers: Mapping[str, Callable[[], str]]) -> None:
    for name, kind in _KINDS.items():
        if path := getattr(args, name):
            write_output(path, kind, writers[name]())
            out.say(f"Wrote {path}")


def _report_suite(args: argparse.Namespace, out: Output) -> int:
    if unfit := [name for name in ("compare", "config", "causes", "task") if getattr(args, name)]:
        raise InputError(f"--{unfit[0]} does not go with --suite", "Leave out one of them.")
    if missing := [path for path in (*args.paths, args.out) if path and not path.exists()]:
        raise InputError("there is no such file or folder", "Check the path.", Location(str(missing[0])))
    suite = load_suite(args.suite, open_workspace(args.workspace), search=not args.workspace)
    files = suite_files(suite, args.out, args.paths)
    summaries = _scored(Scorer(suite.workspace), list(files))
    for summary in summaries:
        if summary.error:
            out.error(InputError(summary.error, location=Location(str(summary.path))))
    if not (rows := suite_rows(suite, files, summaries)):
        raise InputError("there are no results for this suite", "Make some with 'run --suite', or give their folder.")
    table = suite_table(suite, rows)
    out.say(as_text(table, *(column_bars(suite, rows) if args.plots else ())))
    for model, cells in rows:
        for cell in cells.values():
            out.result({"engine": model.engine, "label": model.label, "folder": model.folder or None} | cell.to_json())
    writers = {
        "csv": lambda: as_csv(cell_records(rows)),
        "markdown": lambda: as_markdown(_TITLE, table, unscored_table(summaries)),
        "latex": lambda: as_latex(table),
        "html": lambda: as_html(_TITLE, table, unscored_table(summaries)),
    }
    _write(args, out, writers)
    if args.against or args.figure:
        _plot(models_by_column(suite, rows), args, out, made={})
    return 0


def _rounds_line(summary: RunSummary, rounds: Sequence[int]) -> str:
    shares = " ".join(f"{correct / summary.answered:.0%}" for correct in rounds)
    return f"\n{summary.group} · {summary.name}, accuracy by round:\n  {shares}"


def run(args: argparse.Namespace, out: Output) -> int:
    outputs = [(path, kind) for name, kind in _KINDS.items() if (path := getattr(args, name))]
    if args.figure:
        outputs.append((args.figure, figure_kind(args.figure)))
    check_outputs(outputs)
    if args.suite:
        return _report_suite(args, out)
    workspace = open_workspace(args.workspace)
    if args.compare and not all(path.exists() for path in args.paths):
        every = runs_among(result_homes(workspace, args.out))
        # The config has chosen the files, and each is scored with its own.
        args.paths, args.config = files_named(args.paths, every, args.config, args.task), None
    elif args.task:
        raise InputError("--task chooses among the runs of models that --compare is given by name", "Leave it out.")
    paths = runs_among(args.paths or result_homes(workspace, args.out))
    if not paths:
        raise InputError(
            "there are no results to report", "Give a results file or folder, or make some with 'run' or 'fetch'."
        )
    scorer = Scorer(workspace, args.config)
    summaries = _scored(scorer, paths)
    scored = [summary for summary in summaries if not summary.error]
    tables = board_tables(scored)
    failures = FailureReport(args.plots, _causes(scorer, scored) if args.causes else {})
    if scored:
        out.say(as_text(*tables))
    for summary in summaries:
        if summary.error:
            out.error(InputError(summary.error, location=Location(str(summary.path))))
            continue
        if own := failures.tables(summary):
            out.say(f"\n{as_text(*own)}")
            tables += own
        rounds = correct_by_round(summary.answers)
        if rounds and not args.plots:
            out.say(_rounds_line(summary, rounds))
        if not args.summary:
            out.result(
                summary.to_json() | failures.fields([summary]) | ({"correct_by_round": rounds} if rounds else {})
            )
    if args.summary:
        for repeats in repeats_among(scored):
            out.result(repeats.to_json() | failures.fields(repeats.runs))
    both, compared = _compare(scored, failures, out) if args.compare else (None, [])
    on_page = [*compared, *(table for summary in scored for table in failures.cause_tables(summary))]
    writers = {
        "csv": lambda: as_csv(_records(scored, both, failures.columns, by_model=args.summary)),
        "markdown": lambda: as_markdown(_TITLE, *tables, *compared, unscored_table(summaries)),
        "latex": lambda: as_latex(*tables, *compared),
        "html": lambda: page.as_html(summaries, scorer.read, args.failures, on_page),
    }
    _write(args, out, writers)
    if scored and (args.against or args.figure):
        _plot_together(scored, args, out)
    # One bad file in a folder is listed and hides nothing. One that was asked for by name is bad input.
    named_one_failed = any(summary.error and summary.path in args.paths for summary in summaries)
    return InputError.exit_code if named_one_failed or not scored else 0
