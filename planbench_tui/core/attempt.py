"""One attempt at one question, by any engine and strategy."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.events import Asked, Checked, Event, Failed, Scored, Started
from planbench_tui.core.rounds import SYSTEM, Source, Through, checking, marking, open_source, started, until_reply
from planbench_tui.core.setup import BASELINES, REPLAY, Setup
from planbench_tui.engines.types import Request
from planbench_tui.runs.replay import Recording
from planbench_tui.solvers.val import second_opinion
from planbench_tui.strategies.backprompt.conversation import Conversation
from planbench_tui.tasks.planbench.question import Question


def _answering(source: Source, setup: Setup, tree_path: Path | None, cancel: Cancel | None) -> Iterator[Event]:
    prompt = setup.prompt(source.question.prompt)
    yield Asked(1, prompt)
    if setup.strategy == "mcts":
        from planbench_tui.strategies.mcts.planning import search_question

        guide = setup.engine if setup.engine in BASELINES else source.engine
        yield from search_question(
            source.question, guide, setup.search, prompt=prompt, tree_path=tree_path, cancel=cancel
        )
    else:
        yield from source.engine.stream(Request.of(prompt, system=SYSTEM), cancel)


def attempt(
    question: Question,
    setup: Setup,
    cancel: Cancel | None = None,
    *,
    through: Through | None = None,
    tree_path: Path | None = None,
    recording: Recording | None = None,
) -> Iterator[Event]:
    """Always begins with `Started`. A failure ends it with `Failed`; only `Cancelled` is raised."""
    if setup.strategy == "backprompt":
        conversation = Conversation(question, setup, through=through, recording=recording)
        while not conversation.over:
            for event in conversation.next_round(cancel=cancel):
                yield event
                if isinstance(event, Failed):
                    return
        return
    try:
        source = open_source(question, setup, through, recording)
    except PlanbenchError as error:
        yield from (started(question, setup), Failed(error))
        return
    yield started(source.question, setup)
    try:
        reply = yield from until_reply(_answering(source, setup, tree_path, cancel))
        mark = yield from marking(source.question, reply, setup, cancel)
        yield from checking(mark, setup, cancel)
    except PlanbenchError as error:
        yield Failed(error)


def replay(recording: Recording, engine: str, cancel: Cancel | None = None, label: str = "") -> Iterator[Event]:
    """The events of a record that is already in hand, a whole conversation included, with no typing out."""
    strategy = "backprompt" if recording.complaints else "single"
    setup = Setup(REPLAY + engine.removeprefix(REPLAY), strategy=strategy, watched=False)
    for event in attempt(recording.question, setup, cancel, recording=recording):
        yield replace(event, label=f"recorded; {label}") if label and isinstance(event, Started) else event
        if isinstance(event, Scored) and (verdict := event.score.verdict):
            yield Checked(second_opinion(verdict.problem, verdict, cancel))
