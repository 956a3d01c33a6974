"""Templates that seem to have two of their slots the wrong way round."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planbench_tui.base.text import natural
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import ROOT_TYPE, Action, Domain, Fact, Problem, Signature, show
from planbench_tui.reading.patterns import role_after
from planbench_tui.wording import english
from planbench_tui.wording.directions import action_directions, bearing, named_directions, predicate_directions
from planbench_tui.wording.names import PREPOSITIONS, is_verb, name_words
from planbench_tui.wording.slots import Template, slot_names
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lint.entries import one_way_facts
from planbench_tui.workspace.lint.templates import EntryFinding

_LATER = english.words("after follows preceded above higher greater more larger bigger later successor next")
_EARLIER = english.words("before precedes followed below lower less smaller earlier predecessor previous")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS)}
_ROLE_BEFORE = re.compile(r"(\w+) $")
_ROLE_AFTER = re.compile(r" is (?:the|an?) (\w+) of $")
_ROLE_FIRST = re.compile(r"the (\w+) of ")
_FROM_AND_TO = "the PDDL has 'from' and 'to' the other way round"


def _has_from_and_to_swapped(template: Template, directions: set[tuple[int, int]]) -> bool:
    """Whether `to` leads to where something comes from, and `from` to where it goes."""
    slots = zip(template.pieces, template.order, strict=False)
    roles = {index: role_after(english.tokens(piece.lower())) for piece, index in slots}
    # On a two-way link, or in a cycle, each end is both.
    sources, targets = {source for source, _ in directions}, {target for _, target in directions}
    one_way = [(source, target) for source, target in directions if source not in targets or target not in sources]
    return any((roles.get(source), roles.get(target)) == ("to", "from") for source, target in one_way)


def _moves(action: Action) -> set[tuple[int, int]]:
    """As the effects tell, and as `?from` and `?to` do if the effects move nothing between those."""
    moves = action_directions(action)
    moved = {index for move in moves for index in move}
    return moves | {move for move in named_directions(action) if moved.isdisjoint(move)}


class _Neighbours(NamedTuple):
    """Two slots of a template that follow each other."""

    template: Template
    place: int
    """Of the first, among the slots."""
    facts: list[Fact]
    """Those that do not hold with the two exchanged."""

    @property
    def arguments(self) -> tuple[int, ...]:
        return self.template.order[self.place : self.place + 2]

    @property
    def before(self) -> list[str]:
        return english.tokens(self.template.pieces[self.place].lower())

    @property
    def between(self) -> list[str]:
        return english.tokens(self.template.pieces[self.place + 1].lower())


def _neighbours(template: Template, predicate: Signature, problems: Sequence[Problem]) -> Iterator[_Neighbours]:
    """But for those whose facts all hold both ways, as their order then does not matter."""
    has_facts = any(fact[0] == predicate.name for each in problems for fact in (*each.init, *each.goal_facts))
    for place, arguments in enumerate(itertools.pairwise(template.order)):
        one_way = [fact for each in problems for fact in one_way_facts(each, predicate.name, arguments)]
        if one_way or not has_facts:
            yield _Neighbours(template, place, one_way)


def _are_of_one_type(predicate: Signature, arguments: Sequence[int], domain: Domain) -> bool:
    one, other = (predicate.parameters[index].types for index in arguments)
    return not (domain.ancestry(one).isdisjoint(other) and domain.ancestry(other).isdisjoint(one))


def _counts_down(pair: _Neighbours, predicate: Signature) -> bool | None:
    """Whether every fact says the like of "level 1 comes after level 2". None if the words or names give no order."""
    # "The level after {} is {}" says of the second what "{} comes after {}" says of the first.
    is_turned = pair.between in (["is"], ["comes"])
    said = pair.before if is_turned else pair.between
    # The PDDL's own word may count downwards, as the rows of a grid do.
    telling = set(said) - (set(name_words(predicate.name)) & PREPOSITIONS) - ({"next"} if "to" in said else set())
    is_later, is_earlier = (not telling.isdisjoint(words) for words in (_LATER, _EARLIER))
    names = [[_DIGITS.get(fact[index + 1], fact[index + 1]) for index in pair.arguments] for fact in pair.facts]
    are_numbered = all(len({re.sub(r"\d+$", "#", name) for name in both}) == 1 for both in names)
    if is_later == is_earlier or not names or not are_numbered:
        return None
    return all((natural(first) < natural(second)) == (is_later != is_turned) for first, second in names)


def _roles(pair: _Neighbours) -> dict[int, str]:
    """The noun that the words give an argument: "the parent {}", "{} is the parent of {}", "the parent of {} is {}"."""
    before, between = (piece.lower() for piece in pair.template.pieces[pair.place : pair.place + 2])
    first, second = pair.arguments
    found = [
        (first, _ROLE_BEFORE.search(before)),
        (second, _ROLE_BEFORE.search(between)),
        (first, _ROLE_AFTER.fullmatch(between)),
        (second, _ROLE_FIRST.fullmatch(before) if between == " is " else None),
    ]
    return {index: match[1] for index, match in found if match and match[1] not in english.FILLERS | PREPOSITIONS}


def _has_roles_exchanged(pair: _Neighbours, predicate: Signature, domain: Domain) -> bool | None:
    """Whether one is called what the other's parameter is named. None if neither is called by such a name."""
    kinds = {word for name in (ROOT_TYPE, *domain.types) for word in name_words(name)}
    names = {index: set(name_words(predicate.parameters[index].name)) - kinds for index in pair.arguments}
    for index, role in _roles(pair).items():
        if len(owners := [each for each in names if role in names[each]]) == 1:
            return owners != [index]
    return None


def _keeps_the_pddls_order(pair: _Neighbours, predicate: Signature) -> bool:
    """Whether such words take their objects as the PDDL does, where nothing else tells.

    `(on ?a ?b)` is read "a is on b", a link leads from its first place to its second, and a list or a quoted name
    has only the order.
    """
    name, between = name_words(predicate.name), set(pair.between)
    relates = name[-1] in PREPOSITIONS - {"by"} or (len(name) == 1 and is_verb(name[0]))
    is_its_verb = between == {f"{name[0]}s", *name[1:]}
    says_the_name = is_its_verb or (relates and between.issuperset(name) and "by" not in between)
    is_link = (role_after(pair.before), role_after(pair.between)) == ("from", "to")
    is_list = bool(between) and between <= {",", "and"}
    quotes_the_name = pair.template.pieces[pair.place + 1].count('"') == 2
    return says_the_name or (bool(pair.facts) and (is_link or is_list or quotes_the_name))


def _action_words(config: Config) -> dict[str, list[str]]:
    return {
        name: english.tokens(" ".join(config.wording.action_template(name).pieces).lower())
        for name in config.domain.actions
    }


def _why_turned(config: Config, predicate: Signature, pair: _Neighbours, is_travelled: bool) -> str | None:
    """The first kind of evidence that there is decides: the actions, the numbering, the names, and then custom."""
    domain = config.domain
    if len(predicate.parameters) == 2 and (told := bearing(predicate, pair.between, domain, _action_words(config))):
        return None if pair.arguments == told.order else f"the action '{told.action}' goes {told.way} against it"
    if predicate.name in domain.static_predicates and (counts_down := _counts_down(pair, predicate)) is not None:
        return "the objects are numbered the other way round" if counts_down else None
    if not _are_of_one_type(predicate, pair.arguments, domain):
        return None
    if (are_exchanged := _has_roles_exchanged(pair, predicate, domain)) is not None:
        return "the parameters are named the other way round" if are_exchanged else None
    if is_travelled and role_after(pair.between) == "to":
        return None
    is_turned = pair.arguments[0] > pair.arguments[1] and _keeps_the_pddls_order(pair, predicate)
    return "the PDDL has the two in the other order" if is_turned else None


def _why_backwards(config: Config, predicate: Signature, problems: Sequence[Problem]) -> str | None:
    template = config.wording.predicate_template(predicate.name)
    if len(template.order) != len(predicate.parameters):
        return None
    directions = predicate_directions(predicate, config.domain)
    if _has_from_and_to_swapped(template, directions):
        return _FROM_AND_TO
    for pair in _neighbours(template, predicate, problems):
        is_travelled = pair.arguments in directions and pair.arguments[::-1] not in directions
        if reason := _why_turned(config, predicate, pair, is_travelled):
            cases = [f': {show(fact)} is worded "{config.wording.fact(fact)}"' for fact in pair.facts[:1]]
            return "".join([reason, *cases])
    return None


def backwards_findings(config: Config, problems: Sequence[Problem]) -> Iterator[Finding]:
    reasons: dict[tuple[str, str], str | None] = {
        ("actions", name): _FROM_AND_TO
        for name, action in config.domain.actions.items()
        if _has_from_and_to_swapped(config.wording.action_template(name), _moves(action))
    }
    for name, predicate in config.domain.predicates.items():
        reasons["predicates", name] = _why_backwards(config, predicate, problems)
    for (key, name), reason in reasons.items():
        if reason:
            template, where = config.table(key)[name], config.source.locate(key, name)
            remedy = "Swap the two slots." if slot_names(template) else "Name the slots, and put each where it belongs."
            yield EntryFinding("warning", f'"{template}" seems backwards: {reason}', remedy, where, ((key, name),))
