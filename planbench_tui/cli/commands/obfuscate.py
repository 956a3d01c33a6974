"""`obfuscate`: add a disguised copy of a domain."""

import argparse
from pathlib import Path

from planbench_tui.base.text import count
from planbench_tui.cli.domain_flags import add_target_flags, report_domain
from planbench_tui.cli.flags import add_flag, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.workspace.home import own_workspace
from planbench_tui.workspace.obfuscate import obfuscate, read_words
from planbench_tui.workspace.workspace import open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "config", required=True)
    add_switch(parser, "randomized_obfuscation", "random names, in place of misleading English words")
    add_flag(parser, "words_filename", type=user_path, metavar="FILE", help="the words to use, one a line")
    add_flag(
        parser, "output_filename", type=user_path, metavar="FILE", help="the new config; a bare name goes in configs/"
    )
    add_target_flags(parser, seed=0)


def run(args: argparse.Namespace, out: Output) -> int:
    config = open_workspace(args.workspace).config(args.config)
    root, path = own_workspace(open_workspace(config.root)).root, args.output_filename
    if path:
        path = path if path.suffix in (".yaml", ".yml") else path.with_name(f"{path.name}.yaml")
        path = root / "configs" / path.name if path.parent in (Path(), Path("configs")) else path
    words = read_words(args.words_filename) if args.words_filename else None
    made = obfuscate(config, root, randomized=args.randomized_obfuscation, words=words, seed=args.seed, path=path)
    report_domain(made, f"Wrote {made.path}, with {count(len(made.ids()), 'instance')}.", out)
    return 0
