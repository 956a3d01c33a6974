"""The model picker."""

from functools import partial

from planbench_tui.base.errors import as_failure
from planbench_tui.base.settings import load_settings
from planbench_tui.engines.listing import Server, configured_servers
from planbench_tui.engines.registry import OPTIMAL, SLOPPY
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Choice, ModelOffer
from planbench_tui.explorer.jobs import Jobs
from planbench_tui.ui.kit.dialogs import Picker

_BASELINES = (
    Choice(OPTIMAL, OPTIMAL, "no model: the reference answer"),
    Choice(SLOPPY, SLOPPY, "no model: one seeded mistake"),
)
_NO_SERVER = "For live models, set an API key or OLLAMA_HOST, or type a name."


def model_picker(context: Context, jobs: Jobs, title: str, offer: ModelOffer) -> Picker[str]:
    """It opens with what is known already. Each server's models, and the offer's fuller hints, follow."""
    any_model, choices = context.permissions.allows("models"), [*_BASELINES, *offer.choices]
    if any_model:
        choices += [Choice(name, name, "your profile") for name in load_settings().profiles]
    if all(choice.value != offer.suggested for choice in choices):
        choices.insert(0, Choice(offer.suggested, offer.suggested, "in use"))
    picker = Picker(title, choices, offer.suggested, _typed_model if any_model else None)
    jobs.call("recorded models", offer.refine, picker.add)
    if any_model:
        _ask_servers(picker, configured_servers(context.base_url, context.engine), jobs)
    return picker


def _typed_model(name: str) -> Choice[str]:
    is_bare = ":" not in name and "@" not in name and not name.endswith("_chat")
    return Choice(name, name, "use this name, on the completion API" if is_bare else "use this name")


def _ask_servers(picker: Picker[str], servers: list[Server], jobs: Jobs) -> None:
    notes = {server.prefix: f"Asking {server.host}…" for server in servers}

    def listed(server: Server, names: list[str]) -> None:
        del notes[server.prefix]
        if not names:
            notes[server.prefix] = f"{server.host} lists no models. Type a name."
        picker.add([Choice(name, name, server.host) for name in names], " ".join(notes.values()))

    def failed(server: Server, error: Exception) -> None:
        notes[server.prefix] = f"{server.host}: {as_failure(error).message}."
        picker.add([], " ".join(notes.values()))

    picker.add([], " ".join(notes.values()) or _NO_SERVER)
    for server in servers:
        jobs.call(f"models {server.prefix}", server.engines, partial(listed, server), partial(failed, server))
