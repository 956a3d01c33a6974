"""Choosing, among the lists of steps in an answer, the one that is its plan.

Only the text decides: markers, signposts and numbering. Whether a list would work is never asked.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from planbench_tui.pddl.model import Step
from planbench_tui.wording.layout import Style
from planbench_tui.wording.lines import Voice
from planbench_tui.wording.outline import MARKERS, Item, Placed
from planbench_tui.wording.signposts import Signpost

REPLACED = "replaced by a later plan"
COMMENTARY = "retells or explains the plan"


@dataclass(slots=True)
class _Entry:
    number: int | None
    lines: list[Placed]
    voice: Voice


@dataclass(slots=True)
class _Block:
    signpost: Signpost | None
    style: Style
    entries: list[_Entry] = field(default_factory=list)
    marked: bool = False
    """Whether it stands between plan markers."""

    @property
    def voice(self) -> Voice:
        """That of most of its entries."""
        voices = sorted(min(entry.voice, Voice.LISTED) for entry in self.entries)
        spoken = [voice for voice in voices if voice > Voice.GARBLED] or voices
        return spoken[len(spoken) // 2]

    @property
    def steps(self) -> list[Step]:
        return [step for entry in self.entries for _, line in entry.lines for step in line.steps]


class ChosenPlan:
    """The lines of the plan, and for the other lines that hold steps, why they are not part of it."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.reasons: dict[int, str] = {}
        plan = self._fold(filter(None, map(self._settle, self._regions(items))))
        self.lines: list[Placed] = [placed for entry in _trimmed(plan) for placed in entry.lines] if plan else []

    def _regions(self, items: Iterable[Item]) -> Iterator[tuple[list[Item], bool]]:
        """The stretches between markers, and whether each is marked as a plan."""
        region: list[Item] = []
        opened = restating = answered = False
        remaining = iter(items)
        for item in remaining:
            signpost = item.line.signpost
            answered = answered or item.line.voice >= Voice.LISTED
            if signpost not in MARKERS:
                region.append(item)
                continue
            if signpost == Signpost.CLOSE:
                yield [*region, item], True
                region = []
            else:
                yield region, opened
                region = [item]
            opened = signpost == Signpost.OPEN
            if signpost == Signpost.STATEMENT:
                restating = restating or not answered
                if not restating:
                    self._drop((placed for rest in remaining for placed in rest.spoken()), "about another problem")
                    return
        yield region, opened

    def _settle(self, region: tuple[list[Item], bool]) -> _Block | None:
        items, marked = region
        blocks = list(_blocks(items))
        plan = self._fold(blocks)
        if plan:
            plan.marked = marked
            if any(block.signpost == Signpost.REVISION for block in blocks):
                plan.signpost = Signpost.REVISION
        return plan

    def _fold(self, blocks: Iterable[_Block]) -> _Block | None:
        plan = None
        for block in blocks:
            if plan is None:
                plan = block
            elif (kept := _kept(plan, block)) is None:
                reason = "outside the marked plan" if plan.marked else COMMENTARY
                self._drop((placed for entry in block.entries for placed in entry.lines), reason)
            else:
                self._drop((placed for entry in plan.entries[kept:] for placed in entry.lines), REPLACED)
                if kept:
                    plan.entries[kept:] = block.entries
                else:
                    plan = block
        return plan

    def _drop(self, lines: Iterable[Placed], reason: str) -> None:
        for index, _ in lines:
            self.reasons[index] = reason


def _blocks(items: Iterable[Item]) -> Iterator[_Block]:
    """Runs of items. Rising numbers hold a run together; anything else between two steps ends it."""
    block: _Block | None = None
    signpost, interrupted = None, False
    # An explanation of a plan goes on until the next signpost, however many runs it has.
    standing: Signpost | None = None
    for item in items:
        line, lines = item.line, item.spoken()
        if line.signpost and line.signpost not in MARKERS and line.voice < Voice.LISTED:
            signpost = signpost if signpost == Signpost.REVISION and line.signpost == Signpost.PLAN else line.signpost
            standing = signpost if block and signpost == Signpost.EXPLANATION else None
        if not lines or (line.signpost and line.signpost not in MARKERS and not item.children):
            interrupted = interrupted or bool(line.signpost) or line.number is None
            continue
        entry = _Entry(line.number, lines, max(each.voice for _, each in lines))
        if block is None or not _continues(block, entry, line.style, interrupted, signpost):
            if block:
                yield block
            block = _Block(signpost, line.style)
        block.entries.append(entry)
        signpost, interrupted = standing, False
    if block:
        yield block


def _continues(block: _Block, entry: _Entry, style: Style, interrupted: bool, signpost: Signpost | None) -> bool:
    last = block.entries[-1]
    if entry.number is not None and last.number is not None:
        return entry.number > last.number or (entry.number == last.number and not interrupted)
    if entry.number is not None or last.number is not None:
        return False
    alike = (style == Style.BULLET) == (block.style == Style.BULLET)
    return alike and not interrupted and (entry.voice == Voice.NARRATED) == (last.voice == Voice.NARRATED)


def _kept(plan: _Block, block: _Block) -> int | None:
    """How many entries of the plan stay when the block follows it; None if the block is no part of the plan."""
    voice, signpost = block.voice, block.signpost
    if voice == Voice.GARBLED and plan.voice > voice:
        return None
    if plan.voice == Voice.GARBLED:
        return 0
    if block.marked:
        return None if signpost == Signpost.ALTERNATIVE else 0
    if plan.marked and signpost != Signpost.REVISION:
        return None
    if voice != plan.voice and signpost != Signpost.REVISION:
        return 0 if voice > plan.voice else None
    if signpost in (Signpost.EXPLANATION, Signpost.ALTERNATIVE):
        return None
    first = block.entries[0].number
    if first is not None and first > 1 and plan.entries[0].number is not None:
        return sum(entry.number is not None and entry.number < first for entry in plan.entries)
    if signpost in (Signpost.PLAN, Signpost.REVISION):
        return 0
    old, new = plan.steps, block.steps
    if signpost != Signpost.SEQUEL and new[0] == old[0]:
        return 0 if len(new) >= len(old) else None
    return len(plan.entries)


def _trimmed(plan: _Block) -> list[_Entry]:
    """A garbled line counts as a step if it is numbered, marked, or among or next to steps. Elsewhere it is prose."""
    entries = plan.entries
    sound = [index for index, entry in enumerate(entries) if entry.voice > Voice.GARBLED or entry.number is not None]
    if plan.marked:
        return entries
    if not sound:
        return []
    first, last = sound[0], sound[-1]
    while first > 0 and _adjoins(entries[first - 1], entries[first]):
        first -= 1
    while last + 1 < len(entries) and _adjoins(entries[last + 1], entries[last]):
        last += 1
    return entries[first : last + 1]


def _adjoins(garbled: _Entry, neighbour: _Entry) -> bool:
    (index, line), (start, _), (end, _) = garbled.lines[0], neighbour.lines[0], neighbour.lines[-1]
    return not line.introduces and (garbled.lines[-1][0] == start - 1 or index == end + 1)
