"""Names for generated objects, however many, in a config's own manner."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from planbench_tui.base.text import count, natural
from planbench_tui.pddl.model import Fact, Problem
from planbench_tui.pddl.write import conjunction
from planbench_tui.wording.templates import NUMBERED, SLOT, Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lint.templates import object_key


def _numbering(wording: Wording) -> tuple[str, str] | None:
    """The noun that most of the listed names share, and a template for more of them.

    `red block` and `blue block` go on as `number 13 block`, and `object a` and `object b` as `object 13`.
    """
    listed = [words for worded in wording.objects.values() if SLOT not in worded and (words := worded.split())]
    numbered = {key for key, worded in wording.objects.items() if SLOT in worded}
    for place, template in ((-1, f"number {SLOT} NOUN"), (0, f"NOUN {SLOT}")):
        [(noun, uses)] = Counter(words[place] for words in listed).most_common(1) or [("", 0)]
        is_usual = uses > 1 and 2 * uses > len(listed)
        # Where other kinds of object are numbered, the noun is that of one kind only, such as the hands.
        if is_usual and noun.isascii() and noun.isalpha() and numbered <= {noun.lower()}:
            return noun.lower(), template.replace("NOUN", noun)
    return None


def own_names(config: Config, problem: Problem) -> dict[str, str]:
    """Objects that the config has no words for are numbered, or else named after objects of its own instances."""
    names, wording = {name: name for name in problem.objects}, config.wording
    if not config.has_wording:
        return names
    if set(wording.objects) == {"o"}:
        return {name: f"o{number}" for number, name in enumerate(problem.objects)}
    unnamed = {name: number for number, name in enumerate(problem.objects, 1) if not object_key(name, wording)}
    known = config.problem(config.ids()[-1]).objects if config.ids() else {}
    numbering = _numbering(wording)
    for name in sorted(unnamed, key=natural):
        alike = [other for other in sorted(known, key=natural) if known[other] == problem.objects[name]]
        if numbering:
            alike = [other for other in alike if other in wording.objects] + [f"{numbering[0]}{unnamed[name]}"]
        stems = [found[1] for other in alike if (found := NUMBERED.fullmatch(other))]
        if stems and not numbering:
            more = (f"{stems[-1]}{number}" for number in range(1, len(names) + len(known) + 1))
            alike += [other for other in more if other not in known and object_key(other, wording)]
        names[name] = next((other for other in alike if other not in names.values()), name)
    return names


def lacking_templates(config: Config, problems: Iterable[Problem]) -> dict[str, str]:
    """What `encoded_objects` must gain, to word the objects that `own_names` numbered."""
    numbering = _numbering(config.wording)
    if numbering is None or numbering[0] in config.wording.objects:
        return {}
    noun, template = numbering

    def has_numbered(problem: Problem) -> bool:
        return any(name.startswith(noun) and name.removeprefix(noun).isdigit() for name in problem.objects)

    # The template would reword an instance that has such objects already.
    if any(map(has_numbered, problems)) and not any(has_numbered(config.problem(each)) for each in config.ids()):
        return {noun: template}
    return {}


def nameless_warning(config: Config) -> str:
    """About the last instance, which is the largest of those that were just made. Empty if all is well."""
    if not (config.has_wording and config.wording.objects and config.ids()):
        return ""
    nameless = [name for name in config.problem(config.ids()[-1]).objects if not object_key(name, config.wording)]
    if not nameless:
        return ""
    remedy = "To word them, add their names to 'encoded_objects'."
    return f"warning: prompts use the PDDL names of {count(len(nameless), 'object')}, such as {nameless[0]}. {remedy}"


def with_names(atom: Fact, names: Mapping[str, str]) -> Fact:
    return (atom[0], *(names[name] for name in atom[1:]))


def renamed(problem: Problem, names: Mapping[str, str]) -> Problem:
    init, goal = ([with_names(fact, names) for fact in facts] for facts in (problem.init, problem.goal_facts))
    objects = {names[name]: types for name, types in problem.objects.items()}
    return replace(problem, objects=objects, init=frozenset(init), goal=conjunction(goal))
