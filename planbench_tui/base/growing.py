"""Text that arrives in pieces."""

# Longer lines are cut into several parts, so that none is slow to wrap.
_PART_CHARACTERS = 2000

Parts = list[tuple[int, str]]
"""Each part of a text, after the number of its line, from 0."""


def pieces(line: str) -> list[str]:
    """Cut after a space where there is one, so that a search finds every word whole."""
    found, start = [], 0
    while len(line) - start > _PART_CHARACTERS:
        limit = start + _PART_CHARACTERS
        end = line.rfind(" ", start, limit) + 1 or limit
        found.append(line[start:end])
        start = end
    return [*found, line[start:]]


class GrowingText:
    """Text that is added to, kept in the parts that become rows. Adding costs only what is added."""

    def __init__(self, text: str = "") -> None:
        self.parts: Parts = []
        self.characters = 0
        self._added: list[str] = []
        self.add(text)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return "".join(self._added)

    def add(self, text: str) -> None:
        if text:
            self._added.append(text)
            self.characters += len(text)
            first, tail = self.parts.pop() if self.parts else (0, "")
            lines = enumerate((tail + text).split("\n"), first)
            self.parts += [(number, piece) for number, line in lines for piece in pieces(line)]
