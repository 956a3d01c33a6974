"""Each action's conditions and effects, with the sentences of the preamble that seem to state them.

It also finds what a sentence claims and the PDDL lacks. It goes by words, not by meaning, so it gives hints and never
errors.
"""

import contextlib
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_text
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.pddl.model import Action, Atom, Binding, Effect, Fact, Formula, Not, atoms, conjuncts, numeric_tests
from planbench_tui.pddl.write import effect_text, formula_text
from planbench_tui.wording.conditions import condition_words
from planbench_tui.wording.english import FILLERS
from planbench_tui.wording.placeholders import Placeholders
from planbench_tui.wording.prose import condition_prose
from planbench_tui.wording.quantities import update_words
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.preamble import changes_nothing, net_effects, scope_words
from planbench_tui.workspace.rules.account import Account, RuleFact, RuleStatement
from planbench_tui.workspace.rules.claims import claims
from planbench_tui.workspace.rules.sentences import Sentence, action_words, read_sentences, stem, words
from planbench_tui.workspace.rules.topics import Topics

PREAMBLE = "domain_intro"


class RuleStanding(Enum):
    SAID = auto()
    IMPLIED = auto()
    """Not said, but a reader will assume it: what is picked up is no longer where it was."""
    HIDDEN = auto()
    """Its predicate has no template, so prompts leave such facts out."""
    UNSAID = auto()
    UNFOUNDED = auto()
    """Said, though the PDDL has nothing like it."""

    @property
    def is_hint(self) -> bool:
        return self in (RuleStanding.UNSAID, RuleStanding.UNFOUNDED)


@dataclass(frozen=True)
class Clause:
    """One condition or effect. One that only the preamble has comes with no PDDL and no literals."""

    action: str
    is_effect: bool
    pddl: str
    words: str
    literals: tuple[tuple[Atom, bool], ...]
    """The facts that it needs or changes, each with whether it is to be true."""
    standing: RuleStanding
    sentences: tuple[Sentence, ...]
    """Those that seem to state it."""

    @property
    def is_delete(self) -> bool:
        return self.is_effect and any(not true for _, true in self.literals)

    def is_about(self, fact: Fact, binding: Binding) -> bool:
        """A quantifier's variable, which the binding lacks, fits any object."""
        return any(
            all(term == name or term.startswith("?") for term, name in zip(atom.ground(binding), fact, strict=False))
            for atom, _ in self.literals
        )


@dataclass(frozen=True)
class Rule:
    action: Action
    words: str
    clauses: tuple[Clause, ...]
    sentences: tuple[Sentence, ...]
    """Those that speak of the action."""


def _facts(formula: Formula, *, after: bool) -> list[RuleFact]:
    """A "not" tells nothing within an `or` or a quantifier."""
    is_simple = isinstance(formula.part if isinstance(formula, Not) else formula, Atom)
    return [RuleFact(atom, true if is_simple else None, after) for atom, true in atoms(formula)]


def _all_facts(action: Action) -> Iterator[RuleFact]:
    """All that may truly be said of the action."""
    for part in conjuncts(action.precondition):
        yield from _facts(part, after=False)
    for effect in action.effects:
        yield RuleFact(effect.atom, effect.adds, after=True)
        yield from (RuleFact(atom, None, after=False) for atom, _ in atoms(effect.condition))
    yield from (RuleFact(atom, true=True, after=True) for atom in action.needs if atom not in action.deletes)


class Rulebook:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.preamble = config.preamble(PREAMBLE)
        self.sentences = read_sentences(self.preamble, config.domain, config.wording)
        self._topics = Topics(config.domain, config.wording)
        self._claims = {sentence: list(claims(sentence.text)) for sentence in self.sentences}
        # A preamble that lists what becomes false leaves nothing to common sense.
        self._lists_deletes = any(each.actions and "false" in words(each.text) for each in self.sentences)
        self.rules = [self._rule(action) for action in config.domain.schemas]
        # Nor does one that spells out most of what becomes false.
        deletes = Counter(each.standing for rule in self.rules for each in rule.clauses if each.is_delete)
        if deletes[RuleStanding.SAID] > deletes[RuleStanding.IMPLIED] > 0:
            self._lists_deletes = True
            self.rules = [self._rule(action) for action in config.domain.schemas]

    @property
    def hints(self) -> list[Clause]:
        return [clause for rule in self.rules for clause in rule.clauses if clause.standing.is_hint]

    @property
    def general(self) -> list[Sentence]:
        """The sentences that speak of no action."""
        return [sentence for sentence in self.sentences if not sentence.actions]

    def locate(self, sentence: Sentence | None) -> Location:
        """Its line in the config, or else the preamble's. A derived sentence stands for its action's template."""
        source = self.config.source
        if not self.config.has_written_preamble:
            return source.locate("actions", *sorted(sentence.actions if sentence else ()))
        key = source.locate(PREAMBLE)
        if sentence is None:
            return key
        # YAML may have folded the lines, or escaped the quotes between the words.
        pattern = re.compile(r"(?:\W|\\n)+".join(re.findall(r"\w+", sentence.text)))
        # The same words may stand in an earlier sentence, and in the config's other preambles.
        earlier = sum(len(pattern.findall(each.text)) for each in self.sentences[: sentence.number])
        start = sum(len(line) + 1 for line in source.text.split("\n")[: key.line - 1])
        found = list(pattern.finditer(source.text, start)) or list(pattern.finditer(source.text))
        return Location.at_offset(source.file, source.text, found[earlier].start()) if earlier < len(found) else key

    def sentence_to_mend(self, rule: Rule, clause: Clause | None) -> Sentence | None:
        """The one that states the clause, or else the one that it would be added to."""
        if clause is None:
            return next(iter(rule.sentences), None)
        timed = self._timed(rule, clause.is_effect)
        if stating := [sentence for sentence in timed if sentence in clause.sentences] or clause.sentences:
            return stating[0]
        return self.sentence_on(rule, clause.is_effect, [atom.predicate for atom, _ in clause.literals])

    def sentence_on(self, rule: Rule, effects: bool, predicates: Iterable[str]) -> Sentence | None:
        """The likeliest to misstate the rule's effects or conditions. The predicates need not be the domain's."""
        keys: set[str] = set()
        for name in predicates:
            known = self._topics.predicates.get(name)
            keys.update(known.keys if known else map(stem, re.split(r"[-_]", name)))
        stating = {sentence for clause in rule.clauses if clause.literals for sentence in clause.sentences}
        timed = self._timed(rule, effects)
        stray = [sentence for sentence in rule.sentences[1:] if sentence not in stating]
        on_topic = [
            each for each in (*timed, *stray) if any(keys.intersection(claim.stems) for claim in self._claims[each])
        ]
        return next(iter([*on_topic, *stray, *reversed(timed), *reversed(rule.sentences)]), None)

    def _timed(self, rule: Rule, after: bool) -> list[Sentence]:
        """The rule's sentences that are plainly about the time after the action, or before it."""
        return [each for each in rule.sentences if any(claim.after == after for claim in self._claims[each])]

    def _rule(self, action: Action) -> Rule:
        own = tuple(sentence for sentence in self.sentences if action.name in sentence.actions)
        account = Account(action, own, self.config, self._topics)
        # A derived preamble can claim nothing that the PDDL lacks.
        unfounded = self._unfounded(action, account) if self.config.has_written_preamble else ()
        clauses = (
            *self._conditions(action, account),
            *self._effects(action, account, own),
            *self._updates(action),
            *unfounded,
        )
        in_order = tuple(sorted(clauses, key=lambda clause: clause.is_effect))
        return Rule(action, action_words(action, self.config.wording), in_order, own)

    def _stating(
        self, facts: Iterable[RuleFact], account: Account, among: Sequence[RuleStatement]
    ) -> tuple[Sentence, ...]:
        """The sentences that state the facts. None, unless all that have words are stated."""
        found: dict[Sentence, None] = {}
        for fact in facts:
            if fact.atom.predicate in self._topics.predicates:
                if not (stating := [each.sentence for each in among if account.states(each, fact)]):
                    return ()
                found |= dict.fromkeys(stating)
        return tuple(found)

    def _unfounded(self, action: Action, account: Account) -> Iterator[Clause]:
        facts = [fact for fact in _all_facts(action) if fact.atom.predicate in self._topics.predicates]
        of_numbers = set().union(*map(self._function_words, self.config.domain.fluents))
        stray = [
            each
            for each in account.statements
            if of_numbers.isdisjoint(each.claim.stems)
            if each.claim.is_rule and not any(account.states(each, fact) for fact in facts)
            if account.names_a_fact(each) or account.has_unknown_words(each)
        ]
        for sentence, claim in dict.fromkeys((each.sentence, each.claim) for each in stray):
            yield Clause(action.name, bool(claim.after), "", claim.text, (), RuleStanding.UNFOUNDED, (sentence,))

    def _standing(self, formula: Formula, stating: Sequence[Sentence], implied: bool = False) -> RuleStanding:
        if stating:
            return RuleStanding.SAID
        if not any(atom.predicate in self._topics.predicates for atom, _ in atoms(formula)):
            return RuleStanding.HIDDEN
        # A derived preamble leaves out nothing but what goes without saying.
        return RuleStanding.IMPLIED if implied or not self.config.has_written_preamble else RuleStanding.UNSAID

    def _conditions(self, action: Action, account: Account) -> Iterator[Clause]:
        names = Placeholders({name: name for name, _ in action.parameters})
        of_every_action = [each for each in self.general if {"action", "must"} <= set(words(each.text))]
        general = [statement for sentence in of_every_action for statement in account.read(sentence)]
        for part in conjuncts(action.precondition):
            facts = _facts(part, after=False)
            stating = self._stating(facts, account, account.statements) or self._stating(facts, account, general)
            said = condition_prose(part, names, self.config.wording)
            standing = self._standing(part, stating)
            if terms := [term for test in numeric_tests(part) for term in test.terms]:
                stating = self._naming(terms, action)
                standing = RuleStanding.SAID if stating else RuleStanding.UNSAID
            yield Clause(action.name, False, formula_text(part), said, tuple(atoms(part)), standing, stating)

    def _effects(self, action: Action, account: Account, own: Sequence[Sentence]) -> Iterator[Clause]:
        wording = self.config.wording
        for effect in sorted(net_effects(action), key=lambda effect: not effect.adds):
            names = Placeholders({name: name for name, _ in action.parameters}).extended(effect.variables)
            change = effect.atom if effect.adds else Not(effect.atom)
            stating = self._stating(_facts(change, after=True), account, account.statements)
            said = condition_words(change, names, wording) + scope_words(effect, names, wording)
            standing = self._standing(change, stating, self._goes_without_saying(effect, action, own))
            yield Clause(action.name, True, effect_text(effect), said, tuple(atoms(change)), standing, stating)

    def _updates(self, action: Action) -> Iterator[Clause]:
        wording = self.config.wording
        for update in action.updates:
            names = Placeholders({name: name for name, _ in action.parameters}).extended(update.variables)
            said = update_words(update, names, wording.term) + scope_words(update, names, wording)
            stating = self._naming([update.term], action)
            standing = RuleStanding.SAID if stating else RuleStanding.UNSAID
            yield Clause(action.name, True, effect_text(update), said, (), standing, stating)

    def _naming(self, terms: Sequence[Atom], action: Action) -> tuple[Sentence, ...]:
        """The action's sentences that name one of the functions. Whether their amounts are right is not checked."""
        telling = set().union(*(self._function_words(term.predicate) for term in terms))
        own = (sentence for sentence in self.sentences if action.name in sentence.actions)
        return tuple(sentence for sentence in own if not telling.isdisjoint(map(stem, words(sentence.text))))

    def _function_words(self, name: str) -> set[str]:
        template = " ".join(self.config.wording.function_template(name).pieces)
        return {stem(word) for word in words(f"{template} {name}") if word.isalpha() and word not in FILLERS}

    def _goes_without_saying(self, effect: Effect, action: Action, own: Sequence[Sentence]) -> bool:
        if changes_nothing(effect, action):
            return True
        if self._lists_deletes or not own:
            return False
        if effect.adds:
            # "Drive from one place to another" says where the truck ends up.
            moves = any(atom.predicate == effect.atom.predicate and atom.terms for atom in action.deletes)
            return moves and any({"from", "to"} <= set(words(sentence.text)) for sentence in own)
        # What an action uses up gives way to what it brings about.
        used_up = effect.atom in action.needs or not effect.unconditional
        return used_up and any(other.adds for other in action.effects)


def write_out_preamble(config: Config, has_costs: bool) -> None:
    """Writes a derived preamble into its config, where it can be reworded.

    It is appended, so that the user's comments stay. t2's goes with it, or that prompt would lose the costs.
    """
    keys = [key for key in ("domain_intro", "domain_intro_cost") if not (config.text(key) or "").strip()]
    preambles = {key: config.preamble(key, has_costs=has_costs) for key in keys}
    blocks = [f"\n{key}: |\n{textwrap.indent(text, '  ')}" for key, text in preambles.items()]
    text = config.source.text.removesuffix("\n") + "\n" + "".join(blocks)
    with contextlib.suppress(InputError):
        if preambles.items() <= parse_yaml(text, config.source.file).data.items():
            write_text(config.path, text)
            return
    remedy = "Write its keys at the left margin, one to a line."
    raise InputError("a preamble cannot be added at the end of this config", remedy, config.source.locate())
