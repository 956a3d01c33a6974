"""The reply that a stored record holds, in any provider's shape."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from planbench_tui.base.stored import convert
from planbench_tui.core.events import Annotated
from planbench_tui.engines.types import CUT_OFF_REASONS, Reply, Usage, combined
from planbench_tui.tasks.planbench.records.files import annotation_fields, record_answer, record_messages
from planbench_tui.tasks.planbench.records.marks import published_mark

_FINISHED = ("stop", "end_turn", "stop_sequence")


def table_in(holder: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = holder.get(key)
    return value if isinstance(value, dict) else {}


def _figure(*values: Any) -> Any:
    return next((value for value in values if type(value) in (int, float) and 0 <= value < 1e12), 0)


def _choice(response: Mapping[str, Any]) -> Mapping[str, Any]:
    """OpenAI's objects hold the reply in `choices`. Ours are flat."""
    choices = response.get("choices")
    return choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else response


def _finish(response: Mapping[str, Any]) -> str:
    return str(_choice(response).get("finish_reason") or response.get("stop_reason")).lower()


def _usage(response: Mapping[str, Any]) -> Usage:
    usage = table_in(response, "usage")
    prompt = int(_figure(usage.get("prompt_tokens"), usage.get("input_tokens"), response.get("prompt_token_count")))
    written = _figure(
        usage.get("completion_tokens"), usage.get("output_tokens"), response.get("generation_token_count")
    )
    return Usage(
        prompt,
        # Some providers count thinking only in the total.
        int(max(written, _figure(usage.get("total_tokens")) - prompt)),
        int(_figure(table_in(usage, "completion_tokens_details").get("reasoning_tokens"))),
        int(_figure(table_in(usage, "prompt_tokens_details").get("cached_tokens"))),
    )


def recorded_reply(text: str, holder: Mapping[str, Any]) -> Reply:
    """`holder` is a record, or one round of a conversation."""
    response = table_in(holder, "response_object")
    if not response and "time_taken" not in holder:
        return Reply(text)
    message = table_in(_choice(response), "message") or response
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    return Reply(
        text,
        reasoning if isinstance(reasoning, str) else "",
        "length" if _finish(response) in CUT_OFF_REASONS else "stop",
        _usage(response),
        _figure(holder.get("time_taken"), response.get("time_taken")),
        _figure(table_in(response, "costs").get("total")) or None,
        str(response.get("model") or ""),
        table_in(holder, "sampling"),
    )


def record_reply(record: Mapping[str, Any]) -> Reply:
    """The record's answer. A conversation's is its last, with the tokens and cost of every round."""
    text, rounds = record_answer(record), table_in(record, "step_wise_dict")
    if "response_object" in record or not rounds:
        return recorded_reply(text, record)
    replies = [recorded_reply(text, table_in(rounds, key)) for key in rounds]
    return combined(replies, replies[-1])


class RecordedRound(NamedTuple):
    prompt: str
    reply: Reply
    mark: bool | None
    """What the verifier made of it, where that is stored."""


def record_rounds(record: Mapping[str, Any]) -> list[RecordedRound]:
    """Empty unless the record is a conversation."""
    rounds: list[RecordedRound] = []
    prompt = ""
    for message in record_messages(record):
        if message.role == "user":
            prompt = message.content
        elif message.role == "assistant":
            stored = table_in(table_in(record, "step_wise_dict"), str(len(rounds)))
            mark = table_in(table_in(stored, "sound_verifier_json"), "validation_info").get("is_valid_plan")
            reply = recorded_reply(message.content, stored)
            rounds.append(RecordedRound(prompt, reply, None if mark is None else bool(mark)))
    if rounds:
        rounds[-1] = rounds[-1]._replace(mark=published_mark(record))
    return rounds


def record_annotation(record: Mapping[str, Any]) -> Annotated | None:
    stored = record.get("annotation")
    if not isinstance(stored, dict):
        return None
    fields = {name: record.get(name) for name in annotation_fields(record)}
    return convert(stored | {"fields": fields}, Annotated, "the record's annotation")


def is_answered(record: Mapping[str, Any]) -> bool:
    """An empty reply is an answer, and a wrong one, if the model is known to have given it."""
    if record_answer(record) or ("answered_at" in record and "request_error" not in record):
        return True
    if isinstance(record.get("messages"), list):
        return any(message.role == "assistant" for message in record_messages(record))
    return _finish(table_in(record, "response_object")) in (*_FINISHED, *CUT_OFF_REASONS)
