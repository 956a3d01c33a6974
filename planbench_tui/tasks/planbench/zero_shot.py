"""t1_zero: a problem to plan for, with no example. The unsolvable sets are asked this way."""

from planbench_tui.tasks.planbench import frames
from planbench_tui.tasks.planbench.asking import Asking
from planbench_tui.tasks.planbench.plans import record_fields, score
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.recovery import recover
from planbench_tui.tasks.planbench.statement import BY_SPACE, heading

__all__ = ["ask", "record_fields", "recover", "score"]


def ask(asking: Asking) -> PlanningQuestion:
    block = heading(asking.problem, asking.wording, BY_SPACE) + frames.ZERO_SHOT
    return asking.question(asking.intro("domain_intro_zero_shot") + block, asking.solve())
