"""What the preamble says of one action, and whether a given fact is among it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import EQUALS, Action, Atom
from planbench_tui.wording.english import COPULAS
from planbench_tui.wording.placeholders import STYLES
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.preamble import parameter_words
from planbench_tui.workspace.rules.claims import LINKING_WORDS, RuleClaim, claims, has_denial
from planbench_tui.workspace.rules.mentions import Mentions, ParameterMention
from planbench_tui.workspace.rules.quotations import Quotations, QuotedFact
from planbench_tui.workspace.rules.sentences import Sentence, content_words, stem, words
from planbench_tui.workspace.rules.topics import Topics, is_roundabout

_STATING_VERBS = COPULAS | {"must"}


class RuleStatement(NamedTuple):
    sentence: Sentence
    claim: RuleClaim
    predicates: frozenset[str]
    """Those that it may be about."""
    mentions: tuple[ParameterMention, ...]
    quoted: frozenset[QuotedFact] = frozenset()
    """If it quotes a template, it means one of these and nothing else."""


class RuleFact(NamedTuple):
    """What the PDDL needs or brings about. None stands for either."""

    atom: Atom
    true: bool | None
    after: bool | None


class Account:
    def __init__(self, action: Action, sentences: Sequence[Sentence], config: Config, topics: Topics) -> None:
        domain, wording = config.domain, config.wording
        names = parameter_words(action, domain, wording, STYLES[config.placeholders]())
        self._quotations = Quotations(domain, wording, names)
        self._action, self._domain, self._wording, self._topics = action, domain, wording, topics
        # Where a list gives the rules, what stands around it only sets the scene.
        if len(listed := [each for each in sentences if each.is_listed]) > 1:
            sentences = listed
        self._opening = sentences[0] if sentences else None
        self._mentions = Mentions(action, domain, wording, self._opening.text if self._opening else "")
        templates = (*wording.predicates.values(), wording.actions.get(action.name, ""))
        self._in_templates = {word for template in templates for word in words(template)}
        self.statements = [each for sentence in sentences for each in self.read(sentence)]

    def read(self, sentence: Sentence) -> Iterator[RuleStatement]:
        """There is one for each subject of "the crate and the hoist must be at the depot"."""
        subjects: list[ParameterMention] = []
        made = list(claims(sentence.text, self._in_templates, opens_rule=sentence is self._opening))
        for claim, quoted in self._quotations.among(made):
            if quoted and not subjects:
                yield RuleStatement(sentence, claim, frozenset(each.atom.predicate for each in quoted), (), quoted)
                continue
            mentions = () if is_roundabout(claim.stems) else tuple(self._mentions.within(claim.stems))
            predicates = frozenset(self._topics.of(claim.stems, self._mentions.nouns))
            said = [word for word in content_words(" ".join(claim.words)) if word not in LINKING_WORDS]
            is_bare = not predicates and _STATING_VERBS.isdisjoint(claim.words) and len(said) < 3
            if is_bare and sentence is not self._opening:
                anything = ParameterMention(frozenset(dict(self._action.parameters)), is_certain=False)
                if said or mentions:
                    subjects.append(mentions[0] if mentions else anything)
                continue
            for subject in subjects:
                yield RuleStatement(sentence, claim, predicates, (subject, *mentions[1:]))
            yield RuleStatement(sentence, claim, predicates, mentions)
            subjects = []

    def states(self, statement: RuleStatement, fact: RuleFact) -> bool:
        claim, predicate = statement.claim, fact.atom.predicate
        is_on_time = None in (claim.after, fact.after) or claim.after == fact.after
        # A heading tells each object's kind, even within a quotation: "so that the satellite has power".
        if statement.quoted and not (statement.sentence is self._opening and self._is_kind(fact)):
            return is_on_time and any(
                atom == fact.atom and fact.true in (None, true) for atom, true in statement.quoted
            )
        # A "not" tells nothing where the template has one of its own.
        either_way = fact.true is None or predicate == EQUALS or has_denial(self._wording.predicates.get(predicate, ""))
        if not (either_way or claim.true == fact.true):
            return False
        if statement.sentence is self._opening and claim.after is None:
            return self._is_in_the_name(statement, fact)
        return predicate in statement.predicates and is_on_time and self._is_about(statement.mentions, fact)

    def _is_kind(self, fact: RuleFact) -> bool:
        return len(fact.atom.terms) == 1 and fact.atom.predicate in self._domain.static_predicates

    def _is_in_the_name(self, statement: RuleStatement, fact: RuleFact) -> bool:
        """The action's name says what kind each object is. It stands for other facts only if no more is said."""
        predicate = fact.atom.predicate
        is_more_said = any(each.claim.after == fact.after for each in self.statements)
        if is_more_said and not (self._is_kind(fact) or predicate == EQUALS):
            return False
        return not self._topics.predicates[predicate].keys.isdisjoint(statement.claim.stems)

    def _is_about(self, mentions: Sequence[ParameterMention], fact: RuleFact) -> bool:
        """Whether the objects that are named can be the fact's. "It", and a noun that is not known, can be any."""
        terms, own = fact.atom.terms, dict(self._action.parameters)
        if fact.true is None or not own.keys() >= set(terms):
            return True
        fitting = [each for each in mentions if not each.parameters.isdisjoint(terms)]
        if len(fitting) < min(len(mentions), len(terms)):
            return False
        if any(each.is_certain and each not in fitting for each in mentions):
            return False
        return not self._is_turned_round(fitting, fact.atom)

    def _is_turned_round(self, mentions: Sequence[ParameterMention], atom: Atom) -> bool:
        """Whether "the second is on the first" stands where the template gives "the first is on the second"."""
        template = self._wording.predicate_template(atom.predicate)
        if len(template.order) != len(atom.terms) or len(mentions) != len(atom.terms):
            return False
        as_worded = [atom.terms[index] for index in template.order]
        misplaced = [term for term, each in zip(as_worded, mentions, strict=True) if term not in each.parameters]
        types = dict(self._action.parameters)
        return len(misplaced) > 1 and len({types[term] for term in misplaced}) == 1

    def names_a_fact(self, statement: RuleStatement) -> bool:
        """More than a noun or an "another" must tell so."""
        if statement.quoted:
            return True
        if statement.claim.after and not statement.claim.true:
            # "It gets no stain" denies a change, unless the action has to do with stains.
            atoms = (*self._action.needs, *(effect.atom for effect in self._action.effects))
            return any(atom.predicate in statement.predicates for atom in atoms)
        said = set(statement.claim.stems) - self._mentions.nouns - {stem("another"), stem("other")}
        known = [self._topics.predicates[name] for name in statement.predicates]
        return any(not said.isdisjoint((*each.keys, *each.wording)) for each in known)

    def has_unknown_words(self, statement: RuleStatement) -> bool:
        """Whether it states something in words that no template or PDDL name has, as "it must be red" may."""
        names = " ".join([*self._domain.predicates, *self._domain.types, self._action.name]).replace("_", "-")
        known = {stem(part) for word in (*self._in_templates, *words(names)) for part in word.split("-")}
        said = [word for word in content_words(statement.claim.text) if word not in LINKING_WORDS]
        unknown = {stem(word) for word in said} - known - self._mentions.nouns
        return bool(unknown) and not _STATING_VERBS.isdisjoint(statement.claim.words)
