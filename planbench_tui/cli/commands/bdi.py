"""`bdi replay` and `bdi run`."""

import argparse
import os
import shutil
from collections.abc import Sequence
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.outputs import write_output
from planbench_tui.base.parallel import in_processes
from planbench_tui.base.paths import folder_name
from planbench_tui.base.table import as_text
from planbench_tui.base.text import count, printable
from planbench_tui.cli.chosen import chosen_answerer
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_shared_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.companions.bdi import recordings, summary
from planbench_tui.companions.bdi.agent import log_lines
from planbench_tui.companions.bdi.jakta import LibraryStore
from planbench_tui.companions.bdi.recordings import LibraryFile
from planbench_tui.companions.bdi.trials import DEFAULT_SEED, DEFAULT_TRIALS, LibraryMeasures, measure_file
from planbench_tui.core.flags import positive_int
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.tally import Tally

_TRIALS_A_WORKER = 400


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    replay = actions.add_parser("replay", help="run recorded plan libraries, and compare the models")
    replay.add_argument(
        "path", nargs="?", type=user_path, metavar="DIR",
        help="a folder of recordings, or one file (default: the bundled libraries and your own recordings)",
    )  # fmt: skip
    asking = actions.add_parser("run", help="ask an engine for plan libraries, and save them as recordings")
    add_engine_flags(asking, required=True)
    add_flag(asking, "runs", type=positive_int, default=1, metavar="N", help="recordings to have of this engine (1)")
    add_shared_flags(asking, "max_workers")
    for action in (replay, asking):
        add_flag(action, "out", help="where bdi/ goes (default: your data folder)")
        add_flag(action, "log-to-file", action="store_true", help="save each run's trace in bdi/traces/")
        add_flag(action, "seed", default=DEFAULT_SEED, help=f"of the first trial ({DEFAULT_SEED})")
        add_flag(
            action, "trials", type=positive_int, default=DEFAULT_TRIALS, metavar="N",
            help=f"runs of each library ({DEFAULT_TRIALS})",
        )  # fmt: skip


def run(args: argparse.Namespace, out: Output) -> int:
    return _replay(args, out) if args.action == "replay" else _ask(args, out)


def _ask(args: argparse.Namespace, out: Output) -> int:
    """Runs that are recorded already are not asked for again."""
    setup, tally = chosen_answerer(vars(args)).open(), Tally()
    store = LibraryStore(setup, args.out, range(1, args.runs + 1))
    follow("bdi", Runner(args.max_workers).run(setup, store, tally), out)
    if tally.reused:
        out.note(f"{count(tally.reused, 'run')} recorded already. Raise --runs for more.")
    for name, error in tally.failed.items():
        out.error(error, run=name)
    code = max([_report(store.recordings(), args, out), *(error.exit_code for error in tally.failed.values())])
    out.say(f"The recordings are in {store.path}")
    return code


def _replay(args: argparse.Namespace, out: Output) -> int:
    found = recordings.find_recordings(args.path) if args.path else recordings.local_recordings(args.out)
    code = _report(found, args, out)
    if args.path and not out.as_json and (scores := recordings.published_geval(args.path)):
        out.say(as_text(summary.geval_table(scores)))
    return code


def _report(found: Sequence[LibraryFile], args: argparse.Namespace, out: Output) -> int:
    """One faulty recording does not hide the others."""
    measured: list[tuple[LibraryFile, LibraryMeasures]] = []
    workers = min(os.cpu_count() or 1, len(found) * args.trials // _TRIALS_A_WORKER)
    all_measures = in_processes(partial(measure_file, args.seed, args.trials), found, workers, Cancel())
    for recording, measures in zip(found, all_measures, strict=True):
        if isinstance(measures, InputError):
            out.error(measures, run=recording.run, model=recording.model)
            continue
        if not measured or measured[-1][0].model != recording.model:
            out.say(recording.model)
        measured.append((recording, measures))
        _report_run(recording, measures, args, out)
    if measured:
        rows = summary.by_model(measured)
        plots = summary.metric_plots(rows, shutil.get_terminal_size((120, 40)).columns)
        tables = as_text(summary.metric_table(rows), summary.trial_table(rows))
        out.say("\n".join(["", tables, "", *plots]))
    return 0 if len(measured) == len(found) else InputError.exit_code


def _report_run(recording: LibraryFile, measures: LibraryMeasures, args: argparse.Namespace, out: Output) -> None:
    ending, library = measures.ending, measures.library
    mark = "✓" if measures.reached_home else "✗"
    figures = f"{count(ending.moves, 'move')}, {measures.seconds * 1000:.1f} ms"
    lines = [
        f"  {mark} {recording.run:20} {ending.remark} ({figures}); {measures.trials}",
        *(f"      line {part.line} not parsed, as {part.reason}: {part.text[:100]}" for part in library.unread),
        *([] if library.plans else ["      the reply holds no plan"]),
    ]
    trace = None
    if args.log_to_file:
        name = f"{folder_name(recording.run)}.seed{args.seed}.log"
        trace = recordings.own_folder(args.out) / "traces" / folder_name(recording.model) / name
        write_output(trace, "a trace", printable("".join(f"{line}\n" for line in log_lines(library, args.seed))))
        lines.append(f"      trace: {trace}")
    fields = {"run": recording.run, "model": recording.model, "file": str(recording.path)}
    out.result(fields | measures.to_json() | {"trace": trace and str(trace)}, "\n".join(lines))
