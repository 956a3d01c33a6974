"""Causes that many answers share, each set beside the sentence of the preamble that states its rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.pddl.causes import ChangeKind, RuleChange
from planbench_tui.pddl.model import atoms
from planbench_tui.results.causes import RunCauses, covering
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.tasks.planbench.prompting.frames import STATEMENT
from planbench_tui.tasks.planbench.records.files import read_file, record_prompt
from planbench_tui.workspace.rules.rulebook import Clause, Rule, Rulebook
from planbench_tui.workspace.rules.sentences import Sentence

# Fewer may well be chance.
_FEWEST_PLANS = 3


class ExplainedRun(NamedTuple):
    run: RunSummary
    causes: RunCauses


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
    fitting: dict[RuleChange, frozenset[_Plan]] = defaultdict(frozenset)
    for number, (_, causes) in enumerate(explained):
        for change, positions in causes.fitting.items():
            fitting[change] |= {_Plan(number, position) for position in positions}
    simplest_first = dict(sorted(fitting.items(), key=lambda item: item[0].kind.rank))
    answers = {_Plan(n, each.position): each for n, (run, _) in enumerate(explained) for each in run.answers}
    found = []
    for change in (change for change, explains in covering(simplest_first) if explains >= _FEWEST_PLANS):
        said = next(causes.words[change].as_asked for _, causes in explained if change in causes.words)
        for rule, clause, sentence in _places(change, book):
            told = _told(explained, [sentence] if sentence else book.sentences)
            plans = [plan for plan in fitting[change] & told if change.action or _breaks(answers[plan], rule)]
            if len(plans) >= _FEWEST_PLANS:
                models = sorted({explained[plan.run].run.engine for plan in plans})
                found.append(SharedCause(rule, clause, sentence, said, len(plans), models))
    return sorted(found, key=lambda each: -each.plans)


def could_be_evidence(path: Path, book: Rulebook, cancel: Cancel) -> bool:
    """Whether any prompt in a results file holds a sentence of the preamble. That is far quicker than scoring it."""
    cancel.check()
    try:
        preambles = {record_prompt(record).partition(STATEMENT)[0] for record in read_file(path).records}
    except InputError:
        return False
    return any(_plain(sentence.text) in told for told in map(_plain, preambles) for sentence in book.sentences)


def _breaks(answer: AnswerSummary, rule: Rule) -> bool:
    """A predicate that is ignored is held against the action at which the plan first fails."""
    step = answer.fault.action if answer.fault else None
    return step is not None and step.strip("()").split()[0] == rule.action.name


def _places(change: RuleChange, book: Rulebook) -> Iterator[tuple[Rule, Clause | None, Sentence | None]]:
    for rule in book.rules:
        if change.action not in (None, rule.action.name):
            continue
        if change.kind is ChangeKind.SWAPPED:
            yield rule, None, book.sentence_to_mend(rule, None)
        elif change.kind is ChangeKind.ADDED:
            yield rule, None, book.sentence_on(rule, True, [change.predicate or ""])
        elif clause := _clause(change, rule):
            yield rule, clause, book.sentence_to_mend(rule, clause)


def _clause(change: RuleChange, rule: Rule) -> Clause | None:
    """The condition that is not needed, or the delete effect that is lacking."""
    is_effect = change.kind is ChangeKind.KEPT
    wanted = [atom for atom, _ in atoms(change.part)]
    alike = [
        clause
        for clause in rule.clauses
        if clause.is_effect == is_effect
        and any(
            change.predicate in (None, atom.predicate) and not (is_effect and true) for atom, true in clause.literals
        )
    ]
    # The answers may be to a copy of the domain whose variables have other names.
    same = [clause for clause in alike if [atom for atom, _ in clause.literals] == wanted]
    return next(iter(same or alike), None)


def _told(explained: Sequence[ExplainedRun], sentences: Sequence[Sentence]) -> set[_Plan]:
    """The plans whose prompts held any of the sentences."""
    texts = [_plain(sentence.text) for sentence in sentences]
    return {
        _Plan(number, position)
        for number, (_, causes) in enumerate(explained)
        for preamble, positions in causes.preambles.items()
        if any(text in _plain(preamble) for text in texts)
        for position in positions
    }


def _plain(text: str) -> str:
    return " ".join(text.split())
