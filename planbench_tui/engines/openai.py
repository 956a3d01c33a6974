"""`openai:MODEL`: OpenAI's Responses API, which gives summaries of the reasoning."""

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import openai_server
from planbench_tui.engines.spec import EngineSpec

open_model = RemoteEngine


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "responses", *openai_server(base_url))
