"""The choices of the model picker."""

from planbench_tui.base.settings import load_settings
from planbench_tui.ui.context import Context
from planbench_tui.ui.kit.dialogs import Choice

_BASELINES = (
    Choice("baseline:optimal", "baseline:optimal", "no model: the reference answer"),
    Choice("baseline:sloppy", "baseline:sloppy", "no model: one seeded mistake"),
)
_EXAMPLES = (
    Choice("gpt-4o_chat", "gpt-4o_chat", "chat API; or type any NAME_chat"),
    Choice("ollama:llama3.2", "ollama:llama3.2", "Ollama; or type any ollama:MODEL"),
)


def model_choices(context: Context) -> list[Choice[str]]:
    recorded = [f"replay:{name}" for name in context.workspace.recorded_engines(context.config, context.out)]
    choices = [*_BASELINES, *(Choice(name, name, "recorded answers") for name in recorded)]
    if context.permissions.allows("models"):
        choices += [*(Choice(name, name, "your profile") for name in load_settings().profiles), *_EXAMPLES]
    if all(choice.value != context.engine for choice in choices):
        choices.insert(0, Choice(context.engine, context.engine, "in use"))
    return choices


def typed_model(name: str) -> Choice[str]:
    return Choice(name, name, "use this name")
