"""A cap on what one command may spend."""

import re
import threading
from argparse import ArgumentTypeError
from collections.abc import Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.engines.types import Engine, EngineError, Reply, Request, Retry, Spending, StreamItem, Wrapper

_AMOUNT = re.compile(
    r"(?i)(?P<sign>\$)?(?P<number>\d+(?:\.\d+)?|\.\d+)(?P<scale>[km]?) ?(?P<unit>usd|dollars?|tokens?)?"
)
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


class OverBudget(InputError):
    """No more requests may be made. What is left stays unasked, and is nobody's failure."""


class Budget:
    """Shared by every run of a command, and by their threads."""

    def __init__(self, limit: float, in_dollars: bool) -> None:
        self.limit, self.in_dollars, self.spent = limit, in_dollars, 0.0
        self._unknown_for = ""
        self._lock = threading.Lock()

    @classmethod
    def parse(cls, text: str) -> "Budget":
        found = _AMOUNT.fullmatch(text.strip())
        if not (found and float(found["number"]) and (found["sign"] or found["unit"])):
            raise ArgumentTypeError(f"expected a sum with its unit, such as 5usd or 200ktokens, not '{text}'")
        in_tokens = (found["unit"] or "").lower().startswith("token")
        return cls(float(found["number"]) * _SCALES[found["scale"].lower()], not in_tokens)

    def spend(self, engine: str, spent: Spending) -> None:
        amount = spent.cost if self.in_dollars else spent.tokens or None
        with self._lock:
            if amount is None:
                self._unknown_for = engine
            self.spent += amount or 0

    @property
    def refusal(self) -> OverBudget | None:
        """Why nothing more may be asked, if that is so."""
        if self._unknown_for and self.in_dollars:
            remedy = "Give it 'prices' in a profile, or give the budget in tokens."
            return OverBudget(f"the cost of {self._unknown_for} is unknown, so no budget can be kept", remedy)
        if self._unknown_for:
            return OverBudget(f"{self._unknown_for} reports no tokens, so no budget can be kept", "Leave --budget out.")
        if self.spent < self.limit:
            return None
        spent = f"${self.spent:.2f} of ${self.limit:.2f}"
        if not self.in_dollars:
            spent = f"{self.spent:,.0f} of {self.limit:,.0f} tokens"
        return OverBudget(f"the budget is spent: {spent}", "The same command goes on from here, with a new budget.")

    @property
    def kept(self) -> bool:
        """Whether what was spent is known."""
        return not self._unknown_for


class Metered(Wrapper):
    """Requests that have begun are finished and stored, so the sum can pass the limit by that many."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        super().__init__(engine)
        self._budget = budget

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        if refusal := self._budget.refusal:
            raise refusal
        try:
            for item in self.inner.stream(request, cancel):
                if isinstance(item, Reply | Retry) and item.spent:
                    self._budget.spend(self.name, item.spent)
                yield item
        except EngineError as error:
            if error.spent:
                self._budget.spend(self.name, error.spent)
            raise
