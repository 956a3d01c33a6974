"""The whole prompt, as every screen shows it."""

import contextlib

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Front
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.workspace.config import GENERATED


def show_prompt(front: Front, question: PlanningQuestion, sent: str = "") -> None:
    """`sent` is what a strategy or a playbook made of it, once it has been asked."""
    title = f"Prompt of {question.task.id} on {question.source} {question.instance_name}"
    front.show_text(title, sent or question.prompt, _on_examples(front.context, question))


def _on_examples(context: Context, question: PlanningQuestion) -> str:
    """Whoever gave one problem does not expect to find another in the prompt."""
    if not (ids := question.example_ids):
        return ""
    are_generated = not question.instance_id
    with contextlib.suppress(InputError):
        if home := context.home_of(question):
            problems = (home.config.problem(number, question.traits.generalized) for number in ids)
            are_generated = all(each.name.startswith(GENERATED) for each in problems)
    which = "worked examples are instances" if ids[1:] else "worked example is instance"
    return f"The {which} {listing(list(map(str, ids)))}{', generated from yours' if are_generated else ''}"
