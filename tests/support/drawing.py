"""Holds every redraw of every screen to the rule that drawing changes nothing."""

import contextlib
from functools import cached_property
from unittest import mock

from planbench_tui.explorer.jobs import Jobs
from planbench_tui.explorer.table import CommandTable
from planbench_tui.ui.kit.paned import PanedScreen

# Jobs fill these on their own threads, perhaps during a redraw.
_CACHES = {"Context._homes", "Context._opened", "Context._models", "OfficialTable._found"}


def _is_state(value):
    """Of the explorer's own classes."""
    is_ours = any(each.__module__.startswith("planbench_tui.explorer.") for each in type(value).__mro__)
    return is_ours and hasattr(value, "__dict__") and not isinstance(value, Jobs | CommandTable)


def _contents(value):
    if isinstance(value, dict):
        return [*value, *value.values()]
    return list(value) if isinstance(value, list | set) else [value]


def state_of(screen):
    """Each field of each state object that the screen leads to, with what it holds."""
    fields, seen, waiting = {}, set(), [screen.context, *vars(screen).values()]
    while waiting:
        for each in _contents(waiting.pop()):
            if _is_state(each) and id(each) not in seen:
                seen.add(id(each))
                for name, value in list(vars(each).items()):
                    field = f"{type(each).__name__}.{name}"
                    if not (field in _CACHES or isinstance(getattr(type(each), name, None), cached_property)):
                        fields[id(each), field] = _contents(value)
                        waiting.append(value)
    return fields | {(0, "zoom"): [screen.zoomed]}


@contextlib.contextmanager
def drawing_watched():
    """Fails at its end if a redraw changed the state, reordered the tabs or started a job."""
    faults, drawing = set(), []
    stream = Jobs.stream

    def started(jobs, name, *arguments, **options):
        faults.update(f"{screen} starts the job {name}" for screen in drawing)
        return stream(jobs, name, *arguments, **options)

    def watched(redraw):
        def draw(screen):
            if not screen.is_attached:
                return redraw(screen)
            name, before, active, order = type(screen).__name__, state_of(screen), screen.active, list(screen._recent)
            drawing.append(name)
            try:
                redraw(screen)
            finally:
                drawing.pop()
            after = state_of(screen)
            faults.update(f"{name} changes {key[1]}" for key in before if before[key] != after.get(key))
            # The focus cannot stay on a pane that has no place.
            if active in screen._order and order != screen._recent:
                faults.add(f"{name} reorders its panes")
            return None

        return draw

    with (
        mock.patch.object(Jobs, "stream", started),
        mock.patch.object(PanedScreen, "redraw", watched(PanedScreen.redraw)),
    ):
        yield
    assert not faults, faults
