"""A PlanBench config: where a domain's files are, and how it is worded."""

import contextlib
import copy
import hashlib
import os
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import stamp_of
from planbench_tui.base.stored import check_version
from planbench_tui.base.text import did_you_mean
from planbench_tui.base.yamlfile import YamlFile, read_yaml_mapping
from planbench_tui.pddl.model import Action, Domain, Problem, Signature
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.wording.slots import parameter_names, slot_names
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.domains.custom_events import EventRule

VERSION = 1
GENERATED = "generated-"
"""Starts the name of a problem that we have made from the user's own."""
_LONGEST_PATH = 240
PREAMBLE_KEYS = ("domain_intro", "domain_intro_cost", "domain_intro_state_tracking", "domain_intro_zero_shot")
TEXT_KEYS = (*PREAMBLE_KEYS, "pddl_instruction", "pddl_instruction_zero_shot")
WORDING_KEYS = (
    "actions", "predicates", "encoded_objects", "encoded_objects_compact", "predicate_mapping", "functions", "types",
)  # fmt: skip


class Config:
    """One file of `configs/`, read when first used and then kept: open it again to see an edit.

    A faulty key raises only when it is needed, so the rest stays usable and `faults` can list them all.
    """

    def __init__(self, path: Path, root: Path, source: YamlFile | None = None) -> None:
        self.path = path
        self.root = root
        self.name = path.stem
        self.source = source or read_yaml_mapping(path)
        self._problems: dict[tuple[int, bool], Problem] = {}
        self._ids: dict[bool, tuple[int, ...]] = {}
        check_version(self.source.data.get("version"), VERSION, self.source.locate("version"))

    @cached_property
    def domain_name(self) -> str:
        return (self.text("domain_name") or "").strip() or self.name

    @property
    def unsolvable(self) -> bool:
        return "unsolvable" in self.domain_name.lower()

    @cached_property
    def domain_path(self) -> Path:
        return self._below_instances("domain_file")

    @cached_property
    def domain(self) -> Domain:
        if not self.domain_path.is_file():
            raise self._fault("domain_file", f"there is no file {self.domain_path}", "Name a file below instances/.")
        return load_domain(self.domain_path)

    @property
    def has_wording(self) -> bool:
        return bool(self.source.data.get("actions"))

    @cached_property
    def wording(self) -> Wording:
        """The config's templates or, where it has none, the PDDL names."""
        if not self.has_wording:
            return replace(Wording.plain(self.domain), picture=self._picture)
        actions, predicates, objects, short_objects, key_phrases, functions, types = map(self.table, WORDING_KEYS)
        wording = Wording(actions, predicates, objects, short_objects, key_phrases)
        is_natural = self._style_name == "prose"
        wording = replace(wording, picture=self._picture, functions=functions, types=types, natural_order=is_natural)
        # Without named slots, the wording is usable even while the domain file is faulty.
        if not any(map(slot_names, (*actions.values(), *predicates.values(), *functions.values()))):
            return wording
        return replace(
            wording,
            action_parameters=_named_parameters(actions, self.domain.actions),
            predicate_parameters=_named_parameters(functions, self.domain.functions)
            | _named_parameters(predicates, self.domain.predicates),
        )

    @property
    def _picture(self) -> dict[str, str]:
        """A faulty `picture:` is for lint to report, and must not stop a run."""
        try:
            return self.table("picture")
        except InputError:
            return {}

    def as_saved(self) -> "Config":
        """Itself, unless its file has been edited since it was read."""
        if self.source.file != str(self.path) or not self.path.is_file():
            return self
        source = read_yaml_mapping(self.path)
        return self if source.text == self.source.text else Config(self.path, self.root, source)

    @cached_property
    def stamp(self) -> str:
        """It changes when the config, its domain or any of its instances does."""
        parts: list[object] = [self.path, self.source.text]
        with contextlib.suppress(InputError, OSError):
            parts.append(self.domain_path.read_bytes())
        for generalized in (False, True):
            with contextlib.suppress(InputError, OSError), os.scandir(self.folder(generalized)) as files:
                parts.append(sorted((file.name, *stamp_of(file)) for file in files))
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def events(self) -> "tuple[EventRule, ...]":
        """Those that it declares for replanning."""
        from planbench_tui.domains.custom_events import parse_events

        return parse_events(self.source, self.domain)

    @property
    def has_written_preamble(self) -> bool:
        return bool((self.text("domain_intro") or "").strip())

    def preamble(self, key: str = "domain_intro", *, has_costs: bool = False) -> str:
        """The text under one of `PREAMBLE_KEYS`, or else `domain_intro`, or else one derived from the templates."""
        if (written := self.text(key)) and written.strip():
            return written
        if self.has_written_preamble:
            return self.text("domain_intro") or ""

        return self.derived_preamble(timed=key == "domain_intro_cost", has_costs=has_costs)

    def derived_preamble(self, *, timed: bool = False, has_costs: bool = False) -> str:
        from planbench_tui.workspace.preamble import derived_preamble

        style = self.placeholders
        return derived_preamble(self.domain, self.wording, timed=timed, has_costs=has_costs, placeholders=style)

    @property
    def _style_name(self) -> str:
        """Unchecked, since a faulty one must not make the wording unusable."""
        return str(self.source.data.get("placeholders") or "numbers").strip().lower()

    @property
    def placeholders(self) -> str:
        """The name of the style in which derived rules speak of an action's objects."""
        from planbench_tui.wording.placeholders import STYLES

        style = self._style_name
        if style not in STYLES:
            remedy = "Write 'prose' for whole sentences, 'nouns' for lists with \"the rover\", or 'numbers' for X1."
            raise self._fault("placeholders", f"'{style}' is no style of placeholders", remedy)
        return style

    @property
    def is_classical(self) -> bool:
        """Whether it has no constraints, and no numbers but costs, to judge by its first instance."""
        return all(self.problem(number).is_classical for number in self.ids()[:1])

    @property
    def has_generalized(self) -> bool:
        return bool(self.source.data.get("generalized_instance_dir")) and bool(self.ids(generalized=True))

    @property
    def has_separate_generalized(self) -> bool:
        """Whether t5 has instances of its own, in another folder than the rest."""
        return self.has_generalized and self.folder(generalized=True) != self.folder()

    def folder(self, generalized: bool = False) -> Path:
        return self._below_instances(_folder_key(generalized))

    def ids(self, generalized: bool = False) -> tuple[int, ...]:
        """Every instance on disk, in order. `start` and `end` bound only a batch run."""
        if generalized not in self._ids:
            before, after = map(re.escape, self._file_name)
            pattern = re.compile(rf"{before}(0|[1-9][0-9]{{0,8}}){after}")
            folder = self.folder(generalized)
            names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 (a Path each is slow for 5,000)
            numbers = [int(found[1]) for name in names if (found := pattern.fullmatch(name))]
            self._ids[generalized] = tuple(sorted(numbers))
        return self._ids[generalized]

    @property
    def start(self) -> int:
        start = self._number("start")
        return min(self.ids(), default=1) if start is None else start

    @property
    def end(self) -> int:
        end = self._number("end")
        return max(self.ids(), default=0) if end is None else end

    @property
    def n_instances(self) -> int | None:
        return self._number("n_instances")

    def instance_path(self, instance_id: int, generalized: bool = False) -> Path:
        before, after = self._file_name
        return self.folder(generalized) / f"{before}{instance_id:d}{after}"

    def problem(self, instance_id: int, generalized: bool = False) -> Problem:
        if (instance_id, generalized) not in self._problems:
            path = self.instance_path(instance_id, generalized)
            if not path.is_file():
                raise self.missing(instance_id, generalized)
            self._problems[instance_id, generalized] = load_problem(path, self.domain)
        return self._problems[instance_id, generalized]

    def with_problem(self, instance_id: int, problem: Problem, generalized: bool = False) -> "Config":
        """A copy in which the problem stands for that instance. No file changes."""
        changed = copy.copy(self)
        changed._problems = self._problems | {(instance_id, generalized): problem}
        return changed

    def text(self, key: str) -> str | None:
        """A key's text, verbatim; None if the config lacks it."""
        value = self.source.data.get(key)
        if isinstance(value, dict | list):
            raise self._fault(key, f"'{key}' must be text", "Put it in quotes, or indent it below a '|'.")
        return None if value is None else str(value)

    def table(self, key: str) -> dict[str, str]:
        """A key's `name: text` pairs, with the names in lower case, as PDDL's are."""
        table = self.source.data.get(key) or {}
        if not isinstance(table, dict):
            raise self._fault(key, f"'{key}' must hold 'name: text' pairs", "Write one pair a line, indented.")
        for name, value in table.items():
            if isinstance(value, dict | list):
                where = self.source.locate(key, name)
                raise InputError(f"the wording of '{name}' must be text", "Put it in quotes.", where)
        return {name.lower(): "" if value is None else str(value) for name, value in table.items()}

    def faults(self) -> list[InputError]:
        """Every fault in the keys and the domain file. Faults of the wording itself are lint's to find."""
        checks: list[Callable[[], object]] = [
            *(partial(self.text, key) for key in ("domain_name", *TEXT_KEYS)),
            *(partial(self.table, key) for key in WORDING_KEYS),
            *(partial(self._number, key) for key in ("start", "end", "n_instances")),
            lambda: self._file_name,
            lambda: self.placeholders,
            lambda: self.domain,
            lambda: self.has_generalized,
            self._check_range,
        ]
        found: dict[str, InputError] = {}
        for check in checks:
            try:
                check()
            except InputError as error:
                found.setdefault(str(error), error)
        return list(found.values())

    @cached_property
    def _file_name(self) -> tuple[str, str]:
        """What stands before and after the number."""
        key = "instance_template" if "instances_template" not in self.source.data else "instances_template"
        before, slot, after = (self.text(key) or "instance-{}.pddl").partition("{}")
        if not slot or re.search(r"[/\\:\0{}]", before + after) or len(os.fsencode(before + after)) > _LONGEST_PATH:
            raise self._fault(key, f"'{key}' must be a file name with one {{}}", "For example: instance-{}.pddl")
        return before, after

    def _below_instances(self, key: str) -> Path:
        value = (self.text(key) or "").strip()
        if not value:
            hint = did_you_mean(key, self.source.data.keys() - {"instance_dir", "generalized_instance_dir"})
            unknown = hint.replace("Did you mean", "Is it misspelt as")
            raise self._fault(key, f"the config has no '{key}'", f"{unknown}Add it, as a path below instances/.")
        # By the text alone, so that instances/ and the folders in it may be links.
        relative = posixpath.normpath(value.replace("\\", "/"))
        if re.match(r"/|\.\.(/|$)|[A-Za-z]:", relative) or "\0" in relative:
            raise self._fault(key, f"'{key}' leads out of instances/", "Move the files below instances/, or link them.")
        if len(os.fsencode(relative)) > _LONGEST_PATH:
            raise self._fault(key, f"'{key}' is too long for a path", "Check the quotes and the indentation below it.")
        return self.root / "instances" / relative

    def _number(self, key: str) -> int | None:
        value = self.source.data.get(key)
        if value is not None and not re.fullmatch(r"[0-9]{1,9}", str(value).strip()):
            raise self._fault(key, f"'{key}' must be a whole number", "For example: 1")
        return None if value is None else int(value)

    def _check_range(self) -> None:
        if not self.ids():
            raise self.missing(self.start)
        if self.start > self.end:
            raise self._fault("start", f"'start' is {self.start}, after 'end' at {self.end}", "Swap them.")

    def missing(self, instance_id: int, generalized: bool = False) -> InputError:
        if ids := self.ids(generalized):
            return InputError(f"{self.name} has no instance {instance_id}", f"It has {ids[0]} to {ids[-1]}.")
        message = f"there is no {'N'.join(self._file_name)} in {self.folder(generalized)}"
        return self._fault(_folder_key(generalized), message, "Check the path, or add instances with 'generate'.")

    def _fault(self, key: str, message: str, remedy: str) -> InputError:
        return InputError(message, remedy, self.source.locate(key))


def _named_parameters(
    templates: Mapping[str, str], declared: Mapping[str, Action | Signature]
) -> dict[str, tuple[str, ...]]:
    return {name: parameter_names(each) for name, each in declared.items() if slot_names(templates.get(name, ""))}


def _folder_key(generalized: bool) -> str:
    return "generalized_instance_dir" if generalized else "instance_dir"
