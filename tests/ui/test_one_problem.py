"""The problem, its answer and its disguise stay the same from screen to screen."""

import json

import pytest

from planbench_tui.workspace.workspace import fetched_dir
from tests.support.bundled import TOWER_WORDS, workspace_with
from tests.support.recorded import T1, run_t1, with_two_runs
from tests.support.server import model_server
from tests.support.ui import explorer

MYSTERY = ("--config", "mystery_blocksworld", "--instance", 2, "--engine", "baseline:optimal")


@pytest.fixture
def fetched(cli):
    """Two published models that both make mistakes. Only the worse one shows its reasoning."""
    home = workspace_with(fetched_dir() / "llm_planning_analysis")
    for engine, answer in (("plain_chat", TOWER_WORDS), ("musing_chat", "pick up the white block")):
        with model_server(answer) as server:
            run_t1(cli, home, engine, "--base-url", server.url)
        path = home / "results/blocksworld" / engine / T1
        file = json.loads(path.read_text())
        for record in file["instances"]:
            del record["answered_at"], record["scored_by"]
            if engine == "musing_chat":
                record["response_object"] = {"choices": [{"message": {"reasoning_content": "Let me ponder."}}]}
        path.write_text(json.dumps(file))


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
        await ui.sees(r"official:blocksworld › \d+ › t1 · replay:musing_chat", "white block")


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
        await ui.sees(f"{title} › t1 · replay:plain_chat")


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
        await ui.sees("the View menu has no 'y' here")
        await ui.press("v", "p", "enter")
        await ui.sees("Possible moves")
        assert not ui.app.screen.game.played.steps


async def test_a_long_name_leaves_the_instance_and_task_in_the_header():
    async with explorer(*MYSTERY, "--task", "t1_zero_pddl", size=(74, 24)) as ui:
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
