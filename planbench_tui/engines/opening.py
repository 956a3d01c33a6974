"""From a model's name to an engine."""

import importlib
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from planbench_tui.base.errors import InputError
from planbench_tui.base.settings import load_settings
from planbench_tui.engines.profiles import profile_of, profile_spec
from planbench_tui.engines.registry import EFFORTS, ENGINES, NO_PREFIX, is_model
from planbench_tui.engines.remote import RemoteEngine
from planbench_tui.engines.retrying import Retrying
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import AnswerSettings, Engine

# PlanBench's own short names.
_ALIASES = {"bloom": "hf:bigscience/bloom"}
_FORMS = ", ".join(kind.usage for kind in ENGINES.values())
_OVERRIDES = ("temperature", "max_tokens", "reasoning_effort", "system", "request_timeout")


@dataclass(frozen=True)
class EngineOptions:
    """What the user said on the command line. It outranks profiles and requests."""

    base_url: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    retries: int = 4
    """How often a failure that may pass is tried again."""
    reasoning_effort: str | None = None
    system: str | None = None
    request_timeout: float | None = None

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> "EngineOptions":
        return cls(**{part.name: flags[part.name] for part in fields(cls) if part.name in flags})


def _imported(reference: str) -> Any:
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(module, __package__), name)


def _look_up(name: str, base_url: str | None) -> tuple[EngineSpec, Callable[[EngineSpec], Engine]]:
    settings = load_settings()
    if profile := profile_of(name, settings):
        return profile_spec(name, profile, settings, base_url), RemoteEngine
    prefix, _, model = _ALIASES.get(name, name).partition(":")
    if prefix not in ENGINES:
        prefix, model = NO_PREFIX, name
    kind = ENGINES[prefix]
    return _imported(kind.spec_for)(name, model, base_url), _imported(kind.engine)


def _resolve(name: str, options: EngineOptions) -> tuple[EngineSpec, Callable[[EngineSpec], Engine]]:
    if not is_model(name):
        remedy = f"Use {_FORMS} or a profile."
        raise InputError(f"'{name}' is not a model, and one is needed here", remedy)
    if "://" in name:
        raise InputError("an engine is named by its model, and not by an address", "Give the address as --base-url.")
    if options.temperature is not None and not 0 <= options.temperature < math.inf:
        raise InputError(f"a temperature of {options.temperature} is impossible", "Give a number from 0 up.")
    if options.reasoning_effort not in (None, *EFFORTS):
        raise InputError(f"'{options.reasoning_effort}' is no level of effort", f"Use one of {', '.join(EFFORTS)}.")
    spec, open_model = _look_up(name, options.base_url)
    if not spec.model.strip():
        raise InputError(f"the engine '{name}' names no model", f"Write it as one of {_FORMS}.")
    chosen = {field: value for field in _OVERRIDES if (value := getattr(options, field)) is not None}
    return replace(spec, **chosen), open_model


def engine_spec(name: str, options: EngineOptions | None = None) -> EngineSpec:
    """What `name` stands for. Needs no key and no network."""
    return _resolve(name, options or EngineOptions())[0]


def chat_name(name: str) -> str:
    """For work that only a chat model can do. A bare name would stand for the completion API."""
    is_bare = name not in _ALIASES and name.partition(":")[0] not in ENGINES and not profile_of(name, load_settings())
    return f"{name}_chat" if is_bare and is_model(name) and not name.endswith("_chat") else name


def open_engine(name: str, options: EngineOptions | None = None) -> Engine:
    """Cheap: no library is loaded, and no server called, until the first request."""
    options = options or EngineOptions()
    spec, open_model = _resolve(name, options)
    engine = open_model(spec)
    profile = {"model": spec.model, "api": spec.api, "extra": spec.extra} if profile_of(name, load_settings()) else {}
    engine.settings = AnswerSettings(
        spec.temperature, spec.reasoning_effort, spec.system, spec.max_tokens, spec.usual_temperature, profile,
        thinking=spec.api == "messages",
    )  # fmt: skip
    return Retrying(engine, options.retries)
