"""`NAME_chat` and `NAME`: OpenAI's chat and completion APIs, at OpenAI or at any server that speaks them."""

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import openai_server
from planbench_tui.engines.spec import NEXT_PROBLEM, EngineSpec

open_model = RemoteEngine


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    url, key_variable = openai_server(base_url)
    if model.endswith("_chat"):
        return EngineSpec(name, model.removesuffix("_chat"), "chat", url, key_variable)
    return EngineSpec(name, model, "completion", url, key_variable, stop=NEXT_PROBLEM)
