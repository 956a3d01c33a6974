"""Copying text out of the explorer."""

import os
import subprocess
from typing import Any

from textual.app import App

_SECONDS = 2.0


def _piped(text: str, *command: str) -> bool:
    """Whether the program took the text."""
    try:
        subprocess.run(command, input=text.encode(errors="replace"), capture_output=True, timeout=_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def copy(app: App[Any], text: str, what: str) -> str:
    """Returns a sentence on what was done. A terminal never tells whether it obeyed, so that is not called copied."""
    if not text:
        return "There is nothing to copy."
    # A browser visitor's text must not land on the server's clipboard.
    if not app.is_web:
        # By default tmux ignores a program's OSC 52, but sends its own with -w, which came in tmux 3.2.
        if os.environ.get("TMUX"):
            if _piped(text, "tmux", "load-buffer", "-w", "-") or _piped(text, "tmux", "load-buffer", "-"):
                return f"Copied {what} to tmux's buffer."
        # macOS Terminal ignores OSC 52.
        elif os.environ.get("TERM_PROGRAM") == "Apple_Terminal" and _piped(text, "pbcopy"):
            return f"Copied {what} to the clipboard."
    app.copy_to_clipboard(text)
    return f"Asked the terminal to copy {what}."
