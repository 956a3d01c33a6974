"""A timer that fires once, however late."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer


def after(owner: MessagePump, seconds: float, callback: Callable[[], object]) -> Timer:
    """`set_timer` alone never fires if the delay has passed by the time that it starts, and offers no way to say so."""
    timer = owner.set_timer(seconds, callback)
    timer._skip = False
    return timer
