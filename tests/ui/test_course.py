"""The screen on which a class is marked."""

from pathlib import Path

import pytest

from planbench_tui.base.files import write_text
from tests.support.course import (
    FUELLED,
    FUELLED_CLASS,
    FUELLED_PROBLEMS,
    KITCHEN_CLASS,
    KITCHEN_PROBLEMS,
    MARK,
    POST,
    hand_in,
)
from tests.support.kitchen import KITCHEN
from tests.support.ui import build_from, running


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_each_cell_opens_its_plan_counterexample_or_finding(size):
    hand_in()
    async with running(build_from([*MARK, "--show"]), size) as ui:
        await ui.sees("2 of 6 students passed", r"ann.pddl +\[✓\] +✓ +✓ +3/3", "go with drive")
        await ui.press("enter")
        await ui.sees("ann.pddl › near", "take ely van p0", "VAL agrees")
        await ui.settle()
        await ui.press("escape", "n")
        await ui.sees(r"bob.pddl +✓ +\[✗\]", "fails in the true domain")
        await ui.press("enter")
        await ui.sees("True domain", "✗ not allowed.*✓ allowed", "● ?5")
        await ui.settle()
        await ui.press("escape", "down", "v", "p")
        await ui.sees("cy.pddl › far", "No plan exists")
        await ui.settle()
        await ui.press("escape", "end", "enter")
        await ui.sees("Findings", "'raod' is not declared")


async def test_marking_again_and_exporting():
    hand_in({"ann": POST[:-1]})
    async with running(build_from([*MARK, "--show"])) as ui:
        await ui.sees("0 of 1 student passed")
        write_text(Path("handed-in/ann.pddl"), POST)
        await ui.press("f", "r")
        await ui.sees("1 of 1 student passed")
        await ui.press("1", "4")
        await ui.sees("1 of 1 student passed")
        await ui.press("f", "e", "enter")
        await ui.sees("Wrote marks.csv")
    assert "ann.pddl,pass,pass,pass,3," in Path("marks.csv").read_text()


async def test_a_plan_that_fails_on_a_number_opens():
    hand_in(FUELLED_CLASS, FUELLED, FUELLED_PROBLEMS)
    async with running(build_from([*MARK, "--show"])) as ui:
        await ui.sees("1 of 3 students passed")
        await ui.press("n", "enter")
        await ui.sees("True domain", "● 6", r"left \(fuel van\) at 2, and not 1")


async def test_durative_cells_open_a_timeline():
    hand_in(KITCHEN_CLASS, KITCHEN, KITCHEN_PROBLEMS)
    async with running(build_from([*MARK, "--show"])) as ui:
        await ui.sees("1 of 5 students passed")
        await ui.press("enter")
        await ui.sees("Timeline", "boil soup", "Valid")
        await ui.settle()
        await ui.press("escape", "n", "enter")
        await ui.sees("Timeline", r"\(cook soup\) at time 0, fails")
        await ui.settle()
        await ui.press("escape", "end", "enter")
        await ui.sees("does not say when it must hold")


async def test_a_failing_plan_is_not_shown_as_a_pass_and_an_unread_file_is_named():
    hand_in()
    Path("handed-in/jo.pdf").write_bytes(b"%PDF-1.7")
    async with running(build_from([*MARK, "--show"])) as ui:
        await ui.sees("No PDDL was read from jo.pdf", "2 of 6 students passed")
        await ui.press("n", "v", "p")
        await ui.sees("bob.pddl › far", "Valid plan.*in the student's own domain; this cell fails")
