"""A search as one attempt: events as the tree grows, then a single reply."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Extra
from planbench_tui.engines.types import Delta, Engine, Notice, Reply, combined
from planbench_tui.strategies.mcts.baseline import SLIP_CHANCES, ScriptedGuide
from planbench_tui.strategies.mcts.events import KIND, About
from planbench_tui.strategies.mcts.model import ModelGuide
from planbench_tui.strategies.mcts.search import Search
from planbench_tui.strategies.mcts.settings import BEST, WORST, SearchSettings
from planbench_tui.strategies.mcts.subject import Subject
from planbench_tui.strategies.mcts.treefile import write_tree


def search(
    subject: Subject,
    source: Engine | str,
    settings: SearchSettings,
    about: About,
    tree_path: Path | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Extra | Notice | Delta | Reply]:
    """`source` is a model, or the name of a baseline. The reply carries the tokens and cost of every request."""
    guide = ScriptedGuide(subject, source) if isinstance(source, str) else ModelGuide(subject, source, cancel)
    replies, notices = (guide.replies, guide.notices) if isinstance(guide, ModelGuide) else ([], [])
    args = asdict(settings) | {
        "num_simulations_per_node": settings.rollouts,
        "alpha": settings.rollout_weight,
        "reward_range": [WORST, BEST],
    }
    engine = source if isinstance(source, str) else source.name
    label = f"baseline, no model; {settings.label}" if engine in SLIP_CHANCES else settings.label
    running = Search(subject, guide, settings)
    told = 0
    for event in running.run(replace(about, engine=engine, label=label, args=args | about.args)):
        if cancel:
            cancel.check()
        yield from notices[told:]
        told = len(notices)
        yield Extra(KIND, event.to_json())
    if tree_path:
        write_tree(tree_path, running.tree)
    assert running.tree.outcome
    answer = running.tree.outcome.answer
    yield Delta(answer)
    last = replies[-1] if replies else Reply("")
    yield combined(replies, Reply(answer, model=last.model, sampling=last.sampling))
