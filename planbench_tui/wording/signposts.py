"""Lines that say what the lines after them are: a plan, a correction, an explanation."""

import re
from enum import IntEnum, auto

from planbench_tui.wording.layout import Layout, Style


class Signpost(IntEnum):
    OPEN = auto()
    """`[PLAN]`"""
    CLOSE = auto()
    """`[PLAN END]`"""
    STATEMENT = auto()
    """The start of a problem, as the prompt writes it."""
    PLAN = auto()
    REVISION = auto()
    EXPLANATION = auto()
    ALTERNATIVE = auto()
    SEQUEL = auto()
    """`Phase 2`, `Now for the second goal`"""


_CLOSE = re.compile(
    r"\[[\w ]{0,30}?(?:plan[ _]?end|end[ _](?:of[ _])?plan)\]|\[/plan\]|</(?:plan|answer)>"
    r"|^\W*(?:plan end|end of plan)\W*$"
)
_OPEN = re.compile(r"^\W{0,4}\[(?:\w+[ _]){0,2}plan(?:[ _]start)?\]|\[plan\]\W*$|^<(?:plan|answer)>")
_STATEMENT = re.compile(r"^\W{0,4}\[(?:statement|(?:query )?problem)\]")
_PLAN_WORD = r"(?:plan|sequence|solution|answer|steps|actions|version|approach|list|attempt)"
_CUES = (
    (
        Signpost.ALTERNATIVE,
        r"\balternative|\banother (?:\w+ )?(?:way|plan|option|solution)|\boption (?:2|b)\b|for example\W*$",
    ),
    (
        Signpost.REVISION,
        rf"\b(?:final|revised|corrected|updated|adjusted|modified|new|improved|optimi[sz]ed|simplified|refined) "
        rf"(?:\w+ ){{0,2}}{_PLAN_WORD}"
        r"|\b(?:try(?:ing)? (?:that |this )?again|start (?:over|again)|correction|mistake|let me correct"
        r"|re-?think|re-?evaluate|reconsider|revise|redo)\b"
        rf"|\b(?:correct|fix|adjust) (?:the|this|my|our|that)\b|\bdifferent {_PLAN_WORD}"
        r"|\b(?:that|this) is (?:wrong|incorrect)",
    ),
    (
        Signpost.EXPLANATION,
        r"^\W*(?:\w+[ -]){0,4}?(?:explanation|reasoning|breakdown|verification|validation|justification"
        r"|rationale|notes?|walkthrough|analysis)\b(?: of [\w ]+)?\W*$"
        r"|\b(?:let's|let me|let us|to|i'll|we can) (?:\w+ )?"
        r"(?:verify|check|explain|double-check|confirm|validate|walk|trace|break|go through)\b"
        r"|\b(?:how|why) (?:\w+ ){1,3}(?:works|achieves|is)"
        r"|\bhere's (?:why|an? (?:\w+[ -]){0,3}(?:explanation|breakdown)|the (?:reasoning|breakdown))"
        r"|^this (?:\w+ )?(?:plan|sequence|solution)\b(?!.*\b(?:here|should be)\b)",
    ),
    (
        Signpost.SEQUEL,
        r"^\W*(?:(?:phase|part|stage|goal|sub-?goal) (?:[2-9]|two|three)|(?:now|next|then),? (?:to|for)|continu)",
    ),
    (Signpost.PLAN, rf"\b{_PLAN_WORD}\b|\bsummar|\bconclusion\b"),
)
_COMPILED = tuple((signpost, re.compile(cue)) for signpost, cue in _CUES)
_LONGEST = 400


def signpost_of(layout: Layout) -> Signpost | None:
    text = layout.text[-_LONGEST:].replace("’", "'")
    if "[" in text or "<" in text or len(text) < 20:
        for signpost, marker in ((Signpost.CLOSE, _CLOSE), (Signpost.OPEN, _OPEN), (Signpost.STATEMENT, _STATEMENT)):
            if marker.search(text):
                return signpost
    introduces = text.endswith(":") or layout.style in (Style.HEADING, Style.TITLE)
    if layout.indent > 1 or (layout.style in (Style.BULLET, Style.NUMBERED) and not introduces):
        return None
    for signpost, cue in _COMPILED:
        if (introduces or signpost == Signpost.REVISION) and cue.search(text):
            return signpost
    return None


def without_markers(text: str) -> str:
    """A domain may have an action called `end` or `plan`, which `[PLAN END]` is not."""
    return _OPEN.sub(" ", _CLOSE.sub(" ", text)).strip() if "plan" in text else text
