"""What the stored answers of real models say of a preamble's sentences. It costs no request."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.paths import folder_name, stamp_of
from planbench_tui.explorer.front import Front
from planbench_tui.results.causes import ExplainedRun
from planbench_tui.results.evidence import SharedCause, could_be_evidence, evidence
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.aside import hidden_runs
from planbench_tui.runs.formats import result_homes
from planbench_tui.runs.planbench.reading import results_of
from planbench_tui.tasks.planbench.scoring.settled import stamps
from planbench_tui.workspace.rules.rulebook import Rulebook

_JOB = "evidence"
# These answers are no model's reading of the prompt, or are counted already.
_NO_EVIDENCE = {"baseline", "replayed"}


def _is_a_models(run: RunSummary) -> bool:
    return not run.error and _NO_EVIDENCE.isdisjoint(run.label.split(", "))


class Readers:
    def __init__(self, front: Front) -> None:
        self._front = front
        self.evidence: list[SharedCause] = []
        self.files = 0
        """How many results files it rests on."""
        self._explained: dict[tuple[Path, tuple[int, int]], ExplainedRun] = {}

    @property
    def is_searching(self) -> bool:
        return self._front.jobs.running(_JOB)

    def stop(self) -> None:
        self._front.jobs.cancel(_JOB)

    def follow(self, book: Rulebook) -> None:
        """What is cached comes at once, and the rest file by file. Saving the preamble does not start it again."""
        context = self._front.context
        scorer, homes = Scorer(context.home), result_homes(context.home, context.out)
        domain = folder_name(book.config.domain_name)

        def work(cancel: Cancel) -> Iterator[tuple[list[SharedCause], int]]:
            hidden = hidden_runs()
            every = (path for home in homes for path in results_of(home) if path.parent.parent.name == domain)
            files, settled = {path: stamp_of(path) for path in every if path.resolve() not in hidden}, stamps()
            held = (self._explained[key] for key in files.items() if key in self._explained)
            known = {each.run.path: each for each in held if not each.run.is_outdated(settled)}
            unread = [path for path in files if path not in known]
            for found in scorer.explained(unread, cancel, partial(could_be_evidence, book=book, cancel=cancel)):
                known |= {each.run.path: each for each in found}
                self._explained |= {(each.run.path, files[each.run.path]): each for each in found}
                explained = [known[path] for path in files if path in known and _is_a_models(known[path].run)]
                yield evidence(book, explained), len(explained)

        def take(found: tuple[list[SharedCause], int]) -> None:
            self.evidence, self.files = found

        self.evidence, self.files = [], 0
        self._front.jobs.stream(_JOB, work, take)
