"""What derived rules call an action's parameters: `X1` and `X2`, or `the rover` and `the first waypoint`.

Prompts rest on every style, so none may change. A better one is a new style.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import ROOT_TYPE, Action, Parameter
from planbench_tui.wording.names import ORDINALS
from planbench_tui.wording.slots import Template


class Placeholders(dict[str, str]):
    """The words for each variable in scope. This style numbers them."""

    legend = " Below, X1, X2 and so on stand for objects."
    sameness = "Two of them may be the same object."
    is_prose = False
    """Whether implications and quantifiers are told in sentences of their own, rather than in brackets."""

    def extended(self, variables: Sequence[Parameter]) -> "Placeholders":
        return Placeholders(self | {name: f"X{number}" for number, (name, _) in enumerate(variables, len(self) + 1)})

    def of_action(self, action: Action, template: Template, kinds: Mapping[str, str]) -> "Placeholders":
        """`kinds` has what is known of the parameters that have no type."""
        return self.extended(action.parameters)

    def tells(self, name: str, kind: str) -> bool:
        """Whether the variable's words say that it is of that kind."""
        return False

    def typed(self, variable: Parameter) -> str:
        name, types = variable
        kind = listing(types, "or")
        return self[name] if types == (ROOT_TYPE,) or self.tells(name, kind) else f"{self[name]} ({kind})"

    def introduce(self, variables: Sequence[Parameter]) -> str:
        """What follows `for every` or `for some`."""
        return listing([self.typed(variable) for variable in variables])

    def tidy(self, text: str) -> str:
        return text


class NounPlaceholders(Placeholders):
    """Each is called by its kind, and those of one kind are counted in the order in which the template names them."""

    legend = ""
    sameness = "Two objects that an action names may be the same one."
    is_prose = True

    def extended(self, variables: Sequence[Parameter]) -> Placeholders:
        nouns = {each.name: _noun(_only_type(each)) for each in variables}
        counted = Counter(map(_noun_in, self.values()))
        in_all = counted + Counter(nouns.values())
        names = type(self)(self)
        for name, noun in nouns.items():
            counted[noun] += 1
            names[name] = f"the {noun}" if in_all[noun] == 1 else f"the {_ordinal(counted[noun])} {noun}"
        return names

    def of_action(self, action: Action, template: Template, kinds: Mapping[str, str]) -> Placeholders:
        own = action.parameters
        as_written = [own[index] for index in template.order] if len(template.order) == len(own) else own
        return self.extended(
            [Parameter(name, (kinds[name],) if name in kinds else types) for name, types in as_written]
        )

    def tells(self, name: str, kind: str) -> bool:
        return _noun(kind) in (_noun_in(self[name]), self[name].removeprefix("the "))

    def tidy(self, text: str) -> str:
        """A template may have an article of its own before a slot."""
        return re.sub(r"\b([Tt]he|[Aa]n?) the ", "the ", text)


class ProsePlaceholders(NounPlaceholders):
    """The same nouns, in rules that are whole sentences and no lists."""

    sameness = "An action may name the same object twice."

    def tidy(self, text: str) -> str:
        """It may also have the noun, as in `in mode {m}`. A command's first word is its verb: `hoist the hoist`."""
        # After an ordinal it ends another placeholder: `give the first child the second child`.
        unless = "".join(f"(?<!{word} )" for word in ("can", *ORDINALS))
        doubled = rf"(?<=[\w, ] ){unless}(\w+) (the (?:(?:{'|'.join(ORDINALS)}) )?\1)\b"
        return super().tidy(re.sub(doubled, r"\2", text))


STYLES: dict[str, type[Placeholders]] = {"numbers": Placeholders, "nouns": NounPlaceholders, "prose": ProsePlaceholders}


def _only_type(variable: Parameter) -> str:
    return variable.types[0] if len(variable.types) == 1 else ROOT_TYPE


def _noun(kind: str) -> str:
    return re.sub(r"[-_]+", " ", kind)


def _noun_in(words: str) -> str:
    return re.sub(rf"^the (?:(?:{'|'.join(ORDINALS)}|\d+(?:st|nd|rd|th)) )?", "", words)


def _ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
