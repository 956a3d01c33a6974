"""The problem, its answer and its disguise stay the same from screen to screen."""

import pytest

from tests.support.recorded import with_published_models, with_two_runs
from tests.support.ui import explorer

MYSTERY = ("--config", "mystery_blocksworld", "--instance", 2, "--engine", "baseline:optimal")


@pytest.fixture
def fetched(cli):
    return with_published_models(cli)


async def test_an_answer_without_reasoning_leads_to_one_with_some(fetched):
    async with explorer() as ui:
        await ui.press("g", "m")
        await ui.sees("replay:plain_chat", "Fails|goal")
        await ui.settle()
        await ui.press("v", "r")
        await ui.sees("replay:musing_chat", "Let me ponder")
        await ui.press("4")
        await ui.sees("musing_chat with reasoning")
        assert "plain_chat with" not in ui.text


async def test_the_opening_screen_leads_to_recorded_reasoning(fetched):
    async with explorer() as ui:
        await ui.sees("v r opens a real model's reasoning")
        await ui.press("v", "r")
        await ui.sees("replay:musing_chat", "Let me ponder")


async def test_with_nothing_fetched_it_leads_to_the_fetch():
    async with explorer() as ui:
        await ui.press("r")
        await ui.settle()
        await ui.press("v", "r")
        await ui.sees("published answers have reasoning", "Fetch it")


@pytest.mark.parametrize("before", ["", "gm"])
async def test_recorded_models_are_listed_and_lead_to_their_set_and_task(fetched, before):
    async with explorer("--instance", 3, "--task", "t2") as ui:
        await ui.type(before)
        await ui.settle()
        await ui.type("mmusing")
        await ui.sees("replay:musing_chat +recorded")
        await ui.press("enter")
        await ui.sees(r"official:blocksworld › \d+ › t1.* · replay:musing_chat", "white block")


async def test_a_published_answer_is_still_there_after_replan_and_solve(fetched):
    async with explorer("--task", "t2") as ui:
        await ui.press("g", "m")
        await ui.sees("replay:plain_chat")
        await ui.settle()
        title = ui.app.screen.bench.title
        await ui.press("2")
        await ui.sees(title, "the event strikes")
        await ui.press("1", "p")
        await ui.sees(f"{title} › Solve it yourself")
        await ui.press("enter", "escape")
        await ui.sees(f"{title} › t1.* · replay:plain_chat")


@pytest.mark.parametrize("trip", ["4 1 1", "4 escape", "6 2 3 1", "d escape m escape", "v a 5 l 1"])
async def test_a_published_answer_and_its_list_are_there_after_any_trip(fetched, trip):
    async with explorer() as ui:
        await ui.press("r", "g", "m")
        await ui.sees("replay:plain_chat")
        await ui.settle()
        screen, first = ui.app.screen, ui.app.screen.bench.title
        for key in ("n", *trip.split()):
            await ui.press(key)
            await ui.settle()
        assert ui.app.screen is screen and screen.position == 1
        await ui.sees("t1.* · replay:plain_chat", "recorded")
        await ui.press("N")
        await ui.sees(first)
        await ui.settle()
        await ui.press("escape")
        await ui.sees(" blocksworld › 42 › t1.* · baseline:sloppy")
        assert ui.app.screen.bench.transcript


async def test_an_answer_opened_from_results_is_what_explore_comes_back_to(cli, workspace):
    async with explorer("--workspace", with_two_runs(cli, workspace)) as ui:
        for key in ("4", "enter", "enter"):
            await ui.press(key)
            await ui.settle()
        screen = ui.app.screen
        await ui.press("4")
        await ui.sees("Cite ours")
        await ui.press("1")
        await ui.sees("recorded")
        assert ui.app.screen is screen


async def test_an_instance_chosen_on_another_screen_outranks_a_published_answer(fetched):
    async with explorer() as ui:
        for keys in ("gm", "3", "]", "1"):
            await ui.type(keys)
            await ui.settle()
        assert ui.app.screen is ui.app.first_screen
        await ui.sees(f"official:blocksworld › {ui.app.context.instance_id} › t1")


async def test_a_second_model_on_a_bundled_problem_leads_to_two_published_ones(fetched):
    async with explorer() as ui:
        await ui.type("a2published")
        await ui.press("enter")
        await ui.sees("beside replay:plain_chat", "musing_chat +recorded, and wrong here")
        await ui.press("enter")
        await ui.sees("side by side", "replay:plain_chat.*replay:musing_chat", "The plans part")


async def test_a_disguise_is_kept_by_events_and_lifted_on_every_screen():
    async with explorer(*MYSTERY) as ui:
        for keys, awaited in (("2", "the event strikes"), ("en", "What happens"), ("\rp", "Possible"), ("en", "What")):
            await ui.press(*("enter" if key == "\r" else key for key in keys[:1]))
            await ui.settle()
            await ui.press(*keys[1:])
            await ui.sees(awaited)
            assert not any(word in ui.text for word in ("slips", "hand", "table", "someone moves"))
        await ui.settle()
        await ui.press("escape", "v", "u")
        await ui.sees("Possible moves", " block")
        for screen in "21":
            await ui.press(screen)
            await ui.sees(" block")


async def test_a_letter_that_a_menu_lacks_closes_it_and_no_move_is_made_unseen():
    async with explorer() as ui:
        await ui.press("p", "v", "y")
        await ui.sees("The View menu has no 'y' here")
        await ui.press("v", "b", "enter")
        await ui.sees("Possible moves")
        assert not ui.app.screen.game.played.steps


async def test_a_long_name_leaves_the_instance_and_task_in_the_header():
    async with explorer(*MYSTERY, "--task", "t1_zero_pddl", size=(74, 23)) as ui:
        await ui.sees("myst.*….*rld › 2 › t1_zero_pddl · baseline")


async def test_a_step_past_the_fault_says_so_and_an_export_says_where_it_goes():
    async with explorer() as ui:
        await ui.press("r")
        await ui.sees("Fails at step")
        await ui.settle()
        await ui.press("right")
        await ui.sees("is never reached")
        await ui.press("f", "e")
        await ui.sees(r"\.html", r"(?s)Folder:.* /")


async def test_the_leaderboard_says_why_its_figures_differ_and_which_to_cite(cli, workspace):
    async with explorer("--workspace", with_two_runs(cli, workspace)) as ui:
        await ui.press("4")
        await ui.sees("mock_chat", "Cite ours", "We differ from the")
