"""Signs that a written preamble and the templates have drifted apart. Only words are compared, never meanings."""

import re
from collections.abc import Iterable, Iterator

from planbench_tui.base.errors import Location
from planbench_tui.pddl.lint import Finding
from planbench_tui.pddl.model import Literal
from planbench_tui.wording import english
from planbench_tui.wording.placeholders import STYLES
from planbench_tui.wording.prose import NEXT_LINE
from planbench_tui.wording.slots import Template
from planbench_tui.workspace.config import PREAMBLE_KEYS, Config
from planbench_tui.workspace.preamble import parameter_words

_WORD = re.compile(r"[^\W_]+")
_IDLE = english.FILLERS | english.COPULAS | english.CONJUNCTIONS | {"it", "up", "down", "there", "will"}
# I can only unstack a block if...
_ABILITY = re.compile(r"(?i)\bI (?:can|may) (?:(?:only|also|always|now|then|\w+ly) )*+([^\W\d_]+)")
_VAGUE_VERBS = english.NEGATIONS | {
    "do", "perform", "take", "use", "make", "be", "have", "get", "go", "move", "carry", "hold", "see", "choose",
    "apply", "execute", "repeat", "reach", "either",
}  # fmt: skip
# - sail from X1 to X2, for X1 (port) and X2 (port). It needs: the ferry is at X1. It makes true: ...
_DERIVED_STEP = re.compile(r"(?m)^- (.+?)(?:, for (?:X\d+|the [\w ]+) \(.*\))?\.\s+(?:It needs:|This is )")
_DERIVED_FACTS = re.compile(
    r"(?:It (?:needs|makes true|makes false):|  This is possible only if|  Afterwards,) ([^.()\n]+)\."
)
_JOINT = re.compile(r", (?:if |and )?| and | or ")
_DERIVE = "Or remove the preambles, to have them derived from the templates."


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _telling(template: Template) -> list[str]:
    return [word for word in _words(" ".join(template.pieces)) if word not in _IDLE]


def _stem(word: str) -> str:
    """One spelling for `drive`, `drives` and `driving`, and one for `drop` and `dropped`."""
    stem = re.sub(r"(?<=..)(?:ing|ed|en|es|s|e)$", "", word)
    return re.sub(r"(.)\1$", r"\1", stem).rstrip("yis") or word


def _stems(words: Iterable[str]) -> set[str]:
    return set(map(_stem, words))


def _quotations(text: str) -> list[str]:
    """The steps and facts that a derived preamble quotes."""
    lists = _DERIVED_FACTS.findall(text.replace(NEXT_LINE, " "))
    facts = [fact for listed in lists for fact in _JOINT.split(listed)]
    return [*_DERIVED_STEP.findall(text), *(fact for fact in facts if not fact.startswith("for every"))]


def _placeholder_pattern(config: Config) -> re.Pattern[str]:
    """Finds `X1`, or `the first waypoint` where the config's rules speak so."""
    style, domain = STYLES[config.placeholders](), config.domain
    used = {words for each in domain.schemas for words in parameter_words(each, domain, config.wording, style).values()}
    return re.compile(rf"(?i)\b(?:{'|'.join([*map(re.escape, sorted(used, key=len, reverse=True)), 'X[0-9]+'])})\b")


class _Comparison:
    """One preamble, against the templates."""

    def __init__(self, config: Config, key: str, text: str) -> None:
        self._config, self._key, self._text = config, key, text
        wording, domain = config.wording, config.domain
        self._placeholder = _placeholder_pattern(config)
        self._said = _stems(_words(text))
        self._actions = {name: _telling(wording.action_template(name)) for name in domain.actions}
        self._predicates = {name: _telling(wording.predicate_template(name)) for name in domain.predicates}
        templates = (*map(wording.action_template, domain.actions), *map(wording.predicate_template, domain.predicates))
        self._in_templates = _stems(word for template in templates for word in _words(" ".join(template.pieces)))

    def findings(self) -> Iterator[Finding]:
        yield from self._unmentioned_actions()
        stale = {**self._unknown_abilities(), **self._former_quotations(), **self._former_facts()}
        for phrase, now in stale.items():
            message = f"'{self._key}' says \"{phrase}\", {now}"
            yield Finding("warning", message, f"Word both alike. {_DERIVE}", self._locate(phrase))

    def _unmentioned_actions(self) -> Iterator[Finding]:
        for name, words in self._actions.items():
            if words and self._said.isdisjoint(self._signs_of(name)):
                template = self._config.wording.actions[name]
                message = f"'{self._key}' never mentions the action '{name}' in its template's words, \"{template}\""
                remedy = f"Say what it needs and does. {_DERIVE}"
                yield Finding("warning", message, remedy, self._config.source.locate(self._key))

    def _signs_of(self, name: str) -> set[str]:
        """The words that only this action has, and its verb unless another action, worded otherwise, shares that."""
        words = self._actions[name]
        others = [other for other in self._actions.values() if other and other != words]
        own = _stems(words) - _stems(word for other in (*others, *self._predicates.values()) for word in other)
        shares_verb = any(other[0] == words[0] for other in others)
        return own if own and shares_verb else own | {_stem(words[0])}

    def _unknown_abilities(self) -> dict[str, str]:
        return {
            found[0]: f"but no template has the word '{found[1]}'"
            for found in _ABILITY.finditer(self._text)
            if _stem(found[1].lower()) not in self._in_templates and found[1].lower() not in _VAGUE_VERBS
        }

    def _shape(self, phrase: str) -> tuple[str, ...]:
        return tuple(word for word in _words(self._placeholder.sub("x", phrase)) if word not in ("the", "a", "an"))

    def _has_the_same_objects(self, one: str, other: str) -> bool:
        """Whether the phrases differ in nothing but the order of their objects."""
        words, others = _words(one), _words(other)
        return words != others and self._shape(one) == self._shape(other) and sorted(words) == sorted(others)

    def _former_quotations(self) -> dict[str, str]:
        """A preamble that was once derived, and then written out, quotes the templates as they were."""
        quoted = [phrase for phrase in _quotations(self._text) if self._placeholder.search(phrase)]
        if not quoted:
            return {}
        domain, wording = self._config.domain, self._config.wording
        facts = [(name, *["X1"] * len(declared.parameters)) for name, declared in domain.predicates.items()]
        literals = [wording.literal(Literal(fact, positive)) for fact in facts for positive in (True, False)]
        current = _quotations(self._config.derived_preamble()) + _JOINT.split(", ".join(literals))
        shapes = set(map(self._shape, current))
        stale = {phrase: "but no template reads so" for phrase in quoted if self._shape(phrase) not in shapes}
        for phrase in [each for each in quoted if each not in current and each not in stale]:
            if turned := next((each for each in current if self._has_the_same_objects(each, phrase)), None):
                stale[phrase] = f'but its template now has the objects in another order: "{turned}"'
        return stale

    def _former_facts(self) -> dict[str, str]:
        """The preamble spells a predicate's name, as `on the table` does `ontable`, but lacks its template's words."""
        stale = {}
        for name, words in self._predicates.items():
            parts = _words(name)
            if self._said.issuperset(_stems(words[-1:])) or _IDLE.issuperset(parts):
                continue
            found = re.search(rf"(?i)\b{'(?:[-_ ](?:the |is )?)?'.join(''.join(parts))}\b", self._text)
            if found and not self._in_templates.issuperset(_stems(_words(found[0])) - _stems(_IDLE)):
                stale[found[0]] = f"but the template of '{name}' reads \"{self._config.wording.predicates[name]}\""
        return stale

    def _locate(self, phrase: str) -> Location:
        """The line with the phrase, unless YAML has folded or escaped it."""
        source = self._config.source
        start = source.locate(self._key)
        lines = source.text.split("\n")[start.line - 1 :][: self._text.count("\n") + 2]
        offset = next((offset for offset, line in enumerate(lines) if phrase in line), 0)
        return Location.at_line(source.file, source.text, start.line + offset)


def preamble_findings(config: Config) -> Iterator[Finding]:
    for key in PREAMBLE_KEYS:
        if (text := config.text(key)) and text.strip():
            yield from _Comparison(config, key, text).findings()
