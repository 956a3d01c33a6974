"""From a results file to its sheet."""

from planbench_tui.base.paths import folder_name
from planbench_tui.results.audit import Audited, Results
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.tasks.planbench.files import RecordFile, record_answer
from planbench_tui.tasks.planbench.question import Score
from planbench_tui.tasks.planbench.replies import recorded_reply

_OUTCOMES = {"goal_unmet": "goal not reached", "no_plan": "no plan read", "malformed": "malformed step"}


def _fault(marked: Score) -> str:
    verdict = marked.verdict
    if marked.correct:
        return ""
    if verdict and verdict.failed_step and verdict.unmet:
        return f"{verdict.steps[verdict.failed_step - 1][0]} needs {verdict.unmet[0].fact[0]}"
    if marked.reading and marked.reading.says_no_plan:
        return "says no plan exists"
    return "valid, not optimal" if marked.outcome == "valid" else _OUTCOMES.get(marked.outcome or "", "wrong answer")


def _mark(position: int, audited: Audited) -> Mark:
    instance = f"#{position + 1}" if audited.instance_id is None else audited.instance_id
    marked, question = audited.score, audited.question
    if marked is None or question is None:
        return Mark(instance, position, "error", None, audited.published, str(audited.error))
    reply = recorded_reply("", audited.record)
    return Mark(
        instance, position, marked.outcome or ("right" if marked.correct else "wrong"), marked.correct,
        audited.published, marked.summary, None if question.reference is None else len(question.reference),
        marked.verdict.failed_step if marked.verdict else None, _fault(marked),
        reply.usage.total_tokens, reply.seconds, reply.cost or 0.0,
    )  # fmt: skip


def _label(file: RecordFile) -> str:
    strategy = "backprompt" if file.backprompting else file.header.get("strategy", "single")
    parts = (
        "baseline" if file.engine.startswith(("baseline:", "baseline_")) else "",
        "replayed" if file.engine.startswith(("replay:", "replay_")) else "",
        {"single": "", "backprompt": "back-prompting", "mcts": "search"}.get(str(strategy), str(strategy)),
        "consults the verifier" if file.engine.partition("+mcts")[2].count("-verifier") else "",
        "playbook" if file.header.get("playbook") else "",
    )
    return ", ".join(filter(None, parts))


def _engine(file: RecordFile) -> str:
    """Published files may share an `engine` field and differ in their folder."""
    folder = file.path.absolute().parent
    laid_out = folder.parent.parent.name.startswith(("results", "responses"))
    return folder.name if laid_out and folder.name != folder_name(file.engine) else file.engine


def sheet_of(results: Results) -> Sheet:
    file = results.file
    marks = [
        _mark(position, results.audit(record)) for position, record in enumerate(file.records) if record_answer(record)
    ]
    failed = sum("request_error" in record and not record_answer(record) for record in file.records)
    unanswered = len(file.records) - len(marks) - failed
    return Sheet(file.path, results.domain_name, results.task, _engine(file), _label(file), marks, unanswered, failed)
