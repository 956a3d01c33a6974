"""Jobs that run a program, or Fast Downward's translator, in the job's folder."""

import contextlib
import functools
import importlib
import io
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

_OUTPUT_BYTES = 4 << 20


def _product(name: str) -> bytes | None:
    return Path(name).read_bytes() if name and Path(name).is_file() else None


def run(argv: list[str], stdin: bytes, product: str, seconds: float) -> tuple[int, bytes, bytes | None]:
    """The exit code, the end of the output, and the file that the program was to write."""
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        if sys.platform == "linux":
            import resource

            # Ends the program even if this worker is killed together with its parent.
            limit = math.ceil(seconds) + 5
            with contextlib.suppress(OSError, ValueError, OverflowError):
                resource.prlimit(child.pid, resource.RLIMIT_CPU, (limit, limit))
        output, _ = child.communicate(stdin)
    return child.returncode, output[-_OUTPUT_BYTES:], _product(product)


@functools.cache
def _translator(build: str) -> Any:
    sys.path.insert(0, build)
    importlib.import_module("fast_downward.translate.options").set_options(["domain.pddl", "problem.pddl"])
    return importlib.import_module("fast_downward.translate.main")


def translate(build: str) -> tuple[int, bytes, bytes | None]:
    """As `run`, with the exit codes of the translator as a program. It stays loaded, which saves most of its time."""
    translator = _translator(build)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            translator.main()
    except MemoryError:
        raise
    except (translator.pddl_parser.ParseError, SystemExit) as error:
        return 31, str(error).encode(errors="replace"), None
    except Exception as error:
        return 30, f"{type(error).__name__}: {error}".encode(errors="replace"), None
    return 0, b"", _product("output.sas")
