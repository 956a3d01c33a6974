"""The packages are delivered one at a time."""

from random import Random

from planbench_tui.domains.rules import Planned, Sketch
from planbench_tui.pddl.model import Step


def planned(sketch: Sketch, _: Random) -> Planned:
    plan: list[Step] = []
    at, city = sketch.pairs("at"), sketch.pairs("in-city")
    airports = {city[fact[1]]: fact[1] for fact in sketch.init if fact[0] == "airport"}
    trucks, airplane = {city[at[truck]]: truck for truck in sketch.of("truck")}, sketch.of("airplane")[0]

    def move(vehicle: str, place: str) -> None:
        if at[vehicle] != place:
            flight: Step = ("fly-airplane", vehicle, at[vehicle], place)
            plan.append(flight if vehicle == airplane else ("drive-truck", vehicle, at[vehicle], place, city[place]))
            at[vehicle] = place

    def carry(package: str, vehicle: str, place: str) -> None:
        if at[package] != place:
            move(vehicle, at[package])
            plan.append((f"load-{sketch.objects[vehicle]}", package, vehicle, at[package]))
            move(vehicle, place)
            plan.append((f"unload-{sketch.objects[vehicle]}", package, vehicle, place))
            at[package] = place

    for package, place in sketch.goal_pairs("at").items():
        if (origin := city[at[package]]) != city[place]:
            carry(package, trucks[origin], airports[origin])
            carry(package, airplane, airports[city[place]])
        carry(package, trucks[city[place]], place)
    return Planned(sketch, plan)
