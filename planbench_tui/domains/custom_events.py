"""A config's own `events:`. Each is written like an action, in the domain's PDDL."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean
from planbench_tui.base.yamlfile import YamlFile
from planbench_tui.pddl.model import Action, Domain, Problem, State
from planbench_tui.pddl.parse import parse_domain
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.write import domain_text

_PARTS = ("parameters", "precondition", "effect")
_KEYS = (*_PARTS, "description")
_FORM = "Give each event a name, and below it its parameters, precondition and effect in PDDL."


@dataclass(frozen=True)
class EventRule:
    name: str
    description: str
    """A sentence in which each `?parameter` stands for its object."""
    domain: Domain
    """The config's domain, with this event as its only action."""

    @property
    def action(self) -> Action:
        return self.domain.schemas[0]

    def outcomes(self, problem: Problem, state: State, name: Callable[[str], str]) -> Iterator[tuple[str, State]]:
        """Each way in which the event can strike, described, and the state that it leaves."""
        stage = replace(problem, domain=self.domain)
        for step in applicable(stage, state):
            worded = {variable: name(value) for variable, value in self.action.bind(step).items()}
            pieces = re.split(r"(\?[\w-]*\w)", self.description or " ".join([self.name, *worded]))
            yield "".join(worded.get(piece.lower(), piece) for piece in pieces), apply(stage, state, step)


def parse_events(source: YamlFile, domain: Domain) -> tuple[EventRule, ...]:
    """The config's events: a table by name, or a list whose entries have a `name`."""
    listed = source.data.get("events") or {}
    if not isinstance(listed, dict | list):
        raise InputError("'events' must list events", _FORM, source.locate("events"))
    entries = listed.items() if isinstance(listed, dict) else enumerate(listed)
    return tuple(_rule(source, domain, key, entry) for key, entry in entries)


def _rule(source: YamlFile, domain: Domain, key: str | int, entry: object) -> EventRule:
    if not isinstance(entry, dict):
        raise InputError("this is not an event", _FORM, source.locate("events", key))
    fields = {field.lower(): value for field, value in entry.items() if value is not None}
    name = str(fields.pop("name", key if isinstance(key, str) else f"event {key + 1}"))
    if isinstance(fields.get("parameters"), list):
        fields["parameters"] = " ".join(map(str, fields["parameters"]))
    for field, value in fields.items():
        where = source.locate("events", key, field)
        if field not in _KEYS:
            remedy = did_you_mean(field, _KEYS) + _FORM
            raise InputError(f"the event '{name}' has an unknown key '{field}'", remedy, where)
        if not isinstance(value, str):
            raise InputError(f"the {field} of the event '{name}' must be text", "Put it in quotes.", where)
    if "effect" not in fields:
        raise InputError(f"the event '{name}' has no effect", _FORM, source.locate("events", key))
    parameters = fields.get("parameters", "").strip()
    fields["parameters"] = parameters if parameters.startswith("(") else f"({parameters})"
    text = domain_text(replace(domain, schemas=())).rstrip().removesuffix(")") + "\n(:action event\n"
    # Adding the parts one by one shows which of them is at fault.
    for part in (part for part in _PARTS if part in fields):
        text += f":{part} {fields[part]}\n"
        try:
            parsed = parse_domain(text + (":effect (and)))" if part != "effect" else "))"), source.file)
        except InputError as error:
            message = f"in the {part} of the event '{name}': {error.message}"
            raise InputError(message, error.remedy, source.locate("events", key, part)) from None
    return EventRule(name, fields.get("description", ""), parsed)
