"""What happens later, among a screen's messages: timers, and the results of jobs."""

import contextlib
import time
from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

from planbench_tui.explorer.jobs import Jobs, give_way

# A stream is painted at most this often, which spares both the processor and the connection.
_DELIVERY_SECONDS = 0.08


def after(owner: MessagePump, seconds: float, callback: Callable[[], object]) -> Timer:
    """`set_timer` alone never fires if the delay has passed by the time that it starts, and offers no way to say so."""
    timer = owner.set_timer(seconds, callback)
    timer._skip = False
    return timer


def jobs_of(owner: MessagePump, on_error: Callable[[Exception], None], redraw: Callable[[], None]) -> Jobs:
    """Jobs whose results are delivered among `owner`'s messages. `redraw` is called after each batch."""
    delivered_at = 0.0

    def wake() -> None:
        # The event loop may have closed while a job's thread was finishing.
        with contextlib.suppress(RuntimeError):
            owner.call_later(deliver)

    def deliver() -> None:
        nonlocal delivered_at
        # A result that was held back may come due while the explorer is closing, with no screen left to draw on.
        if not owner.app.is_running:
            return
        if (wait := delivered_at + _DELIVERY_SECONDS - time.monotonic()) > 0:
            after(owner, wait, deliver)
            return
        delivered_at = time.monotonic()
        # A key that comes now must wait for this, which takes three times as long beside two busy threads.
        resume_jobs = give_way()
        jobs.deliver()
        redraw()
        resume_jobs()

    jobs = Jobs(wake, on_error)
    return jobs
