"""Claims that quote a template word for word. Nothing has to be guessed about those."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import Atom, Domain
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.rules.claims import OPENINGS, RuleClaim, has_denial
from planbench_tui.workspace.rules.sentences import stem, words

_ARTICLES = ("the", "a", "an")
_DENIAL = re.compile(r"\b(?:do not|no longer|not) ")
# What leads up to a fact ends on one of these: "it is no longer true that", "it needs:".
_ENDS_A_LEAD = ("that", ":")


class QuotedFact(NamedTuple):
    atom: Atom
    true: bool


def _spelling(said: Sequence[str]) -> str:
    """Each word ends on a space, so that parts can be joined as they are."""
    spelt = "".join(f"{stem(word)} " for word in said if word not in _ARTICLES)
    return spelt.replace("cannot ", "can not ")


class Quotations:
    def __init__(self, domain: Domain, wording: Wording, names: Mapping[str, str]) -> None:
        """`names` has the words by which one action's rule calls its parameters."""
        self._terms: defaultdict[str, list[str]] = defaultdict(list)
        for term, said in {**{name: wording.object(name) for name in domain.constants}, **names}.items():
            self._terms[_spelling(words(said))].append(term)
        slot = f"({'|'.join(map(re.escape, self._terms))})"
        templates = {name: wording.predicate_template(name) for name in domain.predicates}
        self._patterns = {
            name: (
                re.compile(slot.join(re.escape(_spelling(words(piece))) for piece in template.pieces)),
                template.order,
            )
            for name, template in templates.items()
            if wording.predicates.get(name) and len(template.order) == len(domain.predicates[name].parameters)
        }
        self._most_breaks = max(
            (sum(map(OPENINGS.__contains__, words(text))) for text in wording.predicates.values()), default=0
        )

    def _atoms(self, spelling: str) -> Iterator[Atom]:
        """Several predicates may read alike. A name that two terms share is no quotation."""
        for name, (pattern, order) in self._patterns.items():
            if (found := pattern.fullmatch(spelling)) and all(len(self._terms[each]) == 1 for each in found.groups()):
                terms = sorted(zip(order, (self._terms[each][0] for each in found.groups()), strict=True))
                yield Atom(name, tuple(term for _, term in terms))

    def _facts(self, parts: Sequence[RuleClaim], is_listed_as_false: bool) -> frozenset[QuotedFact]:
        """All that the words may mean: "it is not occupied" may deny `occupied`, or state `not-occupied`."""
        said = [word for part in parts for word in part.words]
        starts = [0, *(place + 1 for place, word in enumerate(parts[0].words) if word in _ENDS_A_LEAD)]
        for start in starts:
            while start < len(said) and said[start] in OPENINGS:
                start += 1
            spelling, true = _spelling(said[start:]), not (is_listed_as_false or has_denial(" ".join(said[:start])))
            found = {QuotedFact(atom, true) for atom in self._atoms(spelling)}
            for denial in _DENIAL.finditer(spelling):
                plain = spelling[: denial.start()] + spelling[denial.end() :]
                found |= {QuotedFact(atom, not true) for atom in self._atoms(plain)}
            if found:
                return frozenset(found)
        return frozenset()

    def among(self, claims: Sequence[RuleClaim]) -> Iterator[tuple[RuleClaim, frozenset[QuotedFact]]]:
        """Each claim, with the facts that it may quote. Those that a template's own commas and `and` cut are joined."""
        is_listed_as_false, place = any("false" in claim.words for claim in claims), 0
        while place < len(claims):
            parts, facts = claims[place : place + 1], frozenset[QuotedFact]()
            for end in range(place + 1, min(place + self._most_breaks + 1, len(claims)) + 1):
                if found := self._facts(claims[place:end], is_listed_as_false):
                    parts, facts = claims[place:end], found
            yield parts[0]._replace(words=tuple(word for part in parts for word in part.words)), facts
            place += len(parts)
