"""`hf:MODEL`: a Transformers model in this process, from the optional `hf` extra."""

import os
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from planbench_tui.base.cancel import Cancel
from planbench_tui.engines.spec import COMPLETION_TOKENS, END_OF_PLAN, NEXT_PROBLEM, EngineSpec
from planbench_tui.engines.thinking import ReplyText
from planbench_tui.engines.types import Engine, EngineError, Notice, Reply, Request, StreamItem, Usage

# Weights are loaded once, and serve one request at a time.
_ONE_AT_A_TIME = threading.Lock()
_loaded: dict[str, tuple[Any, Any]] = {}


@dataclass(frozen=True)
class _Generated:
    usage: Usage
    cut_off: bool
    stop: tuple[str, ...]
    sampling: Mapping[str, object]
    seconds: float


def _load(spec: EngineSpec) -> tuple[Any, Any]:
    try:
        import torch
        import transformers
    except ImportError:
        remedy = "Install the extra: pip install 'planbench-tui[hf]'. Or serve the model, and use --base-url."
        raise EngineError(f"'{spec.name}' needs Transformers and PyTorch", remedy, "fatal") from None
    if spec.model not in _loaded:
        _loaded.clear()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        options = {"cache_dir": os.environ.get("BLOOM_CACHE_DIR") or None, "trust_remote_code": False}
        # Spreading a model over several GPUs needs accelerate.
        spread = {"device_map": "auto"} if transformers.utils.is_accelerate_available() else {}
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(spec.model, **options)
            model = transformers.AutoModelForCausalLM.from_pretrained(spec.model, **options, **spread)
        except (OSError, ValueError) as error:
            reason = str(error).strip().partition("\n")[0]
            remedy = "Name a causal language model on the Hugging Face Hub, or a folder that holds one."
            raise EngineError(f"'{spec.model}' cannot be loaded: {reason}", remedy, "fatal") from None
        if not spread:
            model = model.to("cuda") if torch.cuda.is_available() else model.float()
        _loaded[spec.model] = tokenizer, model
    return _loaded[spec.model]


def _generate(spec: EngineSpec, request: Request, pieces: SimpleQueue[str | None], halt: Cancel) -> _Generated:
    tokenizer, model = _load(spec)
    import transformers

    halt.check()
    chat = bool(tokenizer.chat_template)
    if chat:
        text = tokenizer.apply_chat_template(request.chat, add_generation_prompt=True, tokenize=False)
    else:
        text = request.text
    inputs = tokenizer(text, return_tensors="pt", add_special_tokens=not chat, return_token_type_ids=False)
    length = inputs["input_ids"].shape[1]
    limit = spec.max_tokens_for(request) or COMPLETION_TOKENS
    if window := getattr(model.config, "max_position_embeddings", None):
        if length >= window:
            message = f"the prompt does not fit the model's context: {length} tokens, for a context of {window}"
            raise EngineError(message, "Use a model with a longer context, or a smaller instance.", "overflow")
        limit = min(limit, window - length)
    streamer = transformers.TextStreamer(tokenizer, skip_prompt=True, skip_special_tokens=True)
    streamer.on_finalized_text = lambda text, stream_end=False: pieces.put(text)
    temperature, start = spec.temperature_for(request), time.monotonic()
    stop = request.stop if chat else (*spec.stop, *request.stop)

    def finished(tokens: Any, *_: Any, **__: Any) -> bool:
        recent = "" if chat else tokenizer.decode(tokens[0, length:][-32:])
        return halt.cancelled or any(marker in recent for marker in stop)

    tokens = model.generate(
        **inputs.to(model.device),
        **({"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}),
        max_new_tokens=limit,
        streamer=streamer,
        stopping_criteria=[finished],
    )
    usage = Usage(length, tokens.shape[1] - length)
    sampling = {"temperature": temperature, "max_tokens": limit}
    return _Generated(usage, usage.completion_tokens >= limit, stop, sampling, time.monotonic() - start)


def spec_for(name: str, model: str, base_url: str | None) -> EngineSpec:
    return EngineSpec(name, model, "local", stop=END_OF_PLAN if name == "bloom" else NEXT_PROBLEM)


class LocalEngine(Engine):
    """Uses the model's chat template if it has one, and otherwise has it continue the prompt."""

    continues_text = True

    def __init__(self, spec: EngineSpec) -> None:
        self.name, self._spec = spec.name, spec

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        cancel, halt, transcript = cancel or Cancel(), Cancel(), ReplyText()
        pieces: SimpleQueue[str | None] = SimpleQueue()
        outcome: Future[_Generated] = Future()

        def work() -> None:
            try:
                with _ONE_AT_A_TIME:
                    outcome.set_result(_generate(self._spec, request, pieces, halt))
            except EngineError as error:
                outcome.set_exception(error)
            except Exception as error:
                outcome.set_exception(EngineError(f"the model failed: {error}", "Check the memory that is free."))
            pieces.put(None)

        if self._spec.model not in _loaded:
            yield Notice(f"Loading {self._spec.model}. The first use downloads it.")
        with cancel.on_cancel(lambda: pieces.put(None)):
            # Python must not shut down under a model that is running, but need not wait for a download.
            threading.Thread(target=work, daemon=self._spec.model not in _loaded).start()
            try:
                for piece in iter(pieces.get, None):
                    yield from transcript.add(piece)
            finally:
                halt.cancel()
        cancel.check()
        yield from transcript.end()
        made = outcome.result()
        yield Reply(
            transcript.answer(made.stop),
            transcript.reasoning,
            "length" if made.cut_off else "stop",
            made.usage,
            made.seconds,
            model=self._spec.model,
            sampling=made.sampling,
        )


open_model = LocalEngine
