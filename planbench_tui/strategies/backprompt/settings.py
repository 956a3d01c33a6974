"""The options of back-prompting."""

from dataclasses import dataclass
from typing import Literal

Judge = Literal["sound", "model", "none"]

WHOLE_HISTORY = -1


@dataclass(frozen=True)
class BackpromptSettings:
    rounds: int = 15
    history: int = WHOLE_HISTORY
    """How many of the last answers, each with its complaint, follow the question in a request."""
    feedback_level: int = 1
    """0: only that the plan is invalid. 1: its first fault. 2: every fault."""
    verifier: Judge = "sound"
    """Who accepts a plan. With none, every round is used."""
    critic: Judge | None = None
    """Who writes the complaint. By default, the verifier."""
    verifier_temperature: float = 0.0

    @property
    def complainant(self) -> Judge:
        return self.critic or self.verifier

    @property
    def asks_model(self) -> bool:
        return "model" in (self.verifier, self.complainant)

    @property
    def label(self) -> str:
        return f"back-prompting, {'no' if self.verifier == 'none' else self.verifier} verifier"

    @property
    def suffix(self) -> str:
        """Ends the name of the results file, so that other settings never mix with the usual ones."""
        settings, usual = self._spelt(), BackpromptSettings()._spelt()
        return "" if settings == usual else settings

    def _spelt(self) -> str:
        history = "full" if self.history == WHOLE_HISTORY else self.history
        return (
            f"_{self.verifier}_verifier_{self.complainant}_critique_{self.rounds}_rounds_{history}_history"
            f"_feedback_type_{self.feedback_level}{f'_tv{self.verifier_temperature}' * self.asks_model}"
        )
