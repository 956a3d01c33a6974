"""The pace of Python's garbage collector."""

import gc


def collect_rarely() -> None:
    """Scoring makes millions of objects and hardly a cycle, and the usual pace would take a third of its time."""
    gc.set_threshold(100_000, 20, 100)
