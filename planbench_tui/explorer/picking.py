"""Dialogs that several screens open: for a strategy, a file to export to, and PDDL files."""

import contextlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import open_text
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.table import Command

if TYPE_CHECKING:
    from planbench_tui.base.table import Table
    from planbench_tui.core.events import Event
    from planbench_tui.core.task import Task
    from planbench_tui.sessions.entries import Viewpoint
    from planbench_tui.sessions.example import ChosenAttempt
    from planbench_tui.sessions.saved import SavedAttempt
    from planbench_tui.sessions.sections import RivalPlan
    from planbench_tui.workspace.opened import OpenedFiles

_MOST_LISTED = 2_000
_BEGINNING = 8_000
_DEFINITION = re.compile(r"(?im)^\s*\(\s*define\s*\(\s*(domain|problem)\b")


def _file_name(title: str, suffix: str) -> str:
    """Without prefixes such as a workspace's name or `replay:`, which would make it too long to read."""
    return re.sub(r"[^\w.]+", "-", re.sub(r"(?<!\S)[^\s:]+:", "", title)) + suffix


def export_events(
    front: Front,
    title: str,
    events: Iterable["Event"],
    note: str,
    workspace: str,
    viewpoint: "Viewpoint | None",
    rival: "RivalPlan | None" = None,
) -> None:
    from planbench_tui.sessions.export import export_attempt

    def write(path: Path) -> None:
        export_attempt(path, title, events, note, workspace, viewpoint, rival)
        front.say(f"Wrote {path.absolute()}")

    front.prompt_new_file(
        "Export: .html handout, .jsonl for the explorer, .md, .svg", write, _file_name(title, ".html")
    )


def export_as_examples(front: Front, name: str, attempts: "Sequence[ChosenAttempt]") -> None:
    from planbench_tui.sessions.example import export_examples

    def write(path: Path) -> None:
        export_examples(path, attempts)
        front.say(f"Wrote {path.absolute()}")

    title = f"Export {count(len(attempts), 'short example')} as .md or .tex"
    front.prompt_new_file(title, write, _file_name(name, ".md"))


def export_starred(front: Front, attempts: "Iterable[SavedAttempt]") -> None:
    from planbench_tui.sessions.example import ChosenAttempt

    if not (starred := [each for each in attempts if each.bookmark and each.bookmark.starred]):
        raise InputError("no answer here is starred", f"Press {front.key_for(commands.STAR)} on one.")
    export_as_examples(front, "examples", [ChosenAttempt.of(each, front.context.is_unmasked) for each in starred])


def export_text(front: Front, title: str, text: str) -> None:
    from planbench_tui.base.outputs import write_output

    def write(path: Path) -> None:
        write_output(path, "a text", text)
        front.say(f"Wrote {path.absolute()}")

    front.prompt_new_file("Save the text as", write, _file_name(title.lower(), ".txt"))


def export_tables(front: Front, title: str, tables: "Sequence[Table]") -> None:
    from planbench_tui.base.outputs import write_output
    from planbench_tui.base.table import as_html, as_latex, as_markdown

    def write(path: Path) -> None:
        writers: dict[str, Callable[..., str]]
        writers = {".md": partial(as_markdown, title), ".tex": as_latex, ".html": partial(as_html, title)}
        if (suffix := path.suffix.lower()) not in writers:
            raise InputError("tables are written in Markdown, LaTeX or HTML", "End the name in .md, .tex or .html.")
        write_output(path, f"a {suffix} file of tables", writers[suffix](*tables))
        front.say(f"Wrote {path.absolute()}")

    front.prompt_new_file("Export as .md, .tex or .html", write, _file_name(title, ".md"))


def pick_strategy(front: Front, task: "Task[Any] | None" = None) -> None:
    """Among those that serve the task, if one is given."""
    from planbench_tui.strategies.registry import STRATEGIES

    def chosen(name: str) -> None:
        front.context.strategy = name
        front.model_chosen()

    offered = [each for each in STRATEGIES.values() if task is None or each.serves(task)]
    front.pick(
        "Strategy", [Choice(each.name, each.title, each.about) for each in offered], chosen, front.context.strategy
    )


def _typed(folder: Path, text: str) -> Choice[Path]:
    return Choice(folder / os.path.expanduser(text), text, "as a path")  # noqa: PTH111 (never raises)


def _kind_of(path: Path) -> str:
    """`domain` or `problem`, if the file's beginning tells."""
    with contextlib.suppress(InputError), open_text(path) as file:
        if defined := _DEFINITION.search(file.read(_BEGINNING)):
            return defined[1].lower()
    return ""


def _pick_file(front: Front, kind: str, folder: Path, then: Callable[[Path], object]) -> None:
    """Lists the folder's PDDL files of that kind, its folders, and last the other kind. Choosing a folder opens it."""
    from planbench_tui.base.text import natural

    def chosen(path: Path) -> None:
        if path.is_dir():
            _pick_file(front, kind, path.resolve(), then)
        elif path.is_file():
            then(path)
        else:
            raise InputError("there is no such file", "Check the path.", Location(str(path)))

    listed = sorted(itertools.islice(folder.glob("[!.]*"), _MOST_LISTED), key=lambda path: natural(path.name))
    pddl = (path for path in listed if path.suffix.lower() == ".pddl" and path.is_file())
    files = [Choice(path, path.name, _kind_of(path)) for path in pddl]
    folders = [Choice(path, f"{path.name}/") for path in listed if path.is_dir()]
    choices = [*files, *folders, Choice(folder.parent, "../")]
    choices.sort(key=lambda choice: (choice.hint != kind, bool(choice.hint)))
    front.pick(f"The {kind} file, in {folder.name}/", choices, chosen, other=lambda text: _typed(folder, text))


def pick_pddl_files(front: Front, then: Callable[["OpenedFiles"], object]) -> None:
    from planbench_tui.workspace.opened import OpenedFiles

    def choose_problem(domain: Path) -> None:
        _pick_file(front, "problem", domain.parent, lambda problem: then(OpenedFiles(domain, problem)))

    context = front.context
    folder = context.opened.files.domain.absolute().parent if context.opened else Path.cwd()
    _pick_file(front, "domain", folder, choose_problem)


def own_file_choices(front: Front) -> "list[Choice[Command | OpenedFiles]]":
    """For the head of the list of domains: opening files, and those that were opened before."""
    from planbench_tui.workspace.opened import OpenedFiles

    context = front.context
    if not context.permissions.allows("files"):
        return []
    choices: list[Choice[Command | OpenedFiles]] = [
        Choice(commands.OPEN_FILES, "Open PDDL files of your own…", front.key_for(commands.OPEN_FILES))
    ]
    # The files that are open now are among the domains.
    now = tuple(path.absolute() for path in context.opened.files.paths) if context.opened else ()
    for paths in context.recent_files:
        if paths != now:
            label = f"{paths[1].parent.name}/{' + '.join(path.name for path in paths[1:])}"
            choices.append(Choice(OpenedFiles(*paths), label, f"opened before, with {paths[0].name}"))
    return choices
