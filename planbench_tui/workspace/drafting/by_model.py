"""Having a model word a domain. Lint checks each reply, and its findings go back to the model."""

import re
from collections.abc import Generator, Iterator
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, did_you_mean, listing, printable
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.engines.types import Engine, EngineError, Message, Reply, Request
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import Problem
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.drafting import asking
from planbench_tui.workspace.drafting.asking import ACTIONS, FUNCTIONS, OBJECTS, PREDICATES, SECTIONS, TYPES
from planbench_tui.workspace.lint.config import lint_config
from planbench_tui.workspace.lint.templates import faulty_entries, object_findings, object_key
from planbench_tui.workspace.rewording import Changes, reworded, with_renamed_objects

MOST_REQUESTS = 3
"""For each part of a domain."""
_MOST_FAULTS = 30
_SEARCH_SECONDS = 2.0
"""Each lint looks for a plan to read back, and can do without one."""
_FENCED = re.compile(r"(?ms)^[ \t]*```[\w-]*[ \t]*\n(.*?)^[ \t]*```")
_AGAIN = "Mend these, and answer with one YAML block as before. What you leave out stays as you last wrote it."


class ProposedChange(NamedTuple):
    section: str
    name: str
    before: str
    after: str


class ProposedWording(NamedTuple):
    """It has no error that the config did not have already."""

    entries: list[ProposedChange]
    """What the model wrote."""
    changes: Changes
    """Those, and all that follow from them."""
    remarks: list[str]
    """What follows, what was left out as faulty, and the warnings that remain."""
    replies: list[Reply]


def _tables_in(reply: Reply) -> dict[str, dict[str, object]]:
    """From its last block that has any."""
    if reply.cut_off:
        raise InputError("the answer was cut off, so give only what must change")
    blocks = [block for block in _FENCED.findall(reply.text) if any(key in block for key in SECTIONS)]
    data = parse_yaml(blocks[-1] if blocks else reply.text, "your answer").data
    tables = {key: data[key] or {} for key in SECTIONS if key in data} if isinstance(data, dict) else {}
    if not tables or not all(isinstance(table, dict) for table in tables.values()):
        raise InputError("the answer has no YAML block with 'name: template' lines below actions and predicates")
    return tables


class _Review:
    """What the model has written so far, and what lint finds in it."""

    def __init__(self, config: Config, problem: Problem, planner: Planner, cancel: Cancel) -> None:
        self._config, self._problem, self._cancel = config, problem, cancel
        self._planner = Planner(planner.name, min(planner.timeout, _SEARCH_SECONDS))
        self._problems = [problem, *map(config.problem, config.ids())]
        self._objects = {name for each in self._problems for name in each.objects}
        self._followers = asking.followers_in(config.domain)
        self.written: dict[tuple[str, str], str] = {}
        self._known = {finding.message for finding in self._lint()}
        self._last_found: tuple[Changes, list[Finding]] = {}, []

    @property
    def changes(self) -> Changes:
        followed = {
            (section, follower): asking.worded_like(name, words, follower)
            for (section, name), words in self.written.items()
            for follower in self._followers.get((section, name), ())
        }
        return with_renamed_objects(self._config, followed | self.written)

    def _lint(self) -> list[Finding]:
        config = reworded(self._config, self.changes)
        return [
            *lint_config(config, self._planner, self._cancel, self._problem),
            *object_findings(config, self._problems),
        ]

    def findings(self) -> list[Finding]:
        """Not those that the config had before. Linting a large domain is slow, so the last result is kept."""
        if self._last_found[0] != self.written:
            found = {each.message: each for each in self._lint() if each.message not in self._known}
            self._last_found = dict(self.written), list(found.values())
        return self._last_found[1]

    def take(self, tables: dict[str, dict[str, object]]) -> Iterator[str]:
        """Yields why an entry cannot be taken."""
        config = self._config
        known = {
            ACTIONS: set(config.domain.actions),
            PREDICATES: set(config.domain.predicates),
            FUNCTIONS: set(config.wording.functions),
            TYPES: set(config.domain.types),
            OBJECTS: self._objects | config.wording.objects.keys(),
        }
        for section, table in tables.items():
            for written, value in table.items():
                name, words = written.lower(), " ".join(printable(value).split()) if isinstance(value, str) else ""
                needed = dict.fromkeys(asking.numbered_words(name) if (section, name) in self._followers else ())
                if name not in known[section]:
                    yield f"There is no '{name}' under {section}. {did_you_mean(name, known[section])}".strip()
                elif words == asking.present_words(config, section, name):
                    self.written.pop((section, name), None)
                elif not words:
                    yield f"'{name}' under {section} needs a text, in double quotes."
                elif section == TYPES and re.search(r"(?i)^(?:an?|the) |[{}]", words):
                    yield f"'{name}' under {section} needs a noun alone, with no article and no slot."
                elif lacking := [word for word in needed if word not in asking.numbered_words(words)]:
                    yield f"'{name}' under {section} is one of a series, so its template must say {listing(lacking)}."
                else:
                    self.written[section, name] = words

    def drop_faulty(self) -> Iterator[str]:
        """Yields the name of each change that it takes back. An error that none accounts for is laid to the names."""
        while self.written and (errors := [each for each in self.findings() if each.severity == "error"]):
            wording = reworded(self._config, self.changes).wording
            blamed = {
                (section, (object_key(name, wording) or name) if section == OBJECTS else name)
                for section, name in faulty_entries(errors)
            }
            blamed |= {key for key, names in self._followers.items() if any((key[0], each) in blamed for each in names)}
            faulty = [key for key in self.written if key in blamed]
            names = [key for key in self.written if key[0] in (OBJECTS, TYPES)]
            for key in faulty or names or list(self.written):
                del self.written[key]
                yield key[1]


def _converse(
    prompt: str, review: _Review, engine: Engine, cancel: Cancel, replies: list[Reply]
) -> Generator[str, None, bool]:
    """Asks about one part until it has no faults, and adds to `replies`. Returns whether any reply could be read."""
    messages, was_read = [Message("user", prompt)], False
    earlier = {each.message for each in review.findings()}
    for number in range(1, MOST_REQUESTS + 1):
        reply = engine.ask(Request(tuple(messages)), cancel)
        replies.append(reply)
        try:
            faults, was_read = list(review.take(_tables_in(reply))), True
        except InputError as fault:
            faults = [fault.describe()]
        faults += [f"{each.message}. {each.remedy}" for each in review.findings() if each.message not in earlier]
        if not faults or number == MOST_REQUESTS:
            break
        yield f"{engine.name} is mending {count(len(faults), 'fault')}…"
        complaint = "".join(f"- {fault}\n" for fault in faults[:_MOST_FAULTS])
        messages += [Message("assistant", reply.text), Message("user", f"A check found:\n{complaint}\n{_AGAIN}")]
    return was_read


def propose_wording(
    config: Config, problem: Problem, engine: Engine, planner: Planner, cancel: Cancel
) -> Iterator[str | ProposedWording]:
    """Yields what it is waiting for, and in the end the proposal. Nothing is written."""
    review, parts = _Review(config, problem, planner, cancel), asking.parts_to_word(config, problem)
    replies: list[Reply] = []
    remarks = []
    for number, part in enumerate(parts, 1):
        which = f"part {number} of {len(parts)} of {config.name}" if parts[1:] else config.name
        yield f"{engine.name} is wording {which}…"
        # A later part sees the nouns and sentences of the earlier ones.
        prompt = asking.wording_prompt(reworded(config, review.changes), problem, part)
        if not (yield from _converse(prompt, review, engine, cancel, replies)):
            failure = f"{engine.name} wrote no templates for {which} in {MOST_REQUESTS} tries"
            if number == 1:
                raise EngineError(
                    failure, "Give it a larger --max-tokens." if replies[-1].cut_off else "Try another model."
                )
            remarks.append(f"{failure}, so that part stays as it was.")
    if dropped := list(review.drop_faulty()):
        remarks.append(f"These stay as they were, as the model's words for them were faulty: {listing(dropped)}.")
    changes = review.changes
    if following := len(changes) - len(review.written):
        remarks.append(f"These bring {count(following, 'more change')}, to names of the same type or series.")
    remarks += [f"Warning: {each.message}." for each in review.findings()]
    in_order = sorted(review.written, key=lambda key: SECTIONS.index(key[0]))
    entries = [ProposedChange(*key, asking.present_words(config, *key), review.written[key]) for key in in_order]
    yield ProposedWording(entries, changes, remarks, replies)
