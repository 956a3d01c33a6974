"""Text that arrives in pieces."""

import bisect

# Longer lines are cut into several parts, so that none is slow to wrap.
_PART_CHARACTERS = 2000


def pieces(line: str) -> list[str]:
    return [line[start : start + _PART_CHARACTERS] for start in range(0, len(line) or 1, _PART_CHARACTERS)]


class GrowingText:
    """Text that is added to, kept in the parts that become rows. Adding costs only what is added."""

    def __init__(self, text: str = "") -> None:
        self.parts: list[tuple[int, str]] = []
        """Each part, after the number of its line, from 0."""
        self.add(text)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def add(self, text: str) -> None:
        if text:
            first, tail = self.parts.pop() if self.parts else (0, "")
            lines = enumerate((tail + text).split("\n"), first)
            self.parts += [(number, piece) for number, line in lines for piece in pieces(line)]

    def index_of(self, line: int) -> int:
        return bisect.bisect_left(self.parts, (line, ""))
