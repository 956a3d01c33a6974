"""Server addresses, and the key and headers that are meant for each. Those are read only when they are needed."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from planbench_tui.base.errors import InputError
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import EngineError

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_KEY = "OPENAI_API_KEY"
ANTHROPIC_URL = "https://api.anthropic.com/v1"
ANTHROPIC_KEY = "ANTHROPIC_API_KEY"
_ENDPOINT = re.compile(r"/(chat/completions|completions|chat|responses|messages|models)$")
# With no scheme, it must not be a model's name, such as `qwen3:32b` or `meta-llama/llama-3.1`.
_BARE_ADDRESS = re.compile(
    r"(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])([:/].*)?|[\w.-]+(:\d{4,5}/?|(:\d+|\.[a-z]+)(/.*)?/v1\b.*)", re.I
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_VARIABLE = re.compile(r"\$\{(\w+)\}")
# A shorter value is no secret, and would be found inside ordinary words.
_SHORTEST_SECRET = 6


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)


def same_server(one: str, other: str) -> bool:
    try:
        return _origin(one) == _origin(other)
    except ValueError:
        return False


def is_on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def checked_url(url: str, source: str) -> str:
    """The base of an API. A pasted endpoint is cut back to it, and a query such as Azure's is kept."""
    url = url.strip()
    try:
        scheme, host, _ = _origin(url)
    except ValueError:
        scheme = host = ""
    if scheme not in _DEFAULT_PORTS or not host or not url.isprintable():
        raise InputError(f"{source} is not a web address", "Give it in full, such as http://localhost:8000/v1.")
    address, mark, query = url.partition("?")
    return _ENDPOINT.sub("", address.rstrip("/")) + mark + query


def typed_address(text: str) -> str | None:
    """The address in full, if that is what was typed in place of a model's name. It is not checked."""
    if "://" not in text:
        if not _BARE_ADDRESS.fullmatch(text):
            return None
        is_public = re.match(r"[\w.-]+\.[a-z]+/", text, re.I)
        text = f"{'https' if is_public else 'http'}://{text}"
    return f"{text.rstrip('/')}/v1" if re.fullmatch(r"\w+://[^/?]+/?", text) else text


def keyed_server(home: str, key_variable: str | None, base_url: str | None) -> tuple[str, str | None]:
    """The server to ask, and the variable with its key. A key stays at `home` when `base_url` leads elsewhere."""
    url = checked_url(base_url, "--base-url") if base_url else home
    return url, key_variable if same_server(url, home) else None


def openai_server(base_url: str | None) -> tuple[str, str | None]:
    """The server for a bare model name, and the variable with its key.

    OPENAI_API_KEY belongs with OPENAI_BASE_URL, or with OpenAI if that is unset. No other server sees it.
    """
    home = os.environ.get("OPENAI_BASE_URL", "").strip() or OPENAI_URL
    url = checked_url(base_url, "--base-url") if base_url else checked_url(home, "OPENAI_BASE_URL")
    return url, OPENAI_KEY if same_server(url, home) else None


def _value(variable: str | None) -> str:
    return os.environ.get(variable or "", "").strip()


def _sendable(variable: str) -> str:
    value = _value(variable)
    if not (value.isascii() and value.isprintable()):
        raise EngineError(f"{variable} holds characters that no key has", "Copy the key again.", "fatal")
    return value


def read_key(spec: EngineSpec) -> str | None:
    variable = spec.key_variable
    if not variable:
        return None
    key = _sendable(variable)
    # The server at OPENAI_BASE_URL may need none.
    if not key and (variable != OPENAI_KEY or same_server(spec.base_url, OPENAI_URL)):
        remedy = f"Set {variable}, or use a server that needs no key with --base-url or ollama:MODEL."
        raise EngineError(f"'{spec.name}' needs a key, and {variable} is not set", remedy, "fatal")
    return key or None


def read_headers(spec: EngineSpec) -> dict[str, str]:
    """The profile's headers, with each `${VARIABLE}` filled in."""

    def filled(found: re.Match[str]) -> str:
        if value := _sendable(found[1]):
            return value
        raise EngineError(f"a header of '{spec.name}' needs {found[1]}, which is not set", f"Set {found[1]}.", "fatal")

    return {name: _VARIABLE.sub(filled, written).strip() for name, written in spec.headers.items()}


def secrets(spec: EngineSpec) -> list[str]:
    """What no message may repeat, the longest first."""
    written = " ".join(spec.headers.values())
    parts = [*_VARIABLE.sub(" ", written).split(), *map(_value, _VARIABLE.findall(written))]
    found = [_value(spec.key_variable), *(part for part in parts if len(part) >= _SHORTEST_SECRET)]
    return sorted(filter(None, found), key=len, reverse=True)
