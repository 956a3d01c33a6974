"""`generate`: add instances to a domain, or make a new set."""

import argparse
import itertools

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.cli.domain_flags import add_target_flags, report_domain
from planbench_tui.cli.flags import add_flag, add_planner_flags, add_switch, numbers
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress, with_progress
from planbench_tui.core.flags import positive_int, whole_number
from planbench_tui.domains.families import recognise
from planbench_tui.domains.rules import rules_of
from planbench_tui.pddl.model import Problem
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import DEFAULT_PLANNER
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.generate import (
    SHORTEST_PLAN,
    USUAL_BLOCKS,
    add_instances,
    new_set,
    searched_problems,
    spread,
)
from planbench_tui.workspace.home import check_free, own_config, own_workspace, write_domain
from planbench_tui.workspace.lengths import Lengths, LengthSearch
from planbench_tui.workspace.naming import nameless_warning
from planbench_tui.workspace.sized import sized_problems, sizing_of
from planbench_tui.workspace.workspace import open_workspace

_USUAL_COUNT = 20
_FEWEST_BLOCKS = 3
_TIMEOUT = 20.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "config", required=True)
    add_flag(parser, "name", help="make a new set of this name, and leave the config as it is")
    add_switch(parser, "is_generalization", "add to the instances of t5")
    add_flag(
        parser, "n_instances", type=whole_number, default=0, metavar="N", help="how many (0: the config's n_instances)"
    )
    size = parser.add_mutually_exclusive_group()
    add_flag(size, "sizes", nargs="+", type=numbers, default=(), metavar="N", help="as in 'sweep', such as 10 20-25")
    add_flag(size, "max_blocks", type=positive_int, metavar="N", help=f"for blocksworld: from 3 to N ({USUAL_BLOCKS})")
    for name, bound in (("min_length", "at least"), ("max_length", "at most")):
        add_flag(parser, name, type=positive_int, metavar="N", help=f"the best plan has {bound} N steps")
    add_target_flags(parser, seed=10)
    add_planner_flags(parser, timeout=_TIMEOUT)


def _max_blocks(args: argparse.Namespace, config: Config, out: Output) -> int:
    if args.max_blocks is None:
        return USUAL_BLOCKS
    if args.max_blocks < _FEWEST_BLOCKS:
        raise InputError(f"the smallest problem has {_FEWEST_BLOCKS} blocks", "Raise --max_blocks.")
    family = recognise(config.domain)
    if args.is_generalization:
        out.note("--max_blocks has no effect here, as the instances of t5 have sizes of their own.")
    elif not family:
        out.note(f"--max_blocks has no effect on {config.name}, whose problems keep the size of its first ones.")
    elif (unit := rules_of(family).sizing.unit) != "blocks":
        out.note(f"--max_blocks has no effect on {config.name}. --sizes sets the number of {unit}.")
    else:
        return int(args.max_blocks)
    return USUAL_BLOCKS


def _problems_by_length(args: argparse.Namespace, config: Config, out: Output) -> list[Problem]:
    if args.sizes or args.max_blocks or args.is_generalization:
        remedy = "Leave out --sizes, --max_blocks and --is_generalization, or the lengths."
        raise InputError("problems of a given length are as large as they need to be", remedy)
    lengths = Lengths(args.min_length or min(SHORTEST_PLAN, args.max_length), args.max_length)
    if not lengths.allow(lengths.least):
        raise InputError("--min-length is above --max-length", "Swap them.")
    wanted = args.n_instances or config.n_instances or _USUAL_COUNT
    span = range(lengths.least, (lengths.most or lengths.least) + 1)
    aims = sorted(itertools.islice(itertools.cycle(spread(span, wanted)), wanted))
    search = LengthSearch(config, Planner(args.planner, args.timeout), args.seed, map(config.problem, config.ids()))
    found = list(with_progress(config.name, search.problems(lengths, aims), wanted))
    if not found:
        raise InputError(f"no new problem of {config.name} has a best plan of that length", search.hindrance)
    if len(found) < wanted:
        out.note(f"Only {len(found)} of {wanted} new problems were found. {search.hindrance}")
    found.sort(key=lambda best: len(best.steps))
    best_known = "best" if found[0].problem.is_classical else "best known"
    out.note(f"The lengths of their {best_known} plans: {listing([str(len(best.steps)) for best in found])}.")
    return [best.problem for best in found]


def _problems(args: argparse.Namespace, config: Config, out: Output) -> list[Problem]:
    if args.min_length or args.max_length:
        return _problems_by_length(args, config, out)
    sizes, most = sorted(set(itertools.chain(*args.sizes))), _max_blocks(args, config, out)
    wanted = args.n_instances or max(config.n_instances or _USUAL_COUNT, len(sizes))
    planner = Planner(args.planner, args.timeout)
    if sizes and args.is_generalization:
        raise InputError("the instances of t5 have sizes of their own", "Leave out --sizes or --is_generalization.")
    if wanted < len(sizes):
        raise InputError(f"{count(wanted, 'instance')} cannot have {len(sizes)} sizes", "Raise --n_instances.")
    if most > USUAL_BLOCKS and not config.unsolvable:
        sizes = spread(range(_FEWEST_BLOCKS, most + 1), wanted)
    if sizes:
        sizing_of(config, sizes)
        if (planner.name, planner.timeout) != (DEFAULT_PLANNER, _TIMEOUT):
            out.note("--planner and --timeout have no effect here, as these problems come with their plans.")
        problems, remedy = sized_problems(config, sizes, wanted, args.seed), "Try larger sizes."
    else:
        with Progress() as progress:
            problems = searched_problems(
                config, planner, wanted, generalization=args.is_generalization, max_blocks=most, seed=args.seed,
                on_each=lambda done: progress.show(config.name, done, wanted),
            )  # fmt: skip
        remedy = "Try a larger --timeout, or larger problems."
    if len(problems) < wanted:
        out.note(f"Only {len(problems)} of {wanted} new problems were found. {remedy}")
    return problems


def _make_set(args: argparse.Namespace, config: Config, out: Output) -> None:
    root = own_workspace(open_workspace(config.root)).root
    check_free(root, args.name)
    if ("unsolvable" in args.name.lower()) != config.unsolvable:
        raise InputError("a set has 'unsolvable' in its name just when its problems are so", "Choose another --name.")
    if not (problems := _problems(args, config, out)):
        raise InputError("there is nothing to make a set of", "Ask for larger problems.")
    made = write_domain(root, new_set(config, args.name, problems))
    _report(made, f"Made {made.name}, with {count(len(problems), 'instance')}.", len(problems), out)


def _report(config: Config, text: str, added: int, out: Output) -> None:
    if warning := nameless_warning(config):
        out.note(warning)
    report_domain(config, text, out, added=added)


def run(args: argparse.Namespace, out: Output) -> int:
    config = open_workspace(args.workspace).config(args.config)
    if args.name is not None:
        _make_set(args, config, out)
        return 0
    config = own_config(config)
    problems = _problems(args, config, out)
    paths = add_instances(config, problems, generalization=args.is_generalization)
    if doubles := len(problems) - len(paths):
        out.note(f"Another run has just added {doubles} of the same problems. Run this again for new ones.")
    text = f"Added {count(len(paths), 'instance')}" + (f" in {paths[0].parent}." if paths else ".")
    _report(Config(config.path, config.root), text, len(paths), out)
    return 0
