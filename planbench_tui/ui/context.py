"""What all screens share: the chosen instance, task and model."""

import bisect
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.paths import folder_name
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.tasks.planbench.registry import TASKS, ask, default_task, unavailable
from planbench_tui.ui.permissions import Permissions
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.setup import Setup
    from planbench_tui.runs.sessions.writer import SessionWriter
    from planbench_tui.solvers.planner import Planner
    from planbench_tui.tasks.planbench.question import Question

STRATEGIES = {
    "single": ("one attempt", "the benchmark's own way"),
    "backprompt": ("back-prompting", "a verifier's complaint goes back"),
    "mcts": ("tree search", "step by step, consulting a verifier"),
}
DEFAULT_ENGINE = "baseline:sloppy"
# Someone who is waiting for a question would rather have it with a plan that is not proved optimal.
_IMPATIENT_SECONDS = 3.0


@dataclass(frozen=True)
class Place:
    """The chosen question. A job takes this with it, since the user may move on meanwhile."""

    config: Config
    instance_id: int
    task: str

    @property
    def generalized(self) -> bool:
        return TASKS[self.task].generalized

    @property
    def problem(self) -> Problem:
        return self.config.problem(self.instance_id, self.generalized)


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
    seed: int = 42
    out: Path | None = None
    planner_name: str = "fast-downward"
    timeout: float = 60.0
    permissions: Permissions = field(default_factory=Permissions)
    flags: Callable[[], Mapping[str, Any]] = dict
    """The rest of a `Setup`, as the command line gave it. It is made when needed, to keep start-up short."""
    t1_plans: dict[tuple[Path, int], tuple[Step, ...]] = field(default_factory=dict)
    """The plans answered in this sitting, by config and instance, for t3_1 to verify."""
    _setup: "Setup | None" = None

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
        if instance_id is None or instance_id not in ids:
            instance_id = next((number for number in ids if number >= config.start), ids[0] if ids else 1)
        self.workspace, self.config = workspace or self.workspace, config
        self.instance_id, self.task = instance_id, task

    def turn(self, direction: int) -> None:
        """To the next instance, or the one before."""
        ids = self.config.ids(self.place.generalized) or (self.instance_id,)
        self.instance_id = ids[(bisect.bisect_left(ids, self.instance_id) + direction) % len(ids)]

    @property
    def place(self) -> Place:
        return Place(self.config, self.instance_id, self.task)

    @property
    def engine_label(self) -> str:
        strategy = "" if self.strategy == "single" else f" + {STRATEGIES[self.strategy][0]}"
        return self.engine + strategy + " + playbook" * bool(self.playbook)

    @property
    def out_dir(self) -> Path:
        return self.workspace.out_dir(self.out)

    @cached_property
    def planner(self) -> "Planner":
        from planbench_tui.solvers.planner import Planner

        return Planner(self.planner_name, self.timeout)

    @cached_property
    def sessions(self) -> "SessionWriter":
        from planbench_tui.runs.sessions.writer import SessionWriter

        return SessionWriter(self.home.sessions_dir())

    def check_engine(self, name: str | None = None) -> None:
        """A visitor may use only baselines and recordings, unless the host allows more."""
        from planbench_tui.engines.registry import is_model

        if is_model(name or self.engine):
            self.permissions.require("models")

    def ask(self, place: Place, cancel: Cancel, *, impatient: bool = False) -> "Question":
        """It calls the planner, so it belongs in a job."""
        planner = (
            type(self.planner)(self.planner_name, min(self.timeout, _IMPATIENT_SECONDS)) if impatient else self.planner
        )
        plan = self.t1_plans.get((place.config.path, place.instance_id))
        return ask(place.task, place.config, place.instance_id, planner, self.seed, cancel=cancel, candidate=plan)

    def setup(self, **changes: Any) -> "Setup":
        """The last one is kept while nothing changes, as it holds the connection."""
        from planbench_tui.core.setup import Setup
        from planbench_tui.strategies.playbook.memory import load_memory

        self.check_engine()
        playbook = load_memory(self.playbook) if self.playbook and "playbook" not in changes else None
        plain = Setup(
            self.engine,
            strategy=self.strategy,
            playbook=playbook,
            workspace=self.workspace,
            config=self.config,
            seed=self.seed,
            out=self.out,
        )
        wanted = replace(plain, **{**self.flags(), **changes})
        self._setup = self._setup if self._setup == wanted and self._setup else wanted
        return self._setup

    def tree_path(self, name: str) -> Path | None:
        """Where a search that begins now saves its tree."""
        folder = self.out_dir / "trees" / folder_name(f"{time.strftime('%Y-%m-%d_%H%M%S')}-{name}")
        return None if self.permissions.visitor else folder / "mcts_tree_final.json"

    def recorder(self) -> Callable[[Iterable["Event"]], Iterator["Event"]]:
        """Saves one attempt's events as they pass. A visitor's are not saved."""
        return iter if self.permissions.visitor else self.sessions.begin(self.workspace.name).record
