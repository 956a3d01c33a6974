"""The keys of the Explore screen. An answer that is opened from elsewhere has them all too."""

from planbench_tui.ui.attempt.actions import WORKING
from planbench_tui.ui.attempt.trying import TRYING
from planbench_tui.ui.files.keys import ADD_DOMAIN, INSPECT_FILES, OPEN_FILES
from planbench_tui.ui.kit.actions import FETCH_ACTION, Action

_DOMAIN = Action("domain", "d", "Choose the domain, or a companion", "Domain")
_TASK = Action("task", "t", "Choose the task", "Task")
_BROWSING = (
    Action("library", "b", "Browse the library", "Library"),
    Action("filter", "/", "Filter the library"),
    Action("playbook", "P", "Browse playbooks, and choose one", needs="files"),
    FETCH_ACTION,
    OPEN_FILES,
    INSPECT_FILES,
    ADD_DOMAIN,
)
IN_THE_LIBRARY = (_DOMAIN, _TASK, *_BROWSING)
EXPLORING = (
    _DOMAIN,
    _TASK,
    *WORKING,
    *TRYING,
    Action("next_mistake", "n", "The next instance that was answered wrongly"),
    Action("previous_mistake", "N", "The one before"),
    *_BROWSING,
)
