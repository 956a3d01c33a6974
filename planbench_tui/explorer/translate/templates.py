"""A config's templates, each with an example from one instance. They are loaded afresh at each save."""

import contextlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.explorer.context import Place
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lint.backwards import backwards_findings
from planbench_tui.workspace.lint.entries import TemplateEntry, entries
from planbench_tui.workspace.lint.templates import object_findings, template_findings
from planbench_tui.workspace.opened import read_again

SECTIONS = {"predicates": "Predicates", "functions": "Functions", "actions": "Actions", "encoded_objects": "Objects"}
LEAST_SURE = "Least sure"


class DoubtedDraft(NamedTuple):
    draft: str
    reason: str


Doubts = Mapping[tuple[str, str], DoubtedDraft]
"""By section and key: the templates that the drafting guessed at, and that nobody has changed."""


def doubted_drafts(config: Config) -> Doubts:
    """Slow, as it loads the dictionary. Whoever wrote a preamble has read the templates."""
    # A fault in the config is shown when its templates are loaded.
    with contextlib.suppress(InputError):
        if not config.has_written_preamble:
            from planbench_tui.workspace.drafting.draft import doubts

            found = doubts(config).items()
            return {(key, name): DoubtedDraft(config.table(key)[name], reason) for (key, name), reason in found}
    return {}


@dataclass(frozen=True, eq=False)
class Templates:
    config: Config
    problem: Problem
    plan: Sequence[Step]
    """The examples come from it."""
    entries: list[TemplateEntry]
    findings: list[Finding]
    """Those that need no planner, so that a faulty row has no tick even while lint is at work."""
    doubts: Doubts = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[TemplateEntry | str]:
        """The entries, with a title before each section. A doubted one keeps its place once it is reworded."""
        doubted = [entry for entry in self.entries if (entry.section, entry.key) in self.doubts]
        lines: list[TemplateEntry | str] = [LEAST_SURE, *doubted] if doubted else []
        others = (entry for entry in self.entries if (entry.section, entry.key) not in self.doubts)
        for section, own in itertools.groupby(others, lambda entry: entry.section):
            lines += [SECTIONS[section], *own]
        return lines

    def doubt_on(self, entry: TemplateEntry) -> str:
        """Why it should be read with care, for as long as it is the draft."""
        doubt = self.doubts.get((entry.section, entry.key))
        return doubt.reason if doubt and doubt.draft == entry.template else ""

    @property
    def guesses(self) -> int:
        """How many rows are marked as one."""
        return sum(1 for entry in self.entries if self.doubt_on(entry))

    @cached_property
    def stops(self) -> dict[tuple[str, str], int]:
        """The lines that are reworded in turn, by section and key. `truck1` stands for `truck2` too."""
        first: dict[tuple[str, str], int] = {}
        for number, line in enumerate(self.lines):
            if isinstance(line, TemplateEntry):
                first.setdefault((line.section, line.key), number)
        return first

    def place_of(self, entry: TemplateEntry) -> str:
        """`Actions, 2 of 6`."""
        line = self.lines.index(entry)
        titles = [number for number, each in enumerate(self.lines) if isinstance(each, str)]
        start, end = next(pair for pair in itertools.pairwise([*titles, len(self.lines)]) if pair[1] > line)
        stops = [stop for stop in self.stops.values() if start < stop < end]
        return f"{self.lines[start]}, {sum(stop <= line for stop in stops)} of {len(stops)}"


def load_templates(place: Place, planner: Planner) -> Templates:
    config = read_again(place.config)
    problem = config.problem(place.instance_id, place.generalized)
    known = planner.cached(problem)
    return templates_of(config, problem, (known and known.plan) or ())


def templates_of(config: Config, problem: Problem, plan: Sequence[Step]) -> Templates:
    checks = (template_findings, backwards_findings, object_findings) if config.has_wording else ()
    findings = [finding for check in checks for finding in check(config, [problem])]
    return Templates(config, problem, plan, list(entries(config.wording, problem, plan)), findings)


def changes(before: Templates, after: Templates) -> set[tuple[str, str]]:
    """The sections and names of what a save has changed."""
    old, new = before.config.wording, after.config.wording
    earlier = {(entry.section, entry.name): entry for entry in before.entries}
    renamed = any(old.object(name) != new.object(name) for name in after.problem.objects)

    def differs(entry: TemplateEntry) -> bool:
        was = earlier.get((entry.section, entry.name))
        if was is None or renamed:
            return was != entry
        return (was.pddl, was.template, was.returns) != (entry.pddl, entry.template, entry.returns)

    return {(entry.section, entry.name) for entry in after.entries if differs(entry)}
