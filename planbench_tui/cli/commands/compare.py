"""`compare`: the shortest sequence of steps on which two worlds differ, for one pair or a folder of domains."""

import argparse
import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.table import Table, as_csv, text_lines, words
from planbench_tui.base.text import count, did_you_mean, listing
from planbench_tui.cli.flags import add_flag, user_path
from planbench_tui.cli.output import Output
from planbench_tui.comparing.folder import FolderEntry, compare_each, other_files, submissions, with_true_problem
from planbench_tui.comparing.pairing import plain_name, word_aliases
from planbench_tui.comparing.worlds import MAX_STATES, TIMEOUT, Comparison, compare
from planbench_tui.core.flags import positive_int, positive_number
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.parse import load_domain, load_problem

_EXIT_CODES = {"same": 0, "undecided": 0, "differs": 1, "unaligned": 1, "error": InputError.exit_code}
_TALLIED = {"same": "the same", "differs": "different", "error": "with an error"}
_NO_VERDICT = {"verdict": "error", "steps": [], "states": 0}
_CSV = "a table of comparisons in CSV"
_CSV_COLUMNS = ("name", "verdict", "steps", "states", "cause", "message", "file", "line")
_MAP_HINT = "To pair names, add --map YOURS=TRUE. --map b=block pairs b1 with block1, and so on."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", type=user_path, metavar="DOMAIN", help="the true domain")
    parser.add_argument("problem", type=user_path, metavar="PROBLEM", help="the true problem")
    parser.add_argument("other", type=user_path, metavar="OTHER_DOMAIN", help="the other domain, or a folder of them")
    parser.add_argument(
        "other_problem", nargs="?", type=user_path, metavar="OTHER_PROBLEM", help="its problem (default: the true one)"
    )
    add_flag(
        parser, "map", action="extend", nargs="+", default=[], metavar="OTHER=TRUE",
        help="pairs an action or object of the other world with one of the true world",
    )  # fmt: skip
    add_flag(parser, "config", help="also pair names by this config's words")
    add_flag(parser, "workspace", help="where that config is")
    add_flag(
        parser, "max-states", type=positive_int, default=MAX_STATES, metavar="N",
        help=f"pairs of states per search ({MAX_STATES:,})",
    )  # fmt: skip
    add_flag(
        parser, "timeout", type=positive_number, default=TIMEOUT, metavar="S", help=f"seconds per search ({TIMEOUT:g})"
    )
    add_flag(parser, "csv", help="also write the outcome as a table")
    add_flag(parser, "show", action="store_true", help="step through the counterexample in the explorer")


def run(args: argparse.Namespace, out: Output) -> int:
    out.error_fields = _NO_VERDICT
    _check_usage(args)
    true = load_problem(args.problem, load_domain(args.domain))
    aliases = _config_aliases(args, true) | _mapped(args.map, true)
    against = partial(compare, true, aliases=aliases, max_states=args.max_states, timeout=args.timeout)
    if args.other.is_dir():
        handed_in = submissions(args.other, [true])
        if others := other_files(args.other, filter(None, (args.domain, args.problem, args.csv))):
            out.note(f"warning: no PDDL was read from {listing([path.name for path in others])}.")
        compared = compare_each(handed_in, true, partial(against, whose="this domain"))
        entries = _report_folder(compared, len(handed_in), out)
    else:
        if args.other_problem:
            other = load_problem(args.other_problem, load_domain(args.other))
        else:
            other = with_true_problem(args.other, true)
        if args.show:
            return _show(args, true, other, against)
        comparison = against(other)
        out.result(comparison.as_json() | {"cause": list(comparison.cause)}, _explanation(comparison, other))
        entries = [FolderEntry(args.other.name, comparison)]
    if any(isinstance(entry.outcome, Comparison) and entry.outcome.is_about_actions for entry in entries):
        out.say(_pointer_to_mark(args))
    if args.csv:
        write_output(args.csv, _CSV, as_csv(Table.of(_CSV_COLUMNS, map(FolderEntry.as_json, entries))))
        out.say(f"Wrote {args.csv}")
    return max(_EXIT_CODES[entry.verdict] for entry in entries)


def _pointer_to_mark(args: argparse.Namespace) -> str:
    command = shlex.join(map(str, ["planbench-tui", "mark", args.domain, args.other, "--problems", args.problem]))
    terms = " It needs the true problem's predicates." if args.other_problem else ""
    about = "Whatever its actions, 'mark' tells whether a domain solves the problem, and checks its plan."
    return f"{about}{terms}\n    {command}"


def _check_usage(args: argparse.Namespace) -> None:
    if args.other.is_dir() and (args.other_problem or args.show):
        given = "--show" if args.show else "OTHER_PROBLEM"
        raise InputError(f"is a folder, and {given} goes with one domain", "Name its file.", Location(str(args.other)))
    if args.show and (args.csv or args.json):
        raise InputError("--show opens the explorer, and writes neither CSV nor JSON", "Leave one of them out.")
    check_outputs([(args.csv, _CSV)] if args.csv else [])


def _config_aliases(args: argparse.Namespace, true: Problem) -> dict[str, str]:
    if not args.config:
        return {}
    from planbench_tui.workspace.workspace import open_workspace

    wording = open_workspace(args.workspace).config(args.config).wording
    return word_aliases(wording.actions) | word_aliases({name: wording.object(name) for name in true.objects})


def _mapped(entries: Sequence[str], true: Problem) -> dict[str, str]:
    names = [*true.domain.actions, *true.objects]
    known = {plain_name(spelling) for name in names for spelling in (name, name.rstrip("0123456789"))}
    aliases = {}
    for entry in filter(None, ",".join(entries).split(",")):
        other, _, name = (part.strip() for part in entry.partition("="))
        if not other or not name:
            raise InputError(f"--map cannot read '{entry}'", "Write OTHER=TRUE, as in --map lift=pick-up.")
        if plain_name(name) not in known:
            other, name = name, other
        if plain_name(name) not in known:
            message = f"--map {entry} names no action or object of the true world"
            raise InputError(message, f"{did_you_mean(other, names)}Write OTHER=TRUE.")
        aliases[plain_name(other)] = name
    return aliases


def _names_may_help(comparison: Comparison, other: Problem) -> bool:
    """For actions, only while both worlds have some left over."""
    if not (comparison.is_about_actions and comparison.pairing):
        return True
    return comparison.cause[0] == "missing action" and len(comparison.pairing.actions) < len(other.domain.actions)


def _explanation(comparison: Comparison, other: Problem) -> str:
    lines = [f"{number:>3}. {step}" for number, step in enumerate(comparison.steps, 1)]
    # The place belongs to the first sentence, which names what could not be paired.
    lead, *further = re.split(r"(?<=\.) ", comparison.message) if comparison.is_about_actions else [comparison.message]
    lines.append(lead)
    if comparison.file and comparison.line:
        source = other.domain if comparison.file == other.domain.file else other
        where = Location.at_line(source.file, source.text, comparison.line)
        if comparison.blame:
            where = source.locate(comparison.blame.places[1].offset)
        lines += [f"{where}:", *(f"    {line}" for line in where.excerpt())]
    lines += further
    if comparison.verdict == "unaligned" and _names_may_help(comparison, other):
        lines.append(_MAP_HINT)
    if comparison.verdict == "undecided":
        lines.append("--timeout and --max-states let it search further.")
    return "\n".join(lines)


def _report_folder(compared: Iterable[FolderEntry], total: int, out: Output) -> list[FolderEntry]:
    entries = []
    for entry in compared:
        entries.append(entry)
        out.result(entry.as_json())
        if sys.stderr.isatty():
            out.note(f"{len(entries)}/{total} {entry.name}: {entry.verdict}")
    verdicts = Counter(entry.verdict for entry in entries)
    causes = Counter(entry.outcome.cause for entry in entries if isinstance(entry.outcome, Comparison))
    columns = words("name"), words("verdict"), "steps", words("where"), words("why")
    lines = text_lines(Table(columns, list(map(_cells, entries))))
    tally = listing([f"{number} {_TALLIED.get(verdict, verdict)}" for verdict, number in verdicts.most_common()])
    lines += ["", f"{count(total, 'domain')}: {tally}."]
    lines += [
        f"{number} have the same cause: {', '.join(cause)}."
        for cause, number in causes.most_common()
        if cause and number > 1
    ]
    out.say("\n".join(lines))
    return entries


def _cells(entry: FolderEntry) -> tuple[str, ...]:
    outcome = entry.outcome
    if isinstance(outcome, Comparison):
        where = Location(outcome.file or "", outcome.line or 0)
    else:
        where = outcome.location or Location("")
    steps = str(len(outcome.steps)) if isinstance(outcome, Comparison) and outcome.verdict == "differs" else ""
    place = f"{Path(where.file).name}:{where.line}" if where.line else ""
    return " ".join(entry.name.split()), entry.verdict, steps, place, outcome.message


def _show(args: argparse.Namespace, true: Problem, other: Problem, against: Callable[..., Comparison]) -> int:
    from planbench_tui.cli.commands import explore
    from planbench_tui.ui.worlds.screen import WorldsScreen

    titles = "True world", "Your world"
    screen = partial(WorldsScreen, true, other, None, titles, lambda cancel: against(other, cancel=cancel))
    return explore.show(screen, workspace=args.workspace, config=args.config)
