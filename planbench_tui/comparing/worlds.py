"""Comparing two worlds."""

import time
from collections import deque
from collections.abc import Mapping

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import count, listing
from planbench_tui.comparing.comparison import Comparison
from planbench_tui.comparing.pairing import Pairing, pair
from planbench_tui.pddl.model import Problem, State, Step, show
from planbench_tui.pddl.simulate import applicable, apply, unmet_goal

__all__ = ["MAX_STATES", "TIMEOUT", "Comparison", "compare"]

MAX_STATES = 500_000
TIMEOUT = 5.0


def compare(
    first: Problem,
    second: Problem,
    *,
    aliases: Mapping[str, str] = {},
    max_states: int = MAX_STATES,
    timeout: float = TIMEOUT,
    cancel: Cancel | None = None,
    whose: str = "your domain",
) -> Comparison:
    """Where the second world first differs from the first. `aliases` gives the first's name for other words."""
    pairing = pair(first, second, aliases)
    alone = [name for name in first.domain.actions if name not in pairing.actions]
    alone += [name for name in second.domain.actions if name not in pairing.actions.values()]
    alone += [name for name in first.objects if name not in pairing.objects]
    alone += [name for name in second.objects if name not in pairing.objects.values()]
    alone += [
        name
        for name, other in pairing.actions.items()
        if len(first.domain.actions[name].parameters) != len(second.domain.actions[other].parameters)
    ]
    if alone:
        return Comparison("unaligned", message=f"Could not pair {listing(alone)}.", cause=("unpaired", *alone))
    back = Pairing(*({b: a for a, b in names.items()} for names in (pairing.actions, pairing.objects)))
    deadline = time.monotonic() + timeout
    paths: dict[tuple[State, State], tuple[Step, ...]] = {(first.init, second.init): ()}
    waiting = deque(paths)

    def differs(steps: tuple[Step, ...], what: str, action: str | None = None) -> Comparison:
        line = second.domain.locate(second.domain.actions[pairing.actions[action]].offset).line if action else None
        shown, message = tuple(map(show, steps)), f"In {whose}, {what}."
        cause = ("condition", action) if action else ("goal",)
        return Comparison("differs", shown, len(paths), message, second.domain.file, line, action, cause, pairing)

    if bool(unmet_goal(first, first.init)) != bool(unmet_goal(second, second.init)):
        return differs((), "the goal differs")
    while waiting:
        if cancel:
            cancel.check()
        if len(paths) >= max_states or time.monotonic() > deadline:
            return Comparison("undecided", (), len(paths), f"No difference in {count(len(paths), 'state')}.")
        here = waiting.popleft()
        steps, others = applicable(first, here[0]), set(map(back.translate, applicable(second, here[1])))
        for step in sorted(others.symmetric_difference(steps)):
            allowed = "allowed" if step in others else "not allowed"
            return differs((*paths[here], step), f"`{' '.join(step)}` is {allowed}", step[0])
        for step in steps:
            there = apply(first, here[0], step), apply(second, here[1], pairing.translate(step))
            if there not in paths:
                paths[there] = (*paths[here], step)
                waiting.append(there)
                if bool(unmet_goal(first, there[0])) != bool(unmet_goal(second, there[1])):
                    return differs(paths[there], "the goal differs")
    return Comparison("same", (), len(paths), f"No difference in any of this problem's {count(len(paths), 'state')}.")
