"""Events that the user makes: their words, their goals, and what they must not give away."""

from dataclasses import replace

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.core.events import Asked
from planbench_tui.domains.rules import obstacle
from planbench_tui.explorer import commands
from planbench_tui.explorer.play.playing import Playing
from planbench_tui.runs.statement import statement
from planbench_tui.sessions.sections import sections
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.acting.scenario import read_scenario, write_scenario
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.obfuscate import disguised_set
from planbench_tui.workspace.unmasking import unmasked
from tests.explorer.test_replanning import AT, replanning
from tests.support.bundled import bundled

OPTIMAL = ("--engine", "baseline:optimal")
STEPWISE = (*OPTIMAL, "--strategy", "stepwise")


def prompts(state):
    return "\n".join(event.prompt for event in state.bench.transcript.events if isinstance(event, Asked))


def drop_a_goal(front):
    front.do(commands.CHANGE_GOAL)
    front.answer("[x]")
    front.answer("Done")


def test_an_event_is_told_in_the_users_words(tmp_path):
    front, state = replanning(*AT, *STEPWISE)
    before = state.timeline.scenario.question
    assert before.details.description not in before.prompt
    front.do(commands.WORD_EVENT)
    front.answer("a {cat} jumps on  the table.")
    write_scenario(tmp_path / "cat.json", state.timeline.scenario)
    asked = read_scenario(tmp_path / "cat.json").question
    assert asked.prompt.replace("What happened: a {cat} jumps on the table.\n", "") == before.prompt != asked.prompt
    front.do(commands.RUN)
    assert "Meanwhile, a {cat} jumps on the table. Now " in prompts(state)


@pytest.mark.parametrize("flags", [OPTIMAL, STEPWISE])
def test_a_later_event_changes_the_goal_and_the_earlier_keeps_its_own(flags, tmp_path):
    front, state = replanning(*AT, *flags)
    old = set(state.timeline.scenario.question.problem.goal_facts)
    front.do(commands.NEXT_STEP)
    drop_a_goal(front)
    write_scenario(tmp_path / "goal.json", state.timeline.scenario)
    scenario = read_scenario(tmp_path / "goal.json")
    [dropped] = scenario.event.goal_dropped
    assert set(scenario.question.problem.goal_facts) == old - {dropped}
    assert [set(plan.problem.goal_facts) for plan in scenario.old_plans] == [old, old]
    front.do(commands.RUN)
    new_goal = scenario.question.wording.facts(old - {dropped}, "_")
    assert frames.NEW_GOAL.format(goal=new_goal) in prompts(state) and state.bench.transcript.score.correct
    state.timeline.go_to(1)
    front.do(commands.CHOOSE_EVENT)
    front.answer("")
    assert set(state.timeline.scenario.question.problem.goal_facts) == old


def test_an_event_keeps_its_facts_when_it_gains_a_goal_and_a_player_meets_both():
    front, state = replanning(*AT)
    first = state.timeline.scenario.event
    drop_a_goal(front)
    scenario = state.timeline.scenario
    assert replace(scenario.event, origin="", goal_dropped=()) == first != scenario.event
    playing = Playing(front, state.challenge())
    front.offer(playing.handlers())
    playing.begin()
    for move in first.old_plan[: first.step]:
        playing.cursor = playing.game.options.index(move)
        front.do(commands.CHOOSE)
    assert playing.game.problem.goal == scenario.question.problem.goal and "goal has changed" in front.said[-1]


def test_only_facts_that_can_hold_are_toggled():
    front, state = replanning("--config", "logistics", "--instance", 20)
    front.do(commands.TOGGLE_FACTS)
    offered, problem = {choice.value for choice in front.dialog.offered[1:]}, state.timeline.scenario.question.problem
    trucks = {fact[1] for fact in offered if fact[1].startswith("t")}
    assert trucks and problem.init - problem.static_facts < offered
    assert all(len({fact[2][:2] for fact in offered if fact[1] == truck}) == 1 for truck in trucks)


def test_an_event_appears_once_its_config_is_saved(workspace):
    front, _ = replanning("--workspace", workspace, "--config", "blocksworld", "--instance", 2)
    with (workspace / "configs/blocksworld.yaml").open("a") as config:
        config.write("events:\n  dust: {parameters: '?b', effect: (not (clear ?b)), description: dust settles}\n")
    front.do(commands.CHOOSE_EVENT)
    assert front.dialog.offered[0].label == "dust settles"


def test_no_prompt_or_export_describes_an_event_in_a_disguise():
    front, state = replanning("--config", "mystery_blocksworld", "--instance", 50, *STEPWISE)
    front.do(commands.NEXT_STEP, commands.CHOOSE_EVENT)
    front.answer("")
    with pytest.raises(InputError, match="give the disguise away"):
        front.do(commands.WORD_EVENT)
    front.do(commands.RUN)
    scenario = state.timeline.scenario
    exported = str(list(sections(state.bench.transcript.events, in_full=True)))
    assert "event 2 (" in exported and "Meanwhile, the world changes. Now " in exported
    assert all(event.description and event.description not in exported for event in scenario.events)
    asked = scenario.question
    told = statement(replace(asked, wording=unmasked(asked.problem, asked.wording)))
    assert "the white block slips from the hand onto the blue block" in told


def test_no_wall_is_spoken_of_in_a_disguise():
    config = bundled("sokoban")
    problem = config.problem(1)
    masked, renaming = disguised_set("masked", config.domain, {1: problem}, {}, seed=1)
    [robot] = [fact[1] for fact in problem.init if fact[0] == "robot-at"]
    cells = {fact[1] for fact in problem.init if fact[0] == "lies"}
    steps = [("walk", way, cell, robot) for cell in sorted(cells) for way in problem.objects_of("direction")]
    step = next(step for step in steps if obstacle(problem, problem.init, step, str))
    assert obstacle(masked.problems[1], masked.problems[1].init, renaming.step(step), str) is None


def test_an_example_does_not_hold_the_answer():
    asked = ask("t6", bundled("barman"), 12, Planner())
    shown = asked.prompt.split(frames.REPLAN)[1].partition(frames.PLAN_END)[0].splitlines()
    answer = asked.wording.lines(asked.reference).splitlines()
    assert shown[:4] != ["", *answer[:3]] and sum(line in shown for line in answer) < len(answer) - 1
