"""A server that is called OpenAI-compatible, and speaks only the chat API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.engines.opening import EngineOptions, chat_name, open_engine
from planbench_tui.engines.servers import typed_address
from planbench_tui.engines.types import EngineError
from tests.support.engines import ASK, exchange, notices
from tests.support.server import HANG_UP, Plain, model_server, refusal

ELSEWHERE = {
    "404": Plain(404, {"detail": "Not Found"}),
    "405": Plain(405, b"<html>Method Not Allowed</html>"),
    "501": Plain(501, {}),
    "400": refusal(400, "'messages' is required"),
    "hangs up": HANG_UP,
}


def chat_only(elsewhere):
    return lambda request: "ok" if request.path == "/v1/chat/completions" else elsewhere


@pytest.mark.parametrize(
    ("name", "how"), [*(("openai:m", how) for how in ELSEWHERE), *(("m", how) for how in ("404", "405", "501", "400"))]
)
def test_it_is_asked_by_chat_without_a_wait(name, how):
    items, bodies = exchange(chat_only(ELSEWHERE[how]), name=name, retries=0)
    assert items[-1].text == "ok" and bodies[-1]["model"] == "m"
    assert notices(items).endswith("so it is asked as m_chat.")


@pytest.mark.parametrize("elsewhere", [ELSEWHERE["404"], HANG_UP], ids=["404", "hangs up"])
def test_requests_that_are_under_way_together_all_go_over(elsewhere):
    with model_server(chat_only(elsewhere)) as server, ThreadPoolExecutor(8) as pool:
        engine = open_engine("openai:m", EngineOptions(server.url, retries=0))
        assert set(pool.map(lambda _: engine.ask(ASK).text, range(24))) == {"ok"}


def test_dropped_connections_never_turn_a_completion_into_a_chat():
    with model_server(HANG_UP, HANG_UP, "ok") as server:
        engine = open_engine("m", EngineOptions(server.url, retries=0))
        for _ in range(2):
            with pytest.raises(EngineError, match="hung up") as failure:
                engine.ask(ASK)
            assert "m_chat" in failure.value.remedy
        assert (
            notices(list(engine.stream(ASK))) == "m was given bare text to continue. To chat with it, name it m_chat."
        )
    assert {request.path for request in server.requests} == {"/v1/completions"}


@pytest.mark.parametrize("before", [[], ["ok"]], ids=["chat fails too", "it has answered"])
def test_a_server_that_was_only_down_keeps_its_api(before):
    failures = [ELSEWHERE["404"]] * (1 if before else 2)
    with model_server(*before, *failures, "ok") as server:
        engine = open_engine("m", EngineOptions(server.url, retries=0))
        assert [engine.ask(ASK).text for _ in before] == before
        with pytest.raises(EngineError, match="404"):
            engine.ask(ASK)
        assert engine.ask(ASK).text == "ok" and server.requests[-1].path == "/v1/completions"


def test_an_unknown_model_is_not_taken_for_a_missing_api():
    with pytest.raises(EngineError, match="does not offer 'm'"):
        exchange(refusal(404, "The model `m` does not exist."), "ok", name="openai:m")


@pytest.mark.parametrize("elsewhere", [ELSEWHERE["404"], HANG_UP], ids=["404", "hangs up"])
def test_anthropics_api_names_the_spelling_that_works(elsewhere):
    with pytest.raises(EngineError, match="may not speak") as failure:
        exchange(chat_only(elsewhere), name="anthropic:m", retries=0)
    assert "m_chat" in failure.value.remedy


def test_an_address_is_no_engine():
    with pytest.raises(InputError) as fault:
        open_engine("http://localhost:8000/v1")
    assert "--base-url" in fault.value.remedy


def test_only_a_bare_name_is_turned_into_a_chat_models():
    assert [chat_name(name) for name in ("m", "qwen3:8b")] == ["m_chat", "qwen3:8b_chat"]
    assert all(chat_name(name) == name for name in ("m_chat", "openai:m", "bloom", "baseline:optimal"))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("http://gpu:8000/v1", "http://gpu:8000/v1"),
        ("https://llm.example.org/", "https://llm.example.org/v1"),
        ("localhost:8000", "http://localhost:8000/v1"),
        ("127.0.0.1:80/api", "http://127.0.0.1:80/api"),
        ("gpu:8000", "http://gpu:8000/v1"),
        ("gpu:80/v1", "http://gpu:80/v1"),
        ("llm.example.org/openai/v1", "https://llm.example.org/openai/v1"),
        *((name, None) for name in ("qwen3:32b", "llama3.1:70", "org/v1", "ollama:x/v1", "openrouter:a/b-3.1")),
    ],
)
def test_an_address_is_told_from_a_name(typed, address):
    assert typed_address(typed) == address
