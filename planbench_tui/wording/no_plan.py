"""Whether a line says that the problem has no plan, as against one step being impossible."""

import re

_PLAN = r"(?:plans?|solutions?|sequences?|series of \w+|set of actions|combination of \w+)"
_REACH = r"(?:achiev|reach|attain|accomplish|satisf|solv|fulfil|meet|met\b|realiz)\w*"
_GOAL = r"(?:goals?|problem|task|objective|(?:desired|target|final|specified) \w+)"
_CANNOT = (
    r"(?:impossible|not (?:\w+ )?(?:possible|feasible)|n't possible|infeasible|cannot|can't|unable|no (?:\w+ )?way)"
)
_UNREACHABLE = (
    r"(?:un(?:achievable|reachable|attainable|solvable|satisfiable)|impossible|infeasible"
    rf"|not (?:\w+ )?(?:possible|feasible|{_REACH}(?<=able))|(?:cannot|can't|can never) be (?:\w+ )?{_REACH})"
)
_GAP = r"[^.;]{0,120}?"

_HINT = re.compile(r"\bno |possible|feasible|cannot|can't|able\b|never|n't exist|not exist")
_CLAIM = re.compile(
    rf"\bno (?:(?!other|further|more|shorter|better|additional)\w+,? ){{0,3}}?{_PLAN}\b"
    r"(?! (?:of actions )?(?:is |are )?(?:needed|necessary|required))"
    rf"|\b{_PLAN} {_GAP}(?:does not exist|doesn't exist|cannot be (?:found|formed|generated|constructed|created))"
    rf"|\b(?:a|valid) {_PLAN} is (?:impossible|not possible)"
    rf"|{_CANNOT} (?:\w+ ){{0,2}}?(?:find|create|construct|generate|provide|produce|devise|form\w*) "
    rf"(?:\w+ ){{0,3}}?{_PLAN}"
    rf"|{_CANNOT} (?:\w+ ){{0,3}}?{_REACH} (?:\w+ ){{0,4}}?{_GOAL}"
    rf"|\b{_GOAL}\b{_GAP}{_UNREACHABLE}"
    r"|\bunsolvable\b|^(?:(?:final )?answer: )?(?:it is |it's )?impossible\W*$"
)
# "It cannot be done directly" and "if no plan exists" claim nothing.
_HEDGE = re.compile(
    r"\b(?:directly|direct|immediately|yet|in one (?:step|move)|single (?:step|action)|without first|fewer|shorter)\b"
    r"|^\W*(?:if|whether|unless)\b"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")


def denies_any_plan(text: str) -> bool:
    """For a line in lower case, without Markdown."""
    if not _HINT.search(text):
        return False
    sentences = _SENTENCE_END.split(text.replace("’", "'"))
    return any(_HINT.search(each) and _CLAIM.search(each) and not _HEDGE.search(each) for each in sentences)
