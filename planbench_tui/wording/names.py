"""The words in a PDDL name, quickly and with no dictionary. Drafting has one, and builds on these lists."""

import re
from functools import lru_cache

from planbench_tui.wording.english import words

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
PREPOSITIONS = words(
    "at in on of to from for with by into onto inside outside above below under over near behind before after between "
    "beside within upon through towards aboard than about against"
)
DIRECTIONS = words("up down left right north south east west out off back forward backward away ahead")
PLACES = words("location place position room cell tile square node waypoint area floor city port junction spot site")
# What says that a place is not taken moves the other way than what takes it.
VACANCIES = words("clear empty free blank vacant available unoccupied open idle")

# In planning these are adjectives first, whatever else a dictionary allows.
ADJECTIVES = VACANCIES | words(
    "full clean dirty busy ready done safe alive dead wet dry hot cold warm new old good bad high low big small large "
    "heavy light broken frozen hidden taken given eaten seen known held made built sent sold lost lit cut shut worn "
    "adjacent next last same different equal opposite present absent complete intact whole raw fresh smooth rough "
    "asleep awake hungry happy sick damp dark loose tight stuck ripe straight diagonal close far less more smaller "
    "larger bigger greater higher lower heavier lighter active alone valid legal ok true false normal horizontal "
    "vertical medium offline online parallel good public private single quiet positive negative"
)
ABBREVIATIONS = {
    "adj": "adjacent", "avail": "available", "conn": "connected", "curr": "current", "dest": "destination",
    "dir": "direction", "loc": "location", "num": "number", "obj": "object", "pos": "position", "prev": "previous",
    "succ": "successor", "pred": "predecessor", "pkg": "package", "init": "initial", "max": "maximum",
    "min": "minimum", "have": "has", "col": "column", "connect": "connects", "destin": "destination",
    "cur": "current", "src": "source", "dst": "destination", "msg": "message", "inc": "increment", "dec": "decrement",
    "numb": "number", "lvl": "level", "qty": "quantity", "amt": "amount", "cnt": "count", "val": "value",
    "prop": "property", "proc": "process", "trans": "transition", "arg": "argument", "dist": "distance",
    "temp": "temperature", "veh": "vehicle", "seg": "segment", "coord": "coordinate", "idx": "index", "mem": "memory",
    "eq": "equal", "neq": "different", "diff": "difference", "lt": "less than", "gt": "greater than",
    "le": "less than or equal to", "leq": "less than or equal to", "ge": "greater than or equal to",
    "geq": "greater than or equal to", "wp": "waypoint", "req": "required", "rel": "relative", "del": "delete",
    "cfg": "configuration",
    "config": "configuration", "neg": "negative",
}  # fmt: skip
# A name that is made of nothing but these, as `sendtohome` is, falls into them.
_PARTS = PREPOSITIONS | DIRECTIONS | PLACES | ADJECTIVES | ABBREVIATIONS.keys() | words(
    "can has is not pick put drop take turn switch move set go send load stack push pull lift get make table ground "
    "board top bottom hand arm goal home use size space level type colour color door box car column row count"
)  # fmt: skip
_WHOLE_WORDS = words("input output outlet upset inset offset forget together carton onboard cargo isolated")
_UNCOUNTED = words(
    "data soil rock water fuel power money food milk coffee tea bread garbage trash dirt dust sand gold coal wood oil "
    "gas ore iron timber paint energy cargo mail luggage equipment information access gluten ice snow rain work "
    "space stone grain lava mud"
)
_LONGEST_PART, _LONGEST_JOINED = max(map(len, _PARTS)), 40
_STATE_ENDING = re.compile(r"(\w{3,})(empty|free|full|clear)")


@lru_cache(maxsize=4096)
def _parts(word: str) -> tuple[str, ...]:
    """Empty if it is not made of known words."""
    if word in _PARTS:
        return (word,)
    for cut in range(min(len(word) - 2, _LONGEST_PART), 1, -1):
        if word[:cut] in _PARTS and (rest := _parts(word[cut:])):
            return word[:cut], *rest
    return ()


def name_words(name: str) -> list[str]:
    """`power_avail` gives `power available`, `ontable` gives `on table`, and `part2` gives `second part`."""
    found: list[str] = []
    for part in re.findall(r"[^\W_]+", name):
        if part not in _WHOLE_WORDS and len(part) <= _LONGEST_JOINED and _parts(part):
            found += _parts(part)
        elif joined := _STATE_ENDING.fullmatch(part):
            found += joined.groups()
        elif numbered := re.fullmatch(r"(\D{4,})([1-9])", part):
            found += [ORDINALS[int(numbered[2]) - 1], numbered[1]]
        else:
            found.append(part)
    return " ".join(ABBREVIATIONS.get(word, word) for word in found).split() or [name]


def is_verb(word: str) -> bool:
    """Whether it looks like `supports` or `can`, which follow a subject at once."""
    return word in ("can", "has", "must", "may") or bool(re.fullmatch(r"\w{2,}[^sui]s", word))


def with_article(noun: str) -> str:
    """`an image`, but `soil data`."""
    if noun.rpartition(" ")[2] in _UNCOUNTED or re.search(r"[^sui]s$", noun):
        return noun
    return f"{'an' if re.match('[aeio]|un[^i]', noun) else 'a'} {noun}"
