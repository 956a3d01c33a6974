"""An attempt's events as a record of PlanBench's response and result files."""

import time
from dataclasses import asdict, dataclass, field

from planbench_tui import __version__
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.events import Asked, Checked, Event, Failed, Reviewed, Scored, Started, Translated
from planbench_tui.core.rounds import SYSTEM
from planbench_tui.core.setup import Setup
from planbench_tui.engines.types import Notice, Reply, combined
from planbench_tui.tasks.planbench.files import Record, without
from planbench_tui.tasks.planbench.question import Question, Score
from planbench_tui.tasks.planbench.registry import SCORE_FIELDS

# What belongs to one answer, and must not outlive it when the question is asked again.
ANSWER_FIELDS = (
    *SCORE_FIELDS, "llm_raw_response", "response_object", "time_taken", "raw_translation", "translator", "val",
    "correct", "relaxed_checks", "request_error", "messages", "act_correct", "step_wise_dict",
)  # fmt: skip


def _reply_fields(reply: Reply) -> Record:
    usage = asdict(reply.usage) | {"total_tokens": reply.usage.total_tokens}
    response = {"model": reply.model, "finish_reason": reply.finish, "usage": usage}
    response |= {"reasoning": reply.reasoning} if reply.reasoning else {}
    response |= {} if reply.cost is None else {"costs": {"total": reply.cost}}
    return {"response_object": response, "time_taken": round(reply.seconds, 3)}


@dataclass
class Outcome:
    """What an attempt came to."""

    question: Question
    prompts: list[str] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    reviews: list[Reviewed] = field(default_factory=list)
    extra: Record = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    error: PlanbenchError | None = None

    def take(self, event: Event) -> None:
        match event:
            case Started(question):
                self.question = question
            case Asked(_, prompt):
                self.prompts.append(prompt)
            case Reply():
                self.replies.append(event)
            case Translated(engine, text):
                self.extra |= {"raw_translation": text, "translator": engine}
            case Scored(mark):
                self.scores.append(mark)
            case Checked(report):
                self.extra["val"] = report.status
            case Reviewed():
                self.reviews.append(event)
            case Notice(text):
                self.notices.append(text)
            case Failed(error):
                self.error = error

    @property
    def total(self) -> Reply:
        """The last answer, with the tokens and cost of all."""
        opinions = [each.opinion for each in self.reviews if each.opinion]
        return combined([*self.replies, *opinions], self.replies[-1])

    def record(self, asked: Record, setup: Setup) -> Record:
        reply = self.total
        made = {
            "model": reply.model or setup.engine, "sampling": dict(reply.sampling), "seed": setup.seed,
            "strategy": setup.strategy, "planbench_tui_version": __version__, "answered_at": round(time.time(), 3),
        }  # fmt: skip
        marks = self.scores[-1].fields if self.scores else {}
        record = {**asked, **_reply_fields(reply), **made, **self.extra, **marks}
        if setup.strategy == "backprompt":
            return without(record, ["query"]) | self._conversation()
        return record | {"llm_raw_response": reply.text}

    def _conversation(self) -> Record:
        messages, rounds, last = [{"role": "system", "content": SYSTEM}], {}, self.reviews[-1]
        for index, (prompt, reply, mark) in enumerate(zip(self.prompts, self.replies, self.scores, strict=False)):
            messages += [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply.text}]
            checked = {"validation_info": {"is_valid_plan": mark.correct}, "validation_message": mark.summary}
            plan = mark.fields.get("extracted_llm_plan")
            rounds[str(index)] = _reply_fields(reply) | {"llm_plan": plan, "sound_verifier_json": checked}
        return {
            "messages": messages,
            "steps": len(self.replies),
            "act_correct": self.scores[-1].correct,
            "verifier_states_correct": last.accepted,
            "context_window_hit": last.ending == "overflow",
            "could_not_extract": last.ending == "unreadable",
            "feedback_messages": [each.complaint for each in self.reviews if each.complaint],
            "step_wise_dict": rounds,
        }
