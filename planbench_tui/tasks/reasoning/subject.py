"""A reasoning task as something to search on."""

from collections.abc import Sequence

from planbench_tui.strategies.mcts.subject import Candidate, Script, split_answer
from planbench_tui.tasks.reasoning.dataset import Task


class TaskSubject:
    def __init__(self, task: Task) -> None:
        self._puzzle = task.puzzle
        self.question = task.problem
        self.step_hint, self.ending_hint = task.puzzle.step_hint, task.puzzle.ending_hint

    def script(self) -> Script:
        return self._puzzle.script()

    def compose(self, steps: Sequence[str], ending: str = "") -> str:
        """An `<answer>` becomes a closing `\\boxed{}`, which every verifier reads."""
        *earlier, last = [*steps, ending] if ending or not steps else steps
        before, answer = split_answer(last)
        if answer and "\\boxed" not in answer:
            answer = f"\\boxed{{{answer}}}"
        return "\n".join(filter(None, [*earlier, before.strip(), answer]))

    def inspect(self, steps: Sequence[str], candidate: Candidate) -> Candidate:
        return candidate

    def is_correct(self, answer: str) -> bool:
        return self._puzzle.mark(answer).correct
