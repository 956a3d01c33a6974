"""The templates and names that a new domain starts with."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from planbench_tui.domains.matching import ParameterKind, parameter_kinds
from planbench_tui.pddl.model import ROOT_TYPE, TOTAL_COST, Action, Problem, Signature
from planbench_tui.wording import english
from planbench_tui.wording.placeholders import ProsePlaceholders
from planbench_tui.wording.quantities import drafted_function
from planbench_tui.wording.slots import ANY_SLOT, SLOT, named_slots, parameter_names, slot_names
from planbench_tui.wording.templates import NUMBERED, Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.drafting.facts import fact_drafts, quoted_fact
from planbench_tui.workspace.drafting.grounded import lifted
from planbench_tui.workspace.drafting.kinds import ArgumentKinds, type_noun
from planbench_tui.workspace.drafting.lexicon import as_spelt, english_words
from planbench_tui.workspace.drafting.parts import ActionParts
from planbench_tui.workspace.drafting.phrases import QUOTED, TemplateDraft
from planbench_tui.workspace.drafting.steps import quoted_step, step_drafts
from planbench_tui.workspace.lint.entries import entries
from planbench_tui.workspace.preamble import action_rule

Tables = dict[str, dict[str, str]]
"""A config's `actions`, `predicates`, `encoded_objects` and, where it needs them, `functions` and `types`."""
_Key = tuple[str, str]
"""A section of the config, and a name in it."""
_Declared = TypeVar("_Declared", Action, Signature)
_MOST_TRIES = 4


class _Drafted(NamedTuple):
    tables: Tables
    doubts: dict[_Key, str]


def _last_resorts(quoted: Callable[[str], str]) -> Iterator[TemplateDraft]:
    """Names that read alike, such as `at-l` and `at_l`, are told apart by a number."""
    yield TemplateDraft(quoted(""), QUOTED)
    yield from (TemplateDraft(quoted(str(number)), QUOTED) for number in itertools.count(2))


def _with_named_slots(draft: str, declared: Action | Signature) -> str | None:
    """None if it reorders parameters that share a name."""
    slots, order = named_slots(declared), [int(index) for index in slot_names(draft)]
    if SLOT in slots and order != sorted(order):
        return None
    return ANY_SLOT.sub(lambda found: slots[int(found[1])], draft)


def _object_names(problems: Sequence[Problem]) -> dict[str, str]:
    """A prompt lists no types, so a name that does not show its type is given it."""
    domain, types = problems[0].domain, defaultdict[str, set[str]](set)
    for problem in problems:
        for name, own in problem.objects.items():
            types[name].update(own)
    kinds = {name: own.pop() if len(own) == 1 else ROOT_TYPE for name, own in types.items()}
    nouns = {kind: type_noun(kind, domain) for kind in set(kinds.values())}
    heads = Counter(noun.rpartition(" ")[2] for noun in nouns.values())
    worded, seen = {}, set()
    for name in sorted(kinds, key=len):
        # The reader takes `step-1` and `step1` for one word, so the later has its marks spelt out.
        said = name.replace("-", " dash ").replace("_", " underscore ").strip() if english.key(name) in seen else name
        seen.add(english.key(name))
        noun = nouns[kinds[name]]
        # `level3` shows that it is a fuel level, unless there are other levels.
        head = noun.rpartition(" ")[2]
        sign = head if heads[head] == 1 else english.key(noun)
        shows_type = kinds[name] == ROOT_TYPE or kinds[name] in name or sign in english.key(name)
        worded[name] = said if shows_type else f"{noun} {said}"
    names, pddl = _by_stem({name: worded[name] for name in kinds}, _series(kinds)), domain.text + problems[0].text
    return {key: as_spelt(said, pddl, "-") for key, said in names.items()}


def _series(kinds: Mapping[str, str]) -> dict[str, str]:
    """The stem of each object that is counted, as `f0` and `f1` are. Codes, such as `sp1` and `cdk7`, share none."""
    stems = {name: found[1] for name in kinds if (found := NUMBERED.fullmatch(name)) and found[1] not in ("", *kinds)}
    members, of_kind = Counter(kinds[name] for name in stems), {(kinds[name], stem) for name, stem in stems.items()}
    different = Counter(kind for kind, _ in of_kind)
    coded = {kind for kind in members if kind != ROOT_TYPE and different[kind] > max(2, members[kind] / 2)}
    return {name: stem for name, stem in stems.items() if kinds[name] not in coded}


def _by_stem(worded: Mapping[str, str], stems: Mapping[str, str]) -> dict[str, str]:
    """`f: floor f{}` stands for `f0` and `f1`, and words the `f2` of a later problem too."""
    templates = defaultdict(set)
    for name, stem in stems.items():
        pattern = worded[name].removesuffix(name) + stem + re.sub("[0-9]+", SLOT, name.removeprefix(stem))
        templates[stem].add(pattern if worded[name].endswith(name) else worded[name])
    shared = {stem: min(found) for stem, found in templates.items() if len(found) == 1 and SLOT in min(found)}
    return dict(
        (stems[name], shared[stems[name]]) if stems.get(name) in shared else (name, said)
        for name, said in worded.items()
    )


def _type_nouns(problem: Problem) -> dict[str, str]:
    """A type keeps its spelling where its objects have it in their names, as `groundstation1` has."""
    spelt = {kind for name, kinds in problem.objects.items() for kind in kinds if kind in name}
    spelt = {kind for kind in spelt if as_spelt(kind, problem.domain.text) == kind}
    nouns = {kind: type_noun(kind, problem.domain) for kind in problem.domain.types if kind not in spelt}
    return {kind: noun for kind, noun in nouns.items() if noun != re.sub("[-_]", " ", kind)}


def _functions(problems: Iterable[Problem]) -> dict[str, str]:
    """The numbers that a prompt can state. A problem may compare the total cost, which makes that one too."""
    domains = dict.fromkeys(problem.domain for problem in problems)
    return {
        name: drafted_function(
            replace(domain.functions[name], name=" ".join(english_words(as_spelt(name, domain.text))))
        )
        for domain in domains
        for name in domain.functions
        if name != TOTAL_COST or name in domain.fluents
    }


class _Drafter:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self._problems, self._domain = problems, problems[0].domain
        self._unusable: set[tuple[str, str]] = set()
        self._names = _object_names(problems)
        self._lifted = lifted(problems[0])
        kinds = ArgumentKinds(self._lifted.problem)
        self._facts = {name: list(fact_drafts(each, kinds)) for name, each in kinds.domain.predicates.items()}
        self._name_the_agent(kinds)
        best = {name: quoted_fact(each) for name, each in kinds.domain.predicates.items()}
        best |= {name: drafts[0].text for name, drafts in self._facts.items() if drafts}
        actions = {name: action for name, (action, _) in self._lifted.actions.items()}
        self._commands = {name: list(step_drafts(ActionParts(each, kinds, best))) for name, each in actions.items()}

    def _name_the_agent(self, kinds: ArgumentKinds) -> None:
        """Where just one thing goes about with no object for it, as in `at-robot`, that is who holds and knows."""
        alone = [found[0] for found in map(kinds.shifts, kinds.domain.schemas) if len(found) == 1]
        moving = [draft.text for shift in alone for draft in self._facts[shift.deleted.predicate][:1]]
        names = {found[1] for text in moving if (found := re.fullmatch(r"(the [\w ]+) is at \{0\}", text))}
        if len(names) == 1:
            agent = names.pop()
            for drafts in self._facts.values():
                drafts[:] = [each._replace(text=each.text.replace("the agent", agent)) for each in drafts]

    def _with_objects(self, drafts: Iterable[TemplateDraft], objects: Sequence[str]) -> Iterator[TemplateDraft]:
        """The objects that a grounded name held go back into the first slots."""
        names = list(map(Wording(objects=self._names).object, objects))

        def filled(slot: re.Match[str]) -> str:
            index = int(slot[1])
            return names[index] if index < len(names) else f"{{{index - len(names)}}}"

        return (draft._replace(text=ANY_SLOT.sub(filled, draft.text)) for draft in drafts)

    def _of_predicate(self, predicate: Signature) -> Iterator[TemplateDraft]:
        general, objects = self._lifted.predicates[predicate.name]
        yield from self._with_objects(self._facts[general], objects)
        yield from _last_resorts(
            partial(quoted_fact, replace(predicate, name=as_spelt(predicate.name, self._domain.text)))
        )

    def _of_action(self, action: Action) -> Iterator[TemplateDraft]:
        yield from self._with_objects(self._commands[action.name], self._lifted.actions[action.name][1])
        yield from _last_resorts(partial(quoted_step, replace(action, name=as_spelt(action.name, self._domain.text))))

    def _slot_kinds(self, declared: Action | Signature, draft: str) -> list[ParameterKind]:
        """What may tell it from another that reads alike. For lint, nothing does so for a property."""
        if isinstance(declared, Action):
            kinds = parameter_kinds(self._domain, declared)
        elif len(declared.parameters) > 1:
            kinds = tuple(ParameterKind(types, ()) for _, types in declared.parameters)
        else:
            return []
        return [kinds[int(index)] for index in slot_names(draft)]

    def _are_told_apart(self, first: list[ParameterKind], second: list[ParameterKind]) -> bool:
        """`load-truck` and `load-airplane` may read alike, as no object suits both in one place."""
        return any(
            a != b and all(set(a.members(each)).isdisjoint(b.members(each)) for each in self._problems)
            for a, b in zip(first, second, strict=True)
        )

    def _templates(
        self, declared: Mapping[str, _Declared], drafts: Callable[[_Declared], Iterable[TemplateDraft]]
    ) -> dict[str, TemplateDraft]:
        """Each gets its first draft that can mean no other. The shorter name chooses first: `at` before `at-home`."""
        templates: dict[str, TemplateDraft] = {}
        takers: defaultdict[str, list[list[ParameterKind]]] = defaultdict(list)
        for name in sorted(declared, key=lambda name: len(english_words(name))):
            for text, doubt in drafts(declared[name]):
                template, kinds = _with_named_slots(text, declared[name]), self._slot_kinds(declared[name], text)
                alike = takers[ANY_SLOT.sub(SLOT, text)]
                is_clear = all(self._are_told_apart(kinds, other) for other in alike)
                if template and is_clear and (name, template) not in self._unusable:
                    templates[name] = TemplateDraft(template, doubt)
                    alike.append(kinds)
                    break
        return {name: templates[name] for name in declared}

    def _unclear(self, wording: Wording) -> Iterator[tuple[str, str]]:
        """The templates that do not read back as what they were made from, or that head a rule as another does."""
        for entry in entries(wording, self._problems[0], ()):
            if entry.returns is False and entry.section in ("actions", "predicates"):
                yield entry.name, entry.template
        headings = set()
        for name, action in self._domain.actions.items():
            heading = action_rule(action, self._domain, wording, ProsePlaceholders()).partition("\n")[0]
            if heading in headings:
                yield name, wording.actions[name]
            headings.add(heading)

    def drafted(self) -> _Drafted:
        """An unclear template gives way to the next draft."""
        domain, names, types = self._domain, self._names, _type_nouns(self._problems[0])
        for _ in range(_MOST_TRIES):
            drafts = {
                "actions": self._templates(domain.actions, self._of_action),
                "predicates": self._templates(domain.predicates, self._of_predicate),
            }
            tables = {key: {name: each.text for name, each in table.items()} for key, table in drafts.items()}
            wording = Wording(
                tables["actions"],
                tables["predicates"],
                names,
                action_parameters={name: parameter_names(each) for name, each in domain.actions.items()},
                predicate_parameters={name: parameter_names(each) for name, each in domain.predicates.items()},
                types=types,
            )
            if not (unclear := set(self._unclear(wording))):
                break
            self._unusable |= unclear
        optional = {"functions": _functions(self._problems), "types": types}
        tables |= {key: table for key, table in optional.items() if table} | {"encoded_objects": names}
        doubts = {(key, name): each.doubt for key, table in drafts.items() for name, each in table.items()}
        return _Drafted(tables, {key: doubt for key, doubt in doubts.items() if doubt})


def draft_wording(problems: Sequence[Problem]) -> Tables:
    return _Drafter(problems).drafted().tables


def doubts(config: Config) -> dict[_Key, str]:
    """Why a person should read a template first, for each that is still as it was drafted, and was a guess."""
    if not (config.has_wording and config.ids()):
        return {}
    tables, found = _Drafter([config.problem(config.ids()[0])]).drafted()
    written = {key: config.table(key) for key in tables}
    return {(key, name): doubt for (key, name), doubt in found.items() if written[key].get(name) == tables[key][name]}
