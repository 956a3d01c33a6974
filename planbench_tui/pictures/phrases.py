"""A config's sentence about a fact, cut down to fit on a card or a place."""

import functools
import re
from collections.abc import Mapping
from typing import Protocol

from planbench_tui.pddl.model import Fact, Literal, Step

_LONGEST = 24
_OPENING = re.compile(r"^(?:(?:the|an?|it|there|is|are|has been|have been|currently) )+", re.IGNORECASE)
_ENDING = re.compile(r" (?:is|are|am)(?: currently)?(?: (?:at|in|on))?$")
_LEADS_TO_SUBJECT = r"(?:(?:at|in|on|of|for) )?"


class Words(Protocol):
    """What a picture needs of a `Wording`."""

    @property
    def picture(self) -> Mapping[str, str]: ...
    @property
    def types(self) -> Mapping[str, str]: ...
    @property
    def is_unmasked(self) -> bool: ...
    def __hash__(self) -> int: ...
    def object(self, name: str) -> str: ...
    def fact(self, fact: Fact) -> str | None: ...
    def step(self, step: Step) -> str: ...
    def literal(self, literal: Literal) -> str: ...
    def denial(self, literal: Literal) -> str: ...


@functools.lru_cache(maxsize=4096)
def phrase(wording: Words, fact: Fact, subject: str, kinds: tuple[str, ...] = ()) -> str:
    """`reserved for`, from "cell c1 is reserved for group g0". The fact's other objects are to follow it.

    Empty if there is no sentence, if it is long, or if words stand after one of those objects.
    With `kinds`, one for each argument, those stand in for the objects in that case: `free of ink on side`.
    """
    if len(fact) == 1 and re.search("[-_].*[0-9]", fact[0]):
        # In a grounded domain, the objects are a part of the name and of the sentence.
        return ""
    # A number's value stands apart, so "the stock of tea at stall1 is 4" is to give `stock at`.
    text = re.sub(r" is -?[0-9][0-9./]*$", "", wording.fact(fact) or "")
    gaps = dict(zip(fact[1:], kinds, strict=False))
    for name in sorted(fact[1:], key=lambda name: -len(wording.object(name))):
        lead, gap = (_LEADS_TO_SUBJECT, "") if name == subject else ("", f"\0{gaps.get(name, '')}\0")
        text = gap.join(re.split(rf"(?<!\S){lead}{re.escape(wording.object(name))}(?:'s)?(?![\w-])", text, maxsplit=1))
    parts = text.split("\0")
    goes_on = any(part.strip(" .") for part in parts[2::2])
    text = "".join(parts) if goes_on else parts[0]
    text = _ENDING.sub("", _OPENING.sub("", " ".join(text.split()) + " ").rstrip())
    is_usable = len(text) <= _LONGEST and text != fact[0] and (kinds or not goes_on)
    return text if is_usable else ""
