"""The plain words behind a disguise."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from planbench_tui.base.errors import InputError
from planbench_tui.domains.unmask import is_masked
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.table import Handler
from planbench_tui.pddl.model import Problem
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config


@lru_cache(maxsize=8)
def _with_picture_of(config: Config, wording: Wording) -> Wording:
    roles = config.wording.picture
    return wording if roles == wording.picture else replace(wording, picture=roles)


def shown_wording(context: Context, problem: Problem, wording: Wording) -> Wording:
    saved = context.resaved
    if saved and saved.path == context.config.path and problem.domain.file == str(saved.domain_path):
        wording = _with_picture_of(saved, wording)
    if not context.is_unmasked:
        return wording
    from planbench_tui.workspace.unmasking import unmasked

    return unmasked(problem, wording)


def unmasking(front: Front, problem: Callable[[], Problem]) -> Handler:
    """The choice holds on every screen."""

    def need_disguise() -> bool:
        if not is_masked(problem()):
            remedy = f"Press {front.key_for(commands.DOMAIN)} and choose one such as mystery_blocksworld."
            raise InputError("this domain's PDDL is no disguise of one that we know", remedy)
        return True

    return unmasking_lists(front, need_disguise)


def unmasking_lists(front: Front, when: Callable[[], object]) -> Handler:
    """For a screen that has no one problem."""

    def toggle() -> None:
        front.context.is_unmasked = not front.context.is_unmasked

    return commands.UNMASK.by(toggle, when)
