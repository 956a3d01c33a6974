"""Wording a disguised problem as the plain one that it is."""

import functools
from dataclasses import dataclass, field
from typing import ClassVar

from planbench_tui.base.paths import bundled_root
from planbench_tui.domains.unmask import Unmasking, is_masked, unmask
from planbench_tui.pddl.model import Fact, Problem, Step
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.workspace import open_workspace


@dataclass(frozen=True, eq=False, kw_only=True)
class Unmasked(Wording):
    is_unmasked: ClassVar[bool] = True

    names: Unmasking
    plain_wording: Wording = field(repr=False)

    def object(self, name: str) -> str:
        return self.plain_wording.object(self.names.object(name))

    def fact(self, fact: Fact) -> str | None:
        return self.plain_wording.fact(self.names.fact(fact))

    def step(self, step: Step) -> str:
        return self.plain_wording.step(self.names.step(step))


def keeps_disguise(problem: Problem, wording: Wording) -> bool:
    """Whether nothing that is said in these words may show what the problem really is about."""
    return not wording.is_unmasked and is_masked(problem)


@functools.cache
def _plain_wording(family: str) -> Wording:
    return open_workspace(bundled_root()).config(family).wording


@functools.lru_cache(maxsize=16)
def unmasked(problem: Problem, wording: Wording) -> Wording:
    """Words for what a disguised problem really is about. For showing, not for reading."""
    if (names := unmask(problem)) is None:
        return wording
    plain = _plain_wording(names.family.name)
    return Unmasked(wording.actions, wording.predicates, names=names, plain_wording=plain)
