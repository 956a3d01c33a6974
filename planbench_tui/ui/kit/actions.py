"""What a user can do. One table of these for each screen feeds its keys, palette, footer and help."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.binding import Binding

SHOW = "show_"
"""Begins the name of an action that goes to a section, such as `show_results`."""
_KEY_LABELS = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn",
}  # fmt: skip


class KeyAction(NamedTuple):
    name: str
    """The screen's method is `do_` + name. The settings file rebinds by it."""
    keys: str
    """Separated by spaces: a character, or a name such as `ctrl+p`, `left` or `space`. May be empty."""
    help: str
    footer: str = ""
    """A word or two for the footer. Neighbours with the same word share an entry."""
    needs: str = ""
    """The permission without which it is not offered."""


MOVING = (
    KeyAction("down", "j down", "Move down"),
    KeyAction("up", "k up", "Move up"),
    KeyAction("page_down", "pagedown ctrl+d", "A page down"),
    KeyAction("page_up", "pageup ctrl+u", "A page up"),
    KeyAction("top", "home g", "To the top"),
    KeyAction("bottom", "end G", "To the bottom"),
    KeyAction("pan_left", "< shift+left", "Scroll left"),
    KeyAction("pan_right", "> shift+right", "Scroll right"),
)

SEARCHING = (
    KeyAction("search", "ctrl+f", "Search this pane"),
    KeyAction("next_match", "+ f3", "The next match of the search"),
    KeyAction("previous_match", "- shift+f3", "The match before"),
)

EVERYWHERE = (
    KeyAction("next_pane", "tab", "Next pane or tab"),
    KeyAction("previous_pane", "shift+tab", "Previous pane or tab"),
    KeyAction("choose", "enter", "Open what is under the cursor"),
    KeyAction("zoom", "z", "Zoom the pane, or zoom back out"),
    KeyAction("back", "escape", "Cancel, or go back"),
    KeyAction("copy", "y", "Copy the pane's text"),
    *SEARCHING,
    KeyAction("message", "!", "Show the status message in full"),
    KeyAction("model", "m", "Choose the model"),
    KeyAction("model_settings", "M", "Set reasoning effort, system text, timeout and sampling", needs="models"),
    KeyAction("show_explore", "1", "Explore screen"),
    KeyAction("show_replan", "2", "Replan screen"),
    KeyAction("show_translate", "3", "Translate screen"),
    KeyAction("show_results", "4", "Results screen"),
    KeyAction("show_author", "5", "Author screen"),
    KeyAction("show_sessions", "6", "Sessions screen", needs="files"),
    KeyAction("theme", "T", "Choose the theme"),
    KeyAction("palette", "ctrl+p :", "Find a command"),
    KeyAction("help", "? f1", "Show the keys", "Help"),
    KeyAction("quit", "q ctrl+q", "Quit", "Quit"),
)


# For the screens that have them.
RUN = KeyAction("run", "r", "Have the model answer", "Run")
MODEL = KeyAction("model", "m", "Choose the model", "Model")
BACK = KeyAction("back", "escape", "Cancel, or go back", "Back")
VIEWING = (
    KeyAction("picture", "i", "Show the picture large, or shrink it again"),
    KeyAction("plan_words", "w", "Show plans in words, or in PDDL"),
    KeyAction("unmask", "u", "Unmask a disguised domain, or mask it again"),
    KeyAction("val", "v", "Show VAL's own output"),
)
FETCH_ACTION = KeyAction("fetch", "F", "Fetch the official benchmark and its recorded answers", needs="files")
BATCH = KeyAction("batch", "r", "Run the chosen model on this domain and task", "Batch", needs="files")
STEPPING = (
    KeyAction("previous_step", "left h", "One step back", "Step"),
    KeyAction("next_step", "right l", "One step on", "Step"),
)
TURNING = (
    KeyAction("previous_instance", "[", "The instance before", "Instance"),
    KeyAction("next_instance", "]", "The next instance", "Instance"),
)


def key_label(key: str) -> str:
    return "+".join(_KEY_LABELS.get(part, part) for part in key.split("+"))


def keys_label(action: KeyAction) -> str:
    return " ".join(map(key_label, action.keys.split()))


def first_key(action: KeyAction) -> str:
    return keys_label(action).partition(" ")[0]


def bound(tables: Sequence[KeyAction], rebound: Mapping[str, object]) -> list[KeyAction]:
    """The actions with their final keys. A key serves one action: the user's choice first, then the first listed.

    Textual's keymap cannot leave an action without a key, and moves a rebound one to the end of the footer.
    """
    actions: dict[str, KeyAction] = {}
    for action in tables:
        actions.setdefault(action.name, action)
    taken: set[str] = set()
    for name in sorted(actions, key=lambda name: name not in rebound):
        wanted = rebound.get(name, actions[name].keys) or ""
        keys = [str(key) for key in wanted] if isinstance(wanted, list) else str(wanted).split()
        actions[name] = actions[name]._replace(keys=" ".join(key for key in keys if key not in taken))
        taken.update(keys)
    return list(actions.values())


def bindings_for(actions: Sequence[KeyAction]) -> list[Binding]:
    """Textual's bindings, each of which calls `action_perform` with the action's name."""
    return [
        Binding("comma" if key == "," else key, f"perform({action.name!r})", action.footer, priority=True)
        for action in actions
        for key in action.keys.split()
    ]
