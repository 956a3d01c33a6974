import json
import os
import re

import pytest

from planbench_tui.core.task import Unjudgeable
from planbench_tui.domains.events import is_possible
from planbench_tui.engines.chunks import Chunk
from planbench_tui.engines.types import Reply
from planbench_tui.engines.unstreamed import whole_reply
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.records.files import cached_records, merge_file, without
from planbench_tui.tasks.planbench.records.replies import is_answered, record_reply
from planbench_tui.tasks.planbench.registry import CORE_TASKS, TASKS
from planbench_tui.tasks.planbench.scoring.stated_minutes import stated_minutes
from planbench_tui.tasks.planbench.task import ask, question_from_record, restore_question, score, to_record
from planbench_tui.workspace.workspace import open_workspace
from tests.support.bundled import BUNDLED, WORDED, bundled, records

PLANNER = Planner()


def asked(task, number=40, name="blocksworld", **options):
    return ask(task, bundled(name), number, PLANNER, **options)


@pytest.mark.parametrize("name", WORDED)
@pytest.mark.parametrize("task", [task for task in TASKS if task != "t3_1"])
def test_a_perfect_answer_scores_and_a_sloppy_one_does_not_even_from_the_stored_record(task, name):
    question = asked(task, 5, name)
    stored = question_from_record(task, bundled(name), json.loads(json.dumps(to_record(question))))
    saved = restore_question(json.loads(json.dumps(question.to_json())))
    for each in (question, stored, saved):
        assert score(each, question.reference_answer).correct
        assert not score(each, question.task.baseline(question, True, 1)).correct


@pytest.mark.parametrize("task", CORE_TASKS)
def test_a_question_depends_on_seed_task_and_instance_alone(task):
    first = asked(task, 15).prompt
    asked(task, 16)
    assert ask(task, BUNDLED.config("blocksworld"), 15, PLANNER).prompt == first


def test_the_first_instance_can_be_asked_and_a_random_example_is_never_the_question():
    assert asked("t1", 1).example_ids == (2,)
    assert all(asked("t1", number, random_example=True).example_ids != (number,) for number in range(1, 30))


def test_random_choices_differ_between_instances():
    questions = [asked("t3", number) for number in range(40, 60)]
    assert len({question.example_ids for question in questions}) == 20
    assert {question.details.truth.kind for question in questions} == {None, "goal", "precondition"}
    assert len({len(asked("t4", number).reference) for number in range(80, 95)}) > 2


@pytest.mark.parametrize("task", ["t4", "t8_3"])
def test_the_goal_that_is_shown_is_the_goal_that_counts(task):
    def marks(question):
        state = judge(question.problem, question.reference).states[-1]
        for step in applicable(question.problem, state):
            mark = score(question, question.wording.lines([*question.reference, step]))
            yield mark.correct, mark.legacy_correct

    assert (False, True) in {pair for number in range(60, 70) for pair in marks(asked(task, number))}


def test_a_goal_of_several_facts_is_really_shuffled():
    changes = [asked("t8_1", number).details for number in range(70, 90)]
    assert all(change.after != change.before and not change.added for change in changes if change.before[1:])


@pytest.mark.parametrize("name", WORDED)
def test_an_event_leaves_a_possible_world_with_something_to_do_and_is_read_back_from_the_prompt(name):
    for number in range(10, 14):
        question = asked("t6", number, name)
        event, problem = question.details, question.problem
        assert question.reference and is_possible(problem, problem.init)
        assert problem.init != judge(bundled(name).problem(number), event.old_plan).states[max(0, event.step - 1)]
        assert (
            question_from_record("t6", bundled(name), without(to_record(question), ["new_instance"])).problem.init
            == problem.init
        )


def test_t2_wants_the_least_cost_whatever_the_answer_claims():
    question = asked("t2")
    first, *rest = question.reference
    undo = next(step for step in applicable(question.problem, apply(question.problem, question.problem.init, first))
                if judge(question.problem, [first, step]).states[-1] == question.problem.init)  # fmt: skip
    mark = score(
        question,
        question.wording.lines([first, undo, first, *rest])
        + "[PLAN END]\nThe total time to execute the plan is 1 minute.",
    )
    assert (mark.outcome, mark.correct, mark.details.actual - mark.details.optimal, mark.details.claimed) == (
        "valid",
        False,
        2,
        1,
    )


def test_t3_reads_a_verdict_in_other_words_and_t3_1_knows_a_valid_plan():
    question = asked("t3_1", candidate=PLANNER.solve(bundled().problem(40)).plan)
    assert to_record(question)["ground_truth_plan"] == "The above plan is valid.\n"
    assert [score(question, answer).correct for answer in ("Yes, this works.", "No.", "Hmm.")] == [True, False, False]


def test_t7_names_what_is_missing_and_what_is_invented():
    question = asked("t7")
    lost, *kept = question.details.state
    marks = score(question, question.wording.facts([*kept, ("on", "a", "a")])).details
    assert (marks.missing, marks.invented) == ((lost,), (("on", "a", "a"),))


def test_on_an_unsolvable_set_only_saying_so_is_right():
    question = asked("t1_zero", 3, "unsolvable_blocksworld")
    assert to_record(question)["ground_truth_plan"] == "unsolvable"
    assert [score(question, answer).correct for answer in ("No plan exists.", "pick up the red block", "Hmm.")] == [
        True,
        False,
        False,
    ]


def test_an_answer_cut_off_is_no_plan():
    question = asked("t1")
    assert (
        question.task.score(question, Reply(question.wording.lines(question.reference[:1]), finish="length")).outcome
        == "no_plan"
    )


def test_a_valid_plan_that_is_still_being_doubted_at_the_cut_is_a_draft():
    question, doubts = asked("t1"), "Let me go over the rules once more, to be safe.\n" * 6
    plan = question.wording.lines(question.reference)
    replies = plan, f"{plan}{doubts}", f"{plan}[PLAN END]\n{doubts}", f"{plan}[STATEMENT]\n{doubts}"
    assert [question.task.score(question, Reply(reply, finish="length")).correct for reply in replies] == [
        True,
        False,
        True,
        True,
    ]
    assert question.task.score(question, Reply(f"{plan}{doubts}", "Let me see.", "length")).correct


def test_a_record_is_judged_against_its_prompt_and_never_against_another_problem():
    question = asked("t1", 40)
    moved = question_from_record("t1", bundled(), to_record(question) | {"instance_id": 90})
    assert moved.problem.init == question.problem.init and "differs" in moved.note
    with pytest.raises(Unjudgeable):
        question_from_record(
            "t1", bundled(), {"instance_id": 40, "query": question.prompt.replace("is clear", "glows")}
        )


def test_a_disguised_prompt_in_pddl_does_not_give_the_original_away():
    assert not re.search("block|stack", asked("t1_pddl", name="mystery_blocksworld").prompt)


@pytest.mark.parametrize("task", ["t1", "t2", "t8_2", "t8_3"])
def test_prompts_equal_the_published_ones(published, task):
    root = published / "planbench/plan-bench"
    config = open_workspace(root).config("blocksworld_3")
    for record in records(root / "prompts/blocksworld_3" / f"{TASKS[task].file_name}.json")[:25]:
        assert ask(task, config, record["instance_id"], PLANNER).prompt == record["query"]


def test_official_logistics_t2_says_that_either_count_will_do(published):
    question = ask("t2", open_workspace(published / "planbench/plan-bench").config("logistics"), 4, PLANNER)
    assert "either count" in question.note
    assert sorted(stated_minutes(question.prompt, question.problem).values()) == [1, 1, 1, 1, 2, 5]


def test_audit_recovers_misread_answers_and_changes_nothing(published, cli):
    root = published / "planbench/llm_planning_analysis"
    name = "results/blocksworld/gpt-4o_chat/task_1_plan_generation.json"
    before = (root / name).read_bytes()
    right = {
        row["instance_id"] for row in cli("audit", root / name, "--workspace", root, "--json").rows if row["correct"]
    }
    assert right >= set(json.loads((published / "misread.json").read_text())[name])
    assert (root / name).read_bytes() == before


def test_a_file_that_is_rewritten_within_one_tick_of_the_clock_is_read_again(tmp_path):
    path = tmp_path / "task_1_plan_generation.json"
    for number in (2, 3):
        merge_file(path, {}, [{"instance_id": number}])
        os.utime(path, ns=(0, 0))
        assert number in cached_records(path)


@pytest.mark.parametrize("reason", ["length", "MAX_TOKENS", "model_context_window_exceeded", "end_turn"])
def test_a_stored_reply_is_cut_off_just_when_one_that_arrives_is(reason):
    record = {"llm_raw_response": "", "response_object": {"stop_reason": reason}}
    assert is_answered(record)
    assert record_reply(record).cut_off == whole_reply(Chunk(finish=reason)).cut_off == (reason != "end_turn")
