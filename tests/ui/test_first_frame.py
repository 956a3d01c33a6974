"""The first frame imports only what it draws. Each module of ours delays it by about half a millisecond."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from planbench_tui.ui.loading import UNUSED
from tests.support.bundled import command

ROOT = Path(__file__).parents[2]
MOST_MODULES = 133
NOT_DRAWN = (
    "companions", "results", "sessions", "runs", "reviewing", "reading", "solvers", "comparing",
    "base.table", "workspace.unmasking", "explorer.watch",
    "core.task", "engines.types", "strategies.registry", "tasks.planbench.task",
    "ui.companions", "ui.replan", "ui.translate", "ui.results", "ui.sessions", "ui.play", "ui.kit.dialogs",
)  # fmt: skip


def printed(arguments):
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    settings = {"PYTHONPATH": paths, "TEXTUAL_DRIVER": "tests.support.first_frame:ListsImports", "COLUMNS": "120"}
    done = subprocess.run(arguments, env=os.environ | settings, capture_output=True, text=True, timeout=60, check=True)
    return set(done.stdout.split())


@pytest.fixture
def imported():
    return printed(command())


def test_it_imports_no_part_of_ours_that_it_does_not_draw(imported):
    ours = {name.removeprefix("planbench_tui.") for name in imported if name.startswith("planbench_tui.")}
    assert all(importlib.util.find_spec(f"planbench_tui.{name}") for name in NOT_DRAWN)
    assert "pictures.picture" in ours and not ours.intersection(NOT_DRAWN)
    assert len(ours) <= MOST_MODULES, "Import what the first frame does not draw where it is used."


def test_it_imports_one_library_more_than_textual_does_and_no_widgets_of_dialogs(imported):
    textual = printed([sys.executable, "-c", "import sys, textual.app; print(*sys.modules)"])
    libraries = {name.partition(".")[0] for name in imported - textual if not name.startswith(("_", "cython", "css:"))}
    assert libraries - sys.stdlib_module_names - {"textual", "rich", "planbench_tui", "tests"} == {"yaml"}
    assert "textual.widgets._input" in textual - imported
    assert textual >= UNUSED.keys() and not imported & UNUSED.keys()


def test_it_parses_no_css(imported):
    assert not [name for name in imported if name.startswith("css:")]
