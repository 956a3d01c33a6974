"""Two rules of style that no linter knows."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import planbench_tui

PACKAGE = Path(planbench_tui.__file__).parent


@pytest.fixture(scope="module")
def modules():
    paths = sorted(PACKAGE.rglob("*.py"))
    return {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def test_no_two_classes_share_a_name(modules):
    """But for the public API's, each of which stands for the class of that name."""
    homes = defaultdict(list)
    for file, module in modules.items():
        for node in module.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and file != "api.py":
                homes[node.name].append(file)
    assert homes["Task"] == ["core/task.py"]
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_no_conditional_expression_stands_inside_another(modules):
    def conditionals(node):
        return [each for each in ast.walk(node) if isinstance(each, ast.IfExp)]

    found = [(file, node) for file, module in modules.items() for node in conditionals(module)]
    assert found and [f"{file}:{node.lineno}" for file, node in found if len(conditionals(node)) > 1] == []
