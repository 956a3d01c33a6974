"""The bundled data, and workspaces copied from it."""

import json
import sys
from functools import cache
from pathlib import Path

from planbench_tui.base.files import write_text
from planbench_tui.base.paths import bundled_root
from planbench_tui.pddl.parse import parse_problem
from planbench_tui.workspace.workspace import open_workspace

BUNDLED = open_workspace(bundled_root())
WORDED = [
    "blocksworld",
    "mystery_blocksworld",
    "logistics",
    "depots",
    "barman",
    "sokoban",
    "obfuscated_deceptive_logistics",
]

# Blue is on red, and orange is alone. The goal is red on blue.
TOWER = """(define (problem tower) (:domain blocksworld) (:objects a b c)
  (:init (handempty) (on b a) (clear b) (clear c) (ontable a) (ontable c))
  (:goal (on a b)))"""
TOWER_PLAN = (("unstack", "b", "a"), ("put-down", "b"), ("pick-up", "a"), ("stack", "a", "b"))
TOWER_WORDS = (
    "unstack the blue block from on top of the red block\nput down the blue block\n"
    "pick up the red block\nstack the red block on top of the blue block\n"
)


@cache
def bundled(name="blocksworld"):
    return BUNDLED.config(name)


def tower():
    return parse_problem(TOWER, bundled().domain)


def workspace_with(folder, name="blocksworld", instances=6):
    """A writable workspace with the first few instances of a bundled config. In blocksworld, 2 is the tower."""
    config = bundled(name)
    paths = [
        config.path,
        config.domain_path,
        *(config.instance_path(n, t5) for n in range(1, instances + 1) for t5 in (False, True)),
    ]
    for path in filter(Path.exists, paths):
        write_text(folder / path.relative_to(config.root), path.read_text(), durable=False)
    if name == "blocksworld":
        write_text(folder / config.instance_path(2).relative_to(config.root), TOWER, durable=False)
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    write_text(path, text.replace(old, new), durable=False)


def records(path):
    return json.loads(path.read_text())["instances"]


def command(*arguments):
    return [sys.executable, "-m", "planbench_tui", *map(str, arguments)]
