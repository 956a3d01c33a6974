"""A Textual driver that prints what has been imported when the first problem is drawn, and ends the program."""

import os
import sys

from textual.drivers.headless_driver import HeadlessDriver


class ListsImports(HeadlessDriver):
    # Textual draws nothing for a headless driver.
    is_headless = False

    def write(self, data):
        if "block is" in data:
            css = (f"css:{place}" for _, place in self._app.stylesheet.source)
            print(*sys.modules, *css, file=sys.__stdout__, flush=True)
            os._exit(0)
