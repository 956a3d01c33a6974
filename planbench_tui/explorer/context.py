"""What all screens share: the chosen instance, task and model."""

import bisect
import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.engines.registry import REPLAY, SLOPPY, is_model
from planbench_tui.explorer import memory
from planbench_tui.explorer.permissions import Permissions
from planbench_tui.pddl.model import Domain, Problem, Step
from planbench_tui.strategies import DEFAULT_STRATEGY
from planbench_tui.tasks.planbench.registry import TASKS, default_task, unavailable
from planbench_tui.workspace.config import GENERATED, Config
from planbench_tui.workspace.workspace import Workspace, is_workspace, known_workspaces, open_workspace

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.setup import Setup
    from planbench_tui.core.strategy import Strategy
    from planbench_tui.core.task import Question
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.core.variant import Variant
    from planbench_tui.engines.opening import EngineOptions
    from planbench_tui.engines.types import Engine
    from planbench_tui.explorer.inspection import Inspection
    from planbench_tui.runs.choices import Choices
    from planbench_tui.runs.game import Game
    from planbench_tui.runs.replay import Replay
    from planbench_tui.sessions.attempts import InstanceKey
    from planbench_tui.sessions.bookmarks import Copies
    from planbench_tui.sessions.writer import SessionWriter
    from planbench_tui.solvers.planner import Planner
    from planbench_tui.tasks.planbench.question import PlanningQuestion
    from planbench_tui.workspace.opened import OpenedConfig, OpenedFiles, OpenedWorkspace

# Someone who is waiting for a question would rather have it with a plan that is not proved optimal.
_IMPATIENT_SECONDS = 3.0
# Opened files have no wording worth showing to a model.
_OPENED_TASK = "t1_zero_pddl"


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

    def holds(self, problem: Problem) -> bool:
        """Names and numbers prove nothing: sets of one name can have other problems under the same numbers."""
        with contextlib.suppress(InputError):
            return self.problem.poses_the_same_as(problem)
        return False


class Home(NamedTuple):
    """Where an instance is in the library."""

    workspace: Workspace
    config: Config


@lru_cache(maxsize=8)
def _config_label(workspace: Workspace, config: Config) -> str:
    return workspace.config_label(config.name)


@dataclass(eq=False, repr=False)
class Context:
    """There is one, for as long as the explorer runs."""

    home: Workspace
    """The workspace that the explorer was opened on. Sessions are saved for it."""
    workspace: Workspace
    """The one that `config` is from."""
    config: Config
    instance_id: int = 1
    task: str = "t1"
    engine: str = SLOPPY
    versus: str | None = None
    """Another engine, which the first run asks at the same time."""
    second_engine: str | None = None
    """The last to be set beside another."""
    strategy: str = DEFAULT_STRATEGY
    playbook: Path | None = None
    seed: int = 42
    out: Path | None = None
    planner_name: str = "fast-downward"
    timeout: float = 60.0
    permissions: Permissions = field(default_factory=Permissions)
    flags: Mapping[str, Any] = field(default_factory=dict)
    """As the command line gave them. They hold the settings of the engine and of every strategy."""
    served_at: dict[str, str] = field(default_factory=dict)
    """The addresses that were typed in this sitting, by the models chosen there. Others stay at their own servers."""
    t1_plans: dict[tuple[Path, int], tuple[Step, ...]] = field(default_factory=dict)
    """The plans answered in this sitting, by config and instance, for t3_1 to verify."""
    edited: "dict[Place, PlanningQuestion]" = field(default_factory=dict)
    """The questions whose prompt or system text the user has edited in this sitting."""
    brought: "tuple[Place, Transcript] | None" = None
    """An answer that was opened from a list, and waits for the Explore screen to show it at its instance."""
    is_unmasked: bool = False
    """Whether disguised domains are shown in their plain words."""
    mistakes_shown: Counter[Path] = field(default_factory=Counter)
    """How often each published file's mistakes have been opened."""
    readings_changed: int = 0
    """How often a reading has been settled, or undone, in this sitting."""
    visited: dict[Workspace, None] = field(default_factory=dict)
    """Workspaces outside the library whose results have been opened."""
    opened_sessions: dict[Path, None] = field(default_factory=dict)
    """Session files that were opened by name, such as a colleague's."""
    saved_copies: "Copies" = field(default_factory=dict)
    """The saved attempts with their stars and notes, as they were last read."""
    opened: "OpenedWorkspace | None" = None
    """The user's own files. They stay in the library while another domain is chosen."""
    recent_files: list[memory.PddlFiles] = field(default_factory=list)
    """Those that were opened in any sitting, the last first."""
    resaved: Config | None = None
    """The chosen config, if its file has been saved since it was read. Pictures follow it at once."""
    _missed_task: str | None = None
    """The task that was chosen, while the config has no such task."""
    _games: "dict[tuple[str, str], Game]" = field(default_factory=dict)
    _attempts: "list[Transcript]" = field(default_factory=list)
    _homes: dict[tuple[str, Domain], Home | None] = field(default_factory=dict)
    _opened: "tuple[Choices, Setup] | None" = None
    _models: "dict[tuple[str, EngineOptions], Engine]" = field(default_factory=dict)

    def go_to(
        self,
        config: Config,
        instance_id: int | None = None,
        task: str | None = None,
        workspace: Workspace | None = None,
    ) -> None:
        """Chooses an instance, falling back on a task and an instance that the config has.

        A task that had to give way comes back with the next config that has it.
        """
        task, self._missed_task = task or self._missed_task or self.task, None
        if unavailable(task, config):
            task, self._missed_task = default_task(config), task
        ids = config.ids(TASKS[task].generalized)
        if instance_id is None or instance_id not in ids:
            instance_id = next((number for number in ids if number >= config.start), ids[0] if ids else 1)
        self.workspace, self.config = workspace or self.workspace, config
        self.instance_id, self.task = instance_id, task

    def follow(self, question: "PlanningQuestion", answer: "Transcript | None") -> None:
        """Chooses the question's instance and task for every screen, if the library has it."""
        if home := self.home_of(question):
            self.go_to(home.config, question.instance_id, question.task.id, home.workspace)
            is_there = (self.instance_id, self.task) == (question.instance_id, question.task.id)
            self.brought = (self.place, answer) if answer and is_there else None

    def note_files(self, files: "OpenedFiles") -> None:
        if not self.permissions.visitor:
            self.recent_files = memory.remember_files(files.paths)

    def open_files(self, config: "OpenedConfig", task: str | None = None) -> None:
        from planbench_tui.workspace.opened import OpenedWorkspace

        files = config.files
        self.opened = OpenedWorkspace(files.problem, files=files, config_name=config.name, home=self.home)
        self.go_to(config, None, task or _OPENED_TASK, self.opened)

    @property
    def config_label(self) -> str:
        """Its name, which also says whose it is once the official benchmark is fetched."""
        return _config_label(self.workspace, self.config)

    @property
    def on_opened_files(self) -> bool:
        return self.workspace == self.opened

    @property
    def opened_config(self) -> "OpenedConfig | None":
        """The chosen config, if it stands for opened files."""
        return cast("OpenedConfig", self.config) if self.on_opened_files else None

    @property
    def instance_name(self) -> str:
        if self.opened and self.on_opened_files:
            return self.opened.files.problem.name
        with contextlib.suppress(InputError):
            if self.place.problem.name.startswith(GENERATED):
                return f"{self.instance_id} (generated)"
        return str(self.instance_id)

    def turn(self, direction: int) -> None:
        """To the next instance, or the one before."""
        ids = self.config.ids(self.place.generalized) or (self.instance_id,)
        self.instance_id = ids[(bisect.bisect_left(ids, self.instance_id) + direction) % len(ids)]

    @property
    def place(self) -> Place:
        return Place(self.config, self.instance_id, self.task)

    def serve(self, engine: str, address: str | None) -> None:
        """With no address, the engine goes back to the server that its name or `--base-url` stands for."""
        self.served_at.pop(engine, None)
        if address:
            self.served_at[engine] = address

    def base_url(self, engine: str) -> str | None:
        return self.served_at.get(engine) or self.flags.get("base_url")

    @property
    def replays(self) -> bool:
        return self.engine.startswith(REPLAY)

    @property
    def engine_label(self) -> str:
        return self.label_with(self.strategy) + (" + playbook" if self.playbook else "")

    def label_with(self, strategy: str) -> str:
        effort = self.flags.get("reasoning_effort")
        engine = f"{self.engine} ({effort} effort)" if effort and is_model(self.engine) else self.engine
        if strategy == DEFAULT_STRATEGY:
            return engine
        from planbench_tui.strategies.registry import STRATEGIES

        return f"{engine} + {STRATEGIES[strategy].title}"

    @property
    def out_dir(self) -> Path:
        return self.workspace.out_dir(self.out)

    @cached_property
    def planner(self) -> "Planner":
        from planbench_tui.solvers.planner import Planner

        return Planner(self.planner_name, self.timeout)

    @cached_property
    def sessions(self) -> "SessionWriter":
        from planbench_tui.sessions.writer import SessionWriter

        return SessionWriter(self.home.sessions_dir())

    def workspaces(self) -> list[Workspace]:
        """Those of the library, and every one that the explorer has been opened on."""
        remembered = map(open_workspace, filter(is_workspace, memory.workspaces()))
        return list(dict.fromkeys([self.home, *known_workspaces(), *self.visited, *remembered]))

    def session_files(self) -> list[Path]:
        """Of all those, the newest first."""
        files = {path.resolve() for each in self.workspaces() for path in each.session_files()}
        return sorted(files, key=lambda path: path.name, reverse=True)

    def check_engine(self, name: str | None = None) -> None:
        """A visitor may use only baselines and recordings, unless the host allows more."""
        if is_model(name or self.engine):
            self.permissions.require("models")

    def ask(self, place: Place, cancel: Cancel, *, impatient: bool = False) -> "PlanningQuestion":
        """It calls the planner, so it belongs in a job."""
        from planbench_tui.tasks.planbench.task import ask
        from planbench_tui.workspace.opened import OpenedConfig

        planner = self.planner
        if impatient:
            # The plainest task's prompt does not depend on the instance's own plan.
            urgent = place.problem if place.task == default_task(place.config) else None
            planner = type(planner)(self.planner_name, min(self.timeout, _IMPATIENT_SECONDS), urgent)
        plan = self.t1_plans.get((place.config.path, place.instance_id))
        config = place.config
        if isinstance(config, OpenedConfig) and not TASKS[place.task].zero_shot:
            config = config.with_examples(planner, cancel)
        return ask(place.task, config, place.instance_id, planner, self.seed, cancel=cancel, candidate=plan)

    def setup(
        self,
        strategy: "str | Strategy | None" = None,
        *,
        engine: str | None = None,
        playbook: bool = True,
        watched: bool = True,
        sample: int = 0,
        variant: "Variant | None" = None,
        **options: object,
    ) -> "Setup":
        """As chosen, but for what is given here. Each `sample` of a baseline makes another mistake."""
        from planbench_tui.companions.playbooks.advice import load_playbook
        from planbench_tui.engines.opening import EngineOptions
        from planbench_tui.runs.choices import Choices
        from planbench_tui.strategies.registry import strategy_named

        self.check_engine(engine)
        strategy = strategy or self.strategy
        choices = Choices(
            engine or self.engine,
            EngineOptions.from_flags({**self.flags, "base_url": self.base_url(engine or self.engine), **options}),
            strategy_named(strategy, self.flags) if isinstance(strategy, str) else strategy,
            self.seed + sample,
            load_playbook(self.playbook) if self.playbook and playbook else None,
            workspace=self.workspace,
            config=self.config,
            out=self.out,
            watched=watched,
            variant=variant,
        )
        if self._opened is None or self._opened[0] != choices:
            setup = choices.open()
            if setup.engine.is_model:
                # A model that was opened before holds the connection, and knows what its server accepts.
                model = self._models.setdefault((choices.engine, choices.engine_options), setup.engine)
                setup = replace(setup, engine=model)
            self._opened = choices, setup
        return self._opened[1]

    def home_of(self, question: "PlanningQuestion") -> Home | None:
        """The config that the question was read from or, for a saved one, any with its name and domain."""
        name, domain = question.source, question.problem.domain
        if name == self.config.name and domain.file == str(self.config.domain_path):
            return None if self.on_opened_files else Home(self.workspace, self.config)
        if (name, domain) not in self._homes:
            others = known_workspaces() if self.permissions.allows("files") else []
            found = []
            for workspace in (self.workspace, self.home, *self.visited, *others):
                with contextlib.suppress(InputError):
                    if (
                        workspace != self.opened
                        and name in workspace.config_names()
                        and (config := workspace.config(name)).domain.text == domain.text
                    ):
                        found.append(Home(workspace, config))
            self._homes[name, domain] = min(
                found, key=lambda home: home.config.domain.file != domain.file, default=None
            )
        return self._homes[name, domain]

    def set_name(self, question: "PlanningQuestion") -> str:
        """As `config_label` gives it, for any question."""
        home = self.home_of(question)
        return _config_label(*home) if home else question.source

    def note_edit(self, question: "PlanningQuestion") -> None:
        """It waits at its instance in the library, until it is the original again."""
        home = self.home_of(question)
        if home or self.on_opened_files:
            place = Place(home.config, question.instance_id, question.task.id) if home else self.place
            self.edited.pop(place, None)
            if question.original:
                self.edited[place] = question

    def key_of(self, question: "Question") -> "InstanceKey":
        from planbench_tui.sessions.attempts import InstanceKey

        asked = cast("PlanningQuestion", question)
        home = self.home_of(asked)
        instance = str(asked.instance_id) if home else asked.instance_name
        return InstanceKey(home.workspace.name if home else "", asked.source, instance, asked.traits.generalized)

    def keep(self, attempt: "Transcript") -> None:
        """Adds an attempt at a planning question to those of this sitting."""
        self._attempts.append(attempt)

    @property
    def has_attempts(self) -> bool:
        return bool(self._attempts)

    def game_at(self, problem: Problem) -> "Game":
        """The game that was left, or a new one."""
        from planbench_tui.runs.game import Game

        return self._games.setdefault((problem.domain.text, problem.text), Game(problem))

    def hides_solution(self, shown: "Inspection") -> bool:
        """From a visitor, and from whoever is in the middle of a game, until they step through it."""
        game = self._games.get((shown.problem.domain.text, shown.problem.text))
        return game.hides_solution if game else self.permissions.visitor and not shown.step

    def note_seen(self, shown: "Inspection") -> None:
        """A game is no longer a secret once its player has seen an answer, or stepped into the solution."""
        if game := self._games.get((shown.problem.domain.text, shown.problem.text)):
            game.solution_shown |= bool(shown.step and not shown.answered)
            game.answer_shown |= shown.answered is not None

    def games_hiding(self, *problems: Problem) -> "list[Game]":
        """The unfinished games that a plan for one of these problems would give away."""
        secret = (game for game in self._games.values() if game.hides_solution and not game.answer_shown)
        return [game for game in secret if any(map(game.is_of, problems))]

    def attempts_at(self, key: "InstanceKey") -> "list[Transcript]":
        return [each for each in self._attempts if each.started and self.key_of(each.question) == key]

    def replay(self) -> "Replay":
        """The chosen engine, while it `replays`."""
        return cast("Replay", self.setup(playbook=False).engine)

    def tree_path(self, name: str) -> Path | None:
        """Where a search that begins now saves its tree."""
        from planbench_tui.companions.mcts.settings import TREE_FILE

        folder = self.out_dir / "trees" / folder_name(f"{time.strftime('%Y-%m-%d_%H%M%S')}-{name}")
        return None if self.permissions.visitor else folder / TREE_FILE

    def recorder(self, workspace: Workspace | None = None) -> Callable[[Iterable["Event"]], Iterator["Event"]]:
        """Saves one attempt's events as they pass. A visitor's are not saved."""
        return iter if self.permissions.visitor else self.sessions.begin((workspace or self.workspace).name).record
