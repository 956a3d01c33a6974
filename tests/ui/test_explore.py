import re
import threading

import pytest

from planbench_tui.base.files import write_text
from planbench_tui.base.paths import config_dir, data_dir
from planbench_tui.base.settings import settings_path
from planbench_tui.pddl.planfile import plan_text
from tests.support.bundled import TOWER_PLAN, TOWER_WORDS
from tests.support.server import BAD_KEY, chunk, model_server
from tests.support.tools import FERRY_PLAN, crossing_files, shell_script
from tests.support.ui import explorer, opened

TOWER_AT = ("--config", "blocksworld", "--instance", 2)
WRONG = "unstack the blue block from on top of the red block\npick up the red block\n"


def on_tower(workspace, server=None, *more, **options):
    engine = ("--engine", "mock_chat", "--base-url", server.url) if server else ()
    return explorer("--workspace", workspace, *TOWER_AT, *engine, *more, **options)


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_with_no_set_up_words_stand_beside_pddl_and_r_gives_a_verdict(size):
    async with explorer(size=size) as ui:
        await ui.sees(r"block is clear .*\(clear [a-z]\)")
        await ui.press("r")
        await ui.sees(r"(?s)baseline,.*no model", r"(?s)✗ (Fails|Goal).*VAL agrees")
        await ui.press("v", "v")
        await ui.sees("Checking plan")


async def test_steps_are_judged_while_the_answer_streams_and_its_text_stays_text(workspace):
    go_on = threading.Event()

    def reply(_):
        yield chunk(reasoning_content="Let me think.")
        yield f"[/x] [bold]So\x1b[2J:\n{WRONG}"
        go_on.wait(30)
        yield "[PLAN END]"

    with model_server(reply) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees(re.escape("[/x] [bold]So:"), "Reasoning of 13", r"✗ 2 +\(pick-up a\)", "Answering")
            go_on.set()
            await ui.sees(
                "Step 2 is impossible: the hand is not empty", "650 tokens", "Step 1 did", r"\+ optimal: \(put-down b\)"
            )
            await ui.press("left")
            await ui.sees("After step 1 of 2", r"\+ the hand is holding the blue block")


async def test_a_late_answer_never_lands_on_another_instance(workspace):
    go_on = threading.Event()

    def reply(_):
        yield "Starting\n"
        go_on.wait(30)
        yield from ["too late\n"] * 20_000

    with model_server(reply) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Starting")
            await ui.press("]")
            go_on.set()
            await ui.until(server.hung_up.is_set)
            await ui.sees("› 3 ›")
            assert "too late" not in ui.text and "Starting" not in ui.text


async def test_a_failure_is_no_verdict(workspace):
    with model_server(BAD_KEY) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("No verdict")


async def test_an_equally_good_plan_is_not_called_wrong(workspace):
    other = TOWER_WORDS.replace("put down the blue block", "stack the blue block on top of the orange block")
    for answer in (other, TOWER_WORDS):
        with model_server(answer) as server:
            async with on_tower(workspace, server) as ui:
                await ui.press("r")
                await ui.sees("Valid, and optimal")
                assert not re.search(r"[+−] \((put-down|stack)", ui.text)


async def test_the_planner_finishes_a_plan_and_a_person_edits_one(workspace):
    with model_server(WRONG) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 2")
            await ui.press("a", "p")
            await ui.sees("Valid plan of 4 steps", "1 step of the answer")
            await ui.press("a", "p")
            await ui.sees("Fails at step 2")
            await ui.press("e", "e")
            ui.app.screen.editor.text = plan_text(TOWER_PLAN)
            await ui.press("ctrl+s")
            await ui.sees("Valid plan of 4 steps", "edited by hand")


async def test_a_complaint_can_be_edited_before_it_goes_back(workspace):
    with model_server(WRONG, TOWER_WORDS) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 2.*VAL")
            await ui.press("e", "c")
            await ui.sees("ctrl\\+s Accept")
            await ui.type("Oh no")
            await ui.press("ctrl+s")
            await ui.sees("round 2 of 2", "Valid plan")
            await ui.press("g", "R")
            await ui.sees("round 1 of 2", "Fails at step 2")
    assert len(server.requests) == 2 and server.requests[1].prompt.startswith("Oh noThe above plan is invalid")


async def test_it_reopens_where_it_was_left_but_forgets_the_server(workspace):
    with model_server(TOWER_WORDS) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("VAL agrees")
    async with explorer("--workspace", workspace) as ui:
        await ui.sees("› 2 › t1.* · baseline:sloppy", r"2 +4 steps ✓")
        await ui.press("6")
        await ui.sees("blocksworld +2 t1 +mock_chat")
        await ui.press("r", "enter")
        await ui.sees("Valid plan of 4 steps.*VAL agrees", "After step 4")
    assert "127.0.0.1" not in (data_dir() / "explorer.json").read_text()


@pytest.mark.parametrize(
    ("task", "shown"),
    [
        ("t2", "against an optimal"),
        ("t3", "kind of fault"),
        ("t4", "Goal gains"),
        ("t7", "Invented"),
        ("t8_2", "Goal drops"),
        ("t6", "Event +After step"),
    ],
)
async def test_each_task_has_its_view(task, shown):
    async with explorer("--instance", 50, "--task", task) as ui:
        await ui.press("r")
        await ui.sees(shown)


async def test_the_library_filters_and_opens_another_domain_whose_disguise_comes_off():
    async with explorer(size=(80, 24)) as ui:
        await ui.press("/")
        await ui.type("myst 77")
        await ui.press("enter")
        await ui.sees("› 77 ›", r"▸\+ mystery_blocksworld")
        assert "sokoban" not in ui.text
        await ui.press("enter", "escape", "escape")
        await ui.sees("mystery_blocksworld › 77", "harmony")
        await ui.press("v", "u")
        await ui.sees("the hand is empty")


@pytest.mark.parametrize(("variable", "script"), [("VAL", "kill -SEGV $$"), ("FAST_DOWNWARD", "exit 99")])
async def test_with_a_tool_broken_what_can_be_known_is_shown(tmp_path, monkeypatch, variable, script):
    monkeypatch.setenv(variable, shell_script(tmp_path / "tool", script))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "plan").write_text(plan_text(FERRY_PLAN))
    async with opened(*crossing_files(tmp_path), tmp_path / "plan") as ui:
        await ui.sees("Valid plan of 3 steps", "VAL unavailable" if variable == "VAL" else "Fast Downward")


async def test_keys_are_rebound_and_a_theme_reloads_on_save():
    write_text(settings_path(), "theme: mine\nkeys:\n  next_instance: J\n")
    write_text(theme := config_dir() / "themes/mine.yaml", 'accent: "#010203"')
    async with explorer() as ui:
        await ui.press("J")
        await ui.sees("› 43 ›")
        await ui.keeps(lambda: write_text(theme, 'accent: "#040506"'), "Reloaded")
        assert ui.app.palette.colours["accent"].name == "#040506"


async def test_published_mistakes_are_one_key_apart(published):
    root = published / "planbench/llm_planning_analysis"
    async with explorer("--workspace", root, "--config", "blocksworld", "--engine", "replay:gpt-4_chat") as ui:
        await ui.sees(r"4\?? +(\d+ steps)? ✗")
        await ui.press("n")
        await ui.sees("› 4 ›", "Fails at step.*recorded.*VAL agrees")
