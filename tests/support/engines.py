"""Asking an engine at a scripted server, and the events of the newer APIs."""

from planbench_tui.base.settings import settings_path
from planbench_tui.engines.opening import EngineOptions, open_engine
from planbench_tui.engines.types import Notice, Request
from tests.support.server import CUT, model_server

ASK = Request.of("Plan it.", system="Be brief.")
KEY = "secret-4711"


def exchange(*replies, name="mock_chat", request=ASK, **options):
    with model_server(*replies) as server:
        items = list(open_engine(name, EngineOptions(server.url, **options)).stream(request))
    return items, [received.body for received in server.requests]


def notices(items):
    return " ".join(item.text for item in items if isinstance(item, Notice))


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)


def responses_stream(text="go", status="completed", **response):
    usage = {
        "input_tokens": 60,
        "output_tokens": 45,
        "input_tokens_details": {"cached_tokens": 7},
        "output_tokens_details": {"reasoning_tokens": 40},
    }
    return [
        {"type": "response.created", "response": {"status": "in_progress", "error": None}},
        {"type": "response.reasoning_summary_text.delta", "delta": "First."},
        {"type": "response.reasoning_summary_part.done"},
        {"type": "response.reasoning_text.delta", "delta": "Second."},
        {"type": "response.output_text.delta", "delta": text},
        {"type": "response.output_text.done", "text": text},
        {"type": f"response.{status}", "response": {"model": "m-2026", "usage": usage, **response}},
        CUT,
    ]


def messages_stream(text="go", stop_reason="end_turn"):
    opening = {"input_tokens": 50, "cache_creation_input_tokens": 3, "cache_read_input_tokens": 7, "output_tokens": 1}
    closing = {"output_tokens": 45, "output_tokens_details": {"thinking_tokens": 40}}
    return [
        {"type": "message_start", "message": {"model": "m-2026", "content": [], "usage": opening}},
        {"type": "ping"},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "First.\n\nSecond."}},
        {"type": "content_block_delta", "delta": {"type": "signature_delta", "signature": "s"}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": closing},
        {"type": "message_stop"},
        CUT,
    ]
