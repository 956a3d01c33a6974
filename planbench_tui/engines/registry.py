"""From an engine's name to an engine."""

from dataclasses import dataclass, replace

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.settings import load_settings
from planbench_tui.engines.profiles import profile_spec
from planbench_tui.engines.servers import checked_url, ollama_server, openai_server, same_server
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import Engine

# Where PlanBench stops a model that continues a text: at the next problem, or at the end of the plan.
_NEXT_PROBLEM = ("[STATEMENT]",)
_END_OF_PLAN = ("[PLAN END]",)
_BLOOM = "bigscience/bloom"


@dataclass(frozen=True)
class EngineOptions:
    """What the user said on the command line. It outranks profiles and requests."""

    base_url: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    retries: int = 4
    """How often a failure that may pass is tried again."""


def is_model(name: str) -> bool:
    """False for baselines and recordings, which answer planning questions only and cost nothing."""
    return not name.startswith(("baseline:", "replay:"))


def engine_folder(name: str) -> str:
    return folder_name(name)


def _named_spec(name: str, base_url: str | None) -> EngineSpec:
    settings = load_settings()
    if name in settings.profiles:
        spec = profile_spec(name, settings, _NEXT_PROBLEM)
        url = checked_url(base_url, "--base-url") if base_url else spec.base_url
        return replace(spec, base_url=url, key_variable=spec.key_variable if same_server(url, spec.base_url) else None)
    kind, _, model = name.partition(":")
    if kind == "hf":
        return EngineSpec(name, model, "local", stop=_NEXT_PROBLEM)
    if name == "bloom":
        return EngineSpec(name, _BLOOM, "local", stop=_END_OF_PLAN)
    if kind == "ollama":
        return EngineSpec(name, model, "chat", checked_url(base_url, "--base-url") if base_url else ollama_server())
    url, key_variable = openai_server(base_url)
    if kind == "finetuned":
        return EngineSpec(name, model, "completion", url, key_variable, stop=_END_OF_PLAN)
    if name.endswith("_chat"):
        return EngineSpec(name, name.removesuffix("_chat"), "chat", url, key_variable)
    return EngineSpec(name, name, "completion", url, key_variable, stop=_NEXT_PROBLEM)


def engine_spec(name: str, options: EngineOptions | None = None) -> EngineSpec:
    """What `name` stands for. Needs no key and no network."""
    options = options or EngineOptions()
    if not is_model(name):
        raise InputError(
            f"'{name}' is not a model, and one is needed here", "Use NAME_chat, ollama:MODEL or a profile."
        )
    if options.temperature is not None and not 0 <= options.temperature < float("inf"):
        raise InputError(f"a temperature of {options.temperature} is impossible", "Give a number from 0 up.")
    spec = _named_spec(name, options.base_url)
    if not spec.model.strip():
        raise InputError(f"the engine '{name}' names no model", "Write it as gpt-4o_chat, ollama:llama3.2 or hf:gpt2.")
    temperature = spec.temperature if options.temperature is None else options.temperature
    return replace(spec, temperature=temperature, max_tokens=options.max_tokens or spec.max_tokens)


def open_engine(name: str, options: EngineOptions | None = None) -> Engine:
    """Cheap: no library is loaded, and no server called, until the first request."""
    options = options or EngineOptions()
    spec = engine_spec(name, options)
    if spec.api == "local":
        from planbench_tui.engines.local import LocalEngine

        return LocalEngine(spec)
    from planbench_tui.engines.remote import RemoteEngine

    return RemoteEngine(spec, options.retries)
