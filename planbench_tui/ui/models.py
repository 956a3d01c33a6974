"""The choices of the model picker."""

from planbench_tui.base.settings import load_settings
from planbench_tui.engines.registry import ENGINES, OPTIMAL, REPLAY, SLOPPY
from planbench_tui.ui.context import Context
from planbench_tui.ui.kit.dialogs import Choice

_BASELINES = (
    Choice(OPTIMAL, OPTIMAL, "no model: the reference answer"),
    Choice(SLOPPY, SLOPPY, "no model: one seeded mistake"),
)


def model_choices(context: Context) -> list[Choice[str]]:
    recorded = [REPLAY + name for name in context.workspace.recorded_engines(context.config, context.out)]
    choices = [*_BASELINES, *(Choice(name, name, "recorded answers") for name in recorded)]
    if context.permissions.allows("models"):
        choices += [Choice(name, name, "your profile") for name in load_settings().profiles]
        choices += [Choice(kind.example, kind.example, kind.about) for kind in ENGINES.values() if kind.example]
    if all(choice.value != context.engine for choice in choices):
        choices.insert(0, Choice(context.engine, context.engine, "in use"))
    return choices


def typed_model(name: str) -> Choice[str]:
    return Choice(name, name, "use this name")
