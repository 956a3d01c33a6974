"""A named edit that can be made to the prompt of every question in a set."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeVar

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.text import digest, listing
from planbench_tui.core.task import Question, Task

_CHARACTERS_QUOTED = 60
Asked = TypeVar("Asked", bound=Question)


@dataclass(frozen=True)
class Replacement:
    old: str
    new: str
    only: Literal["first", "last"] | None = None
    """Otherwise `old` is replaced wherever it stands."""

    def made_in(self, text: str) -> str:
        if self.only == "last":
            return self.new.join(text.rsplit(self.old, 1))
        return text.replace(self.old, self.new, 1 if self.only else -1)


@dataclass(frozen=True)
class Variant:
    name: str
    system: str | None = None
    """Stands in for the system text, whoever chose that. Empty drops it."""
    replace: tuple[Replacement, ...] = ()
    """They are made in order."""
    prepend: str = ""
    append: str = ""
    file: str = field(default="", compare=False)
    """Where it is saved, for messages."""

    @property
    def changes_prompt(self) -> bool:
        return bool(self.replace or self.prepend or self.append)

    @property
    def edits(self) -> dict[str, Any]:
        """All that it changes, under the keys of its file."""
        pairs = [{key: text for key, text in asdict(each).items() if text is not None} for each in self.replace]
        to_prompt = {"prepend": self.prepend, "replace": pairs, "append": self.append}
        to_system = {} if self.system is None else {"system": self.system}
        return to_system | {key: edit for key, edit in to_prompt.items() if edit}

    @property
    def digest(self) -> str:
        """It follows the edits, which may change under one name."""
        return digest(json.dumps(self.edits, sort_keys=True))

    @property
    def summary(self) -> str:
        """What it changes, in a few words."""
        parts = (("the prompt", self.changes_prompt), ("the system text", self.system is not None))
        return f"changes {listing([name for name, changed in parts if changed])}"

    @property
    def description(self) -> str:
        """Every edit in full, for a reader who does not have its file."""
        edits = [f"begins the prompt with “{self.prepend.strip()}”"] if self.prepend else []
        edits += [f"replaces “{each.old.strip()}” with “{each.new.strip()}”" for each in self.replace]
        edits += [f"ends the prompt with “{self.append.strip()}”"] if self.append else []
        if self.system is not None:
            edits.append(f"has the system text “{self.system.strip()}”" if self.system else "drops the system text")
        return " ".join(f"The variant {listing(edits)}.".split())

    def prompt(self, plain: str, task: Task[Any], which: str) -> str:
        """Raises `InputError` if the edit does not fit, or changes the problem. `which` names that in the message."""
        text = plain
        for each in self.replace:
            if each.old not in text:
                quoted = each.old if len(each.old) <= _CHARACTERS_QUOTED else f"{each.old[:_CHARACTERS_QUOTED]}…"
                remedy = "Copy 'old' from the part that all the prompts share, with its spaces and capitals."
                raise self.unfit(f"replaces {quoted!r}, which the prompt for {which} lacks", remedy)
            text = each.made_in(text)
        text = self.prepend + text + self.append
        if not task.states_same_problem(plain, text):
            remedy = "Answers are judged on the problem as it was, so change only the words around its facts."
            raise self.unfit(f"changes the facts of {which}", remedy)
        return text

    def applied_to(self, question: Asked, system_before: str) -> Asked:
        """As if a user had made the edit by hand."""
        prompt = self.prompt(question.prompt, question.task, f"instance {question.instance_id}")
        return question.edited(prompt, system_before if self.system is None else self.system, system_before)

    def unfit(self, reason: str, remedy: str) -> InputError:
        return InputError(f"the variant '{self.name}' {reason}", remedy, Location(self.file) if self.file else None)
