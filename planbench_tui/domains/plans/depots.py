"""One truck collects every crate, and then builds the goal's stacks."""

from random import Random

from planbench_tui.domains.rules import Planned, Sketch
from planbench_tui.domains.scene import piles
from planbench_tui.pddl.model import Step


def planned(sketch: Sketch, _: Random) -> Planned:
    plan: list[Step] = []
    at, start, goal, truck = sketch.pairs("at"), sketch.pairs("on"), sketch.goal_pairs("on"), sketch.of("truck")[0]
    hoists = {at[hoist]: hoist for hoist in sketch.of("hoist")}

    def visit(depot: str) -> tuple[str, str]:
        """Brings the truck, and gives the hoist and the depot."""
        if at[truck] != depot:
            plan.append(("drive", truck, at[truck], depot))
            at[truck] = depot
        return hoists[depot], depot

    for pallet, *crates in piles(sketch.of("pallet"), start):
        for crate in reversed(crates):
            there = visit(at[pallet])
            plan.extend([("lift", crate, start[crate], *there), ("load", crate, truck, *there)])
    for pallet, *crates in piles(sketch.of("pallet"), goal):
        for crate in crates:
            there = visit(at[pallet])
            plan.extend([("unload", crate, truck, *there), ("lower", crate, goal[crate], *there)])
    return Planned(sketch, plan)
