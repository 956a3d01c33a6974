"""Who writes the drafts: a model, or for a stored story a baseline that needs none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.engines.registry import EngineOptions, engine_spec, is_model, open_engine
from planbench_tui.engines.types import Delta, Engine, Reply, Request, StreamItem
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.tasks.authoring.examples import BUNDLED, load_examples, own_examples
from planbench_tui.tasks.authoring.reply import Files, marked
from planbench_tui.tasks.authoring.story import Story

_BASELINES = ("baseline:optimal", "baseline:sloppy")
# A model that continues a text has a short default limit, and no idea of when to stop.
_COMPLETION_TOKENS = 2000
_COMPLETION_STOP = ("=== PROBLEM END ===",)


@dataclass(frozen=True)
class Writer:
    engine: Engine
    label: str = ""
    continues_text: bool = False

    def stream(self, prompt: str, cancel: Cancel) -> Iterator[StreamItem]:
        if self.continues_text:
            return self.engine.stream(Request.of(prompt, stop=_COMPLETION_STOP, max_tokens=_COMPLETION_TOKENS), cancel)
        return self.engine.stream(Request.of(prompt), cancel)


def open_writer(name: str, options: EngineOptions, story: Story) -> Writer:
    if is_model(name):
        return Writer(open_engine(name, options), continues_text=engine_spec(name, options).api != "chat")
    stored = (each for each in load_examples(BUNDLED, own_examples()) if each.description == story.description)
    example = next(stored, None)
    if name not in _BASELINES or example is None:
        reason = "only knows the stored stories" if name in _BASELINES else "cannot write PDDL"
        raise InputError(f"'{name}' {reason}", "Choose a model: NAME_chat, ollama:MODEL or a profile.")
    drafts = [*_spoilt(example.files), example.files] if name == "baseline:sloppy" else [example.files]
    return Writer(_Baseline(name, drafts), "baseline, no model")


class _Baseline(Engine):
    """Gives prepared drafts in turn: the one after the draft that the prompt shows."""

    def __init__(self, name: str, drafts: list[Files]) -> None:
        self.name = name
        self._replies = [marked(files) for files in drafts]

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        shown = max((turn for turn, reply in enumerate(self._replies) if reply in request.text), default=-1)
        reply = self._replies[min(shown + 1, len(self._replies) - 1)]
        yield Delta(reply)
        yield Reply(reply)


def _spoilt(files: Files) -> list[Files]:
    """Two mistakes that models make: a goal's predicate is not declared, and then no action achieves it."""
    domain = parse_domain(files.domain)
    problem = parse_problem(files.problem, domain)
    wanted = next((fact[0] for fact in problem.goal_facts if fact not in problem.init), None)
    if wanted is None:
        return []
    unachieved = domain.text
    for atom in reversed([atom for action in domain.schemas for atom in action.adds if atom.predicate == wanted]):
        unachieved = unachieved[: atom.offset].rstrip() + unachieved[atom.end :]
    start = domain.predicates[wanted].offset
    undeclared = unachieved[:start].rstrip() + re.sub(r"\([^()]*\)", "", unachieved[start:], count=1)
    return [files._replace(domain=undeclared), files._replace(domain=unachieved)]
