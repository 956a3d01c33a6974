"""Looking at answers from a list, while the library keeps its own place."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.explorer.context import Context
from planbench_tui.workspace.opened import OpenedConfig

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.tasks.planbench.question import PlanningQuestion


class Detour:
    """All screens follow the answer that is looked at. At the end, they go back to where the library was."""

    def __init__(self, context: Context) -> None:
        self._context, self.workspace, self.place = context, context.workspace, context.place
        self._followed = self._instance()

    def _instance(self) -> tuple[Path, int]:
        return self._context.config.path, self._context.instance_id

    def follow(self, question: "PlanningQuestion", answer: "Transcript | None") -> None:
        self._context.follow(question, answer if answer and answer.score else None)
        self._followed = self._instance()

    @property
    def is_left(self) -> bool:
        """Whether the user has since chosen another instance, as they can on Replan and Translate."""
        return self._instance() != self._followed

    def end(self) -> None:
        """The library's files may have been saved meanwhile."""
        context, config = self._context, self.place.config
        if context.config.path == config.path:
            config = context.config
        elif isinstance(config, OpenedConfig):
            saved = OpenedConfig(config.files, config.root)
            config = config if saved.texts == config.texts else saved
        with contextlib.suppress(InputError):
            context.go_to(config, self.place.instance_id, self.place.task, self.workspace)
        context.brought = None
