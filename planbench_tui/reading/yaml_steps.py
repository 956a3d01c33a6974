"""Lists in YAML whose steps have fields, rewritten as JSON on the same lines."""

import json
import re
from functools import partial

from planbench_tui.base.errors import InputError
from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.reading.fields import action_field, as_record, is_whole_step, sentence
from planbench_tui.reading.vocabulary import Vocabulary

# Searching for this is far quicker than for `_LIST`, and few answers have it.
_FIELD_AFTER_DASH = re.compile(r"- \{? ?(?:[a-z_]+|Step|Action): ")
_LIST = re.compile(rf"^( *){_FIELD_AFTER_DASH.pattern}.*(?:\s*\n\1(?:- |# | +\S).*)*", re.MULTILINE)


def yaml_as_json(answer: str, vocabulary: Vocabulary) -> str:
    if "-" not in answer or ": " not in answer or not _FIELD_AFTER_DASH.search(answer):
        return answer
    return _LIST.sub(partial(_rewritten, vocabulary), answer)


def _rewritten(vocabulary: Vocabulary, found: re.Match[str]) -> str:
    """Markdown's bullets often look like YAML. They stay as they are, unless one is a step with several fields."""
    written = found[0]
    try:
        parsed = parse_yaml(written, "the answer")
    except InputError:
        return written
    if not _has_step_in_fields(parsed.data, vocabulary):
        return written
    lines = [""] * (written.count("\n") + 1)
    for position, item in enumerate(parsed.data):
        # YAML breaks lines at a few more characters than an answer is split at.
        index = min(parsed.lines[position,], len(lines)) - 1
        lines[index] += "," + json.dumps(item, ensure_ascii=False)
    return "[" + "\n".join(lines).replace(",", "", 1) + "]"


def _has_step_in_fields(value: object, vocabulary: Vocabulary) -> bool:
    if isinstance(value, list):
        return any(_has_step_in_fields(item, vocabulary) for item in value)
    if not isinstance(value, dict):
        return False
    record = as_record(value)
    action = action_field(record)
    if action and len(record) > 1 and is_whole_step(sentence(record, action, vocabulary), vocabulary):
        return True
    return _has_step_in_fields(list(record.values()), vocabulary)
