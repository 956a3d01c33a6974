"""Imports Textual without the parts that the explorer never uses, which are a tenth of the wait for its first frame.

They are missing only to the modules that `textual.app` imports. Whoever imports one later gets the real thing.
"""

import importlib
import sys
from types import ModuleType

UNUSED = {
    # The explorer has a palette of its own.
    "textual.command": (
        "CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider",
    ),
    # Its messages go to the status line.
    "textual.widgets._toast": ("ToastRack",),
    "textual.widgets._tooltip": ("Tooltip",),
    # For the lines that CSS can draw between widgets.
    "textual.canvas": ("Canvas", "Rectangle"),
    # For a chart of a theme's colours.
    "rich.table": ("Table",),
}  # fmt: skip
"""The classes that Textual imports from each module, and uses only for a feature that is switched off."""


def load_textual() -> None:
    left_out = UNUSED.keys() - sys.modules.keys()
    for module in left_out:
        stand_in = sys.modules[module] = ModuleType(module)
        for name in UNUSED[module]:
            setattr(stand_in, name, type(name, (), {}))
    try:
        importlib.import_module("textual.app")
    finally:
        for module in left_out:
            del sys.modules[module]
