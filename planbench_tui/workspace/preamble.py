"""A domain's rules in words, drawn from its actions."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from planbench_tui.base.text import count, listing
from planbench_tui.pddl.model import (
    EQUALS,
    ROOT_TYPE,
    TRUE,
    Action,
    And,
    Atom,
    Axiom,
    Charge,
    Domain,
    Effect,
    Formula,
    Literal,
    Not,
    Parameter,
    Update,
    conjuncts,
    terms_in,
)
from planbench_tui.wording.conditions import condition_words
from planbench_tui.wording.placeholders import STYLES, Placeholders, ProsePlaceholders
from planbench_tui.wording.prose import (
    condition_prose,
    condition_sentences,
    followed_by,
    is_simple,
    no_longer,
    scope_prose,
    type_words,
)
from planbench_tui.wording.quantities import update_words
from planbench_tui.wording.templates import Wording

_OPENING = "Some facts hold about a set of objects, and my actions change them. A fact that is not stated is false."
_ADD_WINS = "A fact that an action makes both true and false is true afterwards."
_CONDITIONS_FIRST = 'An "if" speaks of the state before the action.'
_PROSE_OPENING = (
    "I am planning with the actions below. Whatever is not stated to be true is false, and an action changes only what "
    "its rule says."
)
_PROSE_ADD_WINS = "If an action makes something both true and false, it ends up true."
_LETTERS_ALIKE = "Two letters in a rule may stand for the same object."
_AMOUNTS_FIRST = "An action works out every amount from the numbers as they were before it."


def scope_words(change: Effect | Charge | Update, names: Placeholders, wording: Wording) -> str:
    every = f", for every {names.introduce(change.variables)}" if change.variables else ""
    return every + (f", if {condition_words(change.condition, names, wording)}" if change.condition != TRUE else "")


def _scope(change: Effect | Charge | Update, names: Placeholders, wording: Wording) -> tuple[str, Placeholders, str]:
    """What stands before the change, the words for its terms, and what stands after it."""
    if names.is_prose:
        return *scope_prose(change.variables, change.condition, names, wording), ""
    inner = names.extended(change.variables)
    return "", inner, scope_words(change, inner, wording)


def _needs(needs: Formula, names: Placeholders, wording: Wording) -> list[str]:
    if not names.is_prose:
        return [f"It needs: {condition_words(needs, names, wording)}."]
    parts = conjuncts(needs)
    said = [each for part in parts if not is_simple(part) for each in condition_sentences(part, names, wording)]
    simple = tuple(filter(is_simple, parts))
    if isinstance(names, ProsePlaceholders):
        lists = [[condition_words(part, names, wording) for part in simple]] if simple else []
        lists += [[each] for each in said]
        first = followed_by("This is possible only if", lists[0]) if lists else "This is always possible."
        return [first, *(followed_by("It must also be true that", each) for each in lists[1:])]
    if simple or not said:
        said.insert(0, condition_words(And(simple), names, wording))
    return [f"It needs: {said[0]}.", *(f"It also needs: {each}." for each in said[1:])]


def net_effects(action: Action) -> list[Effect]:
    """Without the deletes of facts that the action also adds: in PDDL the add wins."""
    return [effect for effect in action.effects if effect.adds or effect.variables or effect.atom not in action.adds]


def changes_nothing(effect: Effect, action: Action) -> bool:
    """Whether it adds what the action needs. Such an add still matters if a delete may turn out to be that fact."""

    def may_be_it(atom: Atom) -> bool:
        pairs = zip(atom.terms, effect.atom.terms, strict=True)
        return all(one == other or "?" in (one[0], other[0]) for one, other in pairs)

    deleted = (each.atom for each in net_effects(action) if not each.adds)
    alike = (atom for atom in deleted if atom.predicate == effect.atom.predicate)
    return effect.adds and not effect.variables and effect.atom in action.needs and not any(map(may_be_it, alike))


def _may_add_and_delete(action: Action) -> bool:
    """Whether some choice of objects could make an add and a delete the same fact, as in a move from A to A."""
    needed = conjuncts(action.precondition)

    def must_differ(one: str, other: str) -> bool:
        return Not(Atom(EQUALS, (one, other))) in needed or Not(Atom(EQUALS, (other, one))) in needed

    return any(
        added.atom.predicate == deleted.atom.predicate
        and not any(map(must_differ, added.atom.terms, deleted.atom.terms))
        for added, deleted in itertools.product(net_effects(action), repeat=2)
        if added.adds and not deleted.adds
    )


def _by_topic(effects: list[Effect]) -> list[Effect]:
    """Those of one predicate stand together, and so do the predicates that are about one object."""
    predicates, subjects = [each.atom.predicate for each in effects], [each.atom.terms[:1] for each in effects]
    leaders = {each: predicates.index(each.atom.predicate) for each in effects}
    return sorted(effects, key=lambda each: (subjects.index(subjects[leaders[each]]), leaders[each]))


def _told_effects(action: Action, names: Placeholders, wording: Wording) -> Iterator[str]:
    """A sentence for all that happens under one condition. What becomes false follows what takes its place."""
    groups: defaultdict[tuple[tuple[Parameter, ...], Formula], list[Effect]] = defaultdict(list)
    for effect in sorted(net_effects(action), key=lambda effect: (not effect.unconditional, not effect.adds)):
        if not changes_nothing(effect, action):
            groups[effect.variables, effect.condition].append(effect)
    for (variables, condition), effects in groups.items():
        scope, inner = scope_prose(variables, condition, names, wording)
        results = [
            condition_words(each.atom, inner, wording) if each.adds else no_longer(each.atom.ground(inner), wording)
            for each in _by_topic(effects)
        ]
        said = followed_by(f"afterwards, {scope}".rstrip() if condition == TRUE else f"{scope}afterwards", results)
        yield said[0].upper() + said[1:]


def _listed_effects(action: Action, names: Placeholders, wording: Wording) -> Iterator[str]:
    effects = net_effects(action)
    for adds, truth in ((True, "true"), (False, "false")):
        if atoms := tuple(effect.atom for effect in effects if effect.unconditional and effect.adds == adds):
            yield f"It makes {truth}: {condition_words(And(atoms), names, wording)}."
    for effect in effects:
        if not effect.unconditional:
            opening, inner, ending = _scope(effect, names, wording)
            truth = "true" if effect.adds else "false"
            said = f"{opening}it makes {truth}: {condition_words(effect.atom, inner, wording)}{ending}."
            yield said[0].upper() + said[1:]


def _read_before_changed(updates: Sequence[Update]) -> Sequence[Update]:
    """So that the rule is also true for a reader who works through it in order. A swap has no such order."""

    def reads(reader: Update, writer: Update) -> bool:
        return any(term.predicate == writer.term.predicate for term in terms_in(reader.amount))

    waiting, told = list(updates), []
    while waiting:
        unread = (each for each in waiting if not any(reads(other, each) for other in waiting if other is not each))
        told.append(next(unread, waiting[0]))
        waiting.remove(told[-1])
    return told


def _effects(action: Action, names: Placeholders, wording: Wording) -> Iterator[str]:
    is_told = isinstance(names, ProsePlaceholders)
    yield from (_told_effects if is_told else _listed_effects)(action, names, wording)
    for update in _read_before_changed(action.updates) if is_told else action.updates:
        opening, inner, ending = _scope(update, names, wording)
        said = f"{opening or 'then '}{update_words(update, inner, wording.term)}{ending}."
        yield said[0].upper() + said[1:]


def _time(action: Action, names: Placeholders, wording: Wording) -> str:
    parts = []
    for charge in action.charges:
        (opening, inner, ending), amount = _scope(charge, names, wording), charge.amount
        if isinstance(amount, Atom) and isinstance(names, ProsePlaceholders):
            said = f"as many minutes as {wording.term(amount.ground(inner))}"
        elif isinstance(amount, Atom):
            said = f"as many minutes as {' '.join(amount.ground(inner))}"
        else:
            said = count(amount, "minute")
        parts.append(f"({opening}{said})" if opening else said + ending)
    return f"It takes {' plus '.join(parts) or 'no time'}."


def _hidden_kinds(action: Action, domain: Domain, wording: Wording) -> list[Atom]:
    """Conditions such as `(truck ?t)` that no prompt states. They are told as types, or they would count as false."""
    hidden = {name for name in domain.static_predicates if not wording.predicates.get(name)}
    own = [(parameter.name,) for parameter in action.parameters]
    return [atom for atom in action.needs if atom.predicate in hidden and atom.terms in own]


def _kind_in(atom: Atom, wording: Wording, style: Placeholders) -> str | None:
    """`truck`, if the fact is worded "{} is a truck" or is hidden. In prose, also "{} is one of the chips"."""
    if not wording.predicates.get(atom.predicate):
        return atom.predicate
    article = "(?:an?|one of the)" if isinstance(style, ProsePlaceholders) else "an?"
    found = re.fullmatch(rf"\| is {article} ([\w -]+)", "|".join(wording.predicate_template(atom.predicate).pieces))
    return found[1] if found else None


def parameter_words(action: Action, domain: Domain, wording: Wording, style: Placeholders) -> Placeholders:
    """What the action's rule calls its parameters."""
    untyped = [(name,) for name, types in action.parameters if types == (ROOT_TYPE,)]
    tests = [atom for atom in action.needs if atom.predicate in domain.static_predicates and atom.terms in untyped]
    kinds = {atom.terms[0]: kind for atom in reversed(tests) if (kind := _kind_in(atom, wording, style))}
    kinds |= {
        name: wording.types[own[0]] for name, own in action.parameters if wording.types.get(own[0]) and not own[1:]
    }
    return style.of_action(action, wording.action_template(action.name), kinds)


def action_rule(action: Action, domain: Domain, wording: Wording, style: Placeholders, timed: bool = False) -> str:
    names, kinds = parameter_words(action, domain, wording, style), _hidden_kinds(action, domain, wording)
    typed = []
    for name, types in action.parameters:
        told = [atom.predicate for atom in kinds if atom.terms == (name,)]
        if types != (ROOT_TYPE,):
            told.insert(0, listing([wording.types.get(each) or each for each in types], "or"))
        if told := [kind for kind in told if not names.tells(name, kind)]:
            typed.append(f"{names[name]} ({listing(told)})")
    # "The truck is a truck" goes without saying.
    kinds += [
        atom
        for atom in action.needs
        if atom.predicate in domain.static_predicates and len(atom.terms) == 1 and atom.terms[0] in names
        if names.tells(atom.terms[0], _kind_in(atom, wording, style) or "")
    ]
    step = (action.name, *(names[name] for name, _ in action.parameters))
    needs = action.precondition
    if kinds:
        needs = And(tuple(part for part in conjuncts(needs) if part not in kinds))
    heading = wording.step(step) + (f", for {listing(typed)}." if typed else ".")
    sentences = [
        *_needs(needs, names, wording),
        *_effects(action, names, wording),
        *([_time(action, names, wording)] if timed else []),
    ]
    is_intricate = not all(map(is_simple, conjuncts(needs))) or not all(each.unconditional for each in action.effects)
    if isinstance(names, ProsePlaceholders):
        return "- " + "\n  ".join([heading, *sentences]) + "\n"
    joint = "\n  " if names.is_prose and is_intricate else " "
    return f"- {heading} {joint.join(sentences)}\n"


def _derived(axiom: Axiom, wording: Wording, style: Placeholders) -> str:
    names = style.extended(axiom.parameters)
    fact = wording.literal(Literal((axiom.predicate, *names.values())))
    words = condition_prose if style.is_prose else condition_words
    joint = "whenever" if isinstance(style, ProsePlaceholders) else "holds whenever:"
    return f"- {fact} {joint} {words(axiom.body, names, wording)}.\n"


def _subtypes(domain: Domain, wording: Wording) -> Iterator[str]:
    """`Every truck or plane counts as a vehicle.`"""
    for wider in domain.types:
        narrower = [kind for kind in domain.types if kind != wider and wider in domain.ancestry((kind,))]
        if narrower:
            noun, kinds = type_words(wider, wording), listing([type_words(each, wording) for each in narrower], "or")
            yield f"Every {kinds} counts as {'an' if noun[0] in 'aeiou' else 'a'} {noun}."


def _general_rules(domain: Domain, wording: Wording, style: Placeholders) -> Iterator[str]:
    """What PDDL takes for granted, where this domain rests on it."""
    is_told = isinstance(style, ProsePlaceholders)
    yield _PROSE_OPENING if is_told else _OPENING + style.legend
    if any(map(_may_add_and_delete, domain.schemas)):
        yield f"{style.sameness} {_PROSE_ADD_WINS if is_told else _ADD_WINS}"
    updates = [update for action in domain.schemas for update in action.updates]
    changes: list[Effect | Update] = [*updates, *(effect for action in domain.schemas for effect in action.effects)]
    if any(change.condition != TRUE for change in changes):
        yield _CONDITIONS_FIRST
    if any(term.predicate not in domain.static_fluents for update in updates for term in terms_in(update.amount)):
        yield _AMOUNTS_FIRST
    if is_told:
        yield from _subtypes(domain, wording)
        return
    for kind, parents in domain.types.items():
        yield from (f"Every {kind} is also of the type {parent}." for parent in parents if parent != ROOT_TYPE)


@lru_cache(maxsize=32)
def derived_preamble(
    domain: Domain, wording: Wording, *, timed: bool = False, has_costs: bool = False, placeholders: str = "numbers"
) -> str:
    """A `timed` one also says how long each action takes: its cost if the problem `has_costs`, or else 1 minute."""
    style = STYLES[placeholders]()
    derived = "".join(_derived(axiom, wording, style) for layer in domain.axioms for axiom in layer)
    each = ", and each takes 1 minute" if timed and not has_costs else ""
    actions = "".join(action_rule(action, domain, wording, style, timed and has_costs) for action in domain.schemas)
    general = list(_general_rules(domain, wording, style))
    if style.is_prose and re.search(r"\b(?:every|some) [\w ]+ Q\b", actions + derived):
        general.append(_LETTERS_ALIKE)
    text = f"{' '.join(general)}\n\nThese are my actions{each}.\n{actions}"
    return style.tidy(text + (f"\nSome facts follow from others.\n{derived}" if derived else ""))


def preambles(domain: Domain, wording: Wording, has_costs: bool) -> dict[str, str]:
    """The config's keys for t1, t1_cot and t2, to write them out."""
    plain, timed = derived_preamble(domain, wording), derived_preamble(domain, wording, timed=True, has_costs=has_costs)
    return {"domain_intro": plain, "domain_intro_state_tracking": plain, "domain_intro_cost": timed}
