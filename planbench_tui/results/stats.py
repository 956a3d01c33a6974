"""Intervals, and the paired test."""

import math

_Z_95 = 1.959964


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% score interval, which stays sensible at 0% and 100%."""
    if not trials:
        return 0.0, 1.0
    share, weight = successes / trials, _Z_95**2 / trials
    centre, reach = share + weight / 2, math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return max(0.0, (centre - reach) / (1 + weight)), min(1.0, (centre + reach) / (1 + weight))


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p of so uneven a split, if each were as likely to be the only one right."""
    total, term, tail = only_first + only_second, 1, 0
    for fewer in range(min(only_first, only_second) + 1):
        tail += term
        term = term * (total - fewer) // (fewer + 1)
    return min(1.0, 2 * tail / (1 << total))
