"""A screen's keys, grouped by what they are for."""

from collections.abc import Sequence

from planbench_tui.ui.kit.actions import MOVING, SEARCHING, SHOW, KeyAction, keys_label
from planbench_tui.ui.kit.rows import BLANK, Row, heading, row

_OWN, _SCREENS = "On this screen", "Go to a screen"
_PURPOSES = {
    _OWN: "",
    "Ask a model": "run model model_settings strategy playbook complain edit_complaint batch",
    "Step through a plan": "previous_step next_step autoplay fault go_to_step previous_round next_round",
    "Try something": "play edit finish edit_prompt edit_system original_prompt follow_up branch paste several versus",
    "Compare": "all_models previous_attempt next_attempt compare counterexample",
    "Read the reasoning": "reasoning search_answer previous_drafted next_drafted leave_draft",
    "Look closer": "picture plan_words unmask unfold val tree zoom message",
    "Choose a problem": "domain task library previous_instance next_instance next_mistake previous_mistake",
    "Files": "open_files inspect_files add_domain fetch export copy",
    "Move and search": " ".join(["next_pane previous_pane choose back", *(each.name for each in MOVING + SEARCHING)]),
    _SCREENS: "",
    "The explorer": "theme palette help quit",
}
"""The names of the actions that several screens share. Any other stands first, under the screen's own heading."""
_PURPOSE_OF = {name: purpose for purpose, names in _PURPOSES.items() for name in names.split()}


def _purpose(action: KeyAction) -> str:
    return _SCREENS if action.name.startswith(SHOW) else _PURPOSE_OF.get(action.name, _OWN)


def help_rows(about: str, actions: Sequence[KeyAction]) -> list[Row]:
    rows = [row(about), BLANK] if about else []
    for purpose in _PURPOSES:
        entries = [
            row(action.help, gutter=[(f" {keys_label(action):17} ", "bold")], right=[(f"{action.name} ", "dim")])
            for action in actions
            if _purpose(action) == purpose
        ]
        rows += [heading(purpose), *entries, BLANK] if entries else []
    return [*rows, row(("The settings file can rebind each by the name on the right.", "dim"))]
