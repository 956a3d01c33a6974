"""Wording a disguised problem as the plain one that it is."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from planbench_tui.base.paths import bundled_root
from planbench_tui.domains.unmask import Unmasking, is_masked, unmask
from planbench_tui.pddl.model import Fact, Problem, Step
from planbench_tui.wording.templates import SLOT, Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import open_workspace

# The glossary stays in sight above the reasoning, and must leave it room.
_GLOSSARY_OBJECTS = 6


@dataclass(frozen=True, eq=False, kw_only=True)
class Unmasked(Wording):
    is_unmasked: ClassVar[bool] = True

    names: Unmasking
    plain_config: Config = field(repr=False)
    disguised_objects: Mapping[str, str] = field(repr=False)
    """The problem's objects, by what the disguise calls them."""

    def object(self, name: str) -> str:
        return self.plain_config.wording.object(self.names.object(name))

    def fact(self, fact: Fact) -> str | None:
        return self.plain_config.wording.fact(self.names.fact(fact))

    def step(self, step: Step) -> str:
        return self.plain_config.wording.step(self.names.step(step))

    @property
    def glossary(self) -> str:
        """For reading what the model wrote: `attack = pick-up, …, object a = red block, …`."""
        match = self.names.family.match
        names = [*match.actions.items(), *match.predicates.items()]
        entries = [f"{disguised.name} = {plain}" for plain, disguised in names]
        objects = [f"{words} = {self.object(name)}" for words, name in self.disguised_objects.items()]
        more = ["…"] if len(objects) > _GLOSSARY_OBJECTS else []
        return ", ".join([*entries, *objects[:_GLOSSARY_OBJECTS], *more])


def retold(text: str, wording: Wording) -> str:
    """A sentence of ours that was stored in the disguise's words, in the plain ones if `wording` has those."""
    if not isinstance(wording, Unmasked):
        return text
    objects = wording.disguised_objects
    an_object = f"({'|'.join(map(re.escape, sorted(objects, key=len, reverse=True)))})"
    steps = [(name, wording.action_template(name), wording.step) for name in wording.actions]
    facts = [(name, wording.predicate_template(name), wording.fact) for name in wording.predicates]
    forms = (*steps, *facts)
    phrases = {an_object.join(map(re.escape, each.pieces)): (name, each.order, say) for name, each, say in forms}
    article = "the " if any(f"the {SLOT}" in each for each in wording.plain_config.wording.actions.values()) else ""

    def plainly(found: re.Match[str]) -> str:
        for phrase, (name, order, say) in phrases.items():
            if said := re.fullmatch(phrase, found[0]):
                arguments = [objects[words] for _, words in sorted(zip(order, said.groups(), strict=True))]
                return say((name, *arguments)) or found[0]
        return article + wording.object(objects[found[0]])

    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    return re.sub(rf"\b(?:{'|'.join([*longest_first, an_object])})\b", plainly, text)


def keeps_disguise(problem: Problem, wording: Wording) -> bool:
    """Whether nothing that is said in these words may show what the problem really is about."""
    return not wording.is_unmasked and is_masked(problem)


@functools.cache
def _plain_config(family: str) -> Config:
    return open_workspace(bundled_root()).config(family)


@functools.lru_cache(maxsize=16)
def unmasked(problem: Problem, wording: Wording) -> Wording:
    """Words for what a disguised problem really is about. For showing, not for reading."""
    if (names := unmask(problem)) is None:
        return wording
    return Unmasked(
        wording.actions,
        wording.predicates,
        action_parameters=wording.action_parameters,
        predicate_parameters=wording.predicate_parameters,
        names=names,
        plain_config=_plain_config(names.family.name),
        disguised_objects={wording.object(name): name for name in problem.objects},
    )
