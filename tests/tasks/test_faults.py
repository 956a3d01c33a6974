import pytest

import planbench_tui as pb
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.tasks.planbench.scoring.reasons import reason_clauses
from planbench_tui.wording.explain import explain
from tests.support.bundled import bundled, tower


def said(config, problem, answer):
    wording = bundled(config).wording
    verdict = judge(problem, read_plan(answer, wording, problem).plan)
    return [reason.what for reason in reason_clauses(verdict.fault, verdict, wording)], explain(verdict, wording)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("walk west from cell_2_1 to cell_2_0", "a wall stands west of cell_2_1"),
        ("walk west from cell_2_1 to cell_2_2", "a wall stands west of cell_2_1"),
        ("push box1 west from cell_2_1 to cell_2_0 standing on cell_2_2", "a wall stands west of cell_2_1"),
        ("walk west from cell_9_9 to cell_9_8", "there is no object 'f9-9'"),
    ],
)
def test_a_wall_is_called_a_wall(answer, fault):
    assert said("sokoban", bundled("sokoban").problem(1), answer)[0] == [fault]


def test_half_a_move_is_shown_its_wording():
    _, summary = said("blocksworld", tower(), "1. stack the red block")
    assert summary.endswith("which is worded “stack the … on top of the …”.")


def test_words_with_no_verb_are_quoted():
    config = bundled("mystery_blocksworld")
    problem = config.problem(1)
    first = next(iter(config.domain.actions))
    steps = [(name, obj) for name in [first] for obj in problem.objects for _ in range(2)]
    verdict = judge(problem, steps)
    reasons = reason_clauses(verdict.fault, verdict, config.wording)
    assert reasons and all("” does not hold" in reason.what for reason in reasons)


@pytest.mark.parametrize(
    ("task", "answer", "cut_off", "kind", "told"),
    [
        ("t1", "", False, "no_plan", "The reply is empty."),
        ("t1", "No plan exists.", False, "says_no_plan", "The answer says that no plan exists, but one does."),
        ("t1", "put down the red block\nput do", True, "cut_off", "The reply was cut off"),
        ("t1", "put down the red block\n[PLAN END]\n[STATEMENT]\nAs ini", True, "inexecutable", "Fails at step 1"),
        ("t1_zero_pddl", "(stack a)", False, "malformed", "Fails at step 1"),
        ("t7", "", False, "wrong_answer", "The reply is empty."),
        ("t7", "the hand is empty", False, "wrong_answer", "Wrong state"),
    ],
)
def test_the_kind_of_fault_is_the_one_that_its_sentence_tells(task, answer, cut_off, kind, told):
    score = pb.score(pb.ask("blocksworld", 2, task), answer, cut_off=cut_off)
    assert score.fault == kind and score.message.startswith(told)


def test_a_plan_that_is_too_long_has_no_failing_step():
    question = pb.ask("blocksworld", 2, "t2")
    first, *_ = plan = pb.solve(question.problem).plan
    name, *blocks = first.strip("()").split()
    undo = f"({'stack' if name == 'unstack' else 'put-down'} {' '.join(blocks)})"
    score = pb.score(question, "\n".join([first, undo, *plan]))
    assert (score.fault, score.failed_step) == ("not_optimal", None) and "not optimal" in score.message


def test_the_step_that_breaks_a_constraint_is_the_one_that_the_sentence_names():
    question = pb.ask("museum", 1, "t1_zero_pddl")
    score = pb.score(question, "(walk lobby gallery)\n(walk gallery vault)")
    assert (score.fault, score.failed_step, score.failed_action) == ("constraint_broken", 2, "(walk gallery vault)")
    assert score.message.startswith("Step 2 breaks") and len(score.unmet) == 1
