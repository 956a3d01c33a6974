"""`anthropic:MODEL`: Anthropic's Messages API, which gives the thinking that its chat API hides."""

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import ANTHROPIC_KEY, ANTHROPIC_URL, keyed_server
from planbench_tui.engines.spec import EngineSpec

open_model = RemoteEngine


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "messages", *keyed_server(ANTHROPIC_URL, ANTHROPIC_KEY, base_url))
