"""`finetuned:ID`: a completion model that was trained to write a plan and stop."""

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import openai_server
from planbench_tui.engines.spec import END_OF_PLAN, EngineSpec

open_model = RemoteEngine


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "completion", *openai_server(base_url), stop=END_OF_PLAN)
