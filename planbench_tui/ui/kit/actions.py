"""What a user can do. One table of these for each screen feeds its keys, palette, footer and help."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.binding import Binding

SHOW = "show_"
"""Begins the name of an action that goes to a section, such as `show_results`."""
_KEY_LABELS = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn",
}  # fmt: skip


class Action(NamedTuple):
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
    Action("down", "j down", "Move down"),
    Action("up", "k up", "Move up"),
    Action("page_down", "pagedown ctrl+d", "A page down"),
    Action("page_up", "pageup ctrl+u", "A page up"),
    Action("top", "home g", "To the top"),
    Action("bottom", "end G", "To the bottom"),
    Action("pan_left", "< shift+left", "Scroll left"),
    Action("pan_right", "> shift+right", "Scroll right"),
)

SEARCHING = (
    Action("search", "ctrl+f", "Search this pane"),
    Action("next_match", "+ f3", "The next match of the search"),
    Action("previous_match", "- shift+f3", "The match before"),
)

EVERYWHERE = (
    Action("next_pane", "tab", "Next pane or tab"),
    Action("previous_pane", "shift+tab", "Previous pane or tab"),
    Action("choose", "enter", "Open what is under the cursor"),
    Action("zoom", "z", "Zoom the pane, or zoom back out"),
    Action("back", "escape", "Cancel, or go back"),
    Action("copy", "y", "Copy the pane's text"),
    *SEARCHING,
    Action("message", "!", "Show the status message in full"),
    Action("model", "m", "Choose the model"),
    Action("model_settings", "M", "Set reasoning effort, system text, timeout and sampling", needs="models"),
    Action("show_explore", "1", "Explore screen"),
    Action("show_replan", "2", "Replan screen"),
    Action("show_translate", "3", "Translate screen"),
    Action("show_results", "4", "Results screen"),
    Action("show_author", "5", "Author screen"),
    Action("show_sessions", "6", "Sessions screen", needs="files"),
    Action("theme", "T", "Choose the theme"),
    Action("palette", "ctrl+p :", "Find a command"),
    Action("help", "? f1", "Show the keys", "Help"),
    Action("quit", "q ctrl+q", "Quit", "Quit"),
)


# For the screens that have them.
RUN = Action("run", "r", "Have the model answer", "Run")
MODEL = Action("model", "m", "Choose the model", "Model")
BACK = Action("back", "escape", "Cancel, or go back", "Back")
VIEWING = (
    Action("picture", "i", "Show the picture large, or shrink it again"),
    Action("plan_words", "w", "Show plans in words, or in PDDL"),
    Action("unmask", "u", "Unmask a disguised domain, or mask it again"),
    Action("val", "v", "Show VAL's own output"),
)
FETCH_ACTION = Action("fetch", "F", "Fetch the official benchmark and its recorded answers", needs="files")
BATCH = Action("batch", "r", "Run the chosen model on this domain and task", "Batch", needs="files")
STEPPING = (
    Action("previous_step", "left h", "One step back", "Step"),
    Action("next_step", "right l", "One step on", "Step"),
)
TURNING = (
    Action("previous_instance", "[", "The instance before", "Instance"),
    Action("next_instance", "]", "The next instance", "Instance"),
)


def key_label(key: str) -> str:
    return "+".join(_KEY_LABELS.get(part, part) for part in key.split("+"))


def keys_label(action: Action) -> str:
    return " ".join(map(key_label, action.keys.split()))


def first_key(action: Action) -> str:
    return keys_label(action).partition(" ")[0]


def bound(tables: Sequence[Action], rebound: Mapping[str, object]) -> list[Action]:
    """The actions with their final keys. A key serves one action: the user's choice first, then the first listed.

    Textual's keymap cannot leave an action without a key, and moves a rebound one to the end of the footer.
    """
    actions: dict[str, Action] = {}
    for action in tables:
        actions.setdefault(action.name, action)
    taken: set[str] = set()
    for name in sorted(actions, key=lambda name: name not in rebound):
        wanted = rebound.get(name, actions[name].keys) or ""
        keys = [str(key) for key in wanted] if isinstance(wanted, list) else str(wanted).split()
        actions[name] = actions[name]._replace(keys=" ".join(key for key in keys if key not in taken))
        taken.update(keys)
    return list(actions.values())


def bindings_for(actions: Sequence[Action]) -> list[Binding]:
    """Textual's bindings, each of which calls `action_perform` with the action's name."""
    return [
        Binding("comma" if key == "," else key, f"perform({action.name!r})", action.footer, priority=True)
        for action in actions
        for key in action.keys.split()
    ]
