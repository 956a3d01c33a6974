"""What servers say when they fail, and what that means for the run."""

import email.utils
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from planbench_tui.engines.servers import ANTHROPIC_URL, OPENAI_KEY, OPENAI_URL, same_server, secrets
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import EngineError, FailureKind

_MESSAGE_LENGTH = 400
_OVERFLOW = re.compile(
    r"context[ _](size|length|window|limit)|maximum context|prompt is too long|too many tokens|input is too long", re.I
)
# Several makers send these four as a plain 400, although no other request would fare better.
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance|credits)|billing_(hard_limit|error)|credit balance|API usage limits", re.I
)
_BAD_KEY = re.compile(
    r"(invalid|incorrect)[ _]api[ _]key|api[ _]key[ _](not valid|invalid|expired)|valid api key|authentication_error",
    re.I,
)
_NO_MODEL = re.compile(r"model_not_found|not a valid model|invalid model|model not exist", re.I)
_NO_MESSAGES = re.compile(r"\bmessages\b.{0,40}(required|missing)|(missing|required).{0,40}\bmessages\b", re.I)
_EFFORT = re.compile(r"effort|output_config|thinking", re.I)
_DAILY = re.compile(r"per[ -]day", re.I)
_NO_ALLOWANCE = re.compile(r"limit: 0\b(?!\.\d)")
# Some daily limits are rolling ones, which free a little at a time.
_SHORT_WAIT = 60
_WAIT_IN_WORDS = re.compile(r"(?:try again|retry) in (\d+(?:\.\d+)?) ?(ms|s)", re.I)
FILTERED = "content_filter"
HUNG_UP = "hung_up"
"""The code of a request on which the server closed the connection, before any byte of a response."""
# Servers echo a wrong key whole, or with its middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]{6,}|[\w-]*\*{4,}[\w-]*")


@dataclass
class Refusal(Exception):
    """A failure in the server's own words. With no status, the stream broke or reported it."""

    message: str
    status: int = 0
    code: str = ""
    parameter: str = ""
    wait: float | None = None
    quotas: tuple[str, ...] = ()
    """The names of those that are used up, as Gemini gives them."""

    @property
    def said(self) -> str:
        return f"{self.code} {self.parameter} {self.message}"


class Unreachable(Exception):
    """No connection could be made."""


def _seconds_until(value: str) -> float:
    try:
        return float(value)
    except ValueError:
        return email.utils.parsedate_to_datetime(value).timestamp() - time.time()


def _asked_wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        try:
            seconds = _seconds_until(headers[name]) * unit
        except (KeyError, ValueError):
            continue
        if math.isfinite(seconds):
            return max(0.0, seconds)
    return None


def _entries(holder: Mapping[str, Any], name: str) -> list[dict[str, Any]]:
    listed = holder.get(name)
    return [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []


def _wait_in_body(fields: Mapping[str, Any], message: str) -> float | None:
    for detail in _entries(fields, "details"):
        if delay := re.fullmatch(r"(\d+(?:\.\d+)?)s", str(detail.get("retryDelay"))):
            return float(delay[1])
    if said := _WAIT_IN_WORDS.search(message):
        return float(said[1]) / 1000 if said[2] == "ms" else float(said[1])
    return None


def read_refusal(body: Any, status: int = 0, headers: Mapping[str, str] | None = None) -> Refusal:
    """`body` is an error object, a text, or a reply that holds either under `error`."""
    if isinstance(body, list) and body:
        body = body[0]
    if isinstance(body, dict) and body.get("error"):
        body = body["error"]
    fields = body if isinstance(body, dict) else {"message": body}
    message = str(fields.get("message") or fields.get("detail") or "no reason given")
    if isinstance(metadata := fields.get("metadata"), dict) and metadata.get("raw"):
        message += f" ({metadata['raw']})"
    if fields.get("n_ctx") and fields.get("n_prompt_tokens"):
        message += f" ({fields['n_prompt_tokens']} tokens, for a context of {fields['n_ctx']})"
    code = str(fields.get("code") or "")
    wait = _asked_wait(headers or {})
    violations = [violation for detail in _entries(fields, "details") for violation in _entries(detail, "violations")]
    return Refusal(
        message,
        status or (int(code) if re.fullmatch(r"[45]\d\d", code) else 0),
        f"{code} {fields.get('type') or ''}".strip(),
        str(fields.get("param") or ""),
        _wait_in_body(fields, message) if wait is None else wait,
        tuple(str(violation.get("quotaId")) for violation in violations),
    )


def _key_remedy(spec: EngineSpec) -> str:
    if spec.key_variable:
        return f"Set {spec.key_variable} to a key that this server accepts."
    return (
        f"No key was sent: a maker's key goes only to that maker, and {OPENAI_KEY} to OPENAI_BASE_URL if that is set. "
        "Give this server a profile with a key_variable."
    )


def _lasts_all_day(refusal: Refusal) -> bool:
    # Gemini asks for a short wait even then.
    if any("PerDay" in quota for quota in refusal.quotas) or _NO_ALLOWANCE.search(refusal.message):
        return True
    return bool(_DAILY.search(refusal.message)) and (refusal.wait is None or refusal.wait > _SHORT_WAIT)


def may_lack_the_api(refusal: Refusal, spec: EngineSpec) -> bool:
    """Whether this is how a server that speaks only the chat API would take a request to another."""
    if spec.api == "chat" or any(same_server(spec.base_url, maker) for maker in (OPENAI_URL, ANTHROPIC_URL)):
        return False
    if refusal.status in (400, 422):
        return spec.api != "messages" and bool(_NO_MESSAGES.search(refusal.said))
    if refusal.status == 404:
        return not re.search(r"\bmodel", refusal.said, re.I)
    return refusal.status in (405, 501) or refusal.code == HUNG_UP


def _diagnosis(refusal: Refusal, spec: EngineSpec) -> tuple[FailureKind, str, str]:
    said, status = refusal.said, refusal.status
    if status == 402 or _NO_CREDIT.search(said):
        return "fatal", "the account has no credit left", "Add credit or raise the quota, then run the same command."
    if "anthropic-workspace-id" in said.lower():
        remedy = "Use a profile with 'api: messages' and 'headers: {anthropic-workspace-id: ID}'."
        return "fatal", "the key needs a workspace", remedy
    if status == 401 or _BAD_KEY.search(said):
        return "fatal", "the server refused the key", _key_remedy(spec)
    if FILTERED in refusal.code or "invalid_prompt" in refusal.code:
        return "refused", "the server's content filter stopped the answer", "It is left unanswered. Run again to retry."
    if _OVERFLOW.search(said):
        remedy = "Use a model or server setting with a longer context, or a smaller instance."
        return "overflow", "the prompt does not fit the model's context", remedy
    if status == 413 or "request too large" in said.lower():
        return "refused", "the request is too large for this account", "Lower --max-tokens, or raise the limit."
    if status == 429 or "rate_limit" in said:
        if _lasts_all_day(refusal):
            return "fatal", "the day's quota is spent", "Raise the quota, or run the same command tomorrow."
        return "rate_limit", "the server's rate limit was reached", "Lower --max_workers, or try again later."
    if "location is not supported" in said:
        return "fatal", "the server does not serve this region", "Use another engine."
    if status == 400 and "max_tokens" in said and "budget_tokens" in said:
        return "fatal", "the token limit leaves no room to think", "Raise --max-tokens, or lower --reasoning-effort."
    if status in (400, 422) and spec.reasoning_effort and _EFFORT.search(said):
        remedy = "Give another --reasoning-effort, or none at all."
        return "fatal", f"the model does not take the effort '{spec.reasoning_effort}'", remedy
    if status == 403 and "flagged" not in said:
        return "fatal", "the server denied access", _key_remedy(spec)
    if (spec.api == "messages" or (spec.api == "completion" and not status)) and may_lack_the_api(refusal, spec):
        remedy = f"Check its address. If it speaks only OpenAI's chat API, name the model {spec.model}_chat."
        api = "Anthropic's Messages API" if spec.api == "messages" else "the completion API"
        reason = f"the server may not speak {api}" if status else f"the server hung up, and may not speak {api}"
        return "fatal" if status else "transient", reason, remedy
    if status in (404, 405) or _NO_MODEL.search(said):
        remedy = "Check the model's name and the server's address, which mostly ends in /v1. "
        if "v1/responses" in said:
            remedy += f"This one needs openai:{spec.model}."
        else:
            remedy += "The explorer's model picker lists what is offered."
        return "fatal", f"the server does not offer '{spec.model}'", remedy
    if (400 <= status < 500 and status not in (408, 409)) or (not status and "invalid_request" in refusal.code):
        return "refused", "the server refused the request", "Check the engine's name and its sampling settings."
    return "transient", "the server failed", "Try again, and look at the server's log if it goes on."


def _without_secrets(text: str, spec: EngineSpec) -> str:
    """Messages end up in sessions and results, which hold neither keys nor addresses."""
    for secret in secrets(spec):
        text = text.replace(secret, "[key]")
    text = " ".join(text.replace(spec.base_url, "[server]").split())
    return _KEY_LIKE.sub("[key]", text[:_MESSAGE_LENGTH])


def engine_error(failure: Refusal | Unreachable, spec: EngineSpec, *, reached: bool) -> EngineError:
    """`reached` says whether this server has answered before. If not, its address is probably wrong."""
    if isinstance(failure, Unreachable):
        return EngineError(
            f"the server cannot be reached: {_without_secrets(str(failure), spec)}",
            f"Check that a server is running at {spec.base_url}, the network, and any proxy.",
            "transient" if reached else "fatal",
        )
    kind, meaning, remedy = _diagnosis(failure, spec)
    status = f" (HTTP {failure.status})" if failure.status else ""
    return EngineError(f"{meaning}{status}: {_without_secrets(failure.message, spec)}", remedy, kind, failure.wait)


def effort_unused(spec: EngineSpec, evidence: str) -> EngineError:
    """No answer may be filed under an effort that it never had."""
    message = f"'{spec.name}' does not use the effort '{spec.reasoning_effort}': {evidence}"
    return EngineError(message, "Give another --reasoning-effort, or none at all.", "fatal")
