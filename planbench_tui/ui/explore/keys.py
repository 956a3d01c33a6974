"""The keys of the Explore screen. An answer that is opened from elsewhere has them all too."""

from planbench_tui.ui.attempt.actions import WORKING
from planbench_tui.ui.attempt.trying import TRYING
from planbench_tui.ui.files.keys import ADD_DOMAIN, INSPECT_FILES, OPEN_FILES
from planbench_tui.ui.kit.actions import FETCH_ACTION, KeyAction

_DOMAIN = KeyAction("domain", "d", "Choose the domain, or a companion", "Domain")
_TASK = KeyAction("task", "t", "Choose the task", "Task")
_BROWSING = (
    KeyAction("library", "b", "Browse the library", "Library"),
    KeyAction("filter", "/", "Filter the library"),
    KeyAction("playbook", "P", "Browse playbooks, and choose one", needs="files"),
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
    KeyAction("next_mistake", "n", "The next instance that was answered wrongly"),
    KeyAction("previous_mistake", "N", "The one before"),
    *_BROWSING,
)
