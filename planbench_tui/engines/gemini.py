"""`gemini:MODEL`: Google's OpenAI-compatible endpoint."""

import re

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import keyed_server
from planbench_tui.engines.spec import EngineSpec

open_model = RemoteEngine
_URL = "https://generativelanguage.googleapis.com/v1beta/openai"
# The key in the body is itself named extra_body.
_SHOW_THOUGHTS = {"extra_body": {"google": {"thinking_config": {"include_thoughts": True}}}}


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    # From Gemini 3 on, Google advises temperature 1.
    recent = model.removeprefix("models/").startswith("gemini-") and not re.search(r"gemini-[12]\.", model)
    url, key_variable = keyed_server(_URL, "GEMINI_API_KEY", base_url)
    return EngineSpec(
        name, model, "chat", url, key_variable, usual_temperature=1.0 if recent else 0.0, extra=_SHOW_THOUGHTS
    )
