"""A template's slots: `{}` takes the next argument, and `{NAME}` the parameter of that name in the PDDL."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from planbench_tui.base.text import count, listing
from planbench_tui.pddl.model import Action, Signature

SLOT = "{}"
ANY_SLOT = re.compile(r"\{([^{}]*)\}")


class Template(NamedTuple):
    pieces: tuple[str, ...]
    """The text around the slots."""
    order: tuple[int, ...]
    """For each slot, the index of the argument that it takes."""

    def fill(self, arguments: Sequence[str]) -> str:
        """A slot for which there is no argument stays empty, as `{}`."""
        values = [arguments[index] if index < len(arguments) else SLOT for index in self.order]
        return self.pieces[0] + "".join([value + piece for value, piece in zip(values, self.pieces[1:], strict=True)])


class SlotFault(NamedTuple):
    message: str
    remedy: str


def parameter_names(declared: Action | Signature) -> tuple[str, ...]:
    return tuple(parameter.name.removeprefix("?") for parameter in declared.parameters)


def slot_names(text: str) -> list[str]:
    """The names in a template's slots, in lower case, as PDDL's are."""
    return [name.lower() for name in ANY_SLOT.findall(text) if name]


def named_slots(declared: Action | Signature) -> list[str]:
    """A slot for each parameter. A predicate may give two the same name, and then names cannot tell them apart."""
    names = parameter_names(declared)
    are_distinct = len(set(names)) == len(names)
    return [f"{{{name}}}" if are_distinct else SLOT for name in names]


@lru_cache(maxsize=4096)
def parse_template(text: str, parameters: tuple[str, ...] = ()) -> Template:
    """Takes any text. Unless its names give each parameter one slot, only `{}` counts as a slot."""
    if order := _order(text, parameters):
        return Template(tuple(ANY_SLOT.split(text)[::2]), order)
    pieces = text.split(SLOT)
    return Template(tuple(pieces), tuple(range(len(pieces) - 1)))


def _order(text: str, parameters: tuple[str, ...]) -> tuple[int, ...] | None:
    """Each `{}` takes the next of the parameters that no slot names."""
    written = [name.lower() for name in ANY_SLOT.findall(text)]
    unnamed = iter([index for index, name in enumerate(parameters) if name not in written])
    places = {name: index for index, name in enumerate(parameters)}
    order = tuple(places.get(name, -1) if name else next(unnamed, -1) for name in written)
    return order if sorted(order) == list(range(len(parameters))) else None


def has_literal_braces(text: str, declared: Action | Signature) -> bool:
    """Whether `{}` takes every argument, and the other braces name no parameter. They are then only text."""
    names, parameters = slot_names(text), parameter_names(declared)
    return bool(names) and text.count(SLOT) == len(parameters) and set(names).isdisjoint(parameters)


def slot_fault(text: str, declared: Action | Signature) -> SlotFault | None:
    """Why the template does not give each parameter just one slot, if it does not."""
    if has_literal_braces(text, declared):
        return None
    names, parameters = slot_names(text), parameter_names(declared)
    offered = f"The slots of '{declared.name}' are {listing(named_slots(declared))}."
    for name in names:
        if name not in parameters:
            return SlotFault(f"the slot {{{name}}} in \"{text}\" is no parameter of '{declared.name}'", offered)
        if parameters.count(name) > 1:
            message = f"the slot {{{name}}} is ambiguous, as '{declared.name}' has several parameters of that name"
            return SlotFault(message, f"Rename them in the PDDL, or write one {SLOT} for each argument, in order.")
        if names.count(name) > 1:
            return SlotFault(f'the slot {{{name}}} is repeated in "{text}"', f"Write each slot once. {offered}")
    slots = len(ANY_SLOT.findall(text))
    if names and len(names) == slots < len(parameters):
        missing = listing([f"{{{name}}}" for name in parameters if name not in names])
        return SlotFault(f"\"{text}\" has no slot for {missing} of '{declared.name}'", f"Add {missing}.")
    if slots != len(parameters):
        arguments = count(len(parameters), "argument")
        message = f"'{declared.name}' has {arguments}, but \"{text}\" has {count(slots, 'slot')}"
        return SlotFault(message, f"Write one slot for each argument: {SLOT} for the next one, or its name in braces.")
    if _is_ambiguous(text, parameters):
        message = f'"{text}" mixes {SLOT} with named slots, so that it is unclear which argument each {SLOT} takes'
        return SlotFault(message, f"Name every slot. {offered}")
    return None


def _is_ambiguous(text: str, parameters: tuple[str, ...]) -> bool:
    """Several `{}` are clear only if they take the first arguments, or every slot stands in the PDDL's order."""
    order = parse_template(text, parameters).order
    unnamed = [index for index, name in zip(order, ANY_SLOT.findall(text), strict=True) if not name]
    return len(unnamed) > 1 and unnamed != list(range(len(unnamed))) and list(order) != sorted(order)
