"""Who answers a question, and how."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean
from planbench_tui.engines.registry import EngineOptions, is_model, open_engine
from planbench_tui.engines.types import Engine
from planbench_tui.strategies.backprompt.settings import BackpromptSettings
from planbench_tui.strategies.mcts.settings import SearchSettings
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from planbench_tui.strategies.playbook.memory import Memory

OPTIMAL, SLOPPY = BASELINES = ("baseline:optimal", "baseline:sloppy")
REPLAY = "replay:"


@dataclass(frozen=True)
class Setup:
    """Keep one for many attempts: it holds the connection, and what the server has turned out to accept."""

    engine: str
    options: EngineOptions = field(default_factory=EngineOptions)
    strategy: str = "single"
    playbook: "Memory | None" = None
    workspace: Workspace | None = None
    """Where `replay:` looks."""
    config: Config | None = None
    """The question's config, which saves `replay:` from reading it again by its name."""
    seed: int = 42
    backprompt: BackpromptSettings = field(default_factory=BackpromptSettings)
    search: SearchSettings = field(default_factory=SearchSettings)
    translator: str | None = None
    """A model that reads the answer in place of our reader."""
    watched: bool = True
    """Someone is looking: baselines and recordings are typed out, and get VAL's opinion as models do."""

    out: Path | None = None
    """Where `replay:` looks first."""

    @cached_property
    def model(self) -> Engine:
        return open_engine(self.engine, self.options)

    @cached_property
    def translating_model(self) -> Engine | None:
        # The sampling flags are meant for the model under test.
        return open_engine(self.translator, EngineOptions(self.options.base_url)) if self.translator else None

    @property
    def replays(self) -> bool:
        return self.engine.startswith(REPLAY)

    @property
    def label(self) -> str:
        parts = (
            "baseline, no model" if self.engine in BASELINES else "",
            "recorded" if self.replays else "",
            {"backprompt": self.backprompt.label, "mcts": self.search.label}.get(self.strategy, ""),
            f"playbook {self.playbook.name}" if self.playbook else "",
            f"read by {self.translator}" if self.translator else "",
        )
        return "; ".join(filter(None, parts))

    def prompt(self, question: str) -> str:
        return self.playbook.before(question) if self.playbook else question

    def check(self, task: str) -> None:
        """Raises `InputError` where these settings cannot work together, or on this task."""
        if self.engine.startswith("baseline:") and self.engine not in BASELINES:
            remedy = f"{did_you_mean(self.engine, BASELINES)}Use {OPTIMAL} or {SLOPPY}."
            raise InputError(f"unknown baseline '{self.engine}'", remedy)
        if self.replays and (self.playbook or self.strategy == "mcts"):
            raise InputError("a recording cannot search, or follow a playbook", "Choose a model or a baseline.")
        if self.strategy != "backprompt":
            return
        if not TASKS[task].answers_with_plan or task == "t2":
            message = f"back-prompting needs a task whose answer is right when its plan is valid, and {task} is not one"
            raise InputError(message, "Use t1 or t1_zero_pddl.")
        if self.backprompt.asks_model and not is_model(self.engine):
            raise InputError(f"{self.engine} cannot verify or criticise", "Choose a model, or the sound verifier.")
