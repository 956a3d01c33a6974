"""`author STORY`: story to PDDL."""

import argparse

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.cli.chosen import chosen_answerer
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.companions.authoring.author import MAX_REPAIRS, Author, AuthorSettings
from planbench_tui.companions.authoring.examples import find_story
from planbench_tui.core.events import Asked, Extra
from planbench_tui.core.flags import whole_number
from planbench_tui.engines.types import Notice
from planbench_tui.pddl.model import show
from planbench_tui.solvers.planner import Planner


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("story", metavar="STORY", help="a text or JSON file, or a bundled story such as lighthouse")
    add_flag(parser, "out", help="for domain.pddl, problem.pddl and the checkpoint")
    add_engine_flags(parser)
    add_flag(
        parser,
        "max-repairs",
        type=whole_number,
        default=MAX_REPAIRS,
        metavar="N",
        help=f"before you take over ({MAX_REPAIRS})",
    )
    add_flag(parser, "examples", type=user_path, nargs="+", default=(), metavar="DIR", help="more stores of examples")
    add_flag(parser, "thread-id", default="", metavar="NAME", help="keeps several tries at one story apart")
    add_switch(parser, "reset", "start again, setting the earlier drafts aside")
    add_flag(parser, "comment", metavar="TEXT", help="have the model rewrite the last draft to this")
    add_switch(parser, "accept", "take the last draft as it is")
    add_switch(parser, "keep", "add the finished work to your store of examples")
    add_planner_flags(parser)


def _advance(author: Author, args: argparse.Namespace, out: Output) -> None:
    writer = chosen_answerer(vars(args)).open() if args.engine else None
    for event in author.advance(writer, Cancel()):
        if isinstance(event, Asked):
            out.note(f"Asking {args.engine} for draft {event.round}…")
        elif isinstance(event, Notice):
            out.note(event.text)
        elif isinstance(event, Extra) and (checked := author.thread.review):
            lines = [
                f"Draft {event.data['draft']}: {checked.summary}",
                *(f"  {each.severity}: {each}" for each in checked.findings),
            ]
            out.result(event.data, "\n".join(lines))
    if author.needs_writer:
        raise InputError("a model must write the next draft", "Name one with --engine.")


def run(args: argparse.Namespace, out: Output) -> int:
    settings = AuthorSettings(Planner(args.planner, args.timeout), args.max_repairs, tuple(args.examples))
    author = Author(find_story(args.story), settings, args.out, args.thread_id, args.reset)
    if args.comment or args.accept:
        # Edits made by hand are checked first.
        list(author.advance(None, Cancel()))
    if args.comment:
        author.comment(args.comment)
    if args.accept:
        author.accept()
    _advance(author, args, out)
    thread, checked = author.thread, author.thread.review
    assert checked
    lines = [f"{checked.summary}.", *map(show, checked.plan or ()), f"The files are in {author.folder}"]
    if not thread.story.checkable:
        lines.append("Faithfulness was not checked: the story states no objects, start or goal.")
    if author.set_aside:
        lines.append(f"The files that were there are now in {author.set_aside}")
    if thread.status == "awaiting_feedback":
        lines.append("Over to you: edit the files and run this again, or add --comment TEXT or --accept.")
    elif args.keep:
        lines.append(f"Kept as an example in {author.keep_as_example()}")
    fields = {
        "well_formed": checked.well_formed, "solvable": checked.solvable, "faithful": checked.faithful,
        "attempts": len(thread.drafts), "plan": None if checked.plan is None else list(map(show, checked.plan)),
        "status": thread.status, "folder": str(author.folder),
    }  # fmt: skip
    out.result(fields, "\n".join(lines))
    return 1 if thread.status == "awaiting_feedback" else 0
