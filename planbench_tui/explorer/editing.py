"""Changing what is on a workbench by hand: the prompt, or the answer. And having the planner mend the answer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.engines.registry import is_model
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.table import Handler

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.core.variant import Variant
    from planbench_tui.pddl.verdict import Verdict
    from planbench_tui.tasks.planbench.question import PlanningQuestion


class _Finished(NamedTuple):
    by_planner: "Transcript"
    original: "Transcript | None"


class Editing:
    def __init__(self, asking: Asking) -> None:
        self._asking, self._bench, self._front = asking, asking.bench, asking.bench.front
        self._finished: _Finished | None = None

    def handlers(self) -> Iterable[Handler]:
        bench, is_live = self._bench, self._asking.need_live_engine
        yield commands.EDIT_PROMPT.by(self._edit_prompt, bench.need_question).only(is_live)
        yield commands.EDIT_SYSTEM.by(self._edit_system, bench.need_question).only(is_live)
        yield commands.ORIGINAL_PROMPT.by(self._undo_edits, lambda: bench.question and bench.question.original)
        yield commands.SAVE_VARIANT.by(self._save_variant, self.need_edit)
        yield commands.USE_VARIANT.by(self._pick_variant, bench.need_question).only(is_live)
        yield commands.EDIT.by(self._edit_answer, bench.need_inspection)
        yield commands.PASTE.by(partial(self._front.edit_inline, "Paste an answer", "", self.paste), self._asking.asker)
        yield commands.FINISH.by(self._go_back_to_the_answer, self._shows_the_planners)
        yield commands.FINISH.by(self._finish, self._need_failed_plan)

    # The prompt.

    def _pose(self, question: "PlanningQuestion") -> None:
        self._bench.pose(question)
        self._front.context.note_edit(question)

    def _edit(self, title: str, text: str, edited: Callable[[str], "PlanningQuestion"]) -> None:
        def ask(new: str) -> None:
            # Editors end a file with a line break, which the prompt did not have.
            new = new.rstrip("\n") + text[len(text.rstrip("\n")) :]
            if new == text:
                self._front.say("Nothing was changed, so nothing is asked.")
            else:
                self._pose(edited(new))
                self._ask()

        engine = self._front.context.engine
        effect = f"accepting a change asks {engine}" if is_model(engine) else f"{engine} will not read a change"
        self._front.edit_text(f"{title}: {effect}", text, ask)

    def _ask(self) -> None:
        self._asking.begin(self._asking.setup())
        if not is_model(self._front.context.engine):
            choosing = f"{self._front.key_for(commands.MODEL)} chooses a model"
            self._front.say_before_status(f"A baseline reads no prompt, so the edit changes nothing; {choosing}.")

    def _system(self, question: "PlanningQuestion") -> str:
        chosen = self._asking.setup().engine.settings.system
        return (question.system if chosen is None else chosen) or ""

    def _edit_prompt(self) -> None:
        question = self._bench.need_question()
        system = self._system(question)
        self._edit("The prompt", question.prompt, lambda prompt: question.edited(prompt, system, system))

    def _edit_system(self) -> None:
        question = self._bench.need_question()
        system = self._system(question)
        self._edit("The system text", system, lambda new: question.edited(question.prompt, new, system))

    def _undo_edits(self) -> None:
        self._pose(self._bench.need_question().unedited)
        self._front.say(f"{self._front.key_for(commands.RUN)} now asks the original prompt.")

    def need_edit(self) -> "PlanningQuestion":
        question, key = self._bench.question, self._front.key_for
        if not (question and question.original):
            remedy = f"Press {key(commands.EDIT_PROMPT)} to make one, or {key(commands.USE_VARIANT)} for a saved one."
            raise InputError("there is no edit to the prompt or the system text", remedy)
        return question

    def _save_variant(self) -> None:
        from planbench_tui.explorer.variants import save_edit

        save_edit(self._front, self.need_edit())

    def _pick_variant(self) -> None:
        from planbench_tui.explorer.variants import pick_saved

        pick_saved(self._front, self._ask_with)

    def _ask_with(self, variant: "Variant") -> None:
        """It takes the place of any edit."""
        question = self._bench.need_question()
        system = question.original.system if question.original else self._system(question)
        self._pose(variant.applied_to(question.unedited, system))
        self._ask()

    # The answer.

    def _judge(self, text: str, label: str) -> None:
        from planbench_tui.runs.given import given_answer

        asker, record = self._asking.asker(), self._asking.recorder()
        self._bench.begin(lambda cancel: record(given_answer(asker(cancel), text, "you", label, cancel)), live=True)

    def paste(self, text: str) -> None:
        if text.strip():
            self._judge(text.replace("\r\n", "\n").replace("\r", "\n"), "pasted")

    def _edit_answer(self) -> None:
        shown = self._bench.need_inspection()
        if shown.round and shown.round.reply and not shown.verdict:
            text = shown.round.reply.text
        else:
            text = shown.wording.lines(shown.walked.steps)
        self._front.edit_text("One step a line, in words or PDDL", text, partial(self._judge, label="edited by hand"))

    def _need_failed_plan(self) -> "Verdict":
        shown = self._bench.need_inspection()
        if not (shown.score and shown.verdict) or shown.verdict.valid:
            raise InputError("there is no failed plan to finish")
        return shown.verdict

    def _finish(self) -> None:
        from planbench_tui.runs.given import given_answer
        from planbench_tui.tasks.planbench.scoring.cost_to_go import finished_by_planner

        question, verdict, original = self._bench.need_question(), self._need_failed_plan(), self._bench.transcript
        planner, key = self._front.context.planner, self._front.key_for(commands.FINISH)

        def events(cancel: Cancel) -> Iterable["Event"]:
            kept, plan = finished_by_planner(verdict, planner, cancel)
            label = f"{count(kept, 'step')} of the answer, then the planner's; {key} goes back"
            return given_answer(question, question.wording.lines(plan), "the planner", label, cancel)

        self._finished = _Finished(self._bench.begin(events), original)

    def _shows_the_planners(self) -> bool:
        return self._finished is not None and self._finished.by_planner is self._bench.transcript

    def _go_back_to_the_answer(self) -> None:
        self._bench.show(self._finished.original if self._finished else None)
