"""Which failures are tried again, which stop a run, and where keys go."""

import email.utils
import time

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.engines import retrying
from planbench_tui.engines.opening import EngineOptions, engine_spec, open_engine
from planbench_tui.engines.types import EngineError, Request, Retry
from tests.support.engines import KEY, write_settings
from tests.support.server import CUT, RATE_LIMIT, Plain, chunk, model_server, refusal

ASK = Request.of("Plan it.")
OVERFLOW = {"type": "exceed_context_size_error", "message": "No room", "n_prompt_tokens": 5000, "n_ctx": 4096}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0.001)


@pytest.mark.parametrize(
    "failure",
    [
        RATE_LIMIT,
        refusal(500, "Oops"),
        Plain(502, b"<html>Bad gateway</html>"),
        ["half", CUT],
        ["half", b"data: [DONE]\n\n", CUT],
        ["half", {"choices": [], "error": "lost the GPU"}],
        ["half", {"error": {"code": 503, "message": "No provider"}}],
        ["half", b'error: {"code": 500, "message": "slot died"}\n\n'],
        ["half", b"data: {broken\n\n"],
        ["half", chunk("insufficient_system_resource"), CUT],
    ],
)
def test_a_failure_that_may_pass_is_tried_again(failure):
    with model_server(failure, "whole") as server:
        items = list(open_engine("m_chat", EngineOptions(server.url)).stream(ASK))
    assert sum(isinstance(item, Retry) for item in items) == 1 and items[-1].text == "whole"


@pytest.mark.parametrize(
    ("failure", "kind", "words", "requests"),
    [
        (refusal(401, "Wrong"), "fatal", "key", 1),
        (refusal(402, "Pay"), "fatal", "credit", 1),
        (refusal(429, "Pay", code="insufficient_quota"), "fatal", "credit", 1),
        (refusal(404, "Unknown"), "fatal", "does not offer 'm'", 1),
        (refusal(429, "Request too large for m", code="rate_limit_exceeded"), "refused", "too large", 1),
        (refusal(400, "temperature is above 2", param="temperature"), "refused", "above 2", 1),
        (Plain(400, {"error": OVERFLOW}), "overflow", "4096", 1),
        ([{"error": OVERFLOW}], "overflow", "5000", 1),
        (refusal(500, "Context size has been exceeded."), "overflow", "context", 1),
        ([{"error": {"code": "402", "message": "Error", "metadata": {"raw": "empty purse"}}}], "fatal", "purse", 1),
        (["x", chunk("content_filter"), CUT], "refused", "filter", 1),
        (["x", chunk("content_filter: RECITATION"), CUT], "refused", "filter", 1),
        (refusal(400, "Your credit balance is too low."), "fatal", "credit", 1),
        (Plain(400, [{"error": {"code": 400, "message": "API key not valid."}}]), "fatal", "refused the key", 1),
        (refusal(400, "m is not a valid model ID"), "fatal", "does not offer", 1),
        (refusal(400, "User location is not supported for the API use."), "fatal", "region", 1),
        (RATE_LIMIT, "rate_limit", "Slow down", 3),
        (["half", CUT], "transient", "ended before", 3),
    ],
)
def test_a_lasting_failure_is_named(failure, kind, words, requests):
    with model_server(failure) as server, pytest.raises(EngineError, match=words) as caught:
        open_engine("m_chat", EngineOptions(server.url, retries=2)).ask(ASK)
    assert (caught.value.kind, len(server.requests)) == (kind, requests) and caught.value.remedy


@pytest.mark.parametrize(
    ("headers", "low", "high"),
    [
        ({"retry-after-ms": "1500", "Retry-After": "9"}, 1.5, 1.5),
        ({"Retry-After": "9"}, 9, 9),
        ({"Retry-After": "DATE"}, 20, 50),
        ({"Retry-After": "86400"}, 60, 60),
        ({"Retry-After": "soon"}, 0.0005, 0.001),
    ],
)
def test_the_wait_is_the_one_asked_for_within_a_cap(headers, low, high):
    date = email.utils.formatdate(time.time() + 50, usegmt=True)
    with model_server(refusal(429, "Wait", {k: v.replace("DATE", date) for k, v in headers.items()})) as server:
        retry = next(open_engine("m_chat", EngineOptions(server.url)).stream(ASK))
    assert low <= retry.seconds <= high


def test_a_server_that_was_never_there_is_fatal_and_its_address_stays_out_of_the_message():
    with model_server("unused") as server:
        pass
    with pytest.raises(EngineError, match="cannot be reached") as caught:
        open_engine("m_chat", EngineOptions(server.url)).ask(ASK)
    assert caught.value.fatal and server.url in caught.value.remedy
    assert str(server.server_port) not in caught.value.message


def test_the_openai_key_and_account_go_only_to_their_own_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    with model_server("ok") as home, model_server("ok") as other:
        monkeypatch.setenv("OPENAI_BASE_URL", home.url)
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{other.server_port}")
        open_engine("m_chat").ask(ASK)
        open_engine("m_chat", EngineOptions(other.url)).ask(ASK)
        open_engine("ollama:llama3:8b").ask(ASK)
    assert home.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert [request.body["model"] for request in other.requests] == ["m", "llama3:8b"]
    assert not any(KEY in str(request.headers) or "authorization" in request.headers for request in other.requests)


def test_a_key_does_not_follow_a_redirect(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with (
        model_server("ok") as other,
        model_server(Plain(307, {}, {"Location": f"{other.url}/chat/completions"})) as home,
    ):
        monkeypatch.setenv("OPENAI_BASE_URL", home.url)
        assert open_engine("m_chat").ask(ASK).text == "ok"
    assert KEY not in str(other.requests[0].headers)


def test_an_echoed_key_is_taken_out_of_the_error(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with model_server(refusal(401, f"Bad key {KEY}, or sec*****711")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(EngineError) as caught:
            open_engine("m_chat").ask(ASK)
    assert caught.value.message.endswith("Bad key [key], or [key]")


def test_a_profile_gives_server_key_sampling_and_prices(monkeypatch):
    monkeypatch.setenv("LAB_KEY", KEY)
    with model_server("ok") as lab, model_server("ok") as other:
        write_settings(
            f"profiles:\n  lab:\n    model: big\n    base_url: {lab.url}\n    key_variable: LAB_KEY\n"
            "    temperature: 0.7\n    extra: {seed: 3}\n    prices: {input: 1, output: 8}\n"
        )
        reply = open_engine("lab").ask(ASK)
        open_engine("lab", EngineOptions(other.url)).ask(ASK)
        monkeypatch.delenv("LAB_KEY")
        with pytest.raises(EngineError, match="LAB_KEY is not set"):
            open_engine("lab").ask(ASK)
    assert (reply.cost, reply.sampling) == (0.001, {"temperature": 0.7, "seed": 3})
    assert lab.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "authorization" not in other.requests[0].headers


@pytest.mark.parametrize(
    ("line", "words"),
    [(f"api_key: {KEY}", "unknown field"), (f"key_variable: {KEY}", "wrong form"), ("prices: 3", "wrong form")],
)
def test_a_faulty_profile_is_located_without_showing_the_line(line, words):
    write_settings(f"profiles:\n  lab:\n    model: big\n    {line}\n")
    with pytest.raises(InputError, match=words) as caught:
        open_engine("lab")
    assert caught.value.location.line == 4 and KEY not in caught.value.describe()


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":9000", "http://127.0.0.1:9000/v1"),
        ('"gpu:9000"', "http://gpu:9000/v1"),
        ("::", "http://[::1]:11434/v1"),
        ("fd00::5", "http://[fd00::5]:11434/v1"),
        ("[fd00::5]:9000", "http://[fd00::5]:9000/v1"),
        ("gpu:9000/llm", "http://gpu:9000/llm/v1"),
        ("gpu/llm", "http://gpu:11434/llm/v1"),
        ("http://0.0.0.0:9000", "http://127.0.0.1:9000/v1"),
        ("ollama.com", "https://ollama.com/v1"),
        ("gpu", "http://gpu:11434/v1"),
        ("https://gpu.example/", "https://gpu.example/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert engine_spec("ollama:m").base_url == url


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("_chat", {}, "names no model"),
        ("baseline:optimal", {}, "not a model"),
        ("m", {"base_url": "localhost:8000"}, "not a web address"),
        ("m", {"reasoning_effort": "../up"}, "no level"),
        ("m", {"temperature": -1}, "temperature"),
    ],
)
def test_bad_names_and_options_are_refused(name, options, words):
    with pytest.raises(InputError, match=words):
        open_engine(name, EngineOptions(**options))


def test_a_folder_is_the_name_without_slashes_and_colons():
    assert folder_name("hf:org/model") == "hf_org_model"
