"""Steps, scores and rollouts from one model, by prompting."""

import re
from collections.abc import Sequence

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import count as counted
from planbench_tui.engines.types import Engine, Notice, Reply, Request
from planbench_tui.strategies.mcts.events import Node
from planbench_tui.strategies.mcts.subject import Candidate, Subject

# At temperature 0 every rollout from one step would be the same.
_SAMPLING_TEMPERATURE = 0.7
_SCORE_SCALE = 100

_PROPOSE = """\
Do not solve the whole problem now. Suggest {count} for the next step, all different. A step is {hint}.
Put each between <step> and </step>. If a step completes the answer, begin it with <final>."""
_EVALUATE = """\
Judge these steps, without going on from them. How likely are they to lead to a right answer?
Give a whole number from -100 (surely not) to 100 (surely) between <score> and </score>."""
_FINISH = """\
Go on from here to the end, without repeating the steps so far. A step is {hint}.
Put {ending} between <answer> and </answer>."""

_STEP = re.compile(r"(<final>\s*)?<step>(.*?)(?=<step>|</step>|\Z)|<final>(.*?)(?=</final>|<step>|\Z)", re.I | re.S)
_TAG = re.compile(r"</?(?:step|final)\s*/?>", re.I)
_SCORE = re.compile(r"<score>[\s*]*([-+−]?\d{1,9}(?:\.\d{1,9})?)", re.I)
_FINAL = re.compile(r"<final\s*/?>|<answer>|\\boxed\{", re.I)


def read_candidates(reply: str) -> list[Candidate]:
    """A reply with no tags is one step."""
    marked = [(match[2] or match[3] or "", match[0]) for match in _STEP.finditer(reply)] or [(reply, reply)]
    found: list[Candidate] = []
    for body, whole in marked:
        if text := _TAG.sub("", body).strip():
            found.append(Candidate(text, final=bool(_FINAL.search(whole))))
        elif found and _FINAL.search(whole):
            found[-1] = Candidate(found[-1].text, final=True)
    return found


def read_score(reply: str) -> float | None:
    scores = _SCORE.findall(reply)
    return max(-1.0, min(1.0, float(scores[-1].replace("−", "-")) / _SCORE_SCALE)) if scores else None


class ModelGuide:
    def __init__(self, subject: Subject, engine: Engine, cancel: Cancel | None) -> None:
        self._subject, self._engine, self._cancel = subject, engine, cancel
        self.replies: list[Reply] = []
        self.notices: list[Notice] = []

    def _note(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _ask(self, steps: Sequence[str], instruction: str, temperature: float | None = None) -> str:
        so_far = "\n".join(["The steps so far:", *steps]) if steps else "No step has been taken yet."
        prompt = f"{self._subject.question.rstrip()}\n\n{so_far}\n\n{instruction}\n"
        for item in self._engine.stream(Request.of(prompt, temperature=temperature), self._cancel):
            if isinstance(item, Notice):
                self._note(item)
            elif isinstance(item, Reply):
                self.replies.append(item)
        if self.replies[-1].cut_off:
            self._note(Notice("The search passed over replies that were cut off. Raise --max-tokens."))
            return ""
        return self.replies[-1].text

    def propose(self, steps: Sequence[str], count: int, tried: Sequence[Node]) -> list[Candidate]:
        refusals = [f"This cannot come next: {node.step} ({node.rejection})" for node in tried]
        instruction = _PROPOSE.format(count=counted(count, "candidate"), hint=self._subject.step_hint)
        return read_candidates(self._ask(steps, "\n".join([*refusals, instruction]), _SAMPLING_TEMPERATURE))

    def evaluate(self, steps: Sequence[str]) -> float:
        score = read_score(self._ask(steps, _EVALUATE))
        if score is None:
            self._note(Notice("The model gave some steps no <score>. They count as 0."))
        return score or 0.0

    def finish(self, steps: Sequence[str]) -> str:
        instruction = _FINISH.format(hint=self._subject.step_hint, ending=self._subject.ending_hint)
        return self._ask(steps, instruction, _SAMPLING_TEMPERATURE)
