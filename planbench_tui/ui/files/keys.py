"""The keys that concern opened files."""

from planbench_tui.ui.kit.actions import KeyAction

OPEN_FILES = KeyAction("open_files", "ctrl+o", "Open a PDDL domain and problem of your own", needs="files")
INSPECT_FILES = KeyAction("inspect_files", "I", "Show the opened files with their findings", needs="files")
ADD_DOMAIN = KeyAction("add_domain", "D", "Make the opened files a domain of your workspace", needs="files")
