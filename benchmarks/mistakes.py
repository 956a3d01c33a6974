"""How many planted mistakes Translate finds with no model, and how many hints it gives where nothing is wrong.

The competition domains are read from the folder that PLANBENCH_DATA names. Each gets its drafted wording, with the
derived rules written out.
"""

import itertools
import json
import os
import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random

from planbench_tui.base.paths import bundled_root
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import And, Atom, Not, conjuncts
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.wording.placeholders import NounPlaceholders
from planbench_tui.wording.slots import named_slots
from planbench_tui.workspace.config import WORDING_KEYS, Config
from planbench_tui.workspace.drafting.draft import draft_wording
from planbench_tui.workspace.lint.backwards import backwards_findings
from planbench_tui.workspace.lint.preamble import preamble_findings
from planbench_tui.workspace.preamble import changes_nothing, parameter_words
from planbench_tui.workspace.rules.rulebook import Rulebook
from planbench_tui.workspace.workspace import open_workspace

SEED, EACH = 1, 6
_CONDITIONS = r"\bmust\b|^This is possible|^It needs(?!: nothing)"
DEVELOPED_ON = [
    "barman-mco14-strips", "driverlog", "floortile-opt11-strips", "grid", "hiking-agl14-strips", "logistics00",
    "rovers", "satellite", "scanalyzer-opt11-strips", "sokoban-opt08-strips", "storage", "tidybot-opt11-strips",
    "transport-opt08-strips", "maintenance-opt14-adl", "miconic-fulladl", "mystery", "optical-telegraphs",
    "pegsol-opt11-strips", "philosophers", "pipesworld-tankage", "psr-middle",
]  # fmt: skip
HELD_OUT = [
    "agricola-opt18-strips", "airport-adl", "caldera-opt18-adl", "cavediving-14-adl", "citycar-opt14-adl", "freecell",
    "quantum-layout-opt23-strips", "settlers-opt18-adl", "tetris-opt14-strips", "woodworking-opt08-strips",
]  # fmt: skip


class Subject:
    """A config in memory, with one of its problems."""

    def __init__(self, name, keys, problem, domain=None):
        self.name, self.keys, self.problem = name, keys, problem
        self.config = Config(Path(f"{name}.yaml"), Path(), parse_yaml(json.dumps(keys, ensure_ascii=False), name))
        self.config.domain = self.domain = domain or problem.domain

    @cached_property
    def book(self):
        return Rulebook(self.config)

    def with_keys(self, **keys):
        return Subject(self.name, self.keys | keys, self.problem)

    def with_action(self, old, **changes):
        schemas = tuple(replace(each, **changes) if each is old else each for each in self.domain.schemas)
        return Subject(self.name, self.keys, self.problem, replace(self.domain, schemas=schemas))

    def with_sentence(self, old, new):
        """The sentences are in order, so that a repeated one is changed at its own place."""
        text, start = self.keys["domain_intro"], 0
        for sentence in self.book.sentences[: old.number + 1]:
            found = re.compile(r"\s+".join(map(re.escape, sentence.text.split()))).search(text, start)
            start = found.end()
        return self.with_keys(domain_intro=text[: found.start()] + new + text[found.end() :])

    def template_signs(self):
        return {finding.message for finding in backwards_findings(self.config, [self.problem])}

    def signs(self):
        hints = [(each.action, each.is_effect, each.pddl or each.words) for each in self.book.hints]
        return {*self.template_signs(), *(finding.message for finding in preamble_findings(self.config)), *hints}

    def is_worded(self, formula):
        atom = formula.part if isinstance(formula, Not) else formula
        return isinstance(atom, Atom) and bool(self.config.wording.predicates.get(atom.predicate))


def swapped(subject, section, declared, one, other):
    wording = subject.config.wording
    template = (wording.action_template if section == "actions" else wording.predicate_template)(declared.name)
    slots = named_slots(declared)
    slots[one], slots[other] = slots[other], slots[one]
    return subject.with_keys(**{section: subject.keys[section] | {declared.name: template.fill(slots)}})


def from_and_to_swapped(subject):
    for name, action in subject.domain.actions.items():
        template, kinds = subject.config.wording.action_template(name), parameter_kinds(subject.domain, action)
        after = {
            piece.split()[-1]: at for piece, at in zip(template.pieces, template.order, strict=False) if piece.split()
        }
        if after.keys() >= {"from", "to"} and kinds[after["from"]] == kinds[after["to"]]:
            yield name, lambda a=action, at=after: swapped(subject, "actions", a, at["from"], at["to"])


def relation_backwards(subject):
    """Of those whose facts hold one way only, between things that can stand on either side."""
    facts = {*subject.problem.init, *subject.problem.goal_facts}
    for name, predicate in subject.domain.predicates.items():
        own = [fact[1:] for fact in facts if fact[0] == name]
        if subject.is_worded(Atom(name)) and len(set(named_slots(predicate))) > 1:
            for one, other in itertools.combinations(range(len(predicate.parameters)), 2):
                types = [predicate.parameters[index].types for index in (one, other)]
                pairs = {(fact[one], fact[other]) for fact in own}
                is_chain = {first for first, _ in pairs} & {second for _, second in pairs}
                is_alike = is_chain or (types[0] == types[1] != ("object",))
                if is_alike and any(pair[::-1] not in pairs for pair in pairs):
                    yield name, lambda p=predicate, at=(one, other): swapped(subject, "predicates", p, *at)


def _rule_sentences(subject, pattern):
    for rule in subject.book.rules:
        yield from (each for each in rule.sentences[1:] if re.search(pattern, each.text))


def _part_left_out(subject, pattern):
    """The last part of a sentence, from its last `and`, or else all of it."""
    for sentence in dict.fromkeys(_rule_sentences(subject, pattern)):
        kept = re.fullmatch(r"(.*\w),? and .*?( true| false)?\.", sentence.text)
        shorter = f"{kept[1]}{kept[2] or ''}." if kept else ""
        yield sentence.text, lambda old=sentence, new=shorter: subject.with_sentence(old, new)


def condition_left_out(subject):
    return _part_left_out(subject, _CONDITIONS)


def effect_left_out(subject):
    return _part_left_out(subject, r"^Afterwards|^It makes")


def condition_denied(subject):
    for sentence in dict.fromkeys(_rule_sentences(subject, _CONDITIONS)):
        denied = re.sub(r"\b(must|is)\b(?! not| possible)", r"\1 not", sentence.text, count=1)
        if denied != sentence.text:
            yield denied, lambda old=sentence, new=denied: subject.with_sentence(old, new)


def _foreign_facts(subject, action):
    """In words: facts about the action's objects that its PDDL does not mention."""
    domain, wording, problem = subject.domain, subject.config.wording, subject.problem
    names = parameter_words(action, domain, wording, NounPlaceholders())
    members = dict(
        zip(dict(action.parameters), (set(k.members(problem)) for k in parameter_kinds(domain, action)), strict=True)
    )
    own = {*action.needs, *(effect.atom for effect in action.effects)}
    for name, predicate in domain.predicates.items():
        if name not in domain.static_predicates and len(predicate.parameters) < 3 and subject.is_worded(Atom(name)):
            takes = [set(problem.objects_of(*types)) for _, types in predicate.parameters]
            for terms in itertools.permutations(members, len(takes)):
                if Atom(name, terms) not in own and all(members[t] & fit for t, fit in zip(terms, takes, strict=True)):
                    yield names.tidy(wording.fact((name, *(names[term] for term in terms))))


def _invented(subject, frame, facts):
    for rule in subject.book.rules:
        for last, fact in itertools.product(rule.sentences[-1:], facts(subject, rule.action)):
            longer = f"{last.text} {frame.format(fact)}"
            yield f"{rule.action.name}: {fact}", lambda old=last, new=longer: subject.with_sentence(old, new)


def condition_invented(subject):
    return _invented(subject, "This is allowed only if {}.", _foreign_facts)


def effect_invented(subject):
    return _invented(subject, "Afterwards {}.", _foreign_facts)


def unknown_condition_invented(subject):
    return _invented(subject, "{}.", lambda *_: ["It must be daytime", "The permit must have been signed"])


def condition_lost_from_the_pddl(subject):
    for action in subject.domain.schemas:
        parts = conjuncts(action.precondition)
        for part in filter(subject.is_worded, parts):
            rest = And(tuple(each for each in parts if each != part))
            yield f"{action.name}: {part}", lambda a=action, rest=rest: subject.with_action(a, precondition=rest)


def effect_lost_from_the_pddl(subject):
    for action in subject.domain.schemas:
        for effect in action.effects:
            is_undone = effect.atom in action.adds and effect.atom in action.deletes
            if subject.is_worded(effect.atom) and not (is_undone or changes_nothing(effect, action)):
                rest = tuple(each for each in action.effects if each != effect)
                yield f"{action.name}: {effect}", lambda a=action, rest=rest: subject.with_action(a, effects=rest)


KINDS = [
    from_and_to_swapped, relation_backwards, condition_left_out, effect_left_out, condition_denied,
    condition_invented, effect_invented, unknown_condition_invented, condition_lost_from_the_pddl,
    effect_lost_from_the_pddl,
]  # fmt: skip


def bundled():
    workspace = open_workspace(bundled_root())
    for name in workspace.config_names():
        config = workspace.config(name)
        # It has blocksworld's own wording, which would count twice.
        if not config.unsolvable:
            keys = {key: config.table(key) for key in WORDING_KEYS} | {"placeholders": config.placeholders}
            yield Subject(name, keys | {"domain_intro": config.preamble()}, config.problem(config.ids()[-1]))


def competition(names):
    for name in names if "PLANBENCH_DATA" in os.environ else ():
        folder = Path(os.environ["PLANBENCH_DATA"], "plans", f"ipc-{name}")
        problem = load_problem(folder / "problem.pddl", load_domain(folder / "domain.pddl"))
        drafted = Subject(name, {"placeholders": "prose", **draft_wording([problem])}, problem)
        yield drafted.with_keys(domain_intro=drafted.config.preamble())


def planted(subject):
    """Each mistake's kind, what was changed, and whether that gave a finding or a hint that was not there before."""
    clean = subject.signs()
    for kind in KINDS:
        places = list(kind(subject))
        # A derived preamble would follow a template that is backwards, so the written one must not give it away.
        signs = Subject.template_signs if kind in (from_and_to_swapped, relation_backwards) else Subject.signs
        for what, plant in Random(SEED).sample(places, min(EACH, len(places))):
            yield kind.__name__.replace("_", " "), what, bool(signs(plant()) - clean)


def mistakes(scratch):
    sets = {"bundled": bundled(), "developed on": competition(DEVELOPED_ON), "held out": competition(HELD_OUT)}
    for title, subjects in sets.items():
        found, total, false, clauses = Counter(), Counter(), 0, 0
        for subject in subjects:
            false += len(subject.signs())
            clauses += sum(len(rule.clauses) for rule in subject.book.rules)
            for kind, _, is_found in planted(subject):
                found[kind] += is_found
                total[kind] += 1
        yield from ((f"{title}: {kind}", f"{found[kind]} of {total[kind]}") for kind in total)
        if total:
            yield f"{title}: all", f"{found.total()} of {total.total()}, {found.total() / total.total():.0%}"
            yield f"{title}: false hints with nothing planted", f"{false}, on {clauses} conditions and effects"
