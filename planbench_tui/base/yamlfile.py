"""YAML with line numbers, string keys and bounded size. Tags are ignored, so a file can run no code."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text
from planbench_tui.base.text import did_you_mean, listing

KeyPath = tuple[str | int, ...]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML 1.2's words only: a bare `on` or `no` stays text.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_TAB_WIDTH = 4
_INTEGER = re.compile(r"[-+]?\d{1,18}")
_FLOAT = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?")


@dataclass(frozen=True)
class YamlFile:
    """The values in a file, and the line of each key."""

    file: str
    text: str
    data: Any
    lines: dict[KeyPath, int] = field(default_factory=dict)
    repeated: tuple[KeyPath, ...] = ()
    """Keys given twice with different values. The last one wins."""

    @cached_property
    def _lines_in_lower_case(self) -> dict[tuple[str, ...], int]:
        return {tuple(str(key).lower() for key in path): line for path, line in self.lines.items()}

    def locate(self, *keys: str | int) -> Location:
        """The line of a key, in any letter case, or else of the nearest key above it."""
        lines = self._lines_in_lower_case
        wanted = tuple(str(key).lower() for key in keys)
        while wanted and wanted not in lines:
            wanted = wanted[:-1]
        return Location.at_line(self.file, self.text, lines.get(wanted, 1))


def _scalar(event: yaml.ScalarEvent) -> object:
    if event.style or event.tag:
        return event.value
    if event.value.lower() in _WORDS:
        return _WORDS[event.value.lower()]
    if _INTEGER.fullmatch(event.value):
        return int(event.value)
    return float(event.value) if _FLOAT.fullmatch(event.value) else event.value


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 0


class _Builder:
    def __init__(self, file: str, text: str) -> None:
        self.file, self.text = file, text
        self.events = yaml.parse(text, Loader=_LOADER)
        self.lines: dict[KeyPath, int] = {}
        self.repeated: list[KeyPath] = []
        self.anchors: dict[str, tuple[object, int]] = {}
        self.nodes = 0

    def build(self) -> YamlFile:
        first = next((event for event in self.events if isinstance(event, yaml.NodeEvent)), None)
        data = self._node(first, ()) if first else None
        for event in self.events:
            if isinstance(event, yaml.CollectionStartEvent):
                raise self._fault(event, "a second YAML document starts here", "Remove the '---' above it.")
        return YamlFile(self.file, self.text, data, self.lines, tuple(self.repeated))

    def _fault(self, event: Any, message: str, remedy: str) -> InputError:
        mark = event.start_mark
        return InputError(message, remedy, Location.at_line(self.file, self.text, mark.line + 1, mark.column + 1))

    def _node(self, event: Any, path: KeyPath) -> object:
        before = self.nodes
        self.nodes += 1
        if len(path) > limits.NESTING:
            raise self._fault(event, f"nested more than {limits.NESTING} deep", "Flatten the file.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._fault(event, f"the alias *{event.anchor} is not defined", "Define it above, or quote it.")
            value, size = self.anchors[event.anchor]
            self.nodes += size
        else:
            value = self._value(event, path)
            if event.anchor:
                self.anchors[event.anchor] = value, self.nodes - before
        if self.nodes > limits.YAML_NODES:
            message = f"holds more than {limits.YAML_NODES:,} values once its aliases are expanded"
            raise self._fault(event, message, "Use fewer aliases.")
        return value

    def _value(self, event: Any, path: KeyPath) -> object:
        if isinstance(event, yaml.ScalarEvent):
            return _scalar(event)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(path)
        items: list[object] = []
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            self.lines[*path, len(items)] = _line(item)
            items.append(self._node(item, (*path, len(items))))
        return items

    def _mapping(self, path: KeyPath) -> dict[str, object]:
        mapping: dict[str, object] = {}
        merged: dict[str, object] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._fault(key, "a key must be plain text", "Put a text that starts with '{' in quotes.")
            self.lines[*path, key.value] = _line(key)
            value = self._node(next(self.events), (*path, key.value))
            if key.value == "<<" and isinstance(value, dict):
                merged |= value
                continue
            if mapping.get(key.value, value) != value:
                self.repeated.append((*path, key.value))
            mapping[key.value] = value
        return merged | mapping


def _with_spaces(text: str) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(_TAB_WIDTH), text.replace("\xa0", " "))


def parse_yaml(text: str, file: str) -> YamlFile:
    try:
        return _Builder(file, text).build()
    except yaml.YAMLError as error:
        # YAML forbids tabs and no-break spaces in its layout, but editors and web pages put them there.
        with contextlib.suppress(yaml.YAMLError):
            return _Builder(file, _with_spaces(text)).build()
        if fence := re.search(r"(?m)^```", text):
            where = Location.at_offset(file, text, fence.start())
            raise InputError("not valid YAML: it holds a Markdown fence", "Remove this line.", where) from None
        mark = getattr(error, "problem_mark", None)
        where = Location.at_line(file, text, mark.line + 1, mark.column + 1) if mark else Location(file)
        if re.match(r" *\t", where.text):
            raise InputError("not valid YAML: this line is indented with a tab", "Indent with spaces.", where) from None
        raise InputError(
            f"not valid YAML: {getattr(error, 'problem', None) or getattr(error, 'reason', error)}",
            "Check the indentation, commas and quotes here and on the line above. A text with '{}' needs quotes.",
            where,
        ) from None


def read_yaml_mapping(path: Path) -> YamlFile:
    """A file of `key: value` lines, with its top-level keys in lower case. An empty file has none."""
    loaded = parse_yaml(read_text(path, limits.YAML_BYTES), str(path))
    if not isinstance(loaded.data, dict | None):
        raise InputError("expected 'key: value' lines", "Check that this is the right file.", loaded.locate())
    data = {key.lower(): value for key, value in (loaded.data or {}).items()}
    return YamlFile(loaded.file, loaded.text, data, loaded.lines, loaded.repeated)


def known_keys(file: YamlFile, value: object, keys: Sequence[str], at: KeyPath) -> dict[str, object]:
    """The mapping that stands `at` a place in the file, with its keys in lower case. It may have no others."""
    if not isinstance(value, dict):
        raise InputError("expected 'key: value' lines", f"The keys are {listing(keys)}.", file.locate(*at))
    for key in value:
        if key.strip().lower() not in keys:
            remedy = f"{did_you_mean(key, keys)}The keys here are {listing(keys)}."
            raise InputError(f"unknown key '{key}'", remedy, file.locate(*at, key))
    return {key.strip().lower(): each for key, each in value.items()}
