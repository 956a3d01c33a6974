"""What a model is asked when it words a domain. A large domain is asked about in parts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import yaml

from planbench_tui.pddl.model import Action, Domain, Fact, Problem, Signature, atoms, show
from planbench_tui.pddl.write import domain_text
from planbench_tui.wording.placeholders import STYLES
from planbench_tui.wording.prose import type_words
from planbench_tui.wording.slots import named_slots
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lint.templates import object_key
from planbench_tui.workspace.preamble import action_rule, parameter_words

ACTIONS, PREDICATES, FUNCTIONS, TYPES, OBJECTS = "actions", "predicates", "functions", "types", "encoded_objects"
SECTIONS = ACTIONS, PREDICATES, FUNCTIONS, TYPES, OBJECTS
Part = dict[str, list[str]]
"""The names that one request asks about, by section."""

_FACTS_EACH, _OBJECTS_SHOWN = 4, 80
_ACTIONS_AT_ONCE = 40
"""With their predicates, that is an answer of about 2,000 tokens."""
_NUMBERED_WORD = re.compile(r"[^\W_]*\d[^\W_]*")
_SLOT_OR_NUMBERED_WORD = re.compile(rf"\{{[^{{}}]*\}}|{_NUMBERED_WORD.pattern}")
_BRIEF = """\
Write the templates that put the PDDL below into plain English, for a reader who must then solve its problems. The \
present wording may be a program's guess, and may be wrong.

- An action's template is a command that starts with its verb. A predicate's is a statement, best with "is" or "can". \
A function's is a noun phrase, such as "the fuel of {p}". Use no opening capital and no full stop.
- Use each slot once, in any order, with no article or noun before it. The conditions and effects show what each is \
for, and which way a relation runs.
- A template must read well in two places. In a problem, a slot holds an object's name: "load crate c1 onto truck \
t2". In the rules, it holds "the" and its type's noun: "load the crate onto the first truck".
- Under types, give each a singular noun, with no article. In "the side of the box", nobody would see that "the side" \
is a slot, so choose a noun that stands out, such as "box face". Objects whose names start with the old noun get the \
new one.
- Under encoded_objects, rename only what reads badly. A name shows what kind of thing it is, and may start with \
"the", as in "the loading bay". There, {} stands for a number in the PDDL name.
- No two templates or names may read alike. Give no hint on how to solve the problem."""
_SERIES = (
    "Each of these is one of a series, such as drive_t1_l2, drive_t1_l3 and so on. Keep the names in it as they are "
    'spelt, as in "drive truck t1 to l2", and your template will be copied to the rest'
)
_ANSWER = (
    "Answer with one YAML block that has the keys of the present wording, with each text in double quotes. What you "
    "leave out stays as it is."
)


def present_words(config: Config, section: str, name: str) -> str:
    wording = config.wording
    if section == OBJECTS:
        return wording.objects.get(name) or wording.object(name)
    if section == TYPES:
        return type_words(name, wording)
    tables = {ACTIONS: wording.actions, PREDICATES: wording.predicates, FUNCTIONS: wording.functions}
    return tables[section].get(name, "")


def numbered_words(text: str) -> list[str]:
    """Such as `truck1` and `l2`, but not in slots."""
    return [word for word in _SLOT_OR_NUMBERED_WORD.findall(text.lower()) if not word.startswith("{")]


def worded_like(leader: str, words: str, follower: str) -> str:
    """The leader's words, with the objects that the follower has in its name."""
    own = dict(zip(numbered_words(leader), numbered_words(follower), strict=True))
    return _SLOT_OR_NUMBERED_WORD.sub(lambda found: own.get(found[0].lower(), found[0]), words)


def _series(declared: Mapping[str, Action | Signature]) -> Iterator[tuple[str, list[str]]]:
    """Names that differ only in their numbers: the one with the most different objects, and the others."""
    alike: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
    for name, each in declared.items():
        # `step_1` and `step_2` hold no objects, and may do different things.
        pattern = re.sub(r"(?<=[^\W\d_])\d+", "#", name)
        alike[pattern, each.parameters].append(name)
    for names in alike.values():
        leader = max(names, key=lambda name: len(set(numbered_words(name))))
        if others := [name for name in names if name != leader]:
            yield leader, others


def followers_in(domain: Domain) -> dict[tuple[str, str], list[str]]:
    """In a large grounded domain, `drive_truck1_l1_l2` is worded for all the drives. By section and name."""
    if len(domain.actions) <= _ACTIONS_AT_ONCE:
        return {}
    series = {ACTIONS: _series(domain.actions), PREDICATES: _series(domain.predicates)}
    return {(section, leader): others for section, found in series.items() for leader, others in found}


def _predicates_in(action: Action) -> set[str]:
    tested = (atom for condition in action.conditions for atom, _ in atoms(condition))
    return {atom.predicate for atom in (*tested, *(effect.atom for effect in action.effects))}


def parts_to_word(config: Config, problem: Problem) -> list[Part]:
    """A predicate goes with the first action that uses it, and all else goes in the first part."""
    domain, wording = config.domain, config.wording
    following = {(section, name) for (section, _), others in followers_in(domain).items() for name in others}
    actions = [name for name in domain.actions if (ACTIONS, name) not in following]
    parts: list[Part] = [
        {ACTIONS: actions[start : start + _ACTIONS_AT_ONCE], PREDICATES: []}
        for start in range(0, len(actions) or 1, _ACTIONS_AT_ONCE)
    ]
    used = [{name for action in part[ACTIONS] for name in _predicates_in(domain.actions[action])} for part in parts]
    for name in domain.predicates:
        if (PREDICATES, name) not in following:
            first = next((number for number, names in enumerate(used) if name in names), 0)
            parts[first][PREDICATES].append(name)
    parts[0] |= {
        FUNCTIONS: [name for name in domain.functions if name in wording.functions],
        TYPES: [] if config.has_written_preamble else list(domain.types),
        OBJECTS: list(dict.fromkeys(object_key(name, wording) or name for name in problem.objects))[:_OBJECTS_SHOWN],
    }
    return parts


def _pddl(domain: Domain, part: Part) -> dict[str, str]:
    """As it was written, with its comments, if the part is all of it."""
    if len(part[ACTIONS]) == len(domain.actions):
        return {"The domain": domain.text.strip()}
    actions = tuple(domain.actions[name] for name in part[ACTIONS])
    used = {*part[PREDICATES]}.union(*map(_predicates_in, actions))
    predicates = {name: each for name, each in domain.predicates.items() if name in used}
    return {"A part of the domain": domain_text(replace(domain, schemas=actions, predicates=predicates)).strip()}


def _rules(config: Config, part: Part) -> dict[str, str]:
    """The written ones, or else a derived one of middling length."""
    if config.has_written_preamble:
        return {"The reader is told the rules in these words, so keep to them": config.preamble().strip()}
    if not part[ACTIONS]:
        return {}
    domain, style = config.domain, STYLES[config.placeholders]()
    rules = {name: action_rule(domain.actions[name], domain, config.wording, style) for name in part[ACTIONS]}
    name = sorted(rules, key=lambda name: len(rules[name]))[len(rules) // 2]
    title = f"The rule that the present wording gives for {name}"
    return {title: style.tidy(rules[name]).strip()}


def _some(facts: Iterable[Fact], part: Part, config: Config) -> str:
    """The first few of each predicate."""
    ordered = sorted(facts, key=config.wording.sort_key)
    each = ([fact for fact in ordered if fact[0] == name][:_FACTS_EACH] for name in part[PREDICATES])
    return " ".join(show(fact) for some in each for fact in some)


def _slots(declared: Action | Signature, config: Config) -> str:
    """An action's come with what its derived rule puts in them."""
    slots = named_slots(declared)
    if isinstance(declared, Action) and not config.has_written_preamble:
        names = parameter_words(declared, config.domain, config.wording, STYLES[config.placeholders]())
        slots = [f"{slot} ({names[each.name]})" for slot, each in zip(slots, declared.parameters, strict=True)]
    return f"{declared.name}: {' '.join(slots) or 'none'}"


def wording_prompt(config: Config, problem: Problem, part: Part) -> str:
    domain = config.domain
    declared: list[Action | Signature] = [
        *(domain.actions[name] for name in part[ACTIONS]),
        *(domain.predicates[name] for name in part[PREDICATES]),
        *(domain.functions[name] for name in part.get(FUNCTIONS, ())),
    ]
    tables = {
        section: {name: words for name in names if (words := present_words(config, section, name))}
        for section, names in part.items()
        if names
    }
    leaders = [name for section, name in followers_in(domain) if name in part[section]]
    told = {
        **_pddl(domain, part),
        "Some facts at the start of one problem": _some(problem.init, part, config),
        "Some facts of its goal": _some(problem.goal_facts, part, config),
        "The slots of each": "\n".join(_slots(each, config) for each in declared),
        _SERIES: " ".join(leaders),
        "The present wording": yaml.safe_dump(tables, sort_keys=False, allow_unicode=True, width=10_000).strip(),
        **_rules(config, part),
    }
    return "\n\n".join([_BRIEF, *(f"{title}:\n{text}" for title, text in told.items() if text), _ANSWER])
