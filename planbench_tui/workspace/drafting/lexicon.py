"""The English words in a PDDL name, and their parts of speech, from LemmInflect's dictionary.

The dictionary takes half a second to load, so only drafting uses it. No prompt rests on it: a draft is stored.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from planbench_tui.wording.english import words
from planbench_tui.wording.names import ABBREVIATIONS, ADJECTIVES, DIRECTIONS, ORDINALS, PLACES, PREPOSITIONS

_GRAMMAR_WORDS = (
    PREPOSITIONS | DIRECTIONS | words("is are a an the and or no not non has can go all via nothing everything")
)
_JOINING_WORDS = _GRAMMAR_WORDS - words("a an or are")
"""Those that may be a part of a longer word. The others would be found in too many."""
_OWN_PARTICIPLES = words("set cut put shut hit split")
_DERIVED = re.compile(r"(\w{3,})(?:able|er|or|ed)")
# Not in codes, such as `pRb` and `cycDp1`.
_CAMEL_JOINT = re.compile(r"(?<=[A-Za-z][a-z])(?=[A-Z][A-Za-z](?!\d))|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SHORTEST_JOINED, _LONGEST_JOINED = 6, 60


@cache
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Its base forms, by part of speech. `unstack` is taken to be what `stack` is."""
    from lemminflect import getAllLemmas

    found: dict[str, tuple[str, ...]] = getAllLemmas(word)
    prefixed = re.fullmatch(r"(un|re|de|dis|non)(\w{4,})", word)
    if found or not prefixed:
        return found
    stems = _lemmas(prefixed[2]).items()
    return {part: (prefixed[1] + lemmas[0],) for part, lemmas in stems if (part == "NOUN") == (prefixed[1] == "non")}


def is_word(word: str) -> bool:
    if word in _GRAMMAR_WORDS | PLACES or ((len(word) > 2 or word == "do") and _lemmas(word)):
        return True
    derived = _DERIVED.fullmatch(word)
    return bool(derived and (is_verb(derived[1]) or is_verb(f"{derived[1]}e")))


def _unlikeliness(way: tuple[str, ...]) -> tuple[int, ...]:
    """`can stack` is likelier than `cans tack`."""
    return len(way), sum(map(is_plural, way[:-1])), sum(len(part) ** 2 for part in way)


@cache
def _parts(text: str) -> tuple[str, ...]:
    """The fewest words that make up the text. Empty if there are none."""
    ways = []
    for cut in range(2, len(text) + 1):
        first = text[:cut]
        is_part = first in _JOINING_WORDS or (cut > 2 and (first in ABBREVIATIONS or bool(_lemmas(first))))
        if is_part and (cut == len(text) or _parts(text[cut:])):
            ways.append((first, *_parts(text[cut:])))
    return min(ways, key=_unlikeliness, default=())


def _split(word: str) -> Sequence[str]:
    if word in ABBREVIATIONS or is_word(word) or len(word) > _LONGEST_JOINED:
        return [word]
    if numbered := re.fullmatch(r"(part|slot|step|stage|phase|half|hand|arm|side|end)([1-9])", word):
        return [ORDINALS[int(numbered[2]) - 1], *_split(numbered[1])]
    parts = _parts(word)
    # Most short words can be cut into shorter ones by chance, as `robby` can.
    is_likely = parts and (len(word) >= _SHORTEST_JOINED or parts[0] in _JOINING_WORDS or parts[-1] in ("up", "at"))
    short = [part for part in parts if len(part) == 3 and part not in _JOINING_WORDS and part not in ABBREVIATIONS]
    return parts if is_likely and len(short) < 2 else [word]


@lru_cache(maxsize=16)
def _camel_cased(pddl: str) -> dict[str, list[str]]:
    runs = re.findall("[a-z|]+", _CAMEL_JOINT.sub("|", pddl).lower())
    return {run.replace("|", ""): run.split("|") for run in runs if "|" in run}


def as_spelt(name: str, pddl: str, joint: str = " ") -> str:
    """Names are kept in lower case, but the PDDL's text shows that `LeftEntry` is `left entry`."""
    return re.sub("[a-z]+", lambda run: joint.join(_camel_cased(pddl).get(run[0], [run[0]])), name)


def english_words(name: str) -> list[str]:
    """`power_avail` gives `power available`, `workat` gives `work at`, and `part2` gives `second part`."""
    parts = [part for word in re.findall(r"[^\W_]+", name) for part in _split(word)]
    return " ".join(ABBREVIATIONS.get(part, part) for part in parts).split() or [name]


def type_words(name: str) -> list[str]:
    """A type often has a letter before it, as in `acolour`, to tell it from a predicate."""
    found = english_words(name)
    if len(found[0]) > 4 and not (is_word(found[0]) and is_noun(found[0])):
        rest = [*english_words(found[0][1:]), *found[1:]]
        if all(is_word(word) and is_noun(word) for word in rest) and (found[0][0] == "a" or rest[-1] == "level"):
            return rest
    return found


def verb_and_particle(word: str) -> list[str]:
    """`pickup` is a noun, and `pick up` its verb."""
    joined = re.fullmatch(r"(\w{2,})(up|off|out|down|back|over|in|on)", word)
    return list(joined.groups()) if joined and not is_verb(word) and is_verb(joined[1]) else [word]


def verb_of(word: str) -> str:
    """`arrive` for `arrived`. Empty if it is no form of a verb."""
    lemmas = _lemmas(word).get("VERB", ("",))
    return word if word in lemmas else lemmas[0]


def is_verb(word: str) -> bool:
    """Whether it can start a command."""
    return verb_of(word) == word and word not in _GRAMMAR_WORDS - {"go"}


def is_finite(word: str) -> bool:
    """Whether it can follow a subject at once, as `supports` and `can` do."""
    return word in ("can", "cannot", "must", "may") or (word.endswith("s") and verb_of(word) not in ("", word))


def finite(verb: str) -> str:
    """`carries` for `carry`."""
    from lemminflect import getInflection

    return str(getInflection(verb, "VBZ")[0])


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and verb_of(word) not in ("", word)


def is_participle(word: str) -> bool:
    lemmas = _lemmas(word)
    if not lemmas:
        return len(word) > 4 and word.endswith("ed")
    # The dictionary lists `rewound` as a verb of its own too. `ground` is that, and also a noun.
    verbs = {*lemmas.get("VERB", ())} if lemmas.keys() == {"VERB"} else {verb_of(word)}
    is_inflected = bool(verbs - {"", word}) and not word.endswith(("s", "ing")) and word not in DIRECTIONS
    return is_inflected or word in _OWN_PARTICIPLES


def is_adjective(word: str) -> bool:
    """Whether it can follow `is`, as `free`, `visible`, `painted` and `lifting` can."""
    has_ending = bool(re.fullmatch(r"\w{3,}(?:able|ible|less)", word)) and not word.endswith(("vegetable", "timetable"))
    is_listed = "ADJ" in _lemmas(word) or word in ADJECTIVES or word in DIRECTIONS
    return is_listed or has_ending or is_participle(word) or is_gerund(word)


def is_quality(word: str) -> bool:
    """Whether it is more of an adjective than of a noun, as `visible` and `clear` are, and `head` is not."""
    has_ending = word.endswith(("able", "ible", "ous", "ful", "less", "ed", "ial", "nal")) or is_gerund(word)
    is_noun_too = is_noun(word) and (not has_ending or word in ("variable", "terminal", "material"))
    return is_adjective(word) and (word in ADJECTIVES | DIRECTIONS or not is_noun_too)


def is_comparative(word: str) -> bool:
    return word in ("less", "more") or (word.endswith("er") and word not in _lemmas(word).get("ADJ", (word,)))


def is_adverb(word: str) -> bool:
    """Whether it can hardly be anything else."""
    return word == "together" or _lemmas(word).keys() == {"ADV"}


def is_noun(word: str) -> bool:
    """A word that the dictionary lacks is most likely one."""
    if word in _GRAMMAR_WORDS:
        return False
    return "NOUN" in _lemmas(word) or word == "top" or not (_lemmas(word) or is_adjective(word))


def singular(word: str) -> str:
    return _lemmas(word)["NOUN"][0] if is_plural(word) else word


def is_plural(word: str) -> bool:
    return word.endswith("s") and word not in _lemmas(word).get("NOUN", (word,))
