import pytest

from planbench_tui.core.transcript import Transcript
from planbench_tui.explorer.replan.timeline import stops_of
from planbench_tui.pictures.picture import Room, draw
from planbench_tui.sessions.saved import saved_attempts
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.acting.scenario import Scenario, read_scenario
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.ui.opening import file_screen
from planbench_tui.ui.replan.rows import moment_at
from tests.support.bundled import bundled
from tests.support.server import model_server
from tests.support.ui import explorer, opened

AT = ("--config", "blocksworld", "--instance", 50, "--engine", "baseline:optimal")


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_r_may_come_before_the_event_and_the_timeline_steps_through_it(size):
    async with explorer(*AT, size=size) as ui:
        await ui.press("2", "r")
        await ui.sees("Old plan", "Event", "New plan", "Valid plan.*VAL agrees", r"\[◆\]")
        await ui.press("left", "right")
        await ui.sees("the event strikes", "✗")
        await ui.press("right")
        await ui.sees(r"◆ ━+\[1\]")
        await ui.press(*["left"] * 12, "space")
        await ui.sees(r"○ ─+\[1\]")


async def test_events_follow_one_another_and_the_scenario_reopens(tmp_path):
    async with explorer(*AT) as ui:
        await ui.press("2")
        await ui.sees("the magenta block slips")
        await ui.press("right", "e", "n", "enter")
        await ui.sees("2 of 2", r"◆.*\[◆\]")
        made = ui.app.screen.timeline.scenario
        await ui.press("f", "s", "enter")
    [path] = tmp_path.glob("*.scenario.json")
    assert read_scenario(path).events == made.events
    async with explorer(
        "--engine", "baseline:optimal", "--config", "sokoban", first=lambda _: file_screen(path, None)
    ) as ui:
        await ui.press("r")
        await ui.sees("2 of 2", "blocksworld › 50", "Valid plan")


async def test_a_recorded_answer_is_named_and_its_list_is_kept(cli, workspace):
    flags = ("--workspace", workspace, "--config", "blocksworld")
    cli("run", *flags, "--task", "t6", "--engine", "baseline:optimal", "--specific_instances", 2, 5)
    [path] = workspace.glob("results/**/task_6*.json")
    async with opened(path, *flags) as ui:
        await ui.sees("blocksworld", "2/2")
        await ui.press("enter")
        await ui.settle()
        await ui.press("enter")
        await ui.sees("VAL agrees")
        for key, instance in (("2", 2), ("]", 5), ("]", 2)):
            await ui.press(key)
            await ui.sees("Timeline", rf"› {instance} · replay:\S*optimal \(r asks baseline:sloppy\)", "Valid plan")


async def test_toggled_facts_warn_of_a_goal_out_of_reach():
    async with explorer(*AT) as ui:
        await ui.press("2")
        await ui.sees("slips")
        await ui.press(*["left"] * 4, "e", "f")
        await ui.type("hand is empty")
        await ui.press("enter")
        await ui.type("Done")
        await ui.press("enter")
        await ui.sees("out of reach", "No real world", "At the start")
        await ui.press("r")
        await ui.sees("Correct: no plan exists")
        assert "Press r" not in ui.text


async def test_a_published_event_is_read_from_its_prompt(published):
    async with explorer(
        "--workspace", published / "planbench/plan-bench", "--instance", 4, "--engine", "replay:gpt-4_chat"
    ) as ui:
        await ui.press("2")
        await ui.sees("recorded.*VAL agrees", r"After step \d")


async def test_a_wrong_answer_is_explained_finished_and_complained_about():
    async with explorer(*AT[:-1], "baseline:sloppy") as ui:
        await ui.press("2", "r")
        await ui.sees("Why", "Tell the model")
        await ui.press("a", "p")
        await ui.sees("Valid plan.*then the planner's", r"\[◆\]━+ 1 ━+ 2")
        await ui.press("a", "p")
        await ui.sees("Tell the model")
        await ui.press("a", "c")
        await ui.sees("Valid plan", "round 2 of 2")


async def test_clicks_on_the_timeline_and_on_steps_move_the_cursor():
    async with explorer(*AT) as ui:
        await ui.press("2", "r")
        await ui.sees("VAL agrees")
        screen = ui.app.screen
        for pane, offset, stop in [
            (screen.line, (9, 1), ("old", 0, 1)),
            (screen.new, (8, 3), ("new", 1, 2)),
            (screen.old, (8, 3), ("old", 0, 2)),
            (screen.planners, (8, 2), ("new", 1, 1)),
        ]:
            await ui.pilot.click(pane, offset=offset)
            await ui.until(lambda stop=stop: screen.timeline.stop == stop, stop)
        await ui.sees("the planner's plan")


async def test_a_model_that_misses_the_event_is_shown_so_and_its_run_replays(workspace):
    async with explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 2) as ui:
        await ui.press("2")
        await ui.sees("the event strikes")
        scenario = ui.app.screen.timeline.scenario
    event, rest = scenario.event, scenario.rest_of_old_plan
    assert rest.failed_step == 1
    moves = [*event.old_plan[: event.step + 1], *scenario.question.reference]
    with model_server(*map(scenario.question.wording.step, moves)) as server:
        model = ("--engine", "mock_chat", "--base-url", server.url, "--strategy", "stepwise")
        async with explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 2, *model) as ui:
            await ui.press("2", "r")
            await ui.sees("The model missed the event", "the same as the best one", "1 illegal move", "VAL agrees")
            live = ui.app.screen.bench.transcript
    async with explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 3) as ui:
        await ui.press("6")
        await ui.sees("events in mid-run")
        await ui.press("enter")
        await ui.sees("The model missed the event", "VAL agrees")
        await ui.press("2")
        await ui.sees("blocksworld › 2", "Timeline", "The model missed the event")
    assert f"Meanwhile, {event.description}. Now " in server.requests[event.step].prompt
    [saved] = saved_attempts(workspace.glob("sessions/*.jsonl"))
    replayed = Transcript.of(saved.replay())
    assert replayed.score.correct and replayed.score.summary == live.score.summary
    assert replayed.annotation == live.annotation
    assert not list(workspace.glob("results/**/*.json"))


def test_the_picture_holds_still_across_the_event():
    scenario = Scenario(ask("t6", bundled(), 50, Planner()))
    every, wording = stops_of(scenario.events, scenario.planners), scenario.question.wording
    places = set()
    for stop in every:
        moment = moment_at(scenario, scenario.planners, every, stop, scenario.question.wording)
        lines = draw(moment.problem, wording, moment.state, moment.move, Room(110, 30))
        texts = ["".join(span[0] for span in line) for line in lines]
        places |= {(row, text.index("b:blue")) for row, text in enumerate(texts[:-4]) if "b:blue" in text}
    assert len(places) == 1


async def test_a_player_whose_every_move_is_refused_stays_at_the_start():
    with model_server("put down the blue block") as server:
        flags = ("--instance", 42, "--engine", "mock_chat", "--base-url", server.url, "--strategy", "stepwise")
        async with explorer("--config", "blocksworld", *flags) as ui:
            await ui.press("2", "r")
            await ui.sees("10 illegal moves", "no event has struck", "initially")
            assert "◆ ━" not in ui.text and "[◆]" not in ui.text


async def test_a_plan_that_fails_is_listed_whole_once_an_event_strikes_it():
    with model_server("put down the red block\npick up the blue block\n[PLAN END]") as server:
        async with explorer(*AT[:4], "--engine", "mock_chat", "--base-url", server.url) as ui:
            await ui.press("2", "r")
            await ui.sees("Step 1 is impossible")
            await ui.press("e", "n", "enter")
            await ui.sees("2 of 2", "✗ 1 ", "· 2 ", "breaks: ")
            assert ui.app.screen.timeline.scenario.event.old_plan == (("put-down", "a"), ("pick-up", "b"))
            await ui.press("e", "d")
            await ui.settle()
            assert len(ui.app.screen.timeline.scenario.event.old_plan) == 2


async def test_a_long_event_is_offered_whole():
    async with explorer("--config", "mystery_blocksworld", "--instance", 40) as ui:
        await ui.press("2")
        await ui.sees("v u unmasks the disguise")
        await ui.settle()
        await ui.press("e", "n")
        await ui.sees("What happens after", r"harmony and province object\W+c")
