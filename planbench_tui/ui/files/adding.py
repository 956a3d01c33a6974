"""Making the opened files a domain."""

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.tasks.planbench.registry import first_task
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.workspace.add import add_domain
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.home import free_name, own_workspace

_SEARCH_SECONDS = 10.0


def add_opened_domain(screen: BaseScreen) -> None:
    """The files are copied, as by `add-domain`, and Translate opens on the new config."""
    from planbench_tui.solvers.planner import Planner

    context = screen.context
    context.permissions.require("files")
    if not context.on_opened_files:
        raise InputError(f"{context.config.name} is a domain already")
    if screen.jobs.running("add domain"):
        raise InputError("the domain is still being made")
    problem, home = context.place.problem, own_workspace(context.home)
    name = free_name(home.root, context.config.name)
    planner = Planner(context.planner_name, min(context.timeout, _SEARCH_SECONDS))

    def added(config: Config) -> None:
        context.go_to(config, 1, first_task(config), home)
        translate = screen.explorer.show(commands.SHOW_TRANSLATE)
        with translate.responding():
            translate.entered()
            translate.say(f"Copied the files into the domain '{name}', and drafted its wording in {config.path}")

    screen.say("Making a few problems like yours, as worked examples and as more questions…")
    screen.jobs.call(
        "add domain",
        lambda cancel: add_domain(home.root, name, [problem], planner, on_each=lambda _: cancel.check()),
        added,
    )
