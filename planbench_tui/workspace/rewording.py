"""Changing some of a config's templates and names. Its comments and layout stay as they are."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import replace

import yaml

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.wording.prose import type_words
from planbench_tui.workspace.config import WORDING_KEYS, Config

Changes = Mapping[tuple[str, str], str]
"""The new text for each key of the config and name below it."""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _value_of(mapping: yaml.MappingNode, name: str) -> yaml.Node | None:
    """The last, as that is the one that counts."""
    found: list[yaml.Node] = [value for key, value in mapping.value if str(key.value).lower() == name]
    return found[-1] if found else None


def _in_place_of(node: yaml.Node, text: str, value: str) -> str:
    before, old = text[: node.start_mark.index], text[node.start_mark.index : node.end_mark.index]
    space = " " if before.endswith(":") else ""
    return before + space + value + text[len(before) + len(old.rstrip()) :]


def _with_entries(text: str, section: str, entries: Mapping[str, str]) -> str:
    """The text is parsed once, and changed from its end, so that the places of the rest hold."""
    top = yaml.compose(text, Loader=yaml.SafeLoader)
    table = _value_of(top, section) if isinstance(top, yaml.MappingNode) else None
    pairs = {name: f"{_quoted(name)}: {_quoted(words)}" for name, words in entries.items()}
    if table is None:
        return f"{text.rstrip()}\n{section}:\n" + "".join(f"  {pair}\n" for pair in pairs.values())
    if not (isinstance(table, yaml.MappingNode) and table.value):
        return _in_place_of(table, text, f"{{{', '.join(pairs.values())}}}")
    present = {name: node for name in entries if (node := _value_of(table, name))}
    for name in sorted(present, key=lambda name: present[name].start_mark.index, reverse=True):
        text = _in_place_of(present[name], text, _quoted(entries[name]))
    first = table.value[0][0].start_mark
    joint = ", " if table.flow_style else "\n" + " " * first.column
    return (
        text[: first.index]
        + "".join(pairs[name] + joint for name in entries if name not in present)
        + text[first.index :]
    )


def _in_section(changes: Changes, section: str) -> dict[str, str]:
    return {name: words for (key, name), words in changes.items() if key == section}


def with_renamed_objects(config: Config, changes: Changes) -> Changes:
    """A type's new noun also goes to the objects that are called by its present one: `simple sp1`, `level l{}`."""
    renamed = {
        ("encoded_objects", name): noun + words.removeprefix(type_words(kind, config.wording))
        for kind, noun in _in_section(changes, "types").items()
        for name, words in config.wording.objects.items()
        if noun and words.startswith(f"{type_words(kind, config.wording)} {name}")
    }
    return {**changes, **{key: words for key, words in renamed.items() if key not in changes}}


def _says_just(changed: Config, config: Config, changes: Changes) -> bool:
    """An alias can carry a change to another place, and so the outcome is checked."""
    for section in WORDING_KEYS:
        if changed.table(section) != config.table(section) | _in_section(changes, section):
            return False
    others = config.source.data.keys() - set(WORDING_KEYS)
    return all(changed.source.data.get(key) == config.source.data[key] for key in others)


def reworded(config: Config, changes: Changes) -> Config:
    """As it would be with the changes. Nothing is written."""
    if not config.has_wording:
        # Its PDDL names serve only while it has no templates at all.
        plain = {"actions": config.wording.actions, "predicates": config.wording.predicates}
        changes = {**{(key, name): plain[key][name] for key in plain for name in plain[key]}, **changes}
    with contextlib.suppress(yaml.YAMLError, InputError):
        text = config.source.text
        for section in dict.fromkeys(section for section, _ in changes):
            text = _with_entries(text, section, _in_section(changes, section))
        source = parse_yaml(text, config.source.file)
        data = {key.lower(): value for key, value in source.data.items()}
        changed = Config(config.path, config.root, replace(source, data=data))
        if _says_just(changed, config, changes):
            changed.domain = config.domain
            return changed
    remedy = "Change it in your editor. Aliases, and tabs in the layout, stand in the way."
    raise InputError("this config cannot be changed from here", remedy, config.source.locate(*next(iter(changes), ())))


def save_rewording(config: Config, changes: Changes) -> Config:
    """The file is read afresh, so that whatever was saved in the meantime stays."""
    changed = reworded(Config(config.path, config.root), changes)
    write_text(config.path, changed.source.text)
    return Config(config.path, config.root)
