"""Rewriting the data, tags and tables in an answer as plain lines, each tied to the line that it came from."""

import json
import re
from collections.abc import Iterator

from planbench_tui.reading.fields import action_field, as_record, field_words, is_whole_step, sentence
from planbench_tui.reading.lines import StepText
from planbench_tui.reading.literals import literal_as_json
from planbench_tui.reading.vocabulary import Vocabulary
from planbench_tui.reading.yaml_steps import yaml_as_json

Text = tuple[int, str]
"""The index of a line in the answer, and something that it says."""


_JSON_START = re.compile(
    r"""(?:^|[:=>`,]|json)[ \t]{0,80}+(?=\{\s*(?:["']|\w+:\s*["'\[])|\[\s*(?:["'\[{]|\(["'])|"[^"\n]{1,400}\\n)""",
    re.MULTILINE,
)
_ITEM_TAG = re.compile(r"</?(?:br|li|p|td|[ou]l|steps?)\b[^<>]{0,80}>", re.IGNORECASE)
_TAG_WITH_FIELDS = re.compile(r"""<(\w+)((?: +\w+=(?:"[^"<>\n]*"|'[^'<>\n]*'))+) *(?:/>|></\1>)""")
_FIELD = re.compile(r"""(\w+)=["']([^"']*)""")
_SHORT_NAME = r"[A-Z][A-Za-z]{0,2}\d{0,2}"
# `R = the red block` and `the red block (R)`
_DEFINITION = re.compile(
    rf"\b({_SHORT_NAME}) (?:=|stands for|be|for|the) (?:the )?(\w+(?: \w+)?)|\b((?:\w+ )?\w+) \(({_SHORT_NAME})\)"
)
# Each of these starts with a letter or sign that is quick to search for.
_IN_BRACKETS = re.compile(rf"\({_SHORT_NAME}\)")
_LET_BE = re.compile(rf"et {_SHORT_NAME} be ")
_DECODER = json.JSONDecoder(strict=False)
_MOST_FAILURES = 20
_PLAN_KEY = re.compile(
    r"\b(?:plan|steps|actions|moves|answer|solution|sequence|output|result|response)\b|^(?:final|revised|corrected)$"
)
_REMARK_KEY = re.compile(r"reason|expla|verif|valid|check|thought|analysis|draft|initial|state|cost|tim(?:e|ing)|note")
_STEP_KEY = re.compile(r"(?:step |action )?\d+")
_OWN_NUMBER = re.compile(r"^\s*(?:step\s*)?\d+\s*[.):]\s*", re.IGNORECASE)


def plain_lines(answer: str, vocabulary: Vocabulary) -> list[Text]:
    """The lines that have text. Several may come from one line of JSON or HTML."""
    answer = yaml_as_json(answer, vocabulary)
    # Here and below, one character is looked for first, which is many times quicker than looking for several.
    if ">" in answer and ("/>" in answer or "></" in answer):
        answer = _TAG_WITH_FIELDS.sub(_tag_as_json, answer)
    if _may_define(answer):
        answer = _with_full_names(answer, vocabulary)
    has_strings = '"' in answer or ("'" in answer and ("':" in answer or "['" in answer or "('" in answer))
    pieces = _with_json(answer, vocabulary) if has_strings else enumerate(answer.split("\n"))
    if "<" in answer:
        pieces = ((index, item) for index, text in pieces for item in _items(text))
    if not has_strings and "\\" in answer and "\n" not in answer.strip():
        # Its line breaks may have been escaped once too often.
        pieces = ((index, item) for index, text in pieces for item in text.split("\\n"))
    lines = [piece for piece in pieces if piece[1].strip()]
    return list(_with_tables(lines, vocabulary)) if "|" in answer else lines


def _may_define(answer: str) -> bool:
    if ("=" in answer and "= " in answer) or "stands for " in answer:
        return True
    return bool(("(" in answer and _IN_BRACKETS.search(answer)) or (" be " in answer and _LET_BE.search(answer)))


def _tag_as_json(tag: re.Match[str]) -> str:
    """`<step action="stack" block="red"/>`, or `<stack block="red"/>`."""
    fields = dict(_FIELD.findall(tag[2]))
    return json.dumps(fields if action_field(as_record(fields)) else {"action": tag[1]} | fields) + ","


def _with_full_names(answer: str, vocabulary: Vocabulary) -> str:
    """Spells out the short names that the answer itself defines, if it gives each one meaning."""
    meanings: dict[str, set[str]] = {}
    for found in _DEFINITION.finditer(answer):
        short, phrase = found[1] or found[4], (found[2] or found[3]).lower()
        nearest = phrase.split()[0 if found[1] else -1]
        if name := vocabulary.names.named(phrase) or vocabulary.names.named(nearest):
            meanings.setdefault(short, set()).add(name)
    for short, (name, *others) in meanings.items():
        if not others and vocabulary.names.named(short.lower()) != name:
            full = vocabulary.wording.object(name).replace("\\", "")
            answer = re.sub(rf"\b{short}\b", full, answer.replace(f" ({short})", ""))
    return answer


def _items(line: str) -> list[str]:
    """A line of HTML or XML, parted at its breaks and list items. In a table's row, a break is part of a cell."""
    if "|" in line or not _ITEM_TAG.search(line):
        return [line]
    first, *others = _ITEM_TAG.split(line)
    return [first, *(first + item if first.isspace() else item for item in others)]


def _with_json(answer: str, vocabulary: Vocabulary) -> Iterator[Text]:
    place = index = failures = 0
    writer = _JsonWriter(vocabulary)
    for opening in _JSON_START.finditer(answer):
        start = opening.end()
        if start < place or failures > _MOST_FAILURES:
            continue
        before = answer[place:start]
        # Objects that only commas and line breaks part are one list.
        is_adjacent = not before.strip(", \t\r\n")
        try:
            value, written, end = _decoded(answer, start)
            lines = writer.lines(value, written, index + before.count("\n"), goes_on=is_adjacent)
        except (ValueError, RecursionError):
            failures += 1
            continue
        if not is_adjacent:
            yield from enumerate(before.split("\n"), index)
        yield from lines
        index += answer.count("\n", place, end)
        place = end
    yield from enumerate(answer[place:].split("\n"), index)


def _decoded(answer: str, start: int) -> tuple[object, str, int]:
    """The value that starts there, its text as JSON, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(answer, start)
    except ValueError:
        written, end = literal_as_json(answer, start)
        return _DECODER.decode(written), written, end
    return value, answer[start:end], end


class _JsonWriter:
    """Writes decoded JSON as headings, numbered steps and notes, and finds the line of each in the answer."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._json, self._vocabulary = "", vocabulary
        self._place = self._index = self._number = 0

    def lines(self, value: object, written: str, index: int, *, goes_on: bool) -> list[Text]:
        self._json, self._place, self._index = written, 0, index
        if not goes_on or not isinstance(value, dict):
            self._number = 0
        return list(self._plan(value))

    def _plan(self, value: object) -> Iterator[Text]:
        if isinstance(value, str):
            index = self._line_of(value)
            yield from ((index, line) for line in value.split("\n"))
        elif isinstance(value, list):
            for step in [value] if self._is_one_step(value) else value:
                yield from self._step(step)
        elif isinstance(value, dict):
            yield from self._object(value)

    def _is_one_step(self, values: list[object]) -> bool:
        """`["stack", "red", "blue"]`"""
        if len(values) < 2 or not all(isinstance(value, str) for value in values):
            return False
        return all(self._vocabulary.names.named(str(value).lower()) for value in values[1:])

    def _step(self, value: object) -> Iterator[Text]:
        if isinstance(value, str):
            for line in value.strip().split("\n"):
                yield self._numbered(_OWN_NUMBER.sub("", line), value)
        elif isinstance(value, list) and value and isinstance(value[0], str) and not self._is_whole(value[0]):
            yield self._numbered(" ".join(map(str, value)), value[0])
        elif isinstance(value, dict) and not _holds_a_plan(value) and not action_field(as_record(value)):
            yield self._step_without_action_field(value)
        else:
            yield from self._plan(value)

    def _step_without_action_field(self, value: dict[str, object]) -> Text:
        """`{"description": "stack red on blue"}` or `{"stack": ["red", "blue"]}`"""
        for inner in value.values():
            if isinstance(inner, str) and self._is_whole(inner):
                return self._required(inner, inner)
        key, objects = next(iter(value.items()), ("", None))
        return self._required(sentence({"action": key, "objects": objects}, "action", self._vocabulary), key)

    def _object(self, value: dict[str, object]) -> Iterator[Text]:
        record = as_record(value)
        action = action_field(record)
        if action and not _holds_a_plan(value):
            yield self._required(sentence(record, action, self._vocabulary), str(record[action]))
            return
        for key, inner in record.items():
            if _STEP_KEY.fullmatch(key):
                yield from self._step(inner)
            elif _is_plan_key(key) or self._opens_with_a_step(key, inner):
                # The `actions` of each of several phases are one list; only a key that says more starts another.
                if key not in ("steps", "actions", "moves"):
                    self._number = 0
                    yield self._index, f"{key}:"
                yield from self._plan(inner)
            elif isinstance(inner, str):
                yield self._line_of(inner), "- note: " + inner.replace("\n", " ")
            elif not _REMARK_KEY.search(key) and _has_objects(inner):
                self._number = 0
                yield self._index, f"{key}:"
                yield from self._plan(inner)

    def _opens_with_a_step(self, key: str, value: object) -> bool:
        first = value[0] if isinstance(value, list) and value else value
        return not _REMARK_KEY.search(key) and isinstance(first, str) and self._is_whole(first.partition("\n")[0])

    def _is_whole(self, text: str) -> bool:
        return is_whole_step(text, self._vocabulary)

    def _numbered(self, text: str, source: str) -> Text:
        """With a number, a garbled step stays in the plan."""
        self._number += 1
        return self._line_of(source), f"{self._number}. {text}"

    def _required(self, text: str, source: str) -> Text:
        index, numbered = self._numbered(text, source)
        return index, StepText(numbered)

    def _line_of(self, string: str) -> int:
        """The line where this string next stands, or failing that, the line of the last one found."""
        written = json.dumps(string, ensure_ascii=False)
        found = self._json.find(written, self._place, self._place + len(written) + 10_000)
        if found >= 0:
            self._index += self._json.count("\n", self._place, found)
            self._place = found + len(written)
        return self._index


def _is_plan_key(key: str) -> bool:
    return bool(_PLAN_KEY.search(key)) and (key == "valid plan" or not _REMARK_KEY.search(key))


def _holds_a_plan(value: dict[str, object]) -> bool:
    """Tells `{"name": "tower", "steps": […]}` from a step, which may have a name and a result too."""
    return any(_is_plan_key(key) and key not in ("result", "output") for key in as_record(value))


def _has_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict) for each in value))


def _with_tables(lines: list[Text], vocabulary: Vocabulary) -> Iterator[Text]:
    place = 0
    while place < len(lines):
        yield lines[place]
        header, place = lines[place][1], place + 1
        if "|" in header and place < len(lines) and _is_rule(lines[place][1]):
            end = place + 1
            while end < len(lines) and "|" in lines[end][1] and lines[end][0] == lines[end - 1][0] + 1:
                end += 1
            yield from _table(header, lines[place + 1 : end], vocabulary) or lines[place:end]
            place = end


def _is_rule(line: str) -> bool:
    return "-" in line and "|" in line and not line.strip(" \t\r:|-")


def _table(header: str, rows: list[Text], vocabulary: Vocabulary) -> list[Text]:
    """The rows as numbered steps, if other columns complete the action's. Other tables are read as they stand."""
    names = [field_words(cell) for cell in _cells(header)]
    steps: list[Text] = []
    completed = False
    for position, (index, row) in enumerate(rows, 1):
        cells = _cells(row)
        record = dict(zip(names, cells, strict=False))
        if action := action_field(record):
            text = sentence(record, action, vocabulary)
            completed = completed or (text != record[action] and is_whole_step(text, vocabulary))
        else:
            text = " ".join(cells)
        number = cells[0] if cells[0].isdecimal() else position
        steps.append((index, f"{number}. {text}"))
    return steps if completed else []


def _cells(row: str) -> list[str]:
    return [cell.strip(" \t*`") for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]
