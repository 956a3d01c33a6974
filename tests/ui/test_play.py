"""A student makes the moves."""

from planbench_tui.runs.sessions.saved import saved_attempts
from tests.support.ui import explorer


def on_the_tower(workspace):
    return explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 2)


async def follow_hints(ui, moves):
    for left in range(moves, 0, -1):
        await ui.press("H")
        await ui.sees(f"The goal is {left} step")
        await ui.press("enter")


async def test_an_illegal_move_is_explained_and_the_solution_waits_to_be_asked_for(workspace):
    async with on_the_tower(workspace) as ui:
        await ui.press("p", ";")
        await ui.type("pick up red")
        await ui.press("enter")
        await ui.sees("You cannot pick up the red block: the red block is not clear")
        await ui.press("r")
        await ui.sees("has answered")
        await follow_hints(ui, 4)
        await ui.sees("reached the goal in 4 steps. No plan is better", "to see the", "baseline:sloppy.*fails")
        await ui.press("f")
        await ui.sees("Optimal.*4 steps")


async def test_a_game_survives_leaving_and_is_saved(workspace):
    async with on_the_tower(workspace) as ui:
        await ui.press("p", "down", "enter")
        await ui.settle()
        await ui.press("escape", "]", "[", "p")
        await ui.sees("1 unstack the blue block")
        await ui.settle()
        await follow_hints(ui, 3)
    saved = [(each.fields["label"], each.fields["correct"]) for each in saved_attempts(workspace / "sessions")]
    assert saved == [("solved by hand, 3 hints", True), ("left unfinished", False)]


async def test_the_cursor_stays_in_sight_and_only_a_move_can_be_double_clicked(workspace):
    async with on_the_tower(workspace) as ui:
        await ui.press("p")
        play = ui.app.screen
        await ui.pilot.double_click(play.picture, offset=(5, 2))
        await ui.settle()
        assert not play.played.steps and "▸pick up the orange block" in ui.text
        await follow_hints(ui, 4)
        await ui.press("left")
        await ui.sees("▸stack the red block on top of the blue")
        assert play.active is play.moves


async def test_explore_keeps_the_solution_of_an_unfinished_game_until_it_is_stepped_through(workspace):
    async with on_the_tower(workspace) as ui:
        await ui.press("p", "escape")
        await ui.sees("It is hidden")
        assert "stack" not in ui.text
        await ui.press("right", "left")
        await ui.sees("Optimal.*4 steps")


async def test_a_teacher_draws_an_event_and_starting_again_clears_it():
    async with explorer("--config", "depots", "--instance", 3, size=(80, 24)) as ui:
        await ui.press("p", "@")
        await ui.sees("◆ Meanwhile, ", "after the event")
        await ui.press("Z")
        await ui.sees("initially")
        assert "Meanwhile" not in ui.text
