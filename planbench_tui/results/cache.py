"""Summaries and causes on disk. An entry that is missing or damaged is as good as none."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path

from planbench_tui import __version__
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.files import encode, read_json, write_json
from planbench_tui.base.paths import bundled_root, cache_dir
from planbench_tui.base.stored import convert
from planbench_tui.domains.families import FAMILIES
from planbench_tui.results.causes import RunCauses
from planbench_tui.results.summary import AnswerSummary, RunSummary

_FRONT_ENDS = ("cli", "ui", "explorer")


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


@cache
def _code_digest() -> bytes:
    """Scores follow the code, which an install from git may change within one version, and the families' words."""
    folders = [folder for folder in Path(__file__).parents[1].iterdir() if folder.name not in _FRONT_ENDS]
    sources = sorted(path for folder in folders if folder.name != "bundled" for path in folder.rglob("*.py"))
    for name in FAMILIES:
        sources += bundled_root() / f"configs/{name}.yaml", bundled_root() / f"instances/{name}/generated_domain.pddl"
    return _digest(__version__.encode(), *(path.read_bytes() for path in sources)).encode()


def cache_entries(content: bytes, sets: Iterable[str]) -> Iterator[Path]:
    """Where a summary belongs if the first of the sets fits its file, if the second does, and so on.

    A later set is never read, so a change to it leaves the summary where it is.
    """
    parts = [_code_digest(), content]
    for each in sets:
        parts.append(encode(each))
        yield cache_dir() / "summaries" / _digest(*parts)


def cached_summary(path: Path, entry: Path) -> RunSummary | None:
    with contextlib.suppress(PlanbenchError):
        known = convert(read_json(entry), dict, "a cached summary")
        for name in ("answers", "first_answers"):
            known[name] = convert(known.get(name), list[AnswerSummary], "a cached summary")
        return RunSummary(path, **known)
    return None


def _causes_entry(entry: Path, summary: RunSummary) -> Path:
    """Beside the summary's. A reading that is settled gives another plan, and so other causes."""
    return entry.with_suffix(f".{_digest(repr(sorted(summary.settled_stamps.items())).encode())[:8]}.causes")


def cached_causes(entry: Path, summary: RunSummary) -> RunCauses | None:
    with contextlib.suppress(PlanbenchError):
        return RunCauses.from_cache(read_json(_causes_entry(entry, summary)))
    return None


def keep(entries: Sequence[Path], summary: RunSummary, causes: RunCauses | None = None) -> None:
    if len(entries) < max(1, summary.sets_tried):
        return
    entry = entries[summary.sets_tried - 1]
    stored = {part.name: getattr(summary, part.name) for part in fields(summary) if part.name != "path"}
    with contextlib.suppress(PlanbenchError):
        write_json(entry, stored, indent=None, durable=False)
        if causes:
            write_json(_causes_entry(entry, summary), causes.to_cache(), indent=None, durable=False)
