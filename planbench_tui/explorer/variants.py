"""From an edit on the workbench to a named variant, and back."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from planbench_tui.base.errors import InputError
from planbench_tui.base.stored import whole
from planbench_tui.core.variant import Variant
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.variants import save_variant, saved_variants
from planbench_tui.tasks.planbench.prompting.edits import variant_of_edit
from planbench_tui.tasks.planbench.question import PlanningQuestion

_USUAL_OTHERS = 50


def variant_behind(question: PlanningQuestion) -> Variant:
    """The saved one that makes just this edit, or else a new one with no name. Raises if there can be none."""
    for variant in saved_variants():
        with contextlib.suppress(InputError):
            if variant.applied_to(question.unedited, question.unedited.system or "") == question:
                return variant
    return variant_of_edit(question)


def with_name(front: Front, variant: Variant, then: Callable[[Variant], object]) -> None:
    """One that has none yet is named by the user, and saved."""
    if variant.name:
        then(variant)
        return
    advice = "Such as clear-hint. Its results are kept under this name, and 'run --variant' takes it."
    front.prompt("Name your edit", lambda name: then(save_variant(replace(variant, name=name))), advice=[advice])


def pick_prompts(front: Front, then: Callable[[Variant | None], object]) -> None:
    """For a batch: an edit that was made in the chosen set, the original prompts, or a saved variant."""

    def use_edit(question: PlanningQuestion) -> None:
        with_name(front, variant_behind(question), then)

    def about(question: PlanningQuestion) -> str:
        try:
            return variant_behind(question).summary
        except InputError:
            return "it fits only that instance"

    context = front.context
    here = context.config, context.task
    edits = [
        Choice(partial(use_edit, question), f"With your edit to instance {place.instance_id}", about(question))
        for place, question in context.edited.items()
        if (place.config, place.task) == here
    ]
    saved = [Choice(partial(then, each), f"With {each.name}", each.summary) for each in saved_variants()]
    if context.replays or not (edits or saved):
        then(None)
        return
    choices: list[Choice[Any]] = [*edits, Choice(partial(then, None), "The original prompts"), *saved]
    front.pick("Which prompts should be sent?", choices, lambda chosen: chosen())


def save_edit(front: Front, question: PlanningQuestion) -> None:
    def saved(variant: Variant) -> None:
        trying = f"{front.key_for(commands.TRY_EDIT)} tries it on other instances"
        front.say(f"Saved as '{variant.name}', and {trying}. Its file is {variant.file}")

    with_name(front, variant_behind(question), saved)


def pick_saved(front: Front, then: Callable[[Variant], object]) -> None:
    if not (choices := [Choice(each, each.name, each.summary) for each in saved_variants()]):
        remedy = f"Edit the prompt, and then press {front.key_for(commands.SAVE_VARIANT)}."
        raise InputError("no variant has been saved", remedy)
    front.pick("Variant: choosing one asks the model", choices, then)


def try_edit(front: Front, question: PlanningQuestion, show: Callable[[BenchmarkRun, BenchmarkRun], object]) -> None:
    """`show` is given a run on other instances of the question's set, and the same run with the edit."""
    context = front.context
    if not (home := context.home_of(question)):
        raise InputError("this problem belongs to no set, so there are no others to ask", "Make its files a domain.")
    variant, out = variant_behind(question), home.workspace.out_dir(context.out)
    plain = BenchmarkRun(home.config, question.task.id, context.setup(watched=False), context.planner, out)
    # The edit was made to suit this instance, which would flatter it.
    others = [number for number in plain.ids if number != question.instance_id]
    if not others:
        raise InputError("this set has no other instance")

    def on_others(named: Variant) -> None:
        def begin(run: BenchmarkRun) -> None:
            show(run, replace(run, setup=context.setup(watched=False, variant=named)))

        advice = f"Of {len(others):,}, from the first on. You are told the cost before anything is asked."
        ask_how_many(front, "How many other instances?", replace(plain, instances=others), _USUAL_OTHERS, advice, begin)

    with_name(front, variant, on_others)


def ask_how_many(
    front: Front, title: str, run: BenchmarkRun, usual: int, advice: str, then: Callable[[BenchmarkRun], object]
) -> None:
    """`then` is given the run on that many of its first instances."""

    def counted(text: str) -> None:
        if not (wanted := whole(text)):
            raise InputError(f"'{text}' is not a number of instances", f"Write one from 1 to {len(run.ids)}.")
        then(replace(run, instances=run.ids[:wanted]))

    front.prompt(title, counted, str(min(usual, len(run.ids))), advice=[advice])
