"""What a stored record tells of how its answer was made."""

from collections.abc import Mapping
from typing import Any

from planbench_tui.engines.types import Reply, Usage
from planbench_tui.tasks.planbench.files import record_cut_off


def table_in(holder: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = holder.get(key)
    return value if isinstance(value, dict) else {}


def _figure(*values: Any) -> Any:
    return next((value for value in values if type(value) in (int, float) and 0 <= value < 1e12), 0)


def recorded_reply(text: str, holder: Mapping[str, Any]) -> Reply:
    """`holder` is a record, or one round of a conversation."""
    response = table_in(holder, "response_object")
    usage = table_in(response, "usage")
    return Reply(
        text,
        str(response.get("reasoning") or ""),
        "length" if record_cut_off(holder) else "stop",
        Usage(
            int(_figure(usage.get("prompt_tokens"), response.get("prompt_token_count"))),
            int(_figure(usage.get("completion_tokens"), response.get("generation_token_count"))),
        ),
        _figure(holder.get("time_taken"), response.get("time_taken")),
        _figure(table_in(response, "costs").get("total")) or None,
        str(response.get("model") or ""),
    )
