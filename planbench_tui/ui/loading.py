"""Imports Textual without the parts that the first frame does not use, which are a fifth of the wait for it.

Only the modules that `textual.app` imports are given stand-ins. Whoever imports such a part later gets the real one.
"""

import importlib
import sys
from types import ModuleType
from typing import Any

DEFERRED = {
    # These are switched off: the explorer has a palette of its own, and a status line.
    "textual.command": (
        "CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider",
    ),
    "textual.widgets._toast": ("ToastRack",),
    "textual.widgets._tooltip": ("Tooltip",),
    # Dialogs use some of these, and a request to a model the last.
    "textual.canvas": ("Canvas", "Rectangle"),
    "textual.markup": ("parse_style",),
    "rich.markup": ("render",),
    "rich.table": ("Table",),
    "mimetypes": (),
    "pickle": ("dumps", "loads"),
    "uuid": ("uuid4",),
    "asyncio.sslproto": (),
    "ssl": (),
}  # fmt: skip
"""The classes and functions that are imported from each module by name."""


class _StandIn(ModuleType):
    """Imports the real module when one of its deferred names is called, or any other is wanted."""

    def __init__(self, module: str) -> None:
        super().__init__(module)
        for name in DEFERRED[module]:
            setattr(self, name, self._deferred(name))

    def _deferred(self, name: str) -> type:
        """A class, since Textual derives from some and tests for others."""
        return type(name, (), {"__new__": lambda _, *args, **options: self._real(name)(*args, **options)})

    def _real(self, name: str) -> Any:
        self.withdraw()
        return getattr(importlib.import_module(self.__name__), name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._real(name)

    def withdraw(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def load_textual() -> None:
    stand_ins = {module: _StandIn(module) for module in DEFERRED if module not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        importlib.import_module("textual.app")
    finally:
        for stand_in in stand_ins.values():
            stand_in.withdraw()
