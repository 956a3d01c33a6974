"""Reading files as people save them, and writing them so that a crash loses nothing."""

import contextlib
import io
import json
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.paths import is_own_file

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def _plain_line_ends(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _not_text(where: Location | None) -> InputError:
    problem = "is not a text file, or is UTF-16 with no byte-order mark"
    return InputError(problem, "Save it as plain text, in UTF-8.", where)


def _detected(data: bytes, where: Location | None) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # Judging how natural the text looks misreads symbols and accents. With no sample to judge, a byte-order mark
    # decides; then valid UTF-8 is UTF-8, and anything else is Windows-1252.
    best = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    if best is None:
        raise _not_text(where)
    return best


def decode(data: bytes, where: Location | None = None) -> str:
    """A user's bytes as text, with no byte-order mark and `\\n` line ends."""
    return _plain_line_ends(str(_detected(data, where)))


@contextlib.contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """As `read_text`, for a file that is read a piece at a time. Its start tells the encoding."""
    where = Location(str(path))
    try:
        with path.open("rb") as file:
            start = file.read(limits.TEXT_BYTES)
            if len(start) == limits.TEXT_BYTES:
                # It must not end inside a character.
                start = start[: next((end for end in range(len(start) - 4, 0, -4) if start[end] < 0x80), 0)]
            encoding = _detected(start, where).encoding
            file.seek(0)
            yield io.TextIOWrapper(file, "utf_8_sig" if encoding == "utf_8" else encoding)
    except UnicodeError:
        raise _not_text(where) from None
    except OSError as error:
        raise read_failure(path, error) from None


def read_failure(path: Path, error: OSError | ValueError) -> InputError:
    reason = getattr(error, "strerror", None) or error
    return InputError(f"cannot be read: {reason}", "Check the path and its permissions.", Location(str(path)))


def decode_utf8(data: bytes, errors: str = "replace") -> str:
    """Our own bytes, or a tool's, as text with `\\n` line ends."""
    return _plain_line_ends(data.decode("utf-8", errors))


def read_bytes(path: Path, limit: int = limits.TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so it is read up to the limit.
            data = b"" if size > limit else file.read(size or limit + 1)
    except (OSError, ValueError) as error:
        raise read_failure(path, error) from None
    if max(size, len(data)) > limit:
        raise InputError(
            f"is larger than the limit of {limit // limits.MEGABYTE} MB",
            "Check that this is the right file, or split it.",
            Location(str(path)),
        )
    return data


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    data, where = read_bytes(path, limit), Location(str(path))
    try:
        text = decode_utf8(data, "strict") if is_own_file(path) else decode(data, where)
    except UnicodeDecodeError:
        raise _not_text(where) from None
    if "\0" in text:
        raise _not_text(where)
    return text


def json_fault(text: str, error: json.JSONDecodeError) -> tuple[str, str]:
    """What is wrong, and the remedy."""
    rest = text[error.pos : error.pos + 3]
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        fault = "the JSON breaks off before its end" if text.strip() else "is empty"
        return fault, "Restore the file from a full copy."
    if rest.startswith(("```", "//", "/*", "#")):
        return f"not valid JSON: it holds a {'Markdown fence' if rest == '```' else 'comment'}", "Remove this line."
    if rest[:1] in "]}" and text[: error.pos].rstrip().endswith(","):
        return "not valid JSON: a comma stands before this bracket", "Remove the comma."
    return f"not valid JSON: {error.msg}", "Mend the JSON at this place."


def parse_json(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(*json_fault(text, error), Location.at_offset(file, text, error.pos)) from None
    except (RecursionError, ValueError):
        raise InputError(
            "the JSON is nested too deeply, or holds an absurd number",
            "Check that this is the right file.",
            Location(file),
        ) from None


def read_json(path: Path, limit: int = limits.JSON_BYTES) -> Any:
    return parse_json(read_text(path, limit), str(path))


def write_failure(path: Path, error: OSError) -> ToolError:
    return ToolError(
        f"cannot be written: {error.strerror or error}",
        "Free some space, or choose a folder that you can write to (--out).",
        Location(str(path)),
    )


def encode(text: str) -> bytes:
    """As UTF-8. A lone surrogate from a model becomes its own JSON escape."""
    return text.encode("utf-8", "backslashreplace")


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    write_bytes(path, encode(text), durable=durable)


def write_bytes(path: Path, data: bytes, *, durable: bool = True) -> None:
    write_pieces(path, [data], durable=durable)


def write_pieces(path: Path, pieces: Iterable[bytes], *, durable: bool = True) -> None:
    """Replaces the file in one step: a reader sees the old content or the new. Caches need not be `durable`."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise write_failure(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_json(path: Path, value: object, *, indent: int | None = 2, durable: bool = True) -> None:
    write_text(path, json.dumps(value, indent=indent, ensure_ascii=False) + "\n", durable=durable)


@contextlib.contextmanager
def locked(path: Path, if_taken: InputError | None = None) -> Iterator[None]:
    """Keeps other threads and processes out while `path` is read, changed and written back.

    It waits for one that has the lock, unless there is an error to raise `if_taken`.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0 if if_taken else -1)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise if_taken or error from None
    except OSError as error:
        raise write_failure(path, error) from None
    try:
        yield
    finally:
        lock.release()
