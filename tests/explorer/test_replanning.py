"""Scenarios, their timeline and their events, with no terminal."""

from functools import partial

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.transcript import Transcript
from planbench_tui.explorer import commands
from planbench_tui.explorer.play.playing import Playing
from planbench_tui.explorer.replan.replan import Replan
from planbench_tui.runs.given import given_answer
from planbench_tui.sessions.saved import saved_attempts
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask
from tests.support.bundled import bundled
from tests.support.front import PlainFront

AT = ("--config", "blocksworld", "--instance", 50)


def replanning(*flags):
    front = PlainFront(*flags)
    state = Replan(front)
    front.offer(state.handlers())
    state.catch_up()
    front.settle()
    return front, state


def recorded(task, instance):
    question = ask(task, bundled(), instance, Planner())
    return partial(given_answer, question, question.wording.lines(question.reference), "replay:old", "recorded")


def test_an_adopted_answer_keeps_its_name_its_instance_and_its_list():
    front, state = replanning("--config", "logistics")
    others = iter([recorded("t6", 44), recorded("t1", 45), recorded("t6", 46)])
    first = Transcript.of(recorded("t6", 40)(Cancel()))
    state.adopt(first.question, first, lambda _: next(others))
    state.catch_up()
    assert state.bench.whose() == "replay:old (r asks baseline:sloppy)"
    front.do(commands.NEXT_INSTANCE)
    assert state.timeline.scenario.question.instance_id == 44 and state.timeline.new_plan.valid
    front.do(commands.NEXT_INSTANCE)
    assert "not about replanning" in str(state.timeline.fault)
    front.do(commands.NEXT_INSTANCE)
    asked = state.timeline.scenario.question
    front.do(commands.RUN)
    assert state.bench.whose() == "baseline:sloppy" and state.bench.started.question is asked
    front.do(commands.RESET, commands.NEXT_INSTANCE)
    assert (front.context.config.name, state.bench.question.instance_id) == ("blocksworld", 47)


def test_an_answer_to_another_task_brings_only_its_instance():
    front, state = replanning("--config", "logistics")
    answer = Transcript.of(recorded("t1", 45)(Cancel()))
    state.adopt(answer.question, answer, None)
    state.catch_up()
    front.settle()
    asked = state.timeline.scenario.question
    assert (asked.source, asked.instance_id, state.bench.transcript) == ("blocksworld", 45, None)


def test_an_event_replaces_the_old_plans_and_follows_the_new_plans():
    front, state = replanning(*AT)
    first = state.timeline.scenario.event
    front.do(commands.PREVIOUS_STEP, commands.DRAW_EVENT)
    [second] = state.timeline.scenario.events
    front.do(commands.NEXT_STEP, commands.CHOOSE_EVENT)
    front.answer("")
    assert second != first and state.timeline.scenario.earlier == (second,)
    assert state.timeline.stop == ("event", 1, 1)


def test_the_timeline_turns_to_the_planners_plan_and_back():
    front, state = replanning(*AT, "--engine", "baseline:optimal")
    front.do(commands.RUN, commands.FINISH)
    assert state.timeline.new_plan is state.timeline.scenario.planners
    front.do(commands.FINISH)
    assert state.timeline.new_plan is state.bench.inspection.verdict


def test_a_run_that_waited_for_an_event_is_dropped_with_it():
    front, state = replanning(*AT)
    state._work_out(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        front.do(commands.RUN)
    front.do(commands.DRAW_EVENT)
    assert state.bench.transcript is None


def test_a_student_meets_the_event_and_cannot_undo_it(workspace):
    front, state = replanning("--workspace", workspace, "--config", "blocksworld", "--instance", 2)
    scenario, playing = state.timeline.scenario, Playing(front, state.challenge())
    front.offer(playing.handlers())
    playing.begin()

    def make(moves):
        for move in moves:
            playing.cursor = playing.game.options.index(move)
            front.do(commands.CHOOSE)

    make(scenario.event.old_plan[: scenario.event.step])
    assert front.said[-1].startswith("Meanwhile, ")
    with pytest.raises(InputError, match="event cannot be taken back"):
        front.do(commands.UNDO)
    make(scenario.question.reference)
    assert playing.game.report(playing.wording)[0].startswith("You noticed the event")
    [saved] = saved_attempts(workspace.glob("sessions/*.jsonl"))
    assert "1 event in mid-run" in saved.fields["label"] and Transcript.of(saved.replay()).score.correct


def test_a_new_plan_goes_on_past_its_fault_in_the_world_that_fits():
    front, state = replanning(*AT)
    question, timeline = state.timeline.scenario.question, state.timeline
    _, stack = question.reference
    never_picked_up = question.wording.lines([stack, ("unstack", *stack[1:]), stack])
    state.bench.begin(partial(given_answer, question, never_picked_up, "you", "pasted"))
    front.settle()
    assert timeline.stop == timeline.stops[-1] and timeline.stop.step == 1
    front.do(commands.SUPPOSE)
    front.answer("actions could be taken")
    assert timeline.new_plan.valid and (timeline.stop.step, timeline.stops[-1].step) == (1, 3)
    with pytest.raises(InputError, match="only under the true rules"):
        front.do(commands.DRAW_EVENT)
    front.do(commands.NEXT_STEP, commands.FAULT)
    assert timeline.stop.step == 1
    front.do(commands.NEXT_STEP, commands.SUPPOSE)
    assert not timeline.new_plan.valid and timeline.stop.step == 1
