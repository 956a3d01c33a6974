"""A switch takes `True` or `False`, and leaves any other word alone."""

from pathlib import Path

import pytest

from planbench_tui.cli.main import parse
from planbench_tui.core.flags import truth
from planbench_tui.strategies.registry import STRATEGIES

A, B = Path("a"), Path("b")
SWITCHES = [flag.name for strategy in STRATEGIES.values() for flag in strategy.flags if flag.parse is truth]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("report --plots a", {"plots": True, "paths": [A]}),
        ("report a --compare b", {"compare": True, "paths": [A, B]}),
        ("report a --csv c --plots b", {"plots": True, "paths": [A, B]}),
        ("audit a --drafts b", {"drafts": True, "files": ["a", "b"]}),
        ("report --plot a", {"plots": True, "paths": [A]}),
        ("report --plots --compare a b", {"plots": True, "compare": True, "paths": [A, B]}),
        ("report --plots True --compare false a", {"plots": True, "compare": False, "paths": [A]}),
        ("report --plots=False a", {"plots": False, "paths": [A]}),
        ("report a --plots", {"plots": True, "paths": [A]}),
        ("report -- --plots a", {"plots": False, "paths": [Path("--plots"), A]}),
        ("--plots report a", {"plots": True, "paths": [A]}),
        ("--plots --config run report a", {"plots": True, "config": "run", "paths": [A]}),
        ("--plots False report a", {"plots": False, "paths": [A]}),
        ("--config report", {"config": "report", "instance": None}),
        ("audit --verbose a", {"verbose": True}),
        ("check a --verbose b c", {"verbose": True, "problem": B}),
        ("author --reset lighthouse", {"reset": True, "story": "lighthouse"}),
        ("reason run --engine e --run_till_completion a", {"run_till_completion": True, "file": A}),
        ("--log-to-file bdi replay a", {"log_to_file": True, "path": A}),
    ],
)
def test_what_follows_a_switch(line, expected):
    parsed = vars(parse(line.split())[1])
    assert {name: parsed[name] for name in expected} == expected


@pytest.mark.parametrize("name", SWITCHES)
def test_a_strategys_switch(name):
    field = name.replace("-", "_")
    opened = vars(parse(["open", f"--{name}", "a"])[1])
    assert (opened[field], opened["files"]) == (True, [A])
    assert vars(parse([f"--{name}", "--config", "a"])[1])[field] is True
    assert vars(parse([f"--{name}", "False"])[1])[field] is False
