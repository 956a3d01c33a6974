"""The Worlds screen."""

from pathlib import Path

import pytest

from planbench_tui.base.files import write_text
from tests.support.ui import build_from, explorer, running
from tests.support.worlds import BLOCKS, THREE_BLOCKS, UNCLEARED


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_stepping_through_a_counterexample(size):
    for name, text in {"true.pddl": BLOCKS, "problem.pddl": THREE_BLOCKS, "mine.pddl": UNCLEARED}.items():
        write_text(Path(name), text)
    async with running(build_from(["compare", "true.pddl", "problem.pddl", "mine.pddl", "--show"]), size) as ui:
        await ui.sees(r"2 stack a b +● cause", r"●12 +:effect.*●12 +:effect", r"\(clear a\) +true.*\(clear a\) +false")
        await ui.press("right", "right")
        await ui.sees("✓ allowed.*✗ not allowed", r"\(:action unstack")
        await ui.press("left", "left", "left")
        await ui.sees(r"\(:init.*\(:init")
        await ui.press("n", "v", "b")
        await ui.sees("●12", r"a\*.*a\*")


async def test_a_faulty_world_in_the_same_terms_is_drawn_as_the_true_one_is():
    flags = ("--config", "blocksworld", "--instance", 42, "--strategy", "formalize", "--engine", "baseline:sloppy")
    async with explorer(*flags) as ui:
        await ui.press("r")
        await ui.sees("✗ same world")
        await ui.press("v", "c")
        await ui.sees("Model's world", r"(─ Now ─.*){2}", r"(┏ hand ━.*){2}")
