"""Named engines from the user's settings file: the only place that can tie a key to a server."""

import re
from collections.abc import Callable
from typing import Any

from planbench_tui.base.errors import InputError
from planbench_tui.base.settings import UserSettings
from planbench_tui.base.text import did_you_mean
from planbench_tui.engines.servers import OPENAI_KEY, OPENAI_URL, checked_url, same_server
from planbench_tui.engines.spec import NEXT_PROBLEM, EngineSpec, Prices


def _number(value: Any) -> bool:
    return type(value) in (int, float) and value >= 0


def _prices(value: Any) -> bool:
    return isinstance(value, dict) and set(value) == {"input", "output"} and all(map(_number, value.values()))


_FIELDS: dict[str, tuple[Callable[[Any], object], str]] = {
    "model": (lambda value: isinstance(value, str), "the model's name on the server"),
    "base_url": (lambda value: isinstance(value, str), "a URL such as http://localhost:8000/v1"),
    "key_variable": (
        lambda value: isinstance(value, str) and re.fullmatch(r"[A-Z_][A-Z0-9_]*", value),
        "the name of an environment variable, in capitals, and never the key itself",
    ),
    "api": (lambda value: value in ("chat", "completion"), "chat or completion"),
    "temperature": (_number, "a number from 0 up"),
    "max_tokens": (lambda value: type(value) is int and value > 0, "a whole number from 1 up"),
    "system": (lambda value: isinstance(value, bool), "true or false"),
    "extra": (lambda value: isinstance(value, dict), "indented 'key: value' lines"),
    "prices": (_prices, "'input' and 'output', each in dollars for a million tokens"),
}


def _checked_fields(name: str, settings: UserSettings) -> dict[str, Any]:
    def fault(message: str, remedy: str, *keys: str) -> InputError:
        place = settings.source.locate("profiles", name, *keys)
        # The line may hold a key that was put there by mistake, so it is not shown.
        return InputError(f"profile '{name}': {message}", remedy, type(place)(place.file, place.line))

    profile = settings.profiles[name]
    if not isinstance(profile, dict):
        raise fault("expected indented 'key: value' lines", "Give it at least 'model: NAME'.")
    fields = {}
    for written, value in profile.items():
        key = written.lower().replace("-", "_")
        if key not in _FIELDS:
            raise fault(
                f"unknown field '{written}'", f"{did_you_mean(key, _FIELDS)}Use: {', '.join(_FIELDS)}.", written
            )
        fits, expected = _FIELDS[key]
        if value is not None:
            fields[key] = value.lower() if key == "api" and isinstance(value, str) else value
            if not fits(fields[key]):
                raise fault(f"'{written}' has the wrong form", f"Give it {expected}.", written)
    if "model" not in fields:
        raise fault("no model is named", "Add 'model: NAME'.")
    return fields


def profile_spec(name: str, settings: UserSettings, base_url: str | None) -> EngineSpec:
    """`base_url` redirects the profile, whose key goes to its own server alone."""
    fields = _checked_fields(name, settings)
    home = checked_url(fields.pop("base_url", OPENAI_URL), f"the base_url of profile '{name}'")
    url = checked_url(base_url, "--base-url") if base_url else home
    key_variable = fields.pop("key_variable", OPENAI_KEY if same_server(home, OPENAI_URL) else None)
    prices = fields.pop("prices", None)
    return EngineSpec(
        name,
        api=fields.pop("api", "chat"),
        base_url=url,
        key_variable=key_variable if same_server(url, home) else None,
        stop=NEXT_PROBLEM,
        prices=Prices(**prices) if prices else None,
        **fields,
    )
