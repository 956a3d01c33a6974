"""`ollama:MODEL`: Ollama's OpenAI-compatible endpoint."""

import os

from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.servers import checked_url
from planbench_tui.engines.spec import EngineSpec

open_model = RemoteEngine
_PORT = 11434


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "chat", checked_url(base_url, "--base-url") if base_url else _server())


def _server() -> str:
    """OLLAMA_HOST as Ollama itself reads it: the scheme, the host and the port may each be left out."""
    host = os.environ.get("OLLAMA_HOST", "").strip().rstrip("/")
    if "://" not in host:
        name, colon, port = host.rpartition(":")
        if not (colon and port.isdecimal()):
            name, port = host, str(_PORT)
        host = f"http://{'127.0.0.1' if name in ('', '0.0.0.0') else name}:{port}"
    return checked_url(host, "OLLAMA_HOST").removesuffix("/v1") + "/v1"
