"""A workspace: a folder with `configs/` and `instances/`, laid out as PlanBench's are."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.paths import bundled_root, data_dir, folder_name
from planbench_tui.base.text import did_you_mean
from planbench_tui.workspace.config import Config

BUNDLED = "bundled"
SWEEPS = "sweeps"
"""The workspace beside `results/` that holds the problems of sweeps."""
OFFICIAL = "official"
"""Before a colon and a config's name, it stands for whichever fetched workspace has that config."""
# Where both fetched workspaces have a config, this one's serves all ten tasks.
_MAIN_FETCHED = "plan-bench"
_OTHER_FETCHED = "llm_planning_analysis"
_SUFFIXES = (".yaml", ".yml")
# PlanBench keeps a renaming table and a template among its configs.
_NOT_CONFIGS = ("config_mask", "default_template")


@dataclass(frozen=True)
class Workspace:
    """Two with the same folder are equal, however they were opened."""

    root: Path
    bundled: bool = False
    implied: bool = field(default=False, compare=False)
    """Whether it is open only because the user named none."""

    @property
    def gives_way(self) -> bool:
        """Whether a results file is scored with its own workspace first, as configs of one name may differ."""
        return self.bundled or self.implied

    @property
    def name(self) -> str:
        return BUNDLED if self.bundled else self.root.name

    @property
    def writable(self) -> bool:
        """Whether what we save belongs here: never in an installed package or a read-only folder."""
        installed = self.bundled and not (self.root / "pyproject.toml").exists()
        return not installed and os.access(self.root, os.W_OK) and bool(self.root.stat().st_mode & 0o222)

    def config_names(self) -> list[str]:
        return sorted(self._config_files())

    def home_of(self, name_or_path: str | Path) -> "Workspace":
        """The workspace that a config belongs to: this one, unless the name is such as `official:blocksworld`."""
        return (_prefixed(str(name_or_path)) or (self, ""))[0]

    def config_label(self, name: str) -> str:
        """The one name by which a set is shown. `config` takes it, and a fetched set's says where it is from."""
        if self.root.parent == fetched_dir():
            return f"{OFFICIAL if _fetched_with(name) == self else self.name}:{name}"
        return name

    def namesake_note(self, name_or_path: str | Path) -> str:
        """A sentence, if the name gave a bundled config where the official one of that name could have been meant."""
        name = str(name_or_path).removesuffix(".yaml")
        if not (self.bundled and name in self._config_files() and _fetched_with(name)):
            return ""
        return f"This is the bundled {name}, which is our own set. The official one is {OFFICIAL}:{name}."

    def config(self, name_or_path: str | Path) -> Config:
        """Reads a config afresh, by its name (with or without `.yaml`), by `WORKSPACE:NAME` or by its path."""
        if elsewhere := _prefixed(str(name_or_path)):
            return elsewhere[0].config(elsewhere[1])
        given = Path(name_or_path).expanduser()
        name = given.stem if given.suffix.lower() in _SUFFIXES else given.name
        files = self._config_files()
        if len(given.parts) == 1:
            path = files.get(name) or next((files[known] for known in files if known.lower() == name.lower()), None)
            if path:
                return Config(path, self.root)
        for path in (given, Path(f"{given}.yaml"), self.root / given):
            if path.is_file() and (len(given.parts) > 1 or path.suffix.lower() in _SUFFIXES):
                home = path.absolute().parent.parent
                return Config(path, home if is_workspace(home) else self.root)
        if self.bundled and name in user_workspace().config_names():
            return user_workspace().config(name)
        known = f"It has: {', '.join(sorted(files))}." if files else "Add one with 'add-domain'."
        raise InputError(
            f"there is no config '{name_or_path}' in {'the bundled data' if self.bundled else self.root}",
            f"{did_you_mean(name, files)}{known} Choose another folder with --workspace.",
        )

    def configs_named(self, domain_name: str) -> list[Config]:
        """The configs whose results go to `results/<domain_name>/`, the one with that file name first."""
        found = []
        for name, path in sorted(self._config_files().items(), key=lambda item: item[0] != domain_name):
            try:
                config = Config(path, self.root)
                if name == domain_name == config.domain_name:
                    return [config]
                if domain_name in (name, config.domain_name):
                    found.append(config)
            except InputError:
                if name == domain_name:
                    raise
        return found

    def out_dir(self, override: Path | None = None) -> Path:
        """Where `prompts/`, `responses/` and `results/` go."""
        if override:
            return override
        if self.bundled:
            return data_dir()
        return self.root if self.writable else data_dir() / "out" / folder_name(self.name)

    def sessions_dir(self) -> Path:
        """Where new sessions go. People may share a checkout, so it gets only those that are started in it."""
        is_shared = self.bundled and not Path.cwd().is_relative_to(self.root.resolve())
        return (self.root if self.writable and not is_shared else data_dir()) / "sessions"

    def session_files(self) -> list[Path]:
        """The saved sessions, newest first, wherever the command that saved them was started."""
        homes = [self.root] if self.writable and not self.bundled else [self.root, data_dir()]
        files = {path for home in homes for path in (home / "sessions").glob("*.jsonl")}
        return sorted(files, key=lambda path: (path.name, path), reverse=True)

    def recorded_files(self, config: Config, out: Path | None = None) -> list[Path]:
        """The files that hold answers to this config: results first, then unscored responses."""
        homes = dict.fromkeys((self.out_dir(out), self.root, self.out_dir()))
        return [
            path
            for stage in ("results", "results_backprompting", "responses")
            for home in homes
            for path in sorted((home / stage / folder_name(config.domain_name)).glob("*/*.json"))
        ]

    def recorded_engines(self, config: Config, out: Path | None = None) -> list[str]:
        """The engine folders that `replay:` can read."""
        return sorted({path.parent.name for path in self.recorded_files(config, out)})

    def _config_files(self) -> dict[str, Path]:
        return {
            path.stem: path
            for path in sorted((self.root / "configs").glob("[!.]*"), reverse=True)
            if path.suffix.lower() in _SUFFIXES and path.stem not in _NOT_CONFIGS
        }


def is_workspace(folder: Path) -> bool:
    return os.path.isdir(folder / "configs") and os.path.isdir(folder / "instances")  # noqa: PTH112 (never raises)


def user_workspace() -> Workspace:
    """Where domains go that are added while the bundled data is open. It may not exist yet."""
    return Workspace(data_dir() / "workspace")


def copies_dir() -> Path:
    return data_dir() / "copies"


def fetched_dir() -> Path:
    return data_dir() / "official"


def open_workspace(path: Path | None = None) -> Workspace:
    """The given folder; by default the current one if it is a workspace, else the bundled data."""
    if path is None:
        root = Path.cwd() if is_workspace(Path.cwd()) else bundled_root()
        return Workspace(root, bundled=root.resolve() == bundled_root(), implied=True)
    if not is_workspace(path):
        inside = [str(folder) for folder in sorted(path.glob("*")) if is_workspace(folder)]
        raise InputError(
            "is not a workspace" if path.exists() else "there is no such folder",
            f"Try --workspace {' or '.join(inside)}." if inside else "Give a folder with configs/ and instances/.",
            Location(str(path)),
        )
    return Workspace(path.absolute(), bundled=path.resolve() == bundled_root())


def known_workspaces() -> list[Workspace]:
    """The bundled data, the user's own workspace, their copies of read-only ones, and those that `fetch` brought."""
    folders = [user_workspace().root, *sorted(copies_dir().glob("[!.]*")), *sorted(fetched_dir().glob("[!.]*"))]
    return [open_workspace(bundled_root()), *(Workspace(folder) for folder in folders if is_workspace(folder))]


def set_title(workspace_name: str, config_name: str) -> str:
    """For readers elsewhere, who would take a bundled set for its official namesake."""
    name = config_name.replace("_", " ")
    if workspace_name in (_MAIN_FETCHED, _OTHER_FETCHED):
        return f"PlanBench's {name}"
    is_ours = workspace_name == BUNDLED and config_name in Workspace(bundled_root()).config_names()
    return f"planbench-tui's own {name}" if is_ours else name


def _fetched() -> list[Workspace]:
    fetched = (workspace for workspace in known_workspaces() if workspace.root.parent == fetched_dir())
    return sorted(fetched, key=lambda workspace: workspace.name != _MAIN_FETCHED)


def _fetched_with(name: str) -> Workspace | None:
    return next((each for each in _fetched() if name.lower().removesuffix(".yaml") in each.config_names()), None)


def _prefixed(text: str) -> tuple[Workspace, str] | None:
    """`WORKSPACE:NAME` as the two. None if what stands before the colon is no workspace, as in a Windows path."""
    prefix, colon, name = text.partition(":")
    if not colon:
        return None
    if not (fetched := _fetched()) and prefix in (OFFICIAL, _MAIN_FETCHED, _OTHER_FETCHED):
        raise InputError("the official benchmark is not fetched yet", "Run 'planbench-tui fetch' first.")
    if prefix != OFFICIAL:
        return next(((each, name) for each in known_workspaces() if each.name == prefix), None)
    return _fetched_with(name) or fetched[0], name
