"""What goes to an engine, and what comes back."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Literal

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import ToolError

CHARACTERS_PER_TOKEN = 4
"""A rough mean for English, used only for estimates."""
TOKEN_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
CUT_OFF_REASONS = (
    "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "repetition",
)  # fmt: skip
"""How the APIs say that a reply was cut off, be it one that arrives or one that is stored."""


@dataclass(frozen=True)
class Message:
    role: str
    content: str


@dataclass(frozen=True)
class Request:
    """A conversation to continue. The user's own settings outrank those given here."""

    messages: Sequence[Message]
    system: str | None = None
    """Sent to chat models only."""
    stop: tuple[str, ...] = ()
    """The answer ends before the first of these. They never fire inside reasoning."""
    temperature: float | None = None
    max_tokens: int | None = None
    thinking: bool = True
    """Whether thinking is asked for, where the API has a field for that."""

    @classmethod
    def of(cls, prompt: str, **options: Any) -> "Request":
        return cls((Message("user", prompt),), **options)

    @property
    def text(self) -> str:
        """The conversation as one text, for models that continue a text."""
        return "\n".join(message.content for message in self.messages)

    @property
    def chat(self) -> list[dict[str, str]]:
        system = [Message("system", self.system)] if self.system else []
        return [{"role": message.role, "content": message.content} for message in (*system, *self.messages)]


@dataclass(frozen=True)
class Delta:
    """The next piece of the answer, or of the reasoning before it."""

    text: str
    reasoning: bool = False


@dataclass(frozen=True)
class Notice:
    """Something that the user should know. Nothing failed."""

    text: str
    passing: bool = False
    """It holds only until the model writes again."""


@dataclass(frozen=True)
class Spending:
    tokens: int
    cost: float | None


@dataclass(frozen=True)
class Retry:
    """Drop every `Delta` so far: the text starts again after `seconds`."""

    reason: str
    seconds: float = 0.0
    spent: Spending | None = None
    """On what is dropped. An estimate where the server did not say."""


@dataclass(frozen=True)
class Usage:
    prompt_tokens: int = 0
    completion_tokens: int = 0
    """All that is paid for as output, reasoning included."""
    reasoning_tokens: int = 0
    cached_tokens: int = 0
    """Those of the prompt that the server had cached."""

    @property
    def total_tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def filled_in(self, request: Request, characters: int) -> "Usage":
        """With estimates for what the server did not count. `characters` is the length of all that the model wrote."""
        asked = len(request.system or "") + len(request.text)
        return replace(
            self,
            prompt_tokens=self.prompt_tokens or math.ceil(asked / CHARACTERS_PER_TOKEN),
            completion_tokens=max(self.completion_tokens, math.ceil(characters / CHARACTERS_PER_TOKEN)),
        )


@dataclass(frozen=True)
class Reply:
    """A finished answer. It replaces the deltas before it, which may differ in white space or run past a stop."""

    text: str
    reasoning: str = ""
    finish: Literal["stop", "length"] = "stop"
    usage: Usage = Usage()
    """Zero where the server gives no count."""
    seconds: float = 0.0
    cost: float | None = None
    """In dollars, where the server or the profile's prices give it."""
    model: str = ""
    sampling: Mapping[str, Any] = field(default_factory=dict)
    """The settings that were really sent, which a server may have made us change."""

    @property
    def spent(self) -> Spending:
        return Spending(self.usage.total_tokens, self.cost)

    @property
    def cut_off(self) -> bool:
        return self.finish == "length"

    @property
    def token_limit(self) -> int | None:
        """The limit that was sent, under whichever name the API has for it."""
        return next((self.sampling[name] for name in TOKEN_LIMITS if type(self.sampling.get(name)) is int), None)


def combined(replies: Sequence[Reply], answer: Reply) -> Reply:
    """`answer`, carrying the tokens, time and cost of all the `replies` that led to it."""
    usage, seconds = sum((reply.usage for reply in replies), Usage()), sum(reply.seconds for reply in replies)
    costs = [reply.cost for reply in replies if reply.cost is not None]
    return replace(answer, usage=usage, seconds=seconds, cost=sum(costs) if costs else None)


StreamItem = Delta | Notice | Retry | Reply
FailureKind = Literal["fatal", "rate_limit", "transient", "overflow", "refused"]


class EngineError(ToolError):
    """A request got no answer.

    `fatal`: no request will (a bad key, an empty quota, an unknown model). `rate_limit` and `transient`: it may pass.
    `overflow`: the prompt is too long for the model. `refused`: this request will never pass, but others may.
    """

    spent: Spending | None = None
    """On a reply that was filtered, cut or timed out. An estimate where the server did not say."""

    def __init__(self, message: str, remedy: str = "", kind: FailureKind = "refused", wait: float | None = None):
        super().__init__(message, remedy)
        self.kind = kind
        self.wait = wait

    @property
    def fatal(self) -> bool:
        return self.kind == "fatal"

    @property
    def may_pass(self) -> bool:
        return self.kind in ("rate_limit", "transient")


@dataclass(frozen=True)
class AnswerSettings:
    """What the user or a profile chose that changes a model's answers. None leaves it to the question or server."""

    temperature: float | None = None
    reasoning_effort: str | None = None
    system: str | None = None
    """Replaces the question's system text. Empty drops it."""
    max_tokens: int | None = None
    default_temperature: float | None = 0.0
    """What is sent where no temperature is chosen. None sends none."""
    profile: Mapping[str, Any] = field(default_factory=dict)
    """The `model`, `api` and `extra` that a profile's name stands for. Any other name says them itself."""
    thinking: bool = False
    """Whether requests have a field on thinking."""
    unknown: bool = False
    """Another program sent the requests, so the others may not tell all."""


class Engine(ABC):
    """A source of answers. One engine serves many threads at once."""

    name: str
    label = ""
    """What sets its answers apart from a model's, if anything does."""
    is_model = True
    settings = AnswerSettings()
    continues_text = False
    """It is no chat model, so it needs a limit and somewhere to stop."""

    @abstractmethod
    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        """The answer as it arrives, ending with the `Reply`. Raises `EngineError` or `Cancelled`."""

    def system_for(self, request: Request) -> str | None:
        """The system text that would really be sent with `request`."""
        return None if self.continues_text else request.system

    def sampling_for(self, request: Request) -> Mapping[str, Any] | None:
        """The settings that would really be sent with `request`, as `Reply.sampling` has them, if they are known."""
        return None

    def cost(self, usage: Usage) -> float | None:
        """In dollars, if its prices are known."""
        return None

    def ask(self, request: Request, cancel: Cancel | None = None) -> Reply:
        [reply] = deque(self.stream(request, cancel), maxlen=1)
        assert isinstance(reply, Reply)
        return reply


class Wrapper(Engine):
    """Adds something to any engine, such as retrying or caching."""

    def __init__(self, engine: Engine) -> None:
        self.inner, self.name, self.label = engine, engine.name, engine.label
        self.is_model, self.continues_text = engine.is_model, engine.continues_text
        self.settings = engine.settings

    def system_for(self, request: Request) -> str | None:
        return self.inner.system_for(request)

    def sampling_for(self, request: Request) -> Mapping[str, Any] | None:
        return self.inner.sampling_for(request)

    def cost(self, usage: Usage) -> float | None:
        return self.inner.cost(usage)
