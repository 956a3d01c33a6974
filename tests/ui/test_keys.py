"""A key has one meaning, whichever screen it is pressed on."""

import importlib
import pkgutil
from collections import defaultdict

import planbench_tui.ui
from planbench_tui.ui.help import help_rows
from planbench_tui.ui.kit.actions import EVERYWHERE, MOVING
from planbench_tui.ui.kit.rows import plain_text
from planbench_tui.ui.screen import BaseScreen
from tests.support.ui import explorer

# Actions that do the same to another kind of thing. Their names differ, since users' settings rebind by name.
ALIKE = {
    "have the model answer": "run batch replay search_again",
    "one step back": "previous_step previous_draft previous_column undo",
    "one step on": "next_step next_draft next_column",
    "the item before": "previous_instance previous_group",
    "the next item": "next_instance next_group",
    "go to what is wrong": "fault difference",
    "the next mistake": "next_mistake next_finding cause",
    "tell the model what is wrong": "complain comment",
    "ask a question of your own": "follow_up question",
    "set two side by side": "versus compare",
    "go to the answer": "leave_draft best",
    "choose the playbook": "playbook use",
    "make it a domain": "add_domain make_domain",
    "start again": "restart reset seed",
    "open another": "open story playbook",
    "save": "save keep",
    "switch on or off": "toggle_facts switch",
    "type a sentence to be read": "type_move sentence",
}


def screens():
    for module in pkgutil.walk_packages(planbench_tui.ui.__path__, "planbench_tui.ui."):
        importlib.import_module(module.name)
    found = [BaseScreen]
    for screen in found:
        found += screen.__subclasses__()
    return found


def test_no_key_has_two_meanings():
    names = defaultdict(set)
    for screen in screens():
        for action in (*screen.ACTIONS, *MOVING, *EVERYWHERE):
            for key in action.keys.split():
                names[key].add(action.name)
    meanings = [set(each.split()) for each in ALIKE.values()]
    clashes = {key: used for key, used in names.items() if len(used) > 1 and not any(used <= m for m in meanings)}
    assert len(names) > 50 and clashes == {}


def test_help_lists_every_action_once_under_a_purpose():
    for screen in screens():
        actions = list({action.name: action for action in (*EVERYWHERE, *screen.ACTIONS)}.values())
        text = plain_text(help_rows("", actions))
        assert all(action.help in text for action in actions) and "Move and search" in text


async def test_a_wide_footer_offers_more():
    offered = []
    for size in ((80, 24), (200, 55)):
        async with explorer(size=size) as ui:
            footer = ui.text.splitlines()[-1]
        assert len(footer.rstrip()) > size[0] - 16 and "Quit" in footer
        offered.append("Picture" in footer)
    assert offered == [False, True]
