"""Every tower is taken down, and the goal's are built from the table up."""

from random import Random

from planbench_tui.domains.rules import Planned, Sketch
from planbench_tui.domains.scene import piles
from planbench_tui.pddl.model import Step


def planned(sketch: Sketch, _: Random) -> Planned:
    plan: list[Step] = []
    start, goal = sketch.pairs("on"), sketch.goal_pairs("on")
    for tower in piles([block for block in sketch.objects if block not in start], start):
        for block in tower[:0:-1]:
            plan += [("unstack", block, start[block]), ("put-down", block)]
    for tower in piles([block for block in sketch.objects if block not in goal], goal):
        for block in tower[1:]:
            plan += [("pick-up", block), ("stack", block, goal[block])]
    return Planned(sketch, plan)
