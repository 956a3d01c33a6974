"""Causes that many answers share, each set beside the sentence of the preamble that states its rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.pddl.causes import ChangeKind
from planbench_tui.results.causes import ExplainedRun, PlainChange, covering
from planbench_tui.results.summary import AnswerSummary
from planbench_tui.tasks.planbench.prompting.frames import STATEMENT
from planbench_tui.tasks.planbench.records.files import read_file, record_prompt, task_named
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.workspace.rules.rulebook import Clause, Rule, Rulebook
from planbench_tui.workspace.rules.sentences import Sentence

# Fewer may well be chance.
_FEWEST_PLANS = 3


class SharedCause(NamedTuple):
    rule: Rule
    clause: Clause | None
    """None for a change that no clause stands for: an added effect, or a swap."""
    sentence: Sentence | None
    would_work_if: str
    plans: int
    models: list[str]


class _Plan(NamedTuple):
    run: int
    position: int


def evidence(book: Rulebook, explained: Sequence[ExplainedRun]) -> list[SharedCause]:
    """The commonest first. Only answers to a prompt that held the sentence count, so a reworded one starts afresh."""
    fitting: dict[PlainChange, set[_Plan]] = defaultdict(set)
    for number, (_, causes) in enumerate(explained):
        for change, positions in causes.fitting.items():
            fitting[change].update(_Plan(number, position) for position in positions)
    simplest_first = {each: frozenset(fitting[each]) for each in sorted(fitting, key=lambda each: each.kind.rank)}
    answers = [{each.position: each for each in run.answers} for run, _ in explained]
    preambles = {
        _Plan(number, position): plain
        for number, (_, causes) in enumerate(explained)
        for plain, positions in zip(map(_plain, causes.preambles), causes.preambles.values(), strict=True)
        for position in positions
    }
    found = []
    for change in (change for change, explains in covering(simplest_first) if explains >= _FEWEST_PLANS):
        said = next(causes.words[change].as_asked for _, causes in explained if change in causes.words)
        for rule, clause, sentence in _places(change, book):
            told = _holding([sentence] if sentence else book.sentences, set(preambles.values()))
            plans = [
                plan
                for plan in fitting[change]
                if preambles[plan] in told and (change.action or _breaks(answers[plan.run][plan.position], rule))
            ]
            if len(plans) >= _FEWEST_PLANS:
                models = sorted({explained[plan.run].run.engine for plan in plans})
                found.append(SharedCause(rule, clause, sentence, said, len(plans), models))
    return sorted(found, key=lambda each: -each.plans)


def could_be_evidence(path: Path, book: Rulebook, cancel: Cancel) -> bool:
    """Whether a results file answers a sentence of the preamble with plans. That is far quicker than scoring it."""
    cancel.check()
    if (task := task_named(path.stem)) and not TASKS[task].answers_with_plan:
        return False
    try:
        preambles = {record_prompt(record).partition(STATEMENT)[0] for record in read_file(path).records}
    except InputError:
        return False
    return bool(_holding(book.sentences, map(_plain, preambles)))


def _breaks(answer: AnswerSummary, rule: Rule) -> bool:
    """A predicate that is ignored is held against the action at which the plan first fails."""
    step = answer.fault.action if answer.fault else None
    return step is not None and step.strip("()").split()[0] == rule.action.name


def _places(change: PlainChange, book: Rulebook) -> Iterator[tuple[Rule, Clause | None, Sentence | None]]:
    for rule in book.rules:
        if change.action not in (None, rule.action.name):
            continue
        if change.kind is ChangeKind.SWAPPED:
            yield rule, None, book.sentence_to_mend(rule, None)
        elif change.kind is ChangeKind.ADDED:
            yield rule, None, book.sentence_on(rule, True, [change.predicate or ""])
        elif clause := _clause(change, rule):
            yield rule, clause, book.sentence_to_mend(rule, clause)


def _clause(change: PlainChange, rule: Rule) -> Clause | None:
    """The condition that is not needed, or the delete effect that is lacking."""
    is_effect = change.kind is ChangeKind.KEPT
    alike = [
        clause
        for clause in rule.clauses
        if clause.is_effect == is_effect
        and any(
            change.predicate in (None, atom.predicate) and not (is_effect and true) for atom, true in clause.literals
        )
    ]
    # The answers may be to a copy of the domain whose variables have other names.
    same = [clause for clause in alike if tuple(atom.fact for atom, _ in clause.literals) == change.facts]
    return next(iter(same or alike), None)


def _holding(sentences: Sequence[Sentence], preambles: Iterable[str]) -> set[str]:
    """The preambles that hold any of the sentences."""
    texts = [_plain(sentence.text) for sentence in sentences]
    return {preamble for preamble in preambles if any(text in preamble for text in texts)}


def _plain(text: str) -> str:
    return " ".join(text.split())
