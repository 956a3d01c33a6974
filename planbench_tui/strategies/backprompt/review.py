"""Whether an answer is accepted, and the complaint that goes back if it is not."""

import itertools
from collections.abc import Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Reviewed
from planbench_tui.core.rounds import Source
from planbench_tui.engines.types import Reply, Request
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.simulate import apply, misfit, unmet, unmet_goal
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.strategies.backprompt.settings import BackpromptSettings
from planbench_tui.tasks.planbench import frames
from planbench_tui.tasks.planbench.claims import read_claim, verdict_words
from planbench_tui.tasks.planbench.question import Question, Score
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.statement import BY_SPACE, heading
from planbench_tui.wording.templates import Wording

_AGAIN_IN_WORDS = "\nGive the whole plan again, corrected, between [PLAN] and [PLAN END]."
_AGAIN_IN_PDDL = "\nGive a revised plan, in PDDL syntax.\n[PLAN]"
_UNCHECKED = "Check the above plan step by step."
_CRITIC = """{rules}{problem}

[PLAN]
{plan}[PLAN END]

Is this plan valid? Begin with "The above plan is valid." or "The above plan is invalid." If it is invalid, name the \
first action that has an unmet precondition and that precondition, or else the goal conditions that are not met."""
_MOST_FAULTS = 20


def _in_pddl(problem: Problem) -> Wording:
    plain = Wording.plain(problem.domain)
    return Wording(plain.actions, {name: f"({template})" for name, template in plain.predicates.items()})


def _faults(verdict: Verdict) -> Iterator[Verdict]:
    """Each step's fault, as if every step before it had taken effect, and then the goal's."""
    problem, state = verdict.problem, verdict.problem.init
    for number, step in enumerate(verdict.steps, 1):
        if reason := misfit(problem, step):
            yield Verdict(problem, verdict.steps, "malformed", number, reason=reason)
            continue
        if missing := unmet(problem, state, step):
            yield Verdict(problem, verdict.steps, "inexecutable", number, missing)
        state = apply(problem, state, step)
    if missing := unmet_goal(problem, state):
        yield Verdict(problem, verdict.steps, "goal_unmet", None, missing)


def feedback(question: Question, verdict: Verdict, level: int) -> str:
    """The sound critic's words: at level 0 only that the plan is invalid, at 1 its first fault, at 2 all of them."""
    if verdict.valid:
        return frames.VALID.strip()
    pddl = TASKS[question.task].pddl
    wording = _in_pddl(question.problem) if pddl else question.wording
    faults = itertools.islice(_faults(verdict), (0, 1, _MOST_FAULTS)[level])
    told = "\n".join(verdict_words(fault, wording).removeprefix(frames.INVALID) for fault in faults)
    return f"{frames.INVALID} {told.lstrip()}".rstrip() if pddl else frames.INVALID + told


def _opinion(source: Source, verdict: Verdict, temperature: float, cancel: Cancel) -> Reply:
    question = source.question
    if TASKS[question.task].pddl:
        rules, problem, plan = f"{question.problem.domain.text}\n", question.problem.text, plan_text(verdict.steps)
    else:
        rules, plan = question.prompt.partition(frames.INIT)[0], question.wording.lines(verdict.steps)
        problem = heading(question.problem, question.wording, BY_SPACE)
    prompt = _CRITIC.format(rules=rules, problem=problem, plan=plan)
    return source.engine.ask(Request.of(prompt, temperature=temperature), cancel)


def review(source: Source, mark: Score, settings: BackpromptSettings, *, last: bool, cancel: Cancel) -> Reviewed:
    question, verdict = source.question, mark.verdict
    if verdict is None:
        accepted = mark.correct and settings.verifier == "sound"
        return Reviewed(accepted, "", "accepted" if accepted else "unreadable")
    opinion, accepted = None, settings.verifier == "sound" and mark.correct
    if settings.verifier == "model":
        opinion = _opinion(source, verdict, settings.verifier_temperature, cancel)
        accepted = read_claim(opinion.text, question.wording, question.problem, verdict.steps).valid is True
    if accepted or last:
        return Reviewed(accepted, "", "accepted" if accepted else "rounds", opinion)
    if settings.complainant == "sound":
        complaint = feedback(question, verdict, settings.feedback_level)
    elif settings.complainant == "none":
        complaint = _UNCHECKED if settings.verifier == "none" else frames.INVALID
    else:
        opinion = opinion or _opinion(source, verdict, settings.verifier_temperature, cancel)
        complaint = opinion.text if settings.feedback_level else frames.INVALID
    return Reviewed(False, complaint + (_AGAIN_IN_PDDL if TASKS[question.task].pddl else _AGAIN_IN_WORDS), "", opinion)
