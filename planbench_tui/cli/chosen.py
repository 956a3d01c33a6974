"""What the flags choose to ask, and of whom."""

import argparse
from collections.abc import Mapping
from typing import Any

from planbench_tui.base.errors import InputError
from planbench_tui.cli.output import Output
from planbench_tui.companions.playbooks.advice import load_playbook
from planbench_tui.engines.opening import EngineOptions
from planbench_tui.runs.choices import Choices
from planbench_tui.runs.suite import Suite, load_suite
from planbench_tui.runs.variants import load_variant
from planbench_tui.strategies import DEFAULT_STRATEGY
from planbench_tui.strategies.registry import strategy_named
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace, open_workspace


def chosen_config(args: argparse.Namespace, name: str, out: Output) -> tuple[Workspace, Config]:
    """The config with the workspace that its results belong to. It is said if an official one has the same name."""
    workspace = open_workspace(args.workspace)
    if note := workspace.namesake_note(name):
        out.note(note)
    return workspace.home_of(name), workspace.config(name)


def chosen_suite(args: argparse.Namespace) -> Suite:
    if args.config or args.task:
        raise InputError("a suite names its own configs and tasks", "Leave out --config and --task, or --suite.")
    return load_suite(args.suite, open_workspace(args.workspace), search=not args.workspace)


def chosen_answerer(flags: Mapping[str, Any]) -> Choices:
    """Who answers, and how. What the command has no flag for keeps its default."""
    strategy = strategy_named(flags.get("strategy", DEFAULT_STRATEGY), flags)
    playbook = load_playbook(flags["playbook"]) if flags.get("playbook") else None
    variant = None if flags.get("variant") is None else load_variant(flags["variant"])
    options, seed = EngineOptions.from_flags(flags), flags.get("seed", Choices.seed)
    return Choices(flags["engine"], options, strategy, seed, playbook, variant=variant)
