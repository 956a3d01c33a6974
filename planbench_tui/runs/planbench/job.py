"""One task on one config by one engine: what is to be run, where its files go, and how far it has come."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from planbench_tui.base.text import count
from planbench_tui.core.setup import Setup
from planbench_tui.engines.types import Reply
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.mcts.treefile import FILE_NAME
from planbench_tui.tasks.planbench.files import FORMAT_VERSION, Stage, file_header, file_path
from planbench_tui.tasks.planbench.registry import TASKS, question_ids
from planbench_tui.workspace.config import Config


@dataclass(frozen=True)
class Job:
    config: Config
    task: str
    setup: Setup
    planner: Planner
    out: Path
    instances: Sequence[int] = ()
    """Empty for a full run."""
    run_id: int | None = None
    random_example: bool = False
    ignore_existing: bool = False
    till_completion: bool = False
    workers: int = 4

    @cached_property
    def ids(self) -> list[int]:
        every = question_ids(self.task, self.config)
        generalized = TASKS[self.task].generalized
        if missing := sorted(set(self.instances).difference(self.config.ids(generalized))):
            raise self.config.missing(missing[0], generalized)
        return list(dict.fromkeys(self.instances)) or every

    @property
    def converses(self) -> bool:
        return self.setup.strategy == "backprompt"

    @property
    def engine_name(self) -> str:
        """With whatever must keep these results apart from the engine's plain ones."""
        search = self.setup.search.suffix if self.setup.strategy == "mcts" else ""
        return self.setup.engine + search + (f"+{self.setup.playbook.label}" if self.setup.playbook else "")

    @property
    def header(self) -> dict[str, Any]:
        playbook = {"playbook": self.setup.playbook.name} if self.setup.playbook else {}
        ours = {
            "strategy": self.setup.strategy,
            "label": self.setup.label,
            **playbook,
            "format_version": FORMAT_VERSION,
        }
        return file_header(self.task, self.config.domain_name, self.engine_name) | ours

    @property
    def prompts_path(self) -> Path:
        path = file_path(self.out, "prompts", self.config.domain_name, self.task)
        return path.with_stem(f"{path.stem}+{self.setup.playbook.label}") if self.setup.playbook else path

    @cached_property
    def responses_path(self) -> Path:
        """A conversation is scored as it goes, so it has one file for both."""
        return self.results_path if self.converses else self._path("responses")

    @cached_property
    def results_path(self) -> Path:
        if not self.converses:
            return self._path("results")
        path, own = self._path("results_backprompting"), TASKS[self.task].file_name
        first = TASKS["t1"].file_name if own.startswith(TASKS["t1"].file_name) else own
        stem = f"{first}_backprompting{own.removeprefix(first)}{self.setup.backprompt.suffix}"
        return path.with_stem(stem + path.stem.removeprefix(own))

    def tree_path(self, instance_id: int) -> Path:
        domain, engine = self.results_path.parts[-3:-1]
        return self.out / "trees" / domain / engine / self.results_path.stem / str(instance_id) / FILE_NAME

    def _path(self, stage: Stage) -> Path:
        return file_path(self.out, stage, self.config.domain_name, self.task, self.engine_name, self.run_id)


@dataclass
class Tally:
    stage: str = ""
    done: int = 0
    total: int = 0
    answered: int = 0
    correct: int = 0
    failed: int = 0
    skipped: dict[int, str] = field(default_factory=dict)
    """Instances that give no question, or no answer that can be judged, with the reason."""
    tokens: int = 0
    cost: float = 0.0
    notes: dict[str, None] = field(default_factory=dict)
    """For the user, each once."""

    def begin(self, stage: str, total: int, done: int = 0) -> "Tally":
        self.stage, self.total, self.done = stage, total, done
        return self

    def spend(self, reply: Reply) -> None:
        self.tokens += reply.usage.total_tokens
        self.cost += reply.cost or 0

    @property
    def figures(self) -> str:
        parts = (
            f"{self.correct:,}/{self.answered:,} correct ({self.correct / self.answered:.1%})" if self.answered else "",
            f"{self.failed:,} failed" if self.failed else "",
            f"{len(self.skipped):,} skipped" if self.skipped else "",
            count(self.tokens, "token") if self.tokens else "",
            f"${self.cost:.4f}" if self.cost else "",
        )
        return " · ".join(filter(None, parts))
