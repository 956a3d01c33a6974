"""A template is typed as its example: "load tea at the cellar" stands for "load {c} at {f}"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.wording.slots import ANY_SLOT, SLOT, parse_template, slot_names


def _standing_alone(words: str) -> str:
    """A pattern. The 1 in `truck1` stands alone, but `truck1` in `truck10` does not."""
    edge = r"\d" if words.isdigit() else r"[\w-]"
    return f"(?<!{edge}){re.escape(words)}(?!{edge})"


class ExampleForm(NamedTuple):
    """Turns the text that the user types into a template. A slot in braces always stays as it is typed."""

    template: str
    objects: Mapping[str, str]
    """The example's words for each slot's name, in the PDDL's order. With none, the template itself is typed."""

    @classmethod
    def of(cls, template: str, objects: Mapping[str, str]) -> "ExampleForm":
        """Without the objects, unless the example leads back to the very same template."""
        form, names = cls(template, objects), tuple(objects)
        are_distinct = len({words.lower() for words in objects.values()}) == len(objects)
        if are_distinct and parse_template(form.to_template(form.text), names) == parse_template(template, names):
            return form
        return cls(template, {})

    @property
    def text(self) -> str:
        """What the user starts from."""
        if not self.objects:
            return self.template
        return parse_template(self.template, tuple(self.objects)).fill(list(self.objects.values()))

    def _with_slots(self, text: str) -> tuple[str, list[str]]:
        """Also gives the name of each slot that was put in. Of `red` and `red block`, the longer is tried first."""
        slots = {words.lower(): name for name, words in self.objects.items() if name not in slot_names(text)}
        patterns = [ANY_SLOT.pattern, *map(_standing_alone, sorted(slots, key=len, reverse=True))]
        found: list[str] = []

        def slot_for(match: re.Match[str]) -> str:
            if (name := slots.get(match[0].lower())) is None:
                return match[0]
            found.append(name)
            return f"{{{name}}}"

        return re.sub("|".join(patterns), slot_for, text, flags=re.IGNORECASE), found

    def to_template(self, text: str) -> str:
        """A template that has only `{}` keeps them, for as long as its objects stay in the PDDL's order."""
        template, found = self._with_slots(text.strip())
        if SLOT in self.template and not slot_names(self.template) and found == list(self.objects):
            return ANY_SLOT.sub(lambda slot: SLOT if slot[1] in found else slot[0], template)
        return template

    def missing(self, text: str) -> list[str]:
        """The objects that the text has yet to name, in the order in which the old sentence had them."""
        named = [*self._with_slots(text)[1], *slot_names(text)]
        in_order = dict.fromkeys([*slot_names(self.template), *self.objects])
        lacking = [self.objects[name] for name in in_order if name in self.objects and name not in named]
        return [] if SLOT in text else lacking

    def completion(self, before: str, text: str) -> str:
        """What Tab adds at the cursor: the rest of the missing object that was begun there, or else the first one."""
        missing = self.missing(text)
        for start in (word.start() for word in re.finditer(r"\S+", before)):
            for words in missing:
                if words.lower().startswith(before[start:].lower()):
                    return words[len(before) - start :]
        space = " " if before and not before.endswith(" ") else ""
        return space + missing[0] if missing else ""

    def check(self, text: str) -> None:
        """In the example's own terms, as the user has seen no slots."""
        found = self._with_slots(text)[1]
        if twice := next((name for name in found if found.count(name) > 1), None):
            remedy = f"Where you mean the object, write {{{twice}}}."
            raise InputError(f"'{self.objects[twice]}' stands more than once in the sentence", remedy)
        if missing := self.missing(text):
            raise InputError(f"the sentence must name {listing(missing)}", "Tab puts in what is missing.")
