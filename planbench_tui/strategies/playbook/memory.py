"""What a playbook or pool puts before each task, and the label that keeps its results apart."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.strategies.playbook.bullets import Bullet
from planbench_tui.strategies.playbook.files import read_bullets


def digest(text: str) -> str:
    return hashlib.sha1(text.encode("utf-8", "backslashreplace"), usedforsecurity=False).hexdigest()[:8]


@dataclass(frozen=True)
class Memory:
    """The frozen texts of a playbook. Votes hide none of them: only a bullet's switch does."""

    name: str
    texts: tuple[str, ...]

    @classmethod
    def of(cls, name: str, bullets: Iterable[Bullet]) -> "Memory":
        return cls(name, tuple(dict.fromkeys(bullet.text for bullet in bullets if bullet.enabled and bullet.text)))

    @property
    def label(self) -> str:
        """Fit for a folder's name. It follows the texts, so an edited playbook never shares results with the old."""
        name = re.sub(r"[^\w]+", "-", self.name).strip("-")[:40]
        return f"playbook-{name}-{digest(self.preamble)}"

    @property
    def preamble(self) -> str:
        advice = "".join(f"- {text}\n" for text in self.texts)
        return f"Advice from earlier practice:\n{advice}\n" if advice else ""

    def before(self, prompt: str) -> str:
        return self.preamble + prompt


def playbook_name(path: Path) -> str:
    """`playbook learn` calls every file `playbook.json`, so there the folder tells them apart."""
    return path.resolve().parent.name if path.name == "playbook.json" else path.stem


def load_memory(path: Path) -> Memory:
    memory = Memory.of(playbook_name(path), read_bullets(path))
    if not memory.texts:
        remedy = "Add a bullet or switch one on, or run without --playbook."
        raise InputError("holds no advice that is switched on", remedy, Location(str(path)))
    return memory
