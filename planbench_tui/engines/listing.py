"""The models that the user's servers offer. A server is asked only if the user has configured it."""

import contextlib
import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.settings import load_settings
from planbench_tui.engines.opening import EngineOptions, engine_spec
from planbench_tui.engines.profiles import OTHER_MODEL
from planbench_tui.engines.registry import ENGINES, NO_PREFIX
from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.spec import EngineSpec

_WRITES_NO_TEXT = re.compile(r"embed|whisper|tts|transcribe|dall-e|imagen?\b|moderation|realtime|\b(sora|veo)\b")


@dataclass(frozen=True)
class Server:
    spec: EngineSpec
    prefix: str
    suffix: str = ""
    """A model's name between `prefix` and this is an engine's name."""

    @property
    def host(self) -> str:
        return urlsplit(self.spec.base_url).netloc.rpartition("@")[2]

    def engines(self, cancel: Cancel) -> list[str]:
        """Asks the server. Raises `EngineError`."""
        models = RemoteEngine(self.spec).offered(cancel)
        return [f"{self.prefix}{model}{self.suffix}" for model in models if not _WRITES_NO_TEXT.search(model)]


def configured_servers(base_url: str | None = None, in_use: str = "") -> list[Server]:
    """Needs no network. `base_url` redirects every engine, so it is then the only server, named as `in_use` is."""
    if base_url:
        prefix = in_use.partition(":")[0]
        prefixes = [prefix if prefix in ENGINES and ENGINES[prefix].variable else NO_PREFIX]
    else:
        prefixes = [prefix for prefix, kind in ENGINES.items() if os.environ.get(kind.variable, "").strip()]
    forms = [(f"{prefix}:", "") if prefix else ("", "_chat") for prefix in prefixes]
    if not base_url:
        forms += [(f"{name}{OTHER_MODEL}", "") for name in load_settings().profiles]
    servers: dict[str, Server] = {}
    for prefix, suffix in forms:
        # A faulty address or profile is reported when it is chosen, and must not hide the others.
        with contextlib.suppress(InputError):
            spec = engine_spec(f"{prefix}any{suffix}", EngineOptions(base_url))
            servers.setdefault(spec.base_url, Server(spec, prefix, suffix))
    return list(servers.values())
