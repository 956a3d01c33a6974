"""The pace of Python's garbage collector."""

import gc


def collect_rarely(new_objects: int = 100_000) -> None:
    """Scoring makes millions of objects and hardly a cycle, and the usual pace would take a third of its time."""
    gc.set_threshold(new_objects, 20, 100)
