"""An answer's lines as lists of steps. Only numbers, bullets, indents, markers and blank lines hold a list together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from planbench_tui.pddl.model import Step
from planbench_tui.reading.cues import Heading, Marker, Stance, heading_of, is_a_name
from planbench_tui.reading.lines import GARBLED, LABELLED, LISTED, SILENT, TOLD, Line, Placed, Voice
from planbench_tui.reading.passages import BULLET, HEADING, PLAIN, TITLE

_DEEPEST = 20


@dataclass(slots=True)
class Item:
    """A line, and those that hang under it."""

    index: int
    line: Line
    children: list["Item"]
    last_index: int
    said: list[Placed]
    """The lines that give its steps: its own, or its children's where those spell it out."""


@dataclass(slots=True)
class StepList:
    items: list[Item]
    """Some may give no step."""
    before: list[Item]
    """The prose since the list before."""
    region: int
    """How many markers stand before it."""
    marked: bool = False
    heading: Heading = Heading.NONE
    said: list[Placed] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    voice: Voice = SILENT
    """That of most of its items."""

    @property
    def first_number(self) -> int | None:
        return self.items[0].line.number

    @property
    def is_named(self) -> bool:
        return any(is_a_name(item.line.text) for item in self.before)

    def take(self, items: list[Item]) -> None:
        self.items = items
        self.said = [placed for item in items for placed in item.said]
        self.steps = [step for _, line in self.said for step in line.steps]
        voices = [item.said[0][1].voice for item in items if item.said]
        told = voices.count(TOLD)
        listed = len(voices) - told - voices.count(GARBLED)
        self.voice = TOLD if told > listed else min(max(voices, default=SILENT), LISTED)


def lists_in(lines: Sequence[Placed]) -> list[StepList]:
    lists: list[StepList] = []
    prose: list[Item] = []
    for run in _runs(_outline(lines)):
        run.take(run.items)
        if run.said:
            run.before = prose + run.before
            lists.append(run)
            prose = []
        else:
            prose += run.before + run.items
    for previous, run in zip([None, *lists], lists, strict=False):
        run.heading = _heading(run, previous)
    return lists


def _outline(lines: Sequence[Placed]) -> list[Item]:
    top: list[Item] = []
    path: list[Item] = []
    for placed in lines:
        index, line = placed
        item = Item(index, line, [], index, [placed] if line.steps else [])
        while path and not _holds(path[-1], line):
            path.pop()
        if path:
            path[-1].children.append(item)
            path[0].last_index = index
        else:
            top.append(item)
        if (line.steps if line.style is PLAIN else line.style is not HEADING) and len(path) < _DEEPEST:
            path.append(item)
    for item in top:
        if item.children:
            _settle(item)
    return top


def _holds(item: Item, line: Line) -> bool:
    parent = item.line
    if line.marker:
        return False
    if line.style is parent.style is not TITLE and line.indent == parent.indent and line.voice is not LABELLED:
        return False
    is_next = line.number is not None and line.number - 1 == parent.number
    if is_next and not item.children and parent.voice >= LISTED and line.voice >= LISTED:
        return False
    if parent.style is PLAIN:
        if line.style is BULLET:
            return parent.voice >= LISTED or line.indent > parent.indent + 1
        return line.indent > parent.indent + 1 and (line.voice is not LISTED or parent.introduces)
    if line.indent > parent.indent + (line.style is parent.style):
        return True
    if line.indent < parent.indent or parent.style is BULLET or line.style is TITLE:
        return False
    if parent.style is not TITLE:
        return line.style is BULLET or (line.voice is LABELLED and line.number is None)
    # Under `Step 2:` nothing need be indented, so it reaches to the next word about a whole plan.
    if line.style is BULLET or line.voice >= LISTED:
        return True
    heading = heading_of(line.text) if line.introduces else Heading.NONE
    is_about_the_step = heading in (Heading.NONE, Heading.SEQUEL) or (heading is Heading.CHECK and line.style is PLAIN)
    return is_about_the_step and line.stance < Stance.THAT_FAILS


def _settle(item: Item) -> None:
    """Decides whether an item speaks for itself, or the lines under it do. The more exact wins."""
    for child in item.children:
        if child.children:
            _settle(child)
    below = [placed for child in item.children for placed in child.said]
    if not below:
        return
    own, plainest = item.line, max(line.voice for _, line in below)
    below = [placed for placed in below if placed[1].voice is plainest]
    if own.voice < LISTED or plainest < LISTED:
        if plainest > own.voice:
            item.said = below
        return
    first, steps = below[0][1], {step for _, line in below for step in line.steps}
    spells_out = steps > set(own.steps)
    is_more_exact = (first.fits, first.exact) > (own.fits, own.exact) and (
        not own.fits or first.steps[0][0] == own.steps[0][0] or first.style is PLAIN
    )
    # A list under step 7 that itself starts at 7 corrects it. One that starts at 1 only explains.
    corrects = own.number not in (None, 1) and first.number == own.number
    if spells_out or is_more_exact or corrects:
        item.said = below


def _runs(items: list[Item]) -> Iterator[StepList]:
    """The items that belong together, be they steps or not."""
    run: StepList | None = None
    prose: list[Item] = []
    in_region: list[StepList] = []
    region, is_open = 0, False
    for item in items:
        line = item.line
        if line.marker and line.marker is not Marker.CLOSE:
            region, is_open, in_region = region + 1, line.marker is Marker.OPEN, []
        only_introduces = line.introduces and line.voice < LISTED and not item.children
        if line.number is None and (only_introduces or not item.said):
            prose.append(item)
        elif run and run.region == region and _continues(run.items[-1], item, prose):
            run.items.append(item)
            prose = []
        else:
            if run:
                yield run
            run, prose = StepList([item], prose, region, is_open), []
            in_region.append(run)
        if line.marker and line.marker is Marker.CLOSE:
            # A prompt may end with the opening marker, so that the answer has only the closing one.
            for each in in_region:
                each.marked = True
            region, is_open, in_region = region + 1, False, []
    if run:
        yield run


def _continues(last: Item, item: Item, between: list[Item]) -> bool:
    """Rising numbers hold a list together across any prose. One without numbers ends where a paragraph stands."""
    old, new = last.line.number, item.line.number
    if old is not None and new is not None:
        return new > old or (new == old and not between)
    if old is not None or new is not None or (last.line.style is BULLET) != (item.line.style is BULLET):
        return False
    if (last.said[0][1].voice is TOLD) != (item.said[0][1].voice is TOLD):
        return False
    if not between:
        # A line that only looks like a step belongs to a list if it touches it.
        is_garbled = GARBLED in (last.said[0][1].voice, item.said[0][1].voice)
        return not is_garbled or item.index <= last.last_index + 1
    return between[0].index == last.last_index + 1 and all(
        each.line.has_words and not each.line.introduces and each.line.stance <= Stance.UNEASE for each in between
    )


def _heading(run: StepList, previous: StepList | None) -> Heading:
    """The nearest line that heads the list. A change of mind since the list before makes it a revision."""
    if previous is None and run.marked:
        return Heading.NONE
    worded = [item.line for item in run.before if item.line.has_words]
    # A sentence that ends in no colon may head a list too, but an item of another list does not.
    headings = [
        heading_of(line.text) for line in worded if line.introduces or (line is worded[-1] and line.style is PLAIN)
    ]
    heading = next((each for each in reversed(headings) if each is not Heading.NONE), Heading.NONE)
    if heading is Heading.REJECTED and headings[-1] is not heading:
        return Heading.NONE
    if previous is None or heading not in (Heading.NONE, Heading.PLAN, Heading.SEQUEL):
        return heading
    if heading is not Heading.SEQUEL and (
        Heading.REVISION in headings or any(line.stance is Stance.SECOND_THOUGHT for line in worded)
    ):
        return Heading.REVISION
    # A check goes on until the next heading, however many lists it has.
    goes_on = heading is not Heading.PLAN and previous.heading is Heading.CHECK and previous.region == run.region
    return Heading.CHECK if goes_on else heading
