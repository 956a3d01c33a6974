"""The one runner: it resumes, counts and stores the attempts of any task, strategy and engine."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import count
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import InstanceId, Unaskable, Unjudgeable
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.caching import ReplyCache, copy_finished_replies
from planbench_tui.engines.types import Engine, EngineError, Notice, Reply, Request, StreamItem, Wrapper
from planbench_tui.runs.batch import run_jobs
from planbench_tui.runs.budget import Budget, Metered, OverBudget
from planbench_tui.runs.claims import Claims, RunClaim
from planbench_tui.runs.identity import Identity
from planbench_tui.runs.store import Counted, Store
from planbench_tui.runs.tally import Tally

Replies = Mapping[InstanceId, Reply]

# They leave an instance without an answer, and are nobody's failure.
_PASSED_OVER = (Unjudgeable, Unaskable, OverBudget)


def reusable(stored: Replies, instances: Iterable[InstanceId], setup: Setup) -> Replies:
    """All their answers, but for those that a lower token limit than today's cut off."""
    limit = setup.engine.settings.max_tokens or 0
    replies = ((instance, stored[instance]) for instance in instances if instance in stored)
    return {
        instance: reply
        for instance, reply in replies
        if not (reply.cut_off and limit > (reply.token_limit or reply.usage.completion_tokens))
    }


@dataclass(frozen=True)
class Runner:
    workers: int = 4
    till_completion: bool = False
    """A failure that may pass is tried again until it does."""
    budget: Budget | None = None

    def run(self, setup: Setup, store: Store, tally: Tally, cancel: Cancel | None = None) -> Iterator[Tally]:
        """Asks what the store has no answer to, and yields the tally whenever it changes.

        What another run is asking into the same store is left to it, and counted when it has ended.
        """
        cancel, done = cancel or Cancel(), set[InstanceId]()
        with contextlib.closing(Claims(store.path)) as claims:
            while True:
                with claims.others() as others:
                    stored = store.resume(tally)
                    identities = (other.identity for other in others)
                    store.identity = store.identity.joining(identities, store.path, store.remedy, "is now receiving")
                    theirs = {instance for other in others for instance in other.instances}
                    ours = [each for each in store.instances if each not in done and each not in theirs]
                    reused = reusable(stored, ours, setup)
                    asking = [instance for instance in ours if instance not in reused]
                    claims.make(RunClaim(store.identity, tuple(asking)))
                    store.begin(asking, tally)
                complete = False
                try:
                    tally.reused += len(reused)
                    yield tally.begin("answers", len(store.instances), len(done))
                    yield from self.score(setup, store, reused, tally, cancel)
                    yield from self._ask(setup, store, asking, stored, tally, cancel)
                    complete = not (tally.failed or tally.unasked)
                finally:
                    store.close(complete)
                done.update(ours)
                if not (left := [instance for instance in store.instances if instance not in done]):
                    return
                waiting = f"Waiting for another run, which is asking {len(left):,} of these into the same file."
                tally.note(waiting)
                claims.wait_for(left, store.identity, cancel)
                tally.notes.remove(waiting)

    def score(self, setup: Setup, store: Store, replies: Replies, tally: Tally, cancel: Cancel) -> Iterator[Tally]:
        """Counts answers that the store holds already."""
        translator = self._translator(setup, tally)

        def mark(instance: InstanceId, cancel: Cancel) -> Counted:
            return store.score(instance, replies[instance], translator, cancel)

        jobs, workers = list(replies), self.workers if translator else 1
        for instance, result in run_jobs(jobs, mark, (InputError,), workers, cancel, self.till_completion):
            tally.done += 1
            if isinstance(result, EngineError):
                tally.failed[instance] = result
                tally.note(f"The translator failed: {result}")
            elif isinstance(result, PlanbenchError):
                _pass_over(tally, instance, result)
            else:
                tally.count_answer(instance, result.correct, replies[instance], result.counts)
            yield tally

    def _ask(
        self, setup: Setup, store: Store, asking: Sequence[InstanceId], stored: Replies, tally: Tally, cancel: Cancel
    ) -> Iterator[Tally]:
        if again := len(stored.keys() & asking):
            tally.note(f"Asking again for {count(again, 'answer')} that a lower token limit cut off.")
        engine = Metered(setup.engine, self.budget, tally.count_spending) if setup.engine.is_model else setup.engine
        began, today = store.identity, engine.settings
        if asking and (began.default_temperature, began.thinking) != (today.default_temperature, today.thinking):
            tally.note("This run began under earlier defaults for temperature or thinking, and keeps them.")
            engine = _AsItBegan(engine, began)
        metered = replace(setup, engine=engine, translator=self._translator(setup, tally))
        work = partial(_answer, metered, store, tally, stored)
        served, unscored = {reply.model for reply in stored.values()}, {}
        for instance, result in run_jobs(asking, work, _PASSED_OVER, self.workers, cancel, self.till_completion):
            if isinstance(result, EngineError):
                tally.failed[instance] = result
                tally.note(f"A request failed: {result} {result.remedy}".strip())
                if instance in stored:
                    # The answer that was cut off was paid for, and stays in the count.
                    unscored[instance] = stored[instance]
                else:
                    store.save_failure(instance, result)
            elif isinstance(result, PlanbenchError):
                _pass_over(tally, instance, result)
            else:
                total = result.total
                if not engine.is_model:
                    # A recording gives what its answer once cost.
                    tally.count_spending(total.spent)
                _note_served_model(tally, served, total.model)
                if result.score:
                    _count(tally, instance, result)
                else:
                    unscored[instance] = total
            if instance not in unscored:
                tally.done += 1
            yield tally
        yield from self.score(setup, store, unscored, tally, cancel)

    def _translator(self, setup: Setup, tally: Tally) -> Engine | None:
        return setup.translator and Metered(setup.translator, self.budget, tally.count_spending)


class _AsItBegan(Wrapper):
    """Sends a run's own defaults in place of today's."""

    def __init__(self, engine: Engine, identity: Identity) -> None:
        super().__init__(engine)
        self._identity = identity

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        return self.inner.stream(as_it_began(request, self._identity, self), cancel)


def as_it_began(request: Request, began: Identity, engine: Engine) -> Request:
    if request.temperature is None and began.default_temperature != engine.settings.default_temperature:
        request = replace(request, temperature=began.default_temperature)
    return replace(request, thinking=began.thinking)


def _cache_path(store: Store, instance: InstanceId) -> Path:
    """Replies given under another identity are in another file. One that an earlier release left is gone on with."""
    stem = f".{store.path.stem}.{folder_name(str(instance))}"
    names = [f"{stem}.{key}.paid" for key in store.identity.keys] + [f"{stem}.paid"]
    paths = [store.path.with_name(name) for name in names]
    return next((path for path in paths if path.exists() or path.with_suffix(".finished").exists()), paths[0])


def _answer(
    setup: Setup, store: Store, tally: Tally, stored: Collection[InstanceId], instance: InstanceId, cancel: Cancel
) -> Transcript:
    question, cache = store.question(instance), _cache_path(store, instance)
    # Of an answer that was cut off, only the replies that were cut off are asked for again.
    finished = cache.with_suffix(".finished")
    if instance in stored and finished.exists():
        finished.replace(cache)
    if setup.engine.is_model:
        setup = replace(setup, engine=ReplyCache(setup.engine, cache))
    folder = store.tree_folder(instance)
    tree_path = folder / setup.strategy.tree_file if folder and setup.strategy.tree_file else None
    transcript = Transcript.of(_noted(Attempt(question, setup, tree_path=tree_path).run(cancel), tally))
    # An answer that only its scoring failed on is kept, and scored later.
    whole = transcript.last.reply and not (transcript.last.part or setup.strategy.stores_conversation)
    if transcript.error and not whole:
        raise transcript.error
    store.save(instance, transcript)
    finished.unlink(missing_ok=True)
    if transcript.total.cut_off:
        copy_finished_replies(cache, finished)
    cache.unlink(missing_ok=True)
    return transcript


def _noted(events: Iterable[Event], tally: Tally) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Notice):
            tally.note(event.text)
        yield event


def _note_served_model(tally: Tally, served: set[str], model: str) -> None:
    others = sorted(served - {""})
    if model and others and model not in others:
        tally.note(f"Warning: the server answers as '{model}', but other answers in this file are from '{others[0]}'.")
    served.add(model)


def _pass_over(tally: Tally, instance: InstanceId, reason: PlanbenchError) -> None:
    if isinstance(reason, OverBudget):
        tally.unasked += 1
    else:
        tally.skipped[instance] = str(reason)


def _count(tally: Tally, instance: InstanceId, transcript: Transcript) -> None:
    last, noted = transcript.scored, transcript.annotation
    correct = bool(last.score and last.score.correct)
    tally.count_answer(instance, correct, transcript.total, noted.counts if noted else {})
    if last.report and last.report.status == "disagrees":
        tally.note(f"VAL DISAGREES with our verdict on instance {instance}. Please report it.")
