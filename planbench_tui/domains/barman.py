"""Barman: glasses, a shaker and two hands."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

from planbench_tui.domains.canvas import CHANGED, Block, Line, Span, beside, blank, cells, centred, runs, wrapped
from planbench_tui.domains.rules import Change, Rules, Sketch
from planbench_tui.domains.scene import Scene, exactly, tag
from planbench_tui.pddl.model import Fact

_HANDS = ("left", "right")
_INGREDIENTS = ("gin", "lime", "rum", "soda")
_MARKS = ("mark0", "mark1", "mark2")
# Ingredients on tap, glasses, the cocktail ordered in each glass, and glasses of a single ingredient.
_SIZES = ((3, 2, (), 2), (3, 1, (1,), 0), (3, 2, (1,), 0), (3, 2, (1,), 1), (3, 2, (1, 1), 0), (3, 3, (1, 1), 1))
_VESSEL_WIDTH = 5
_LIQUIDS = (("░", "#7fd0e8"), ("▒", "#8fd14f"), ("▓", "#c98a3c"), ("≈", "#f2d43d"))
_COCKTAILS = (("≋", "#f27a9b"), ("∷", "#f08c1a"), ("≡", "#b58af0"))


def _bar(taps: int, glasses: int, cocktails: Sequence[int], straight: int, rng: Random) -> Sketch:
    ingredients = rng.sample(_INGREDIENTS, taps)
    served = [f"glass{number}" for number in range(1, glasses + 1)]
    objects = dict.fromkeys(_HANDS, "hand") | dict.fromkeys(served, "glass") | dict.fromkeys(_MARKS, "mark")
    objects["shaker1"] = "shaker"
    init: list[Fact] = [(state, vessel) for vessel in ("shaker1", *served) for state in ("on-bar", "empty", "clean")]
    init += [("free", hand) for hand in _HANDS] + [(at, "shaker1", _MARKS[0]) for at in ("filled-to", "lowest-mark")]
    init += [("just-above", higher, lower) for lower, higher in itertools.pairwise(_MARKS)]
    for number, ingredient in enumerate(sorted(ingredients), 1):
        objects |= {ingredient: "ingredient", f"tap{number}": "tap"}
        init.append(("supplies", f"tap{number}", ingredient))
    for number in range(1, max(cocktails, default=1) + 1):
        cocktail, (first, second) = f"cocktail{number}", rng.sample(ingredients, 2)
        objects[cocktail] = "cocktail"
        init += [("first-ingredient", cocktail, first), ("second-ingredient", cocktail, second)]
    orders = [f"cocktail{number}" for number in cocktails] + rng.choices(ingredients, k=straight)
    goal = zip(rng.sample(served, len(orders)), orders, strict=True)
    return Sketch(objects, init, sorted(("contains", glass, drink) for glass, drink in goal))


def _is_possible(scene: Scene) -> bool:
    glasses, filled = scene.of("glass"), scene.firsts("contains")
    return (
        exactly(scene.firsts("free") + scene.firsts("grips"), scene.of("hand"))
        and exactly(scene.firsts("on-bar") + scene.seconds("grips"), scene.of("vessel"))
        and exactly([vessel for vessel in scene.firsts("empty") + filled if vessel in glasses], glasses)
        and exactly(scene.firsts("filled-to"), scene.of("shaker"))
        and not any(scene.holds("clean", vessel) or scene.holds("empty", vessel) for vessel in filled)
    )


def _mishaps(scene: Scene) -> Iterator[Change]:
    name = scene.name
    for hand, vessel in scene.rows("grips"):
        added: list[Fact] = [("on-bar", vessel), ("free", hand)]
        yield Change(f"{name(vessel)} slips from {name(hand)} onto the bar", added, [("grips", hand, vessel)])
    for glass in scene.of("glass"):
        for drink in scene.seconds("contains", glass):
            added = [("empty", glass), ("stained", glass, drink)]
            yield Change(f"{name(glass)} is knocked over", added, [("contains", glass, drink)])
        for drink in scene.of("ingredient") if scene.holds("clean", glass) else ():
            yield Change(f"{name(drink)} splashes into {name(glass)}", [("stained", glass, drink)], [("clean", glass)])
    for shaker, lowest in scene.rows("lowest-mark"):
        if drinks := scene.seconds("contains", shaker):
            removed = [("mixed", shaker), ("unmixed", shaker), *(("contains", shaker, drink) for drink in drinks)]
            removed += [("filled-to", shaker, mark) for mark in scene.seconds("filled-to", shaker)]
            yield Change(f"{name(shaker)} is knocked over", [("empty", shaker), ("filled-to", shaker, lowest)], removed)


def _marks(scene: Scene, shaker: str) -> list[str]:
    """The shaker's marks, from the lowest up."""
    marks = scene.seconds("lowest-mark", shaker)[:1]
    above = {lower: higher for higher, lower in scene.rows("just-above")}
    while marks and marks[-1] in above:
        marks.append(above.pop(marks[-1]))
    return marks


def _layer(scene: Scene, drink: str | None) -> Line:
    liquid = Span("   ")
    for looks, drinks in ((_LIQUIDS, scene.of("ingredient")), (_COCKTAILS, scene.of("cocktail"))):
        if drink in drinks:
            pattern, tint = looks[drinks.index(drink) % len(looks)]
            liquid = Span(pattern * 3, "object", tint)
    return [Span("│"), liquid, Span("│")]


def _outline(scene: Scene, vessel: str) -> Block:
    drinks = scene.seconds("contains", vessel)
    if vessel not in scene.of("shaker"):
        return [_layer(scene, None), _layer(scene, drinks[0] if drinks else None), [Span("╰───╯")]]
    marks, level = _marks(scene, vessel), scene.pairs("filled-to")[vessel]
    depth = marks.index(level) if level in marks else len(drinks)
    layers = [drinks[n % len(drinks)] if drinks and n < depth else None for n in range(max(len(marks) - 1, depth, 1))]
    return [[Span("╭─┴─╮")], *(_layer(scene, drink) for drink in layers[::-1]), [Span("╰───╯")]]


def _caption(scene: Scene, vessel: str, labels: Mapping[str, str]) -> Block:
    states = ("contains", "empty", "clean", "stained", "mixed", "unmixed", "filled-to")
    lines = [tag(labels[vessel], scene.gained(vessel, *states), scene.lacks(vessel, *states))]
    lines += [[Span(labels[drink])] for drink in scene.seconds("contains", vessel)]
    if scene.holds("empty", vessel):
        stains = [[Span(f"had {labels[drink]}", "dim")] for drink in scene.seconds("stained", vessel)]
        lines += [[Span("clean", "dim")]] if scene.holds("clean", vessel) else stains or [[Span("used", "dim")]]
    return [*lines, [Span("mixed", "dim")]] if scene.holds("mixed", vessel) else lines


def _draw(scene: Scene, width: int, _: int) -> Block:
    vessels = list(dict.fromkeys(scene.of("shaker") + scene.of("vessel")))
    holder = {vessel: hand for hand, vessel in scene.rows("grips")}
    for labels in (scene.labels, scene.abbreviations):
        needs = {"vessel": 2, "hand": 2, "ingredient": 4, "cocktail": 0}
        size = max([7, *(cells(labels[name]) + more for kind, more in needs.items() for name in scene.of(kind))])
        if len(vessels) * (size + 1) - 1 <= width:
            break

    def stand(vessel: str) -> Block:
        moved = scene.gained(vessel, "on-bar") or ("grips", holder.get(vessel), vessel) in scene.added
        *body, foot = (blank((size - _VESSEL_WIDTH) // 2) + line for line in _outline(scene, vessel))
        if vessel in holder:
            return [*body, foot, centred(tag(f"▲{labels[holder[vessel]]}", moved), size)]
        return [blank(size), *body, [*foot, Span(CHANGED, "changed")] if moved else foot]

    picture: Block = []
    for run in runs([size] * len(vessels), width):
        picture += beside([stand(vessel) for vessel in vessels[run]])
        picture.append([Span("▀" * (len(vessels[run]) * (size + 1) - 1), "dim")])
        captions = [[*_caption(scene, vessel, labels), [], []] for vessel in vessels[run]]
        rows = max(3, *(len(caption) - 2 for caption in captions))
        picture += beside([[centred(line, size) for line in caption] for caption in captions], hanging=True)[:rows]
    for cocktail in scene.of("cocktail"):
        parts = scene.seconds("first-ingredient", cocktail) + scene.seconds("second-ingredient", cocktail)
        words = f"{labels[cocktail]} = {' + '.join(labels[part] for part in parts)}".split()
        picture += wrapped([], [[Span(word, "dim")] for word in words], width, indent=2)
    return picture


def _plain_objects(scene: Scene) -> dict[str, str]:
    names = scene.numbered("hand", "ingredient", "glass", "shaker", "tap", "cocktail")
    for shaker in scene.of("shaker")[:1]:
        names |= {mark: f"mark{number}" for number, mark in enumerate(_marks(scene, shaker))}
    for kind, plain in (("hand", _HANDS), ("ingredient", _INGREDIENTS)):
        names |= zip(scene.of(kind), plain, strict=False)
    return names


RULES = Rules(
    ladder=lambda _: [partial(_bar, *size) for size in _SIZES],
    # A round of plain drinks: take a glass, fill it, set it down.
    generalization_ladder=[partial(_bar, 3, glasses, (), glasses) for glasses in range(2, 5)],
    is_possible=_is_possible,
    draw=_draw,
    plain_objects=_plain_objects,
    mishaps=_mishaps,
)
