"""What all screens share: the chosen instance, task and model."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbench_tui.base.cancel import Cancel
from planbench_tui.benchmark.config import Config
from planbench_tui.benchmark.tasks.registry import TASKS, ask, default_task, unavailable
from planbench_tui.benchmark.workspace import Workspace
from planbench_tui.pddl.model import Problem
from planbench_tui.ui.permissions import Permissions

if TYPE_CHECKING:
    from planbench_tui.attempts.events import Event
    from planbench_tui.attempts.sessions import SessionWriter
    from planbench_tui.attempts.setup import Setup
    from planbench_tui.benchmark.question import Question
    from planbench_tui.engines.registry import EngineOptions
    from planbench_tui.engines.types import Engine
    from planbench_tui.solvers.planner import Planner

DEFAULT_ENGINE = "baseline:sloppy"


@dataclass
class Context:
    home: Workspace
    """The workspace that the explorer was opened on. Sessions are saved for it."""
    workspace: Workspace
    """The one that `config` is from."""
    config: Config
    instance_id: int = 1
    task: str = "t1"
    engine: str = DEFAULT_ENGINE
    strategy: str = "single"
    playbook: Path | None = None
    base_url: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    seed: int = 42
    out: Path | None = None
    planner_name: str = "fast-downward"
    timeout: float = 60.0
    permissions: Permissions = field(default_factory=Permissions)
    shown: "tuple[Question, str] | None" = None
    """The question last seen in an Explore screen, and the answer to it, if any."""

    def go_to(
        self,
        config: Config,
        instance_id: int | None = None,
        task: str | None = None,
        workspace: Workspace | None = None,
    ) -> None:
        """Chooses an instance, falling back on a task and an instance that the config has."""
        task = task or self.task
        task = default_task(config) if unavailable(task, config) else task
        ids = config.ids(TASKS[task].generalized)
        if instance_id not in ids:
            instance_id = next((number for number in ids if number >= config.start), ids[0] if ids else 1)
        self.workspace, self.config = workspace or self.workspace, config
        self.instance_id, self.task = instance_id, task

    @property
    def generalized(self) -> bool:
        return TASKS[self.task].generalized

    @property
    def problem(self) -> Problem:
        return self.config.problem(self.instance_id, self.generalized)

    @property
    def out_dir(self) -> Path:
        return self.workspace.out_dir(self.out)

    @cached_property
    def planner(self) -> "Planner":
        from planbench_tui.solvers.planner import Planner

        return Planner(self.planner_name, self.timeout)

    @cached_property
    def sessions(self) -> "SessionWriter":
        from planbench_tui.attempts.sessions import SessionWriter

        return SessionWriter(self.home.sessions_dir())

    @property
    def options(self) -> "EngineOptions":
        from planbench_tui.engines.registry import EngineOptions

        return EngineOptions(self.base_url, self.temperature, self.max_tokens)

    def check_engine(self, name: str | None = None) -> None:
        """Call before any request: a visitor may use only baselines and recordings, unless the host allows more."""
        from planbench_tui.engines.registry import is_model

        if is_model(name or self.engine):
            self.permissions.require("models")

    def open_engine(self) -> "Engine":
        from planbench_tui.engines.registry import open_engine

        self.check_engine()
        return open_engine(self.engine, self.options)

    def ask(self, cancel: Cancel, task: str | None = None) -> "Question":
        """The chosen instance's question. It calls the planner, so it belongs in a job."""
        return ask(task or self.task, self.config, self.instance_id, self.planner, self.seed, cancel=cancel)

    def setup(self, **changes: Any) -> "Setup":
        from planbench_tui.attempts.setup import Setup

        chosen = {
            "engine": self.engine, "options": self.options, "strategy": self.strategy, "playbook": self.playbook,
            "workspace": self.workspace, "seed": self.seed,
        } | changes  # fmt: skip
        setup = Setup(**chosen)
        self.check_engine(setup.engine)
        return setup

    def attempt(self, question: "Question", cancel: Cancel, **changes: Any) -> Iterator["Event"]:
        """Puts the question to the chosen engine, saving the attempt as it happens. It belongs in a job."""
        from planbench_tui.attempts.attempt import attempt

        events = attempt(question, self.setup(**changes), cancel)
        return events if self.permissions.visitor else self.sessions.record(events)
