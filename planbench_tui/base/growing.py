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
    """Text that is added to, and cut into the parts that become rows. Only new text is cut, when they are wanted."""

    def __init__(self, text: str = "") -> None:
        self.characters = 0
        self._added: list[str] = []
        self._uncut: list[str] = []
        self._parts: Parts = []
        self.add(text)

    def __bool__(self) -> bool:
        return bool(self._added)

    def __str__(self) -> str:
        return "".join(self._added)

    def add(self, text: str) -> None:
        if text:
            self._added.append(text)
            self._uncut.append(text)
            self.characters += len(text)

    @property
    def parts(self) -> Parts:
        if self._uncut:
            first, tail = self._parts.pop() if self._parts else (0, "")
            lines = enumerate((tail + "".join(self._uncut)).split("\n"), first)
            self._parts += [(number, piece) for number, line in lines for piece in pieces(line)]
            self._uncut.clear()
        return self._parts
