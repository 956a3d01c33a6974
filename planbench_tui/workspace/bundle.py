"""Regenerates every bundled instance and the disguised sets: `make data`."""

import shutil
from collections.abc import Mapping

from planbench_tui.base.files import write_text
from planbench_tui.base.paths import bundled_root
from planbench_tui.domains.families import recognise
from planbench_tui.domains.generate import family_draws
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.rename import Renaming
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.generate import Generator, numbered
from planbench_tui.workspace.obfuscate import all_problems, obfuscate, renamed_problems
from planbench_tui.workspace.workspace import Workspace

SEED = 10
# How many ordinary instances, and how many for t5.
SIZES = {
    "blocksworld": (100, 20),
    "logistics": (50, 12),
    "depots": (40, 8),
    "barman": (30, 8),
    "sokoban": (40, 8),
    "unsolvable_blocksworld": (30, 0),
}
_MAX_BLOCKS = 6


def _replace(config: Config, problems: Mapping[int, Problem], generalized: bool) -> None:
    shutil.rmtree(config.folder(generalized), ignore_errors=True)
    for number, problem in problems.items():
        write_text(config.instance_path(number, generalized), problem.text, durable=False)


def drawn(config: Config, wanted: int, generalized: bool) -> dict[int, Problem]:
    family = recognise(config.domain)
    assert family
    draws = family_draws(family, generalization=generalized, max_blocks=_MAX_BLOCKS, unsolvable=config.unsolvable)
    return numbered(Generator(Planner(), SEED, unsolvable=config.unsolvable).problems(draws, wanted), 1)


def regenerate(workspace: Workspace) -> None:
    for name, sizes in SIZES.items():
        for generalized, wanted in zip((False, True), sizes, strict=True):
            if wanted:
                _replace(config := workspace.config(name), drawn(config, wanted, generalized), generalized)
    mystery = workspace.config("mystery_blocksworld")
    renaming = Renaming("mystery", mystery.table("action_obfuscation"), mystery.table("predicate_obfuscation"), {}, {})
    for generalized, problems in zip((False, True), all_problems(workspace.config("blocksworld")), strict=True):
        _replace(mystery, renamed_problems(problems, renaming, mystery.domain), generalized)
    disguised = "obfuscated_deceptive_logistics"
    (workspace.root / "configs" / f"{disguised}.yaml").unlink(missing_ok=True)
    shutil.rmtree(workspace.root / "instances" / disguised, ignore_errors=True)
    obfuscate(workspace.config("logistics"), workspace.root)


if __name__ == "__main__":
    regenerate(Workspace(bundled_root()))
