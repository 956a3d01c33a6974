"""t1_zero: a problem to plan for, with no example. The unsolvable sets are asked this way."""

from planbench_tui.benchmark.question import Question
from planbench_tui.benchmark.tasks import frames
from planbench_tui.benchmark.tasks.asking import Asking
from planbench_tui.benchmark.tasks.plans import record_fields, score
from planbench_tui.benchmark.tasks.recovery import recover
from planbench_tui.benchmark.tasks.statement import BY_SPACE, heading

__all__ = ["ask", "record_fields", "recover", "score"]


def ask(asking: Asking) -> Question:
    block = heading(asking.problem, asking.wording, BY_SPACE) + frames.ZERO_SHOT
    return asking.question(asking.intro("domain_intro_zero_shot") + block, asking.solve())
