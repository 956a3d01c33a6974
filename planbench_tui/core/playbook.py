"""Advice that is put before each question."""

import re
from dataclasses import dataclass

from planbench_tui.base.text import digest


@dataclass(frozen=True)
class Playbook:
    name: str
    texts: tuple[str, ...]

    @property
    def folder_suffix(self) -> str:
        """It follows the texts, so an edited playbook never shares results with the old."""
        name = re.sub(r"[^\w]+", "-", self.name).strip("-")[:40]
        return f"+playbook-{name}-{digest(self.preamble)}"

    @property
    def preamble(self) -> str:
        advice = "".join(f"- {text}\n" for text in self.texts)
        return f"Advice from earlier practice:\n{advice}\n" if advice else ""
