"""Faults in the templates and the objects' names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from planbench_tui.base.text import did_you_mean, listing
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import TOTAL_COST, Action, Problem, Signature
from planbench_tui.reading.patterns import Pattern
from planbench_tui.reading.vocabulary import vocabulary_of
from planbench_tui.wording.english import tokens
from planbench_tui.wording.quantities import drafted_function
from planbench_tui.wording.slots import (
    ANY_SLOT,
    SLOT,
    has_literal_braces,
    named_slots,
    slot_fault,
    slot_names,
)
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config

EntryName = tuple[str, str]
"""A key of the config, and the name of a predicate, an action or an object."""
_NAMED = 6


@dataclass(frozen=True)
class EntryFinding(Finding):
    entries: tuple[EntryName, ...]
    """Two entries that read alike are both at fault, though the finding stands at the line of one."""


def faulty_entries(findings: Iterable[Finding], severity: str = "error") -> set[EntryName]:
    about_entries = (each for each in findings if isinstance(each, EntryFinding) and each.severity == severity)
    return {entry for finding in about_entries for entry in finding.entries}


def _spelling(text: str) -> tuple[str, ...]:
    """The words of a template as the plan reader sees them: without case, spacing or `the`."""
    return tuple(word for part in ANY_SLOT.split(text.lower())[::2] for word in (*tokens(part), SLOT) if word != "the")


def _alike(wordings: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    first: dict[tuple[str, ...], list[str]] = {}
    for name, text in wordings.items():
        earlier = first.setdefault(_spelling(text), [])
        yield from ((other, name) for other in earlier)
        earlier.append(name)


def _slot_findings(config: Config, key: str, declared: Mapping[str, Action | Signature]) -> Iterator[Finding]:
    table, kind = config.table(key), key.removesuffix("s")
    for name, template in table.items():
        where, entries = config.source.locate(key, name), ((key, name),)
        if name not in declared:
            remedy = did_you_mean(name, declared.keys() - table.keys()).strip() or "Remove it."
            message = f"the domain has no {kind} '{name}', so \"{template}\" is never used"
            yield Finding("warning", message, remedy, where)
        elif template and (fault := slot_fault(template, declared[name])):
            yield EntryFinding("error", fault.message, fault.remedy, where, entries)
        elif has_literal_braces(template, declared[name]):
            message = f"the slot {{{slot_names(template)[0]}}} is no parameter of '{name}', so prompts show it as it is"
            yield EntryFinding("warning", message, "Remove it, unless you mean the braces.", where, entries)


def _table_findings(config: Config, key: str, declared: Mapping[str, Action | Signature]) -> Iterator[Finding]:
    yield from _slot_findings(config, key, declared)
    table, static = config.table(key), config.domain.static_predicates
    for name, each in declared.items():
        remedy = f"Add below '{key}': {name}: \"{' '.join([name, *named_slots(each)])}\""
        if table.get(name):
            continue
        if key == "actions":
            yield Finding("error", f"the action '{name}' has no template", remedy, config.source.locate(key, name))
        elif name not in static and name not in config.domain.derived_predicates:
            message = f"'{name}' has no words, so the model never sees it, although actions change it"
            yield Finding("warning", message, remedy, config.source.locate(key, name))


def _alike_finding(config: Config, key: str, one: str, other: str, message: str) -> Finding:
    where = config.source.locate(key, other)
    return EntryFinding("error", message, "Give each its own words.", where, ((key, one), (key, other)))


def _function_findings(config: Config, problems: Sequence[Problem]) -> Iterator[Finding]:
    """A problem that compares numbers has fluents, even if its domain has only costs."""
    fluents = {name for domain in (config.domain, *(each.domain for each in problems)) for name in domain.fluents}
    declared = {**config.domain.functions, TOTAL_COST: Signature(TOTAL_COST, ())}
    yield from _slot_findings(config, "functions", declared)
    table = config.table("functions")
    for name in sorted(fluents):
        remedy = f"Add below 'functions': {name}: \"{drafted_function(declared[name])}\""
        where = config.source.locate("functions", name)
        if name not in table:
            yield Finding("error", f"the function '{name}' has no template", remedy, where)
        elif not table[name] and name != TOTAL_COST:
            yield Finding("warning", f"'{name}' has no words, so the model never sees its value", remedy, where)
    for one, other in _alike({name: text for name, text in table.items() if text and name in fluents}):
        message = f"the functions '{one}' and '{other}' both read \"{table[other]}\""
        yield _alike_finding(config, "functions", one, other, message)


def template_findings(config: Config, problems: Sequence[Problem]) -> Iterator[Finding]:
    domain, wording = config.domain, config.wording
    yield from _table_findings(config, "actions", domain.actions)
    yield from _table_findings(config, "predicates", domain.predicates)
    yield from _function_findings(config, problems)
    predicates = {name: text for name, text in wording.predicates.items() if text and name in domain.predicates}
    for one, other in _alike(predicates):
        # One relation is often split by type, but one adjective for two predicates tends to hide a difference.
        is_relation = len(domain.predicates[one].parameters) > 1
        if not is_relation or any(_confusable(one, other, vocabulary_of(wording, each).facts) for each in problems):
            message = f"the predicates '{one}' and '{other}' both read \"{wording.predicates[other]}\""
            yield _alike_finding(config, "predicates", one, other, message)
    for one, other in _alike({name: text for name, text in wording.actions.items() if text and name in domain.actions}):
        if any(_confusable(one, other, vocabulary_of(wording, problem).steps) for problem in problems):
            message = f"the actions '{one}' and '{other}' both read \"{wording.actions[other]}\", for the same objects"
            yield _alike_finding(config, "actions", one, other, message)


def _confusable(one: str, other: str, patterns: Sequence[Pattern]) -> bool:
    """Whether some objects suit both. None do for `at-truck` and `at-parcel`, which may therefore read alike."""
    first, second = (next((each for each in patterns if each.name == name), None) for name in (one, other))
    return bool(first and second and all(a.takes & b.takes for a, b in zip(first.slots, second.slots, strict=False)))


def object_key(name: str, wording: Wording) -> str | None:
    """The key of `encoded_objects` that words the object, if one does."""
    if SLOT not in wording.objects.get(name, SLOT):
        return name
    stem = re.sub(r"\d+(-\d+)*$", "", name)
    numbers = name.removeprefix(stem).split("-")
    return stem if stem != name and wording.objects.get(stem, "").count(SLOT) == len(numbers) else None


def object_findings(config: Config, problems: Sequence[Problem]) -> Iterator[Finding]:
    wording, locate = config.wording, partial(config.source.locate, "encoded_objects")
    names = {name: wording.object(name) for problem in problems for name in problem.objects}
    for one, other in _alike(names):
        if any(one in problem.objects and other in problem.objects for problem in problems):
            message = f"the objects '{one}' and '{other}' both read \"{names[other]}\""
            where = locate(object_key(other, wording) or other)
            entries = ("encoded_objects", one), ("encoded_objects", other)
            yield EntryFinding("error", message, "Give each its own name.", where, entries)
    if nameless := [f"'{name}'" for name in names if not object_key(name, wording)]:
        more = [f"{len(nameless) - _NAMED} more"] if len(nameless) > _NAMED else []
        message = f"without a name, and so shown as in the PDDL: {listing([*nameless[:_NAMED], *more])}"
        yield Finding("warning", message, "Add each below 'encoded_objects', or their stem with a {}.", locate())
