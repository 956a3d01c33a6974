import pytest

from planbench_tui.tasks.planbench.scenario import read_scenario
from planbench_tui.ui.opening import file_screen
from tests.support.ui import explorer

AT = ("--config", "blocksworld", "--instance", 50, "--engine", "baseline:optimal")


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_r_may_come_before_the_event_and_the_timeline_steps_through_it(size):
    async with explorer(*AT, size=size) as ui:
        await ui.press("2", "r")
        await ui.sees("Old plan", "Event", "New plan", "Valid plan.*VAL agrees", r"\[◆\]", "✗")
        await ui.press("right")
        await ui.sees(r"◆ ━+\[1\]")
        await ui.press(*["left"] * 12, "space")
        await ui.sees(r"○ ─+\[1\]")


async def test_events_follow_one_another_and_the_scenario_reopens(tmp_path):
    async with explorer(*AT) as ui:
        await ui.press("2")
        await ui.sees("slips")
        await ui.press("right", "&", "enter")
        await ui.sees("2 of 2", r"◆.*\[◆\]")
        made = ui.app.screen.scenario
        await ui.press("S", "enter")
    [path] = tmp_path.glob("*.scenario.json")
    assert read_scenario(path).events == made.events
    async with explorer(
        "--engine", "baseline:optimal", "--config", "sokoban", first=lambda _: file_screen(path, None)
    ) as ui:
        await ui.press("r")
        await ui.sees("2 of 2", "blocksworld › 50", "Valid plan")


async def test_another_event_is_drawn_and_toggled_facts_warn_of_a_goal_out_of_reach():
    async with explorer(*AT) as ui:
        await ui.press("2")
        await ui.sees("slips")
        first = ui.app.screen.scenario.event
        await ui.press("@")
        await ui.until(lambda: ui.app.screen.scenario.event != first)
        await ui.press(*["left"] * 12, "%")
        await ui.type("hand is empty")
        await ui.press("enter")
        await ui.type("Done")
        await ui.press("enter")
        await ui.sees("out of reach", "No real world", "At the start")


async def test_a_published_event_is_read_from_its_prompt(published):
    async with explorer(
        "--workspace", published / "planbench/plan-bench", "--instance", 4, "--engine", "replay:gpt-4_chat"
    ) as ui:
        await ui.press("2")
        await ui.sees("recorded.*VAL agrees", r"After step \d")
