"""Whether a run may add to the answers in a file: they must have its identity, and be to its prompts."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from planbench_tui import __version__
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.paths import folder_name
from planbench_tui.core.scripted import Playback
from planbench_tui.runs.identity import Identity, stored_identity
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.shared_text import PROBLEM_BEGINS, preamble_of
from planbench_tui.tasks.planbench.records.files import ORIGINAL_PROMPT, Record, record_prompt
from planbench_tui.tasks.planbench.records.replies import table_in
from planbench_tui.workspace.workspace import SWEEPS

Records = Mapping[int, Record]

_REMEDY = (
    "Give --run-id N to keep this run apart, or go back to what the other had. "
    "--ignore_existing on all the file's instances asks them again, and keeps a backup."
)


class Joined(NamedTuple):
    """How the run goes on."""

    identity: Identity
    prompts: Records
    notes: list[str]


def join(run: BenchmarkRun, prompts: Records, answers: Records, header: Record) -> Joined:
    """Raises `InputError` if the run must not add to `answers`, which are in a file with this header."""
    path, setup = run.responses_path if run.responses_path.exists() else run.results_path, run.setup
    notes: list[str] = []
    # A published file may name its engine otherwise than its folder does.
    engine = header.get("engine") if folder_name(str(header.get("engine"))) == path.parent.name else None
    # PlanBench's own answers were given at temperature 0.
    records = ({"sampling": {"temperature": 0}} | record for record in answers.values())
    stored = (stored_identity(record, engine, setup, path) for record in records)
    remedy = f"A variant whose edits have changed needs a new name. {_REMEDY}" if setup.variant else _REMEDY
    identity = Identity.of(setup).joining(stored, path, remedy)
    if isinstance(setup.engine, Playback):
        return Joined(identity, prompts, notes)
    ours = {number: record for number, record in answers.items() if "answered_at" in record}
    older = [record for record in ours.values() if "profile" not in table_in(record, "conditions")]
    if identity.profile and older:
        notes.append(
            f"The stored answers of '{older[0].get('model')}' are from before a profile's fields were recorded. "
            "If you have changed its model or extra since, give --run-id N."
        )
    _check_same_set(run, prompts, answers, header, path)

    # PlanBench's own answers can always be scored again. Only adding to them needs their preamble.
    earlier = _with_texts(identity, (answers if prompts.keys() - answers.keys() else ours).values())
    identity = _with_texts(identity, prompts.values())
    if ours and earlier.preamble not in ("", identity.preamble) and _we_changed_the_preamble(run, ours):
        prompts = {number: with_preamble(record, earlier.preamble) for number, record in prompts.items()}
        # The record of a variant must say what its edit was really made to.
        if unedited := next((each[ORIGINAL_PROMPT] for each in ours.values() if ORIGINAL_PROMPT in each), None):
            for record in prompts.values():
                own = str(record.get(ORIGINAL_PROMPT, ""))
                record[ORIGINAL_PROMPT] = preamble_of(unedited) + own.removeprefix(preamble_of(own))
        identity = replace(identity, preamble=earlier.preamble)
        notes.append(
            "This run began under a preamble that has since been corrected, and keeps the earlier one. "
            "To use the corrected one, give --run-id N, or --ignore_existing for the whole run."
        )
    identity = identity.joining([earlier], path, _REMEDY)

    changed = _changed(prompts, answers)
    for number in changed:
        if number in ours and (difference := _difference(ours[number], prompts[number])):
            message = f"holds an answer to instance {number} whose prompt had {difference} than this run's"
            remedy = "Give --run-id N to keep this run apart, or --ignore_existing to ask it again."
            raise InputError(message, remedy, Location(str(path)))
    if changed:
        notes.append("Some stored prompts differ in detail from today's. Each answer is judged on its own prompt.")
    return Joined(identity, prompts, notes)


def _we_changed_the_preamble(run: BenchmarkRun, answers: Records) -> bool:
    """If so, the user cannot go back to it. A sweep's configs are written afresh by each release that runs it."""
    upgraded = any(record.get("planbench_tui_version") != __version__ for record in answers.values())
    return run.on_bundled_set or (upgraded and run.source.root.name == SWEEPS)


def _changed(prompts: Records, answers: Records) -> list[int]:
    shared = sorted(prompts.keys() & answers.keys())
    return [number for number in shared if record_prompt(answers[number]) != record_prompt(prompts[number])]


def _check_same_set(run: BenchmarkRun, prompts: Records, answers: Records, header: Record, path: Path) -> None:
    """A bundled set and the official one share their name, and so their folder."""
    bundled = header.get("bundled", run.on_bundled_set)
    shown_alike = prompts.keys() & answers.keys() and not _changed(prompts, answers)
    if answers and bundled != run.on_bundled_set and not shown_alike:
        theirs, ours = ("the bundled", "another") if bundled else ("another", "the bundled")
        message = f"holds answers to {theirs} {run.source.domain_name}, and this run asks {ours} set of that name"
        raise InputError(message, "Give this run a folder of its own with --out.", Location(str(path)))


def _with_texts(identity: Identity, records: Collection[Record]) -> Identity:
    """With the preamble and templates of the records. Each stays empty if they show none, or several."""

    def only(texts: set[str]) -> str:
        return max(texts) if len(texts - {""}) == 1 else ""

    return replace(identity, preamble=only(set(map(_preamble, records))), templates=only(set(map(_templates, records))))


def _preamble(record: Record) -> str:
    return preamble_of(record_prompt(record))


def kept_preamble(run: BenchmarkRun, answers: Records) -> str:
    """The one that the run goes on with, whatever today's is. Empty if it is not bound to any."""
    ours = {number: record for number, record in answers.items() if "answered_at" in record}
    if not (ours and _we_changed_the_preamble(run, ours)):
        return ""
    return _with_texts(Identity.of(run.setup), ours.values()).preamble


def with_preamble(record: Record, preamble: str) -> Record:
    return record | {"query": preamble + record_prompt(record).removeprefix(_preamble(record))}


def _templates(record: Record) -> str:
    """Names of objects are left out, since a set gains more as it grows."""
    tables = (table_in(table_in(record, "wording"), name) for name in ("actions", "predicates", "functions"))
    return "; ".join(str(table[name]) for table in tables for name in sorted(table))


def _problem(record: Record) -> list[str]:
    """The last that the prompt states. In words: the lines of its state and goal, and the closing one."""
    prompt = str(record.get(ORIGINAL_PROMPT) or record_prompt(record))
    if frames.INIT not in prompt:
        return PROBLEM_BEGINS.split(prompt)[-1:]
    lines = prompt.rpartition(frames.INIT)[2].strip().split("\n")
    return [*lines[:2], lines[-1]]


def _difference(answered: Record, wanted: Record) -> str:
    """What matters of the difference between two prompts for one instance, in words.

    A plan in them does not: the planner may find another that is as good, and the run must still resume.
    """
    if len({record["prompt_seed"] for record in (answered, wanted) if "prompt_seed" in record}) > 1:
        return "another seed"
    if _problem(answered) != _problem(wanted):
        return "another problem"
    return "other examples" if answered.get("example_instance_ids") != wanted.get("example_instance_ids") else ""
