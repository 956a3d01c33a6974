"""Each cocktail is shaken afresh, and a spare glass measures its ingredients."""

from random import Random

from planbench_tui.domains.rules import Planned, Sketch
from planbench_tui.pddl.model import Step


def planned(sketch: Sketch, _: Random) -> Planned:
    plan: list[Step] = []
    orders, taps = sketch.goal_pairs("contains"), {drink: tap for tap, drink in sketch.pairs("supplies").items()}
    (hand, other), (empty, half, full), [shaker] = sketch.of("hand"), sketch.of("mark"), sketch.of("shaker")
    spare = next(glass for glass in sketch.of("glass") if glass not in orders)
    firsts, seconds = sketch.pairs("first-ingredient"), sketch.pairs("second-ingredient")
    for glass, cocktail in orders.items():
        first, second = firsts[cocktail], seconds[cocktail]
        plan.append(("take", spare, hand))
        for pour, drink, marks in (("pour-first", first, (empty, half)), ("pour-more", second, (half, full))):
            plan += [
                ("fill-glass", spare, drink, taps[drink], hand, other),
                (pour, drink, spare, shaker, hand, *marks),
                ("wash-glass", drink, spare, hand, other),
            ]
        plan += [
            ("set-down", spare, hand),
            ("take", shaker, hand),
            ("shake", shaker, first, second, cocktail, hand, other),
            ("serve", cocktail, shaker, glass, hand, full, half),
            ("drain-shaker", shaker, cocktail, hand, half, empty),
            ("rinse-shaker", shaker, hand, other),
            ("set-down", shaker, hand),
        ]
    last_served = max(index for index, step in enumerate(plan) if step[0] == "serve")
    return Planned(sketch, plan[: last_served + 1])
