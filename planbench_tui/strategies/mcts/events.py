"""What a search reports as it goes."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

KIND = "mcts"
"""Marks these events among those of an attempt."""


@dataclass(frozen=True)
class Rollout:
    answer: str
    reward: float


@dataclass(frozen=True)
class Node:
    """One reasoning step. The root's step is the question."""

    id: int
    parent: int | None
    step: str
    visits: int = 1
    q: float = 0.0
    terminal: bool = False
    reward: float | None = None
    """The verifier's word on a terminal step."""
    model_value: float | None = None
    rollouts: tuple[Rollout, ...] = ()
    rejection: str = ""
    """Why the step is illegal. Such a node is shown, but never searched."""

    @property
    def rollout_value(self) -> float | None:
        return sum(rollout.reward for rollout in self.rollouts) / len(self.rollouts) if self.rollouts else None


@dataclass(frozen=True)
class About:
    title: str = ""
    engine: str = ""
    label: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    """The parameters, under x1's names."""
    planning: dict[str, Any] | None = None
    """For a plan: the question as JSON, from which each node's state follows."""


@dataclass(frozen=True)
class Outcome:
    node: int
    """Where the answer leaves the tree."""
    answer: str
    reason: str
    """Why the search ended."""


@dataclass(frozen=True)
class Grew:
    """Nodes that are new or changed. The first event has `about`, and the last `outcome`."""

    nodes: tuple[Node, ...] = ()
    requests: int = 0
    about: About | None = None
    outcome: Outcome | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Grew":
        nodes = (node | {"rollouts": tuple(Rollout(**each) for each in node["rollouts"])} for node in data["nodes"])
        return cls(
            tuple(Node(**node) for node in nodes),
            data["requests"],
            About(**data["about"]) if data["about"] else None,
            Outcome(**data["outcome"]) if data["outcome"] else None,
        )
