"""The boxes start on their targets and are pulled away. Played forwards, that is the plan."""

from random import Random

from planbench_tui.domains.rules import Planned, Sketch
from planbench_tui.pddl.model import Fact, Step

_TURNS_PER_BOX = 2
_LONGEST_PULL = 3


class _Rewind:
    def __init__(self, sketch: Sketch) -> None:
        self.boxes = sketch.pairs("box-at")
        self.robot = next(fact[1] for fact in sketch.init if fact[0] == "robot-at")
        self.undone: list[Step] = []
        """The plan, from its last step to its first."""
        self._exits: dict[str, dict[str, str]] = {cell: {} for cell in sketch.of("cell")}
        self._ways: dict[tuple[str, str], str] = {}
        for _, end, way, start in (fact for fact in sketch.init if fact[0] == "lies"):
            self._exits[start][way], self._ways[start, end] = end, way

    def routes(self) -> dict[str, list[str]]:
        """A shortest walk to each cell that the robot can reach."""
        routes, pending, taken = {self.robot: list[str]()}, [self.robot], set(self.boxes.values())
        for cell in pending:
            for other in self._exits[cell].values():
                if other not in routes and other not in taken:
                    routes[other] = [*routes[cell], other]
                    pending.append(other)
        return routes

    def walk(self, route: list[str]) -> None:
        for cell in route:
            # Walking after the last push would serve nothing.
            if self.undone:
                self.undone.append(("walk", self._ways[cell, self.robot], cell, self.robot))
            self.robot = cell

    def pull(self, box: str, rng: Random) -> None:
        routes = self.routes()
        beside = self._exits[self.boxes[box]]
        ways = [way for way, cell in beside.items() if cell in routes and self._exits[cell].get(way) in routes]
        if not ways:
            return
        way = rng.choice(ways)
        self.walk(routes[beside[way]])
        for _ in range(rng.randint(1, _LONGEST_PULL)):
            behind, left = self._exits[self.robot].get(way), self.boxes[box]
            if behind is None or behind in self.boxes.values():
                return
            self.undone.append(("push", box, self._ways[self.robot, left], self.robot, left, behind))
            self.boxes[box], self.robot = self.robot, behind


def planned(sketch: Sketch, rng: Random) -> Planned:
    game = _Rewind(sketch)
    for box in rng.sample(list(game.boxes) * _TURNS_PER_BOX, len(game.boxes) * _TURNS_PER_BOX):
        game.pull(box, rng)
    game.walk(rng.choice(list(game.routes().values())))
    init: list[Fact] = [fact for fact in sketch.init if fact[0] == "lies"]
    init += [("robot-at", game.robot), *(("box-at", box, cell) for box, cell in game.boxes.items())]
    init += [("clear", cell) for cell in sketch.of("cell") if cell not in game.boxes.values()]
    return Planned(sketch._replace(init=init), game.undone[::-1])
