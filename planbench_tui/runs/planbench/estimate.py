"""What a run would take, for `--dry-run`."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import count
from planbench_tui.core.strategy import Strategy
from planbench_tui.engines.spec import Prices
from planbench_tui.engines.types import CHARACTERS_PER_TOKEN, Reply, Usage
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.store import BenchmarkStore, stored_records
from planbench_tui.runs.runner import reusable
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.records.files import RUN_SUFFIX, record_prompt
from planbench_tui.tasks.planbench.records.replies import is_answered, record_reply
from planbench_tui.workspace.workspace import known_workspaces


class Estimate(NamedTuple):
    requests: int
    most_requests: int
    prompt_tokens: int
    answer_tokens: int
    """As in the earlier answers, reasoning included. Without any, of the reference answers."""
    cost: float | None
    earlier_answers: int
    earlier_file: str | None

    @property
    def words(self) -> str:
        text = count(self.requests, "request")
        text += f" (at most {self.most_requests:,})" if self.most_requests > self.requests else ""
        text += f", about {self.prompt_tokens:,} prompt tokens"
        if self.earlier_answers:
            cost = f", about ${self.cost:.2f}" if self.cost else ""
            return f"{text} and {self.answer_tokens:,} in answers and reasoning{cost}"
        cost = f", ${self.cost:.2f} or more" if self.cost else ""
        return f"{text} and {self.answer_tokens:,} or more in answers{cost}"


def total(estimates: Iterable[Estimate]) -> Estimate:
    """It has a cost only if each has, and is a lower bound if any is. A run with nothing left to ask adds nothing."""
    parts = [each for each in estimates if each.requests]
    costs = [each.cost for each in parts if each.cost is not None]
    return Estimate(
        sum(each.requests for each in parts),
        sum(each.most_requests for each in parts),
        sum(each.prompt_tokens for each in parts),
        sum(each.answer_tokens for each in parts),
        sum(costs) if len(costs) == len(parts) else None,
        min((each.earlier_answers for each in parts), default=0),
        earlier_file=None,
    )


def _earlier_files(run: BenchmarkRun) -> Iterator[Path]:
    """This engine's results, the most alike first: by effort, strategy, domain and task."""
    folders = ("results_backprompting",) if run.converses else ()
    homes = dict.fromkeys((run.out, run.source.root, *(workspace.root for workspace in known_workspaces())))
    engines = dict.fromkeys(map(folder_name, (run.setup.results_name, run.setup.engine.name)))
    for engine, stage in itertools.product(engines, (*folders, "results", "responses")):
        domains = (domain for home in homes for domain in (home / stage).glob("*"))
        found = [path for domain in domains for path in (domain / engine).glob("task_*.json")]
        yield from sorted(
            found,
            key=lambda path: (
                path.parts[-3] != folder_name(run.source.domain_name),
                RUN_SUFFIX.sub("", path.stem) != RUN_SUFFIX.sub("", run.results_path.stem),
                path,
            ),
        )


def _earlier_replies(run: BenchmarkRun) -> tuple[Path | None, list[Reply]]:
    for path in _earlier_files(run) if run.setup.engine.is_model else ():
        with contextlib.suppress(InputError):
            replies = (record_reply(record) for record in stored_records(path).values() if is_answered(record))
            if counted := [reply for reply in replies if reply.usage.completion_tokens]:
                return path, counted
    return None, []


def _reference_answer(store: BenchmarkStore, number: int) -> str:
    try:
        return store.question(number).reference_answer
    except InputError:
        return ""


def _most_requests(strategy: Strategy, store: BenchmarkStore, number: int) -> int:
    try:
        return strategy.most_requests_on(store.question(number))
    except InputError:
        return strategy.most_requests


def estimate(
    run: BenchmarkRun,
    store: BenchmarkStore,
    prices: Prices | None,
    paid: Iterable[int] = (),
    samples: Iterable[Reply] = (),
) -> Estimate:
    """The `paid` instances are answered from elsewhere. The model's `samples` stand in if it has no earlier run."""
    setup = run.setup
    waiting = store.prompts.keys() - reusable(store.resume(Tally()), store.prompts, setup).keys() - set(paid)
    translations = setup.strategy.most_answers if setup.translator else 0
    most = sum(_most_requests(setup.strategy, store, number) + translations for number in waiting)
    asked = sum(len(record_prompt(store.prompts[number])) for number in waiting) // CHARACTERS_PER_TOKEN
    path, earlier = _earlier_replies(run)
    earlier = earlier or [reply for reply in samples if reply.usage.completion_tokens]
    if earlier and most > len(waiting):
        # Every further request sends the conversation again.
        asked = max(asked, round(len(waiting) * fmean(reply.usage.prompt_tokens for reply in earlier)))
    if earlier:
        said = round(len(waiting) * fmean(reply.usage.completion_tokens for reply in earlier))
    else:
        said = sum(len(_reference_answer(store, number)) for number in waiting) // CHARACTERS_PER_TOKEN
    cost = prices.cost(Usage(asked, said)) if prices else None
    if cost is None and (costs := [reply.cost for reply in earlier if reply.cost]):
        cost = len(waiting) * fmean(costs)
    return Estimate(len(waiting), most, asked, said, cost, len(earlier), str(path) if path else None)
