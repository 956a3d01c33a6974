"""Barman's own picture, as no role says what is in a glass."""

from rich.cells import cached_cell_len as cell_len

from planbench_tui.domains.barman import shaker_marks
from planbench_tui.domains.scene import Scene
from planbench_tui.pddl.simulate import Transition
from planbench_tui.pictures.canvas import (
    Block,
    Line,
    Room,
    Span,
    beside,
    blank,
    breadth,
    centred,
    centred_text,
)
from planbench_tui.pictures.captions import legend, listed
from planbench_tui.pictures.marks import BLOCKING, DONE, LACKING, MOVED, TRIED, UNMARKED, Labels, Mark, heading

_INGREDIENT_TINTS = ("#7fd0e8", "#8fd14f", "#c98a3c", "#f2d43d")
_COCKTAIL_TINTS = ("#f27a9b", "#f08c1a", "#b58af0")
_STATES = ("contains", "empty", "clean", "stained", "mixed", "unmixed", "filled-to", "on-bar")
_TRIED = TRIED._replace(meaning="the step tried to use this")
_ROWS_BESIDE_LAYERS = 10
_THICKEST_LAYER = 12
_WIDEST = 36


class _Bar:
    def __init__(self, scene: Scene, labels: Labels, tried: Transition, room: Room) -> None:
        self.scene, self.labels = scene, labels
        self.vessels = list(dict.fromkeys(scene.of("shaker") + scene.of("vessel")))
        self.orders = sorted(fact for fact in scene.goal if fact[0] == "contains")
        self.holder = {vessel: hand for hand, vessel in scene.rows("grips")}
        lacking = scene.family.plain_state(literal.fact for literal in tried.unmet)
        self.marks = {vessel: BLOCKING for vessel, hand in self.holder.items() if ("free", hand) in lacking}
        self.marks |= {name: _TRIED for fact in tried.adds for name in fact[1:] if name in self.vessels}
        needs = {"vessel": 1, "hand": len("held by "), "ingredient": len("had "), "cocktail": 2}
        least = max([7, *(cell_len(labels[name]) + more for kind, more in needs.items() for name in scene.of(kind))])
        share = (room.width - 2) // max(1, len(self.vessels) + len(self.orders)) - 1
        self.has_goal = bool(self.orders) and share >= least
        self.width = max(least, min(share, _WIDEST))
        kinds = (("ingredient", _INGREDIENT_TINTS), ("cocktail", _COCKTAIL_TINTS))
        self.tints = {name: tints[n % len(tints)] for kind, tints in kinds for n, name in enumerate(scene.of(kind))}
        self.inner = max([3, self.width - 6, *(cell_len(labels[drink]) for drink in self.tints)])
        self.layers = max([2, *(len(shaker_marks(scene, shaker)) - 1 for shaker in scene.of("shaker"))])
        self.thickness = max(1, min(_THICKEST_LAYER, (room.height - _ROWS_BESIDE_LAYERS) // self.layers))

    def _layer(self, drink: str | None, mark: Mark) -> Block:
        inner, wall, tint = self.inner, Span("│", mark.role), self.tints.get(drink or "", "")
        rows = [[wall, Span(" " * inner, "plain", tint), wall]] * self.thickness
        if drink:
            rows[self.thickness // 2] = [wall, Span(centred_text(self.labels[drink], inner), "plain", tint), wall]
        return rows

    def _outline(self, vessel: str, drinks: list[str], mark: Mark) -> Block:
        is_shaker, depth = vessel in self.scene.of("shaker"), len(drinks)
        if is_shaker:
            marks, level = shaker_marks(self.scene, vessel), self.scene.pairs("filled-to")[vessel]
            depth = max(depth, marks.index(level)) if level in marks and drinks else depth
        layers = [drinks[n % len(drinks)] if n < depth else None for n in range(self.layers if is_shaker else 1)]
        body = [line for drink in layers[::-1] for line in self._layer(drink, mark)]
        inner = self.inner
        top = Span(f"╭{'┴'.center(inner, '─')}╮" if is_shaker else f"│{' ' * inner}│", mark.role)
        return [[top], *body, [Span(f"╰{'─' * inner}╯", mark.role)]]

    def _column(self, vessel: str, body: Block, mark: Mark, note: str) -> Block:
        name = Span(self.labels[vessel] + mark.sign, "object" if mark is UNMARKED else mark.role)
        air = [Line()] * (self.layers * self.thickness + 4 - len(body))
        rows = [*air, *body, [Span("▀" * self.width, "dim")], [name], [Span(note, "dim")]]
        return [centred(line, self.width) for line in rows]

    def _condition(self, vessel: str) -> str:
        scene = self.scene
        if not scene.holds("empty", vessel):
            return next((state for state in ("mixed", "unmixed") if scene.holds(state, vessel)), "")
        stains = [f"had {self.labels[drink]}" for drink in scene.seconds("stained", vessel)]
        return "clean" if scene.holds("clean", vessel) else next(iter(stains), "used")

    def present(self, vessel: str) -> Block:
        scene, hand = self.scene, self.holder.get(vessel)
        has_changed = scene.gained(vessel, *_STATES) or ("grips", hand, vessel) in scene.added
        mark = self.marks.get(vessel, MOVED if has_changed else UNMARKED)
        body = self._outline(vessel, scene.seconds("contains", vessel), mark)
        if hand:
            body += [[Span("╰──┬──╯", "title")], [Span(f"held by {self.labels[hand]}", "title")]]
        return self._column(vessel, body, mark, self._condition(vessel))

    def wanted(self, vessel: str, drink: str) -> Block:
        mark = DONE if self.scene.holds("contains", vessel, drink) else LACKING
        return self._column(vessel, self._outline(vessel, [drink], mark), mark, mark.meaning if self.width > 16 else "")


def draw_bar(scene: Scene, labels: Labels, tried: Transition, room: Room) -> Block:
    """Empty if the glasses do not fit in one row."""
    bar = _Bar(scene, labels, tried, room)
    if len(bar.vessels) * (bar.width + 1) - 1 > room.width:
        return []
    rows = beside([bar.present(vessel) for vessel in bar.vessels])
    if bar.has_goal:
        goal = beside([bar.wanted(vessel, drink) for _, vessel, drink in bar.orders])
        now_width, goal_width = ((bar.width + 1) * len(part) - 1 for part in (bar.vessels, bar.orders))
        rows = beside([[heading("Now", now_width), *rows], [heading("Goal", goal_width), *goal]], gap=3)
    indent = blank((room.width - breadth(rows)) // 2)
    rows = [indent + line for line in rows]
    held = {hand: f"holds {labels[vessel]}" for hand, vessel in scene.rows("grips")}
    hands = [f"{labels[hand]} {held.get(hand, 'is free')}" for hand in scene.of("hand")]
    recipes = []
    for cocktail in scene.of("cocktail"):
        parts = scene.seconds("first-ingredient", cocktail) + scene.seconds("second-ingredient", cocktail)
        recipes.append(f"{labels[cocktail]} = {' + '.join(labels[part] for part in parts)}")
    rows += listed("Hands:", hands, "dim", room.width) + listed("Recipes:", recipes, "dim", room.width)
    return rows + legend(bar.marks.values(), room.width)
