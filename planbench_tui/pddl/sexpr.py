"""Brackets and words, with their positions."""

from __future__ import annotations

import re

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location

_TOKEN = re.compile(r"[()]|;[^\n]*|\?[^\s();?]*|[^\s();?]+")
_FENCE = re.compile(r"^[^;\n]*?(```|~~~)", re.MULTILINE)
_ACTION_FIELDS = (":parameters", ":precondition", ":effect")


class Word(str):
    """A name, in lower case."""

    offset: int


class Group(list["Word | Group"]):
    """What stands between two brackets."""

    __slots__ = ("end", "offset")
    offset: int
    end: int

    @property
    def head(self) -> str:
        return self[0] if self and isinstance(self[0], Word) else ""


Node = Word | Group


class Source:
    """A PDDL text being read. Given a list of `faults`, reading goes on past a fault and collects it."""

    def __init__(self, text: str, file: str, faults: list[InputError] | None = None) -> None:
        self.text, self.file, self.faults = text, file, faults
        self.warnings: list[InputError] = []

    def error(self, offset: int, message: str, remedy: str) -> InputError:
        return InputError(message, remedy, Location.at_offset(self.file, self.text, offset))

    def fault(self, node: Node, message: str, remedy: str) -> None:
        error = self.error(node.offset, message, remedy)
        if self.faults is None or len(self.faults) >= limits.FAULTS:
            raise error
        self.faults.append(error)

    def warn(self, node: Node, message: str, remedy: str) -> None:
        if len(self.warnings) < limits.FAULTS:
            self.warnings.append(self.error(node.offset, message, remedy))

    def read(self) -> Group:
        """All top-level nodes. Unbalanced brackets always raise, as nothing after them can be trusted."""
        self._refuse_fence()
        top = current = Group()
        top.offset, top.end = 0, len(self.text)
        open_groups: list[Group] = []
        for match in _TOKEN.finditer(self.text):
            token = match[0]
            if token == "(":
                if len(open_groups) >= limits.NESTING:
                    message = f"brackets are nested more than {limits.NESTING} deep"
                    raise self.error(match.start(), message, "Close the open brackets, or flatten the formula.")
                group = Group()
                group.offset = match.start()
                current.append(group)
                open_groups.append(current)
                current = group
            elif token == ")":
                if not open_groups:
                    raise self._surplus_bracket(top, match.start())
                current.end = match.end()
                current = open_groups.pop()
            elif token[0] != ";":
                word = Word(token.lower())
                word.offset = match.start()
                current.append(word)
        if open_groups:
            unclosed = _swallower(top, 0) or current
            raise self.error(unclosed.offset, "this bracket is never closed", "Add the missing ')'.")
        return top

    def _refuse_fence(self) -> None:
        # The plain search comes first because it is much the quicker.
        if ("```" in self.text or "~~~" in self.text) and (fence := _FENCE.search(self.text)):
            remedy = "Remove the fences and any text outside them, so that only the PDDL is left."
            raise self.error(fence.start(1), "the file holds a Markdown fence", remedy)

    def _surplus_bracket(self, top: Group, offset: int) -> InputError:
        first = top[0] if top else None
        if isinstance(first, Group) and len(top) > 1:
            message = "this bracket closes the whole definition, but more follows"
            return self.error(first.end - 1, message, "Remove one ')' here or above.")
        return self.error(offset, "this bracket closes nothing", "Remove it.")


def _swallower(group: Group, depth: int) -> Group | None:
    """The first group that holds a keyword which belongs further out: the likely place of a missing bracket."""
    for node in group:
        if isinstance(node, Word):
            if depth > 2 and node in _ACTION_FIELDS:
                return group
        elif depth > 1 and node.head.startswith(":"):
            return group
        elif found := _swallower(node, depth + 1):
            return found
    return None
