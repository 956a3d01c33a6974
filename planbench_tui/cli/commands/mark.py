"""`mark DOMAIN FOLDER --problems P...`: each student's domain on each problem."""

import argparse
import contextlib
import os
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.table import as_csv, as_text
from planbench_tui.base.text import listing
from planbench_tui.cli.flags import add_flag, add_planner_flags, add_shared_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress
from planbench_tui.comparing.folder import is_domain, other_files
from planbench_tui.courses.assignment import TIMEOUT, Assignment, load_problems
from planbench_tui.courses.gradebook import CSV_KIND, Gradebook
from planbench_tui.courses.solved import timeless
from planbench_tui.solvers.planner import Planner


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", type=user_path, metavar="DOMAIN", help="the true domain")
    parser.add_argument(
        "folder", type=user_path, metavar="FOLDER", help="a file or a subfolder for each student, or one domain"
    )
    add_flag(
        parser, "problems", action="extend", nargs="+", required=True, type=user_path, metavar="P",
        help="problem files, or folders of them; some may have no plan",
    )  # fmt: skip
    add_shared_flags(parser, "csv")
    add_flag(parser, "show", action="store_true", help="show the table in the explorer, where each cell opens")
    add_planner_flags(parser, TIMEOUT)
    add_flag(parser, "max_workers", default=os.cpu_count() or 1, help="searches at one time (one for each core)")


def run(args: argparse.Namespace, out: Output) -> int:
    _check_usage(args)
    problems = load_problems(args.domain, args.problems)
    assignment = Assignment(problems, args.folder, Planner(args.planner, args.timeout), args.max_workers)
    handed_in = assignment.handed_in()
    own = [args.domain, *(Path(timeless(problem).file) for problem in problems.values()), *filter(None, [args.csv])]
    unread = listing([path.name for path in other_files(args.folder, own)])
    if args.show:
        return _show(args, assignment, unread and f"No PDDL was read from {unread}. ")
    if unread:
        out.note(f"warning: no PDDL was read from {unread}.")
    book = Gradebook([submission.path.name for submission in handed_in], list(problems))
    with Progress() as progress, contextlib.closing(assignment.marks(handed_in, Cancel())) as marks:
        for mark in marks:
            book.add(mark)
            progress.show("marking", book.done, book.total, mark.name)
    for mark in book.marks:
        out.result(mark.as_json())
    out.say("\n".join([as_text(book.text_table()), "", book.tally, *book.shared_causes()]))
    if args.csv:
        write_output(args.csv, CSV_KIND, as_csv(book.csv_table()))
        out.say(f"Wrote {args.csv}")
    if any(mark.planner_failed for mark in book.marks):
        return ToolError.exit_code
    return 0 if all(mark.grade.passed for mark in book.marks) else 1


def _check_usage(args: argparse.Namespace) -> None:
    if not (args.folder.is_dir() or is_domain(args.folder)):
        remedy = "Put the students' domains in a folder, unpacked, and name that."
        raise InputError("is not a folder", remedy, Location(str(args.folder)))
    if args.show and (args.csv or args.json):
        raise InputError("--show opens the explorer, and writes neither CSV nor JSON", "Leave one of them out.")
    check_outputs([(args.csv, CSV_KIND)] if args.csv else [])


def _show(args: argparse.Namespace, assignment: Assignment, warning: str) -> int:
    from planbench_tui.cli.commands import explore
    from planbench_tui.ui.course.screen import CourseScreen

    return explore.show(lambda: CourseScreen(assignment, warning), planner=args.planner)
