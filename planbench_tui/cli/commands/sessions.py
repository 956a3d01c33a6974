"""`sessions`: list, search, star, annotate and export saved attempts."""

import argparse
import itertools
from collections.abc import Sequence

from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.text import listing, tick
from planbench_tui.cli.flags import add_flag, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.core.flags import positive_int, truth
from planbench_tui.sessions.example import ChosenAttempt, check_examples, export_examples
from planbench_tui.sessions.export import check_export, export_attempt
from planbench_tui.sessions.saved import SavedAttempt, read_session, saved_attempts
from planbench_tui.workspace.workspace import open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=user_path, metavar="FILE", help="one session (default: all)")
    add_flag(parser, "workspace", help="whose sessions to list")
    add_flag(parser, "search", default="", metavar="WORDS", help="only attempts that hold all these words")
    add_switch(parser, "starred", "only starred attempts")
    add_flag(parser, "attempt", type=positive_int, metavar="N", help="the one to change or export (default: newest)")
    add_flag(parser, "note", metavar="TEXT", help="attach a note to it")
    add_flag(parser, "star", nargs="?", const=True, type=truth, metavar="BOOL", help="star it, or with False unstar it")
    add_flag(
        parser, "export", type=user_path, metavar="FILE",
        help="write it as a handout (.html), a file that 'open' opens (.jsonl), .md or .svg",
    )  # fmt: skip
    add_flag(
        parser, "example", type=user_path, metavar="FILE",
        help="write it as a short example (.md or .tex); with --starred, all that match",
    )  # fmt: skip
    add_switch(parser, "unmask", "tell a disguised example in plain words")


def run(args: argparse.Namespace, out: Output) -> int:
    if args.export:
        check_export(args.export)
    if args.example:
        check_examples(args.example)
    found = []
    for saved in (
        read_session(args.file)[::-1] if args.file else saved_attempts(open_workspace(args.workspace).session_files())
    ):
        if isinstance(saved, PlanbenchError):
            out.note(f"warning: {saved}")
        elif saved.matches(args.search) and args.attempt in (None, saved.number):
            found += [saved] if saved.fields["starred"] or not args.starred else []
    if args.note is None and args.star is None and not (args.export or args.example):
        _list(found, out)
        return 0
    if not found:
        raise InputError("no saved attempt matches", "Run 'sessions' alone to list them.")
    chosen, note = found[0], found[0].fields["note"] if args.note is None else args.note
    if args.note is not None:
        chosen.annotate(note, args.unmask)
    if args.star is not None:
        chosen.star(args.star, args.unmask)
    if args.export:
        viewpoint = chosen.viewpoint_for_export(args.unmask)
        export_attempt(args.export, chosen.title, chosen.replay(), note, chosen.fields["workspace"], viewpoint)
    examples = found if args.starred and args.example else [chosen]
    if args.example:
        first, *others = (ChosenAttempt.of(each, args.unmask) for each in examples)
        export_examples(args.example, [first._replace(note=note), *others])
    written = listing([str(path) for path in (args.export, args.example) if path])
    done = f"Wrote {written}" if written else "Annotated"
    starred = chosen.fields["starred"] if args.star is None else args.star
    out.result(chosen.fields | {"note": note, "starred": starred}, f"{done}: {chosen.title}")
    for other in examples[1:]:
        out.result(other.fields, f"Wrote {args.example}: {other.title}")
    return 0


def _list(found: Sequence[SavedAttempt], out: Output) -> None:
    for path, attempts in itertools.groupby(found, lambda saved: saved.path):
        out.say(str(path))
        for saved in attempts:
            about = saved.fields
            note = f"\n        note: {about['note']}" if about["note"] else ""
            title = f"{saved.title} ({saved.conditions})" if saved.conditions else saved.title
            title = f"★ {title}" if about["starred"] else title
            out.result(about, f"  {saved.number:>3} {tick(about['correct'])} {title}: {about['summary']}{note}")
    if not found:
        out.say("No saved attempts. Each one that you make in the explorer is saved.")
