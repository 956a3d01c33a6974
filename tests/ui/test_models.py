"""Choosing a model and its settings, and seeing what it is sent."""

import threading

import pytest

from planbench_tui.base.paths import data_dir
from planbench_tui.engines import waiting
from planbench_tui.explorer.permissions import Permissions
from planbench_tui.pddl.planfile import plan_text
from tests.support.bundled import TOWER_PLAN
from tests.support.official import WORDED, fetch_stand_in, publish, record
from tests.support.server import model_list, model_server, refusal
from tests.support.ui import explorer


def at(server):
    return explorer("--config", "blocksworld", "--instance", 2, "--engine", "mock_chat", "--base-url", server.url)


async def show_prompt(ui):
    screen = ui.app.screen
    screen.bring_forward(next(pane for pane in screen.panes if pane.title == "Prompt"))
    screen.redraw()
    await ui.settle()


async def test_the_picker_opens_at_once_and_fills_as_the_server_answers(monkeypatch):
    release = threading.Event()
    with model_server("unused") as server:
        server.pages["/v1/models"] = lambda: release.wait(30) and model_list("small", "large")
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        async with explorer() as ui:
            await ui.press("m")
            await ui.sees("baseline:optimal", "Asking 127.0.0.1")
            await ui.type("lar")
            release.set()
            await ui.sees("ollama:large")
            assert "ollama:small" not in ui.text
            await ui.press("up", "enter")
            assert ui.app.context.engine == "ollama:large"


@pytest.mark.parametrize(
    ("page", "said"),
    [(refusal(401, "No"), "refused the key"), (model_list("text-embedding-3"), "lists no models")],
    ids=["refused", "none that writes"],
)
async def test_a_server_that_offers_no_model_is_named(page, said):
    with model_server("unused") as server:
        server.pages["/v1/models"] = page
        async with at(server) as ui:
            await ui.press("m")
            await ui.sees(said)


async def test_a_visitor_makes_the_host_ask_no_server():
    with model_server("unused") as server:
        async with at(server) as ui:
            ui.app.context.permissions = Permissions(frozenset(), visitor=True)
            await ui.press("m")
            await ui.settle()
            assert "baseline:optimal" in ui.text and not server.look_ups


@pytest.mark.parametrize("section", ["1", "2"])
async def test_settings_made_in_the_explorer_are_shown_and_sent(section):
    with model_server("no plan") as server:
        async with at(server) as ui:
            await ui.press(section)
            await ui.settle()
            await show_prompt(ui)
            await ui.sees("System", "planner assistant")
            await ui.press("a", "o", "enter", *"low", "enter")
            await ui.press("a", "o", "down", "enter", "enter", *"Hush.", "ctrl+s")
            await ui.press("a", "o", "down", "down", "enter", "9", "9", "enter")
            await ui.sees(r"Hush\.", "low effort")
            await ui.press("r")
            await ui.settle()
            assert ui.app.context.flags["request_timeout"] == 99
    [request] = server.requests
    assert (request.messages[0]["content"], request.body["reasoning_effort"]) == ("Hush.", "low")


async def test_system_text_that_the_server_turned_down_is_not_shown_as_sent():
    with model_server(refusal(400, "Unsupported value: 'system'"), "no plan") as server:
        async with at(server) as ui:
            await ui.settle()
            await ui.press("r")
            await ui.settle()
            await show_prompt(ui)
            assert server.requests[-1].prompt[:20] in ui.text and "planner assistant" not in ui.text


async def test_a_silence_is_shown_only_while_it_lasts(monkeypatch):
    monkeypatch.setattr(waiting, "SILENCE_SECONDS", 0.1)
    release = threading.Event()
    with model_server(lambda _: release.wait(30) and "no plan") as server:
        async with at(server) as ui:
            await ui.settle()
            await ui.press("r")
            await ui.sees("has been silent")
            release.set()
            await ui.settle()
            assert "has been silent" not in ui.text


async def test_why_leads_with_what_ended_an_attempt_of_one_move_a_turn():
    with model_server(*["put down the red block"] * 10) as server:
        flags = ("--engine", "mock_chat", "--base-url", server.url, "--strategy", "stepwise")
        async with explorer(*flags, size=(100, 30)) as ui:
            await ui.press("r")
            await ui.sees(r"╭ Why .*\n│ ✗ After 10 turns and 10 illegal moves, it ended at the cap")


async def test_a_set_that_the_recorded_model_never_answered_suggests_another_model():
    async with explorer("--config", "museum", "--engine", "replay:gpt-4_chat") as ui:
        await ui.sees("No answers of 'gpt-4_chat' to museum", r"Press\s+m\s+to\s+choose\s+another")
        assert "'fetch'" not in ui.text


async def test_the_picker_marks_recordings_that_have_reasoning_and_leads_to_a_published_one():
    thought = record(2, WORDED, plan_text(TOWER_PLAN), "pick up the red block", False)
    publish(fetch_stand_in(), "blocksworld", "thinker", [thought | {"response_object": {"reasoning": "A giraffe."}}])
    async with explorer() as ui:
        await ui.press("m")
        await ui.sees(
            "replay:thinker +recorded.*with reasoning", "replay:o1-preview_chat +recorded on other problems  "
        )
        await ui.type("published")
        await ui.press("enter")
        await ui.sees("A giraffe", "by thinker")


async def connect(ui, address):
    await ui.sees("a server's address")
    await ui.type(address)
    await ui.press("enter")


async def test_an_address_in_the_picker_lists_that_servers_models_and_moves_no_other_model_or_key(monkeypatch):
    with model_server("no plan") as home, model_server("no plan") as typed:
        typed.pages["/v1/models"] = model_list("own")
        monkeypatch.setenv("OPENAI_BASE_URL", home.url)
        monkeypatch.setenv("OPENAI_API_KEY", "secret-4711")
        async with explorer("--config", "blocksworld", "--instance", 2) as ui:
            await ui.press("m")
            await connect(ui, f"127.0.0.1:{typed.server_port}")
            await ui.sees("own_chat")
            await ui.press("enter", "r")
            await ui.settle()
            assert ui.app.context.setup().results_name == "own_chat"
            await ui.press("m")
            await ui.sees("mock_chat", "own_chat")
            await ui.type("mock_chat")
            await ui.press("enter", "r")
            await ui.settle()
            await ui.press("m", *"own_chat", "enter")
            await ui.settle()
    assert [each.body["model"] for each in typed.requests] == ["own"]
    assert [(each.body["model"], each.headers["authorization"]) for each in home.requests] == [
        ("mock", "Bearer secret-4711")
    ]
    assert all("authorization" not in each.headers for each in (*typed.requests, *typed.look_ups))
    remembered = (data_dir() / "explorer.json").read_text()
    assert "own_chat" not in remembered and str(typed.server_port) not in remembered


async def test_a_server_that_lists_no_models_takes_a_name_after_a_faulty_address():
    with model_server("no plan") as server:
        server.pages.clear()
        async with explorer() as ui:
            await ui.press("m")
            await connect(ui, "htp://localhost")
            await ui.sees("not a web address")
            await ui.press("ctrl+u", *f"{server.url}/chat/completions", "enter")
            await ui.sees("lists no models. Type a name")
            await ui.press("enter", *"own", "enter", "r")
            await ui.settle()
    assert [(each.path, each.body["model"]) for each in server.requests] == [("/v1/chat/completions", "own")]


async def test_a_visitor_who_may_use_models_cannot_give_an_address():
    with model_server("unused") as server:
        async with explorer() as ui:
            ui.app.context.permissions = Permissions(frozenset({"models"}), visitor=True)
            await ui.press("m", *server.url, "enter")
            await ui.settle()
            assert "address" not in ui.text and "Nothing matches" in ui.text
            assert not (server.look_ups or ui.app.context.served_at)
