"""PDDL files from anywhere, as a config that is saved nowhere. Whatever works on a config then works on them."""

import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import yaml

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.files import read_text
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.pddl.model import Domain, Problem
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.solvers.planner import Planner
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace

# Sessions store an opened problem under this number.
OPENED_ID = 0
_EXAMPLES, _SEED = 3, 10


class OpenedFiles(NamedTuple):
    domain: Path
    problem: Path
    plan: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in self if path]


class OpenedConfig(Config):
    """The files as they were when this was made. If they are faulty, asking for the domain or the problem raises."""

    def __init__(self, files: OpenedFiles, root: Path) -> None:
        self.files = files
        self.texts: dict[Path, str] = {}
        self.fault: InputError | None = None
        self._instances: dict[int, Problem] = {}
        keys, name = {}, files.domain.stem
        try:
            for path in files.paths:
                self.texts[path] = read_text(path)
            domain = parse_domain(self.texts[files.domain], str(files.domain))
            name, wording = domain.name, Wording.plain(domain)
            keys = {"actions": dict(wording.actions), "predicates": dict(wording.predicates)}
            keys |= {"functions": dict(wording.functions)} if wording.functions else {}
            self._instances[OPENED_ID] = parse_problem(self.texts[files.problem], domain, str(files.problem))
            if files.plan:
                parse_plan(self.texts[files.plan], str(files.plan), self._instances[OPENED_ID])
        except InputError as fault:
            self.fault = fault
        text = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, width=10_000)
        super().__init__(files.problem, root, parse_yaml(text, "unsaved wording"))
        self.name = name

    @property
    def unsolvable(self) -> bool:
        return False

    @property
    def has_wording(self) -> bool:
        return True

    @cached_property
    def domain_path(self) -> Path:
        return self.files.domain

    @cached_property
    def domain(self) -> Domain:
        return self.problem(OPENED_ID).domain

    @cached_property
    def wording(self) -> Wording:
        return Wording.plain(self.domain)

    def ids(self, generalized: bool = False) -> tuple[int, ...]:
        return tuple(self._instances) or (OPENED_ID,)

    def instance_path(self, instance_id: int, generalized: bool = False) -> Path:
        return self.files.problem

    def problem(self, instance_id: int, generalized: bool = False) -> Problem:
        if self.fault:
            raise self.fault
        if instance_id not in self._instances:
            raise self.missing(instance_id)
        return self._problems.get((instance_id, generalized), self._instances[instance_id])

    def with_examples(self, planner: Planner, cancel: Cancel) -> "OpenedConfig":
        """With a few more instances, made by random walks, for the tasks whose prompt shows an example."""
        from planbench_tui.workspace.generate import more_like, numbered

        own, larger = [self.problem(OPENED_ID)], copy.copy(self)
        made = more_like(own, _EXAMPLES, planner, _SEED, lambda _: cancel.check())
        larger._instances = self._instances | numbered(made, OPENED_ID + 1)
        return larger


@dataclass(frozen=True, kw_only=True)
class OpenedWorkspace(Workspace):
    """Stands for the files in the library. Its `root` is the problem file, and what is saved goes to `home`."""

    files: OpenedFiles
    config_name: str
    home: Workspace

    @property
    def name(self) -> str:
        return "opened files"

    def config_names(self) -> list[str]:
        return [self.config_name]

    def config(self, name_or_path: str | Path) -> Config:
        if name_or_path == self.config_name:
            return OpenedConfig(self.files, self.home.root)
        return self.home.config(name_or_path)

    def out_dir(self, override: Path | None = None) -> Path:
        return self.home.out_dir(override)

    def recorded_files(self, config: Config, out: Path | None = None) -> list[Path]:
        return []


def read_again(config: Config) -> Config:
    if isinstance(config, OpenedConfig):
        return OpenedConfig(config.files, config.root)
    return Config(config.path, config.root)
