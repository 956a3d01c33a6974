"""From a batch to its mistakes, in plain words wherever they are shown."""

import pytest

from tests.support.bundled import TOWER_WORDS
from tests.support.server import model_server
from tests.support.ui import explorer

MYSTERY = ("--config", "mystery_blocksworld", "--task", "t1_zero")


@pytest.fixture
def model(cli):
    """Its stored batch has two plans that cannot begin, and a claim that there is none."""
    with model_server("succumb object a", "succumb object a", "No plan exists.") as server:
        flags = (*MYSTERY, "--engine", "mock_chat", "--base-url", server.url)
        cli("run", *flags, "--specific_instances", 7, 8, 9, "--max_workers", 1)
        yield flags


async def test_explore_knows_of_a_batch_that_was_stored_meanwhile(cli, model):
    async with explorer(*model, "--instance", 8) as ui:
        await ui.sees("A stored answer here is wrong")
        await ui.press("4")
        await ui.sees("mock_chat")
        cli("run", *model, "--specific_instances", 5)
        await ui.press("1")
        await ui.settle()
        assert ui.app.screen.library.marked("wrong") == [5, 7, 8, 9]
        await ui.press("n")
        await ui.sees("› 9 ›")


async def test_unmasking_holds_from_the_breakdown_to_the_answer(model):
    async with explorer(*model) as ui:
        await ui.press("4")
        await ui.sees("0/3")
        await ui.press("v", "y", "v", "u")
        await ui.sees("fails 3 of 3 problems", "put-down needs holding", "wrong in another way: says no plan exists")
        await ui.press("enter")
        await ui.sees("put-down needs holding", "Fails at step 1: the hand is not holding")
        await ui.press("v", "u")
        await ui.sees("succumb needs pain", "Fails at step 1: .*pain object a")
        await ui.press("v", "u", "enter")
        await ui.sees("unmasked", "✗ Step 1 is impossible: the hand is not")


async def test_a_letter_that_the_menu_lacks_here_does_not_move_its_cursor():
    async with explorer() as ui:
        await ui.press("4", "a", "k")
        await ui.sees("menu has no 'k' here")


UNCLEAR = "pick up the red block\nstack the red block on top of the blue block"


async def test_one_of_two_models_plans_is_stepped_through_in_the_world_that_fits(workspace):
    tower = ("--workspace", workspace, "--config", "blocksworld", "--instance", 2, "--versus", "other_chat")
    with model_server(lambda request: UNCLEAR if request.body["model"] == "other" else TOWER_WORDS) as server:
        async with explorer(*tower, "--engine", "mock_chat", "--base-url", server.url) as ui:
            await ui.press("r")
            await ui.sees("Valid plan", "Fails at step 1")
            await ui.settle()
            await ui.press("v", "y")
            await ui.sees("A plan would work if", "not clear +right")
            await ui.press("enter", "right")
            await ui.sees("Suppose that", "changed rules", "Valid plan")
            assert [bench.inspection.step for bench in ui.app.screen.benches] == [2, 2]
            await ui.press("escape")
            await ui.sees("Fails at step 1", "side by side")
