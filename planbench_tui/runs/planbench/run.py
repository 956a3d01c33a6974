"""One of PlanBench's tasks on one config, by one engine: what is to be run, and where its files go."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from planbench_tui.base.paths import bundled_root
from planbench_tui.base.text import count
from planbench_tui.core.setup import Setup
from planbench_tui.runs.planbench.published import PublishedSet
from planbench_tui.runs.runner import Runner
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.records.files import FORMAT_VERSION, Stage, file_header, file_path
from planbench_tui.tasks.planbench.registry import TASKS, question_ids
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace


@dataclass(frozen=True)
class BenchmarkRun:
    source: Config | PublishedSet
    task: str
    setup: Setup
    planner: Planner
    out: Path
    instances: Sequence[int] = ()
    """Empty for a full run."""
    run_id: int | None = None
    random_example: bool = False
    ignore_existing: bool = False
    runner: Runner = field(default_factory=Runner)

    @cached_property
    def ids(self) -> list[int]:
        if isinstance(self.source, PublishedSet):
            return [number for number in self.instances or self.source.prompts if number in self.source.prompts]
        every = question_ids(self.task, self.source)
        generalized = TASKS[self.task].generalized
        if missing := sorted(set(self.instances).difference(self.source.ids(generalized))):
            raise self.source.missing(missing[0], generalized)
        return list(dict.fromkeys(self.instances)) or every

    @property
    def omission(self) -> str:
        """Which of the set's instances a full run does not ask, and why. Empty if it asks them all."""
        config = self.source
        if self.instances or isinstance(config, PublishedSet):
            return ""
        left_out = sorted(set(config.ids(TASKS[self.task].generalized)).difference(self.ids))
        said = []
        if config.start in left_out:
            left_out.remove(config.start)
            said.append(
                f"Instance {config.start} of {config.name} is not asked: as in PlanBench, it is only the first "
                f"example. --specific-instances {config.start} asks it."
            )
        if left_out:
            said.append(f"The config's 'start' and 'end' leave out {count(len(left_out), 'instance')}.")
        return " ".join(said)

    @property
    def converses(self) -> bool:
        return self.setup.strategy.stores_conversation

    @property
    def on_bundled_set(self) -> bool:
        return self.source.root.resolve() == bundled_root()

    @property
    def set_name(self) -> str:
        return Workspace(self.source.root).config_label(self.source.name)

    @property
    def header(self) -> dict[str, Any]:
        setup = self.setup
        playbook = {"playbook": setup.playbook.name} if setup.playbook else {}
        ours: dict[str, object] = {"strategy": setup.strategy.name, "label": setup.label, **playbook}
        if setup.variant:
            ours["variant"] = {"name": setup.variant.name, **setup.variant.edits}
        ours["set"] = Workspace(self.source.root).config_label(self.source.domain_name)
        ours |= {"bundled": self.on_bundled_set, "format_version": FORMAT_VERSION}
        return file_header(self.task, self.source.domain_name, setup.results_name) | ours

    @property
    def prompts_path(self) -> Path:
        path, variant = self.plain_prompts_path, self.setup.variant
        if variant is None or isinstance(self.source, PublishedSet):
            return path
        return path.with_stem(f"{path.stem}+{variant.name}-{variant.digest}")

    @property
    def plain_prompts_path(self) -> Path:
        """That of the same run with no variant."""
        if isinstance(self.source, PublishedSet):
            return self.source.path
        path = file_path(self.out, "prompts", self.source.domain_name, self.task)
        return path.with_stem(path.stem + self.setup.playbook.folder_suffix) if self.setup.playbook else path

    @cached_property
    def responses_path(self) -> Path:
        """A conversation is scored as it goes, so it has one file for both."""
        return self.results_path if self.converses else self._path("responses")

    @cached_property
    def results_path(self) -> Path:
        if not self.converses:
            return self._path("results")
        # PlanBench puts "_backprompting" after t1's name and before a variant's, and the settings before the run.
        path, own = self._path("results_backprompting"), TASKS[self.task].file_name
        first = TASKS["t1"].file_name if own.startswith(TASKS["t1"].file_name) else own
        stem = f"{first}_backprompting{own.removeprefix(first)}{self.setup.strategy.file_suffix}"
        return path.with_stem(stem + path.stem.removeprefix(own))

    def _path(self, stage: Stage) -> Path:
        return file_path(self.out, stage, self.source.domain_name, self.task, self.setup.results_name, self.run_id)
