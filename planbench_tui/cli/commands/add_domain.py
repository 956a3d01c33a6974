"""`add-domain`: make any PDDL a benchmark domain."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.text import count, natural
from planbench_tui.cli.domain_flags import add_target_flags, report_domain
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import stopwatch
from planbench_tui.engines.opening import EngineOptions, chat_name, open_engine
from planbench_tui.engines.registry import BASELINE, REPLAY
from planbench_tui.engines.types import Engine
from planbench_tui.pddl.model import Domain, Problem
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import first_task
from planbench_tui.workspace.add import FEWEST, add_domain
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.drafting.by_model import ProposedWording, propose_wording
from planbench_tui.workspace.drafting.draft import doubts
from planbench_tui.workspace.home import check_free, free_name, own_workspace
from planbench_tui.workspace.rewording import save_rewording
from planbench_tui.workspace.workspace import is_workspace, open_workspace

_GUESSES_SHOWN = 6
_KEYS = """\
  r     judges an answer beside the picture, with no model
  3     lists the sentences. There, v p shows the whole prompt, and enter rewords a sentence"""
_BY_MODEL = """\
The quickest way to good English is to have a model reword it: open it, and press 3 a w.
add-domain --engine MODEL does that from the start."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", type=user_path, metavar="DOMAIN", help="the domain file")
    parser.add_argument("problems", nargs="+", type=user_path, metavar="PROBLEM", help="problem files, or a folder")
    add_flag(parser, "name", help="of the new config (default: the domain's own)")
    add_flag(parser, "show", action="store_true", help="then open its wording in the explorer, to polish it")
    add_flag(
        parser, "generalization", nargs="+", type=user_path, default=(), metavar="PROBLEM", help="other ones for t5"
    )
    add_target_flags(parser, seed=10)
    add_planner_flags(parser, timeout=10.0)
    add_engine_flags(parser.add_argument_group("a model to word it"))


def _problems(paths: Iterable[Path], domain: Domain) -> list[Problem]:
    problems = []
    for given in paths:
        found = sorted(given.glob("*.pddl"), key=lambda path: natural(path.name)) if given.is_dir() else [given]
        found = [path for path in found if path.resolve() != Path(domain.file).resolve()]
        if not found:
            raise InputError("holds no problem", "Give the problem files after the domain file.", Location(str(given)))
        problems += [load_problem(path, domain) for path in found]
    return problems


def _wording_engine(args: argparse.Namespace) -> Engine:
    if args.engine.startswith((BASELINE, REPLAY)):
        raise InputError("only a model can word a domain", "Name one, or leave out --engine.")
    return open_engine(chat_name(args.engine), EngineOptions.from_flags(vars(args)))


def _is_accepted(out: Output) -> bool:
    """Where nobody can be asked, giving --engine was the consent."""
    if out.as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    try:
        return input("Use this wording? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


def _word_by_model(config: Config, engine: Engine, planner: Planner, out: Output) -> int:
    """Shows the model's changes and, once they are accepted, saves them. Says how many it saved."""
    with stopwatch():
        for news in propose_wording(config, config.problem(config.ids()[0]), engine, planner, Cancel()):
            if isinstance(news, str):
                out.note(news)
    assert isinstance(news, ProposedWording)
    for entry in news.entries:
        out.say(f"- {entry.name}: {entry.before}\n+ {entry.name}: {entry.after}")
    for remark in news.remarks:
        out.note(remark)
    tokens = sum(reply.usage.total_tokens for reply in news.replies)
    spent = count(len(news.replies), "request") + (f" and {tokens:,} tokens" if tokens else "")
    out.note(f"{engine.name} proposes {count(len(news.entries), 'change')}, after {spent}.")
    if not (news.entries and _is_accepted(out)):
        return 0
    save_rewording(config, news.changes)
    return len(news.entries)


def _guesses(config: Config) -> str:
    """The drafts to read first, each on a line of its own. Empty if there are none."""
    found = doubts(config)
    lines = [f"{name}: {config.table(key)[name]}  ({doubt})" for (key, name), doubt in found.items()]
    if len(lines) > _GUESSES_SHOWN + 1:
        lines[_GUESSES_SHOWN:] = [f"and {len(lines) - _GUESSES_SHOWN} more, which Translate marks"]
    return "\n  ".join([" Read these first:", *lines]) if lines else ""


def run(args: argparse.Namespace, out: Output) -> int:
    if args.show and args.json:
        raise InputError("--show opens the explorer, and writes no JSON", "Leave one of them out.")
    domain = load_domain(args.domain)
    problems, generalized = _problems(args.problems, domain), _problems(args.generalization, domain)
    is_new = args.workspace and not is_workspace(args.workspace)
    root = args.workspace.absolute() if is_new else own_workspace(open_workspace(args.workspace)).root
    engine, planner = _wording_engine(args) if args.engine else None, Planner(args.planner, args.timeout)
    name = free_name(root, domain.name) if args.name is None else args.name
    check_free(root, name)
    if len(problems) < FEWEST:
        purpose = "as worked examples for prompts and as more questions"
        out.note(f"Making a few problems like yours, {purpose}. That takes up to {args.timeout:g} s…")
    config = add_domain(root, name, problems, planner, generalized=generalized, seed=args.seed)
    made = len(config.ids()) - len(problems)
    if len(config.ids()) < FEWEST:
        out.note(
            "Few new problems were found. They keep the objects of yours, so a larger problem gives more. "
            "If the planner was slow, try 'generate' with a longer --timeout."
        )
    text = f"Wrote {config.path}, with {count(len(config.ids()), 'instance')}"
    if made:
        text += f": {count(len(problems), 'problem')} of yours, and then {made} generated"
    try:
        reworded = _word_by_model(config, engine, planner, out) if engine else 0
    except (PlanbenchError, KeyboardInterrupt):
        out.note(f"{text}. It keeps its first draft. To have a model word it, open it and go to Translate.")
        raise
    wording = f"{args.engine} worded it." if reworded else "Its wording is a first draft, guessed from the names."
    guesses = _guesses(config.as_saved())
    report_domain(config, f"{text}.\n{wording}{guesses}\n", out, reworded=reworded)
    if args.show:
        return _show(config, args)
    out.say(_KEYS if engine else f"{_KEYS}\n\n{_BY_MODEL}")
    return 0


def _show(config: Config, args: argparse.Namespace) -> int:
    """The model that worded it is the one that will answer."""
    from planbench_tui.cli.commands import explore
    from planbench_tui.ui.translate.screen import TranslateScreen

    model = {name: value for name, value in vars(EngineOptions.from_flags(vars(args))).items() if name in args}
    model["engine"] = args.engine and chat_name(args.engine)
    return explore.show(
        TranslateScreen,
        workspace=config.root,
        config=config.name,
        instance=1,
        task=first_task(config),
        planner=args.planner,
        **model,
    )
