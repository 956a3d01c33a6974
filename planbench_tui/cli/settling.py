"""What `audit` does to the readings of its files before it scores them: undoing, and having a model settle doubts."""

import argparse
import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.run_lines import exit_code
from planbench_tui.engines.opening import EngineOptions, open_engine
from planbench_tui.runs.planbench.reading import ResultsReader
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.settling import ReadAnswer, read_answers, settle_by_model, unsettle_all
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.scoring.settled import settler_name


def _answers(files: Sequence[str], reader: ResultsReader) -> Iterator[Iterator[ReadAnswer]]:
    """Those of each file. The audit that follows says what is wrong with one that cannot be read."""
    for file in files:
        with contextlib.suppress(InputError):
            yield read_answers(reader.read(Path(file).expanduser()).answers)


def settle_files(files: Sequence[str], reader: ResultsReader, args: argparse.Namespace, out: Output) -> int:
    """Gives the exit code."""
    if bool(args.translator_engine) != args.only_doubtful:
        raise InputError("in an audit, --translator_engine and --only-doubtful go together", "Give both.")
    model = args.translator_engine and open_engine(args.translator_engine, EngineOptions(args.base_url))
    if args.unsettle:
        undone = sum(unsettle_all(answers, args.unsettle) for answers in _answers(files, reader))
        out.note(f"Undid {count(undone, 'reading')} that {settler_name(args.unsettle)} had settled.")
    if not model:
        return 0
    runner, tally = Runner(args.max_workers, budget=args.budget), Tally()
    for answers in _answers(files, reader):
        follow("settling", settle_by_model(answers, model, runner, tally, Cancel()), out)
    out.note(tally.figures or "No answer is in doubt.")
    return exit_code([tally], args.budget, out)
