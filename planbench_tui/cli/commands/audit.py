"""`audit`: our marks beside the published ones."""

import argparse
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_flag, add_shared_flags, add_switch
from planbench_tui.cli.output import Output
from planbench_tui.results.audit import AuditRow, FileAudit, audit_files
from planbench_tui.runs.planbench.reading import ResultsReader, task_files_below
from planbench_tui.tasks.planbench.faults import fault_fields
from planbench_tui.tasks.planbench.scoring.settled import settler_name
from planbench_tui.workspace.workspace import open_workspace

if TYPE_CHECKING:
    from planbench_tui.results.causes import RunCauses

_LISTED = 12
_CSV_KIND = "a table of answers in CSV"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a results file, or a folder of them")
    add_flag(parser, "config", help="default: the one that the folder results/DOMAIN/ names")
    add_switch(parser, "verbose", "give the reason for every mark that differs")
    add_switch(parser, "drafts", "also judge the plans drafted in the reasoning")
    add_switch(parser, "causes", "find the single changes to the rules under which each wrong plan would be valid")
    add_flag(parser, "csv", help="write a row for each answer as CSV too")
    add_shared_flags(parser, "workspace", "out")
    doubts = parser.add_argument_group("settling doubts")
    add_flag(doubts, "translator_engine", metavar="ENGINE", help="have this model settle the answers in doubt")
    add_switch(doubts, "only-doubtful", "goes with --translator_engine")
    add_flag(doubts, "base-url", metavar="URL", help="another server for that model; it gets no key")
    add_shared_flags(doubts, "budget", "max_workers")
    add_flag(doubts, "unsettle", metavar="WHO", help="undo the readings settled by this engine, or by: person")


def run(args: argparse.Namespace, out: Output) -> int:
    check_outputs([(args.csv, _CSV_KIND)] if args.csv else [])
    files, workspace, code = list(_files(args.files)), open_workspace(args.workspace), 0
    if args.translator_engine or args.only_doubtful or args.unsettle:
        from planbench_tui.cli.settling import settle_files

        code = settle_files(files, ResultsReader(workspace, args.config), args, out)
    records: list[dict[str, object]] = []
    for audit in audit_files(files, workspace, args.config, args.drafts, args.causes):
        if args.csv:
            records += (_csv_fields(audit, row, args.drafts) for row in audit.rows)
        if isinstance(audit.error, PlanbenchError):
            out.error(audit.error, file=audit.file)
            code = max(code, audit.error.exit_code)
        elif out.as_json:
            out.json_lines(_fields(audit, row, args.drafts) for row in audit.rows)
        else:
            out.say("\n".join(_report(audit, args.verbose)))
            if args.drafts:
                out.say("\n".join(_drafts_report(audit.rows, args.verbose)))
            if audit.causes:
                out.say("\n".join(_causes_report(audit.causes, audit.rows, args.verbose)))
    if records:
        from planbench_tui.base.table import Table, as_csv

        write_output(args.csv, _CSV_KIND, as_csv(Table.of(list(records[0]), records)))
        out.say(f"Wrote {args.csv}")
    return code


def _files(given: list[str]) -> Iterator[str]:
    for name in given:
        folder = Path(name).expanduser()
        if not folder.is_dir():
            yield name
        elif found := task_files_below(folder):
            yield from map(str, found)
        else:
            raise InputError("holds no task_*.json file with answers", "Give a results file or folder.", Location(name))


def _fields(audit: FileAudit, row: AuditRow, with_drafts: bool) -> dict[str, object]:
    fields = {"file": audit.file, "engine": audit.engine, **row._asdict(), **fault_fields(row.fault)}
    del fields["drafts"]
    if not audit.causes:
        del fields["would_work_if"]
    if with_drafts:
        fields["drafts"] = [draft._asdict() for draft in row.drafts.rows] if row.drafts else []
    return fields


def _csv_fields(audit: FileAudit, row: AuditRow, with_drafts: bool) -> dict[str, object]:
    """A cell holds no objects, so the simplest cause has columns of its own, and the drafts give their verdicts."""
    fields = _fields(audit, row, with_drafts)
    if with_drafts:
        fields["drafts"] = [draft.verdict for draft in row.drafts.rows] if row.drafts else []
    if audit.causes:
        simplest = row.would_work_if[0] if row.would_work_if else {}
        fields |= {f"cause_{name}": simplest.get(name) for name in ("change", "action", "predicate")}
        fields["would_work_if"] = [cause["message"] for cause in row.would_work_if]
    return fields


def _causes_report(causes: "RunCauses", rows: list[AuditRow], verbose: bool) -> Iterator[str]:
    from planbench_tui.base.table import as_text

    yield f"  {causes.summary}"
    if causes.by_answer:
        yield textwrap.indent(f"\n{as_text(causes.table())}", "  ")
    if verbose:
        explained = [row._replace(message=row.would_work_if[0]["message"] or "") for row in rows if row.would_work_if]
        yield from _group("explained", explained, verbose)


def _report(audit: FileAudit, verbose: bool) -> Iterator[str]:
    rows = audit.rows
    judged = [row for row in rows if row.correct is not None]
    totals = [f"{count(len(rows), 'answer')}", f"{sum(row.correct is True for row in rows):,} correct"]
    if any(row.legacy_correct != row.correct for row in judged):
        totals.append(f"{sum(row.legacy_correct is True for row in rows):,} by PlanBench's criterion")
    if any(row.published is not None for row in rows):
        totals.append(f"{sum(row.published is True for row in rows):,} published as correct")
    yield audit.file
    yield f"  {', '.join(totals)}"
    yield from _group("correct, published as wrong", [r for r in judged if r.correct and r.published is False], verbose)
    yield from _group("wrong, published as correct", [r for r in judged if not r.correct and r.published], verbose)
    yield from _group("read with doubt", [r._replace(message=r.doubt) for r in judged if r.doubt], verbose)
    for who in sorted({row.settled_by for row in rows if row.settled_by}):
        yield from _group(f"settled by {settler_name(who)}", [row for row in rows if row.settled_by == who], verbose)
    unjudged = [row for row in rows if row.correct is None]
    yield from _group("cannot be judged", unjudged, verbose)
    if unjudged and not verbose:
        yield f"    {unjudged[0].message}"
    yield from (f"  {note} ({count(times, 'answer')})" for note, times in audit.notes.items())


def _drafts_report(rows: list[AuditRow], verbose: bool) -> Iterator[str]:
    from statistics import median

    traces = [(row, row.drafts.summary) for row in rows if row.drafts]
    if not traces:
        yield "  no drafts: no plan here comes with its reasoning"
        return
    yield f"  {count(sum(summary.drafts for _, summary in traces), 'draft')} in {count(len(traces), 'trace')}"
    if right := [summary for row, summary in traces if row.correct]:
        drafted = sum(summary.valid > 0 for summary in right)
        yield f"  a valid draft in {drafted:,} of {count(len(right), 'right answer')} ({drafted / len(right):.0%})"
    if positions := [summary.position for _, summary in traces if summary.position is not None]:
        yield f"  the first valid draft comes {median(positions):.0%} of the way through the reasoning (median)"
    thrown_away = [row._replace(message=summary.message) for row, summary in traces if summary.thrown_away]
    yield from _group("wrong after a valid draft was thrown away", thrown_away, verbose)
    if not thrown_away:
        yield "  no valid draft was thrown away"


def _group(title: str, rows: list[AuditRow], verbose: bool) -> Iterator[str]:
    if rows and verbose:
        yield f"  {len(rows):,} {title}:"
        yield from (f"    {row.instance_id}: {row.message}" for row in rows)
    elif rows:
        ids = ", ".join(str(row.instance_id) for row in rows[:_LISTED])
        yield f"  {len(rows):,} {title}: {ids}{', ...' if len(rows) > _LISTED else ''}"
