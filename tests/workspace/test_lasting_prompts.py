"""A config keeps its prompts from one release to the next, though its rules are derived each time it is read."""

import json
from pathlib import Path

import pytest

from planbench_tui.workspace.config import PREAMBLE_KEYS
from planbench_tui.workspace.obfuscate import obfuscate
from tests.support import barge, workshop

SAMPLES = Path(__file__).parents[1] / "formats"


def preambles(root, keys=""):
    configs = [barge.barge(root, barge.CONFIG + keys), workshop.workshop(root, workshop.CONFIG + keys)]
    configs += [obfuscate(configs[0], root), obfuscate(configs[0], root, randomized=True)]
    return {
        f"{config.name} {key}": config.preamble(key, has_costs=config.problem(1).has_metric)
        for config in configs
        for key in PREAMBLE_KEYS[:2]
    }


@pytest.mark.parametrize(
    ("keys", "sample"), [("", "numbers"), ("placeholders: nouns\n", "nouns"), ("placeholders: prose\n", "prose")]
)
def test_derived_rules_and_disguises_read_as_they_always_have(tmp_path, keys, sample):
    assert preambles(tmp_path, keys) == json.loads((SAMPLES / f"derived-rules-{sample}.json").read_text())
