"""The recorded models that can be chosen, and the set and task that each leads to."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.engines.registry import REPLAY
from planbench_tui.explorer.context import Context, Home
from planbench_tui.tasks.planbench.records.files import task_named
from planbench_tui.workspace.workspace import known_workspaces


class Recorded(NamedTuple):
    home: Home
    tasks: dict[str, Path]
    """Each with its file."""

    def tasks_with_reasoning(self) -> list[str]:
        """It reads the files, so it belongs in a job."""
        from planbench_tui.results.skim import skim

        return [task for task, path in self.tasks.items() if (run := skim(path)) and run.has_reasoning]


def recorded_models(context: Context, *, namesakes: bool = False) -> dict[str, Recorded]:
    """By engine. With `namesakes`, also on other sets of this name, such as the official one beside the bundled."""
    homes, name = [Home(context.workspace, context.config)], context.config.name
    if namesakes and context.permissions.allows("files"):
        for workspace in known_workspaces():
            with contextlib.suppress(InputError):
                if workspace != context.workspace and name in workspace.config_names():
                    homes.append(Home(workspace, workspace.config(name)))
    found: dict[str, Recorded] = {}
    for home in homes:
        for path in home.workspace.recorded_files(home.config, context.out):
            recorded = found.setdefault(REPLAY + path.parent.name, Recorded(home, {}))
            if recorded.home == home and (task := task_named(path.stem)):
                recorded.tasks.setdefault(task, path)
    return dict(sorted(found.items()))


def go_to_recordings(context: Context) -> None:
    """Of the chosen engine, if it is a recorded one. The instance's number stays, and the task if it was recorded."""
    if context.replays and (recorded := recorded_models(context, namesakes=True).get(context.engine)):
        home, tasks = recorded
        task = context.task if context.task in tasks else next(iter(tasks), None)
        context.go_to(home.config, context.instance_id, task, home.workspace)
        context.brought = None
