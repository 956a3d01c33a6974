"""A folder of domains, such as a class hands in, each held against the true world."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_text
from planbench_tui.base.text import listing
from planbench_tui.comparing.comparison import Comparison
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.parse import load_domain, load_problem, parse_problem

_SUFFIX = ".pddl"
_COMMENT = re.compile(r";.*")
# By sections as well as by the title, so that one typing mistake hides no file.
_SIGNS = {
    "domain": re.compile(r"(?i)\(\s*(define\s*\(\s*domain|:(durative-)?action|:predicates)\b"),
    "problem": re.compile(r"(?i)\(\s*(define\s*\(\s*problem|:init|:goal)\b"),
}
_KIND_IN_NAME = re.compile(r"domain|problem|(?<![a-z])(dom|prob|pddl)(?![a-z])")


class Submission(NamedTuple):
    """A subfolder, a domain with the problems that are named after it, or a problem that goes with no domain."""

    path: Path
    files: list[Path]


class FolderEntry(NamedTuple):
    """What came of one subfolder or file."""

    name: str
    outcome: Comparison | InputError

    @property
    def verdict(self) -> str:
        return self.outcome.verdict if isinstance(self.outcome, Comparison) else "error"

    def as_json(self) -> dict[str, object]:
        outcome = self.outcome
        if isinstance(outcome, Comparison):
            return {"name": self.name, **outcome.as_json(), "cause": list(outcome.cause)}
        return {"name": self.name, "verdict": "error", "steps": [], "states": 0, "cause": [], **outcome.to_json()}


def _visible(paths: Iterable[Path], folder: Path) -> list[Path]:
    """Without hidden files, and what archives from a Mac bring along."""
    hidden = (".", "__MACOSX")
    return sorted(path for path in paths if not any(part.startswith(hidden) for part in path.relative_to(folder).parts))


def _defines(path: Path) -> str | None:
    """`domain` or `problem`, as the file's own text says."""
    try:
        text = _COMMENT.sub("", read_text(path))
    except InputError:
        return None
    return next((kind for kind, sign in _SIGNS.items() if sign.search(text)), None)


def _is_pddl(path: Path) -> bool:
    """An editor may have saved it as `.txt`."""
    return path.suffix.lower() == _SUFFIX or (path.suffix.lower() in ("", ".txt") and _defines(path) is not None)


def _is_problem(path: Path) -> bool:
    """By its text or, where that cannot be read, by its name."""
    kind = _defines(path)
    return kind == "problem" if kind else "problem" in path.stem.lower()


def is_domain(path: Path) -> bool:
    return path.is_file() and _is_pddl(path) and not _is_problem(path)


def other_files(folder: Path, own_files: Iterable[Path]) -> list[Path]:
    """What is passed over for being no PDDL, though a student may have handed it in."""
    own = {path.resolve() for path in own_files}
    listed = _visible(folder.iterdir(), folder) if folder.is_dir() else []
    return [path for path in listed if not (path.is_dir() or _is_pddl(path) or path.resolve() in own)]


def problem_files(folder: Path) -> list[Path]:
    """With `p2` before `p10`."""
    found = [path for path in _visible(folder.iterdir(), folder) if _is_pddl(path) and _is_problem(path)]
    if not found:
        raise InputError("holds no problems", "Name the problem files, or a folder of them.", Location(str(folder)))
    return sorted(found, key=lambda path: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), path.name))


def _author(path: Path) -> str:
    """What `cat_domain.pddl`, `Cat-Problem.txt` and `cat.pddl` have in common."""
    return "".join(re.findall(r"[^\W_]", _KIND_IN_NAME.sub("", path.stem.lower())))


def _is_handed_out(path: Path, true: Sequence[Problem]) -> bool:
    """A copy of a true problem may lie beside what was written."""
    try:
        return read_text(path).split() in (problem.text.split() for problem in true)
    except InputError:
        return False


def submissions(folder: Path, true: Sequence[Problem]) -> list[Submission]:
    """Every subfolder and PDDL file is in one, but for the true world's own files and copies of its problems.

    One domain file may stand for the folder.
    """
    if folder.is_file():
        return [Submission(folder, [folder])]
    own = {Path(file).resolve() for problem in true for file in (problem.domain.file, problem.file)}
    listed = [path for path in _visible(folder.iterdir(), folder) if path.resolve() not in own]
    files = [path for path in listed if not path.is_dir() and _is_pddl(path)]
    problems = list(filter(_is_problem, files))
    found = [Submission(path, _visible(filter(_is_pddl, path.rglob("*")), path)) for path in listed if path.is_dir()]
    found = [each for each in found if not (each.files and own.issuperset(path.resolve() for path in each.files))]
    for domain in (path for path in files if path not in problems):
        found.append(Submission(domain, [domain, *(each for each in problems if _author(each) == _author(domain))]))
    if not found:
        remedy = "Put each domain in it as NAME.pddl, or with its problem in a subfolder."
        raise InputError("holds no domains", remedy, Location(str(folder)))
    paired = {path for submission in found for path in submission.files}
    found += [Submission(path, [path]) for path in problems if path not in paired and not _is_handed_out(path, true)]
    return sorted(found)


def _only(paths: list[Path], kind: str, folder: Path) -> Path:
    if len(paths) != 1:
        names = listing([str(path.relative_to(folder)) for path in paths])
        message = f"holds several {kind}s: {names}" if paths else f"holds no {kind} in a {_SUFFIX} file"
        raise InputError(message, "It should hold one domain, and at most one problem.", Location(str(folder)))
    return paths[0]


def with_true_problem(domain: Path, true: Problem) -> Problem:
    loaded = load_domain(domain)
    try:
        return parse_problem(true.text, loaded, true.file)
    except InputError as error:
        remedy = "Use the true problem's predicates and types, or give a problem in this domain's own terms."
        message = f"the true problem does not fit this domain: {error.message}"
        raise InputError(message, remedy, Location(str(domain))) from None


def domain_file(submission: Submission) -> Path:
    path, files = submission
    domains = [each for each in files if not _is_problem(each)]
    if not (domains or path.is_dir()):
        remedy = "Name the two files NAME_domain.pddl and NAME_problem.pddl, or put them in a subfolder."
        raise InputError("this problem goes with no domain", remedy, Location(str(path)))
    return _only(domains, "domain", path if path.is_dir() else path.parent)


def _load(submission: Submission, true: Problem) -> Problem:
    path, domain = submission.path, domain_file(submission)
    problems = [each for each in submission.files if each != domain]
    if not problems:
        return with_true_problem(domain, true)
    written = [each for each in problems if not _is_handed_out(each, [true])]
    folder = path if path.is_dir() else path.parent
    return load_problem(_only(written or problems[:1], "problem", folder), load_domain(domain))


def compare_each(
    handed_in: Iterable[Submission], true: Problem, against: Callable[[Problem], Comparison]
) -> Iterator[FolderEntry]:
    """A faulty file is an entry like any other."""
    for submission in handed_in:
        try:
            yield FolderEntry(submission.path.name, against(_load(submission, true)))
        except InputError as error:
            yield FolderEntry(submission.path.name, error)
