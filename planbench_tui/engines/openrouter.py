"""`openrouter:MODEL`: OpenRouter's chat API."""

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import keyed_server
from planbench_tui.engines.spec import EngineSpec

open_model = RemoteEngine
_URL = "https://openrouter.ai/api/v1"


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "chat", *keyed_server(_URL, "OPENROUTER_API_KEY", base_url), nests_effort=True)
