import pytest

from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.durative.plans import parse_timed_plan
from planbench_tui.durative.verdict import judge_timed
from planbench_tui.pddl.model import Literal
from planbench_tui.solvers import tools
from tests.support.kitchen import DINNER, KITCHEN, POWER_CUT, SUPPER, dinner
from tests.support.tools import shell_script


def judged(plan, domain=KITCHEN, problem=DINNER):
    return judge_timed(dinner(domain, problem), parse_timed_plan(plan))


@pytest.fixture(params=["both", "VAL", "Kairos"])
def installed(request, monkeypatch):
    if absent := {"VAL": "kairos_program", "Kairos": "val_program"}.get(request.param):
        monkeypatch.setattr(tools, absent, lambda: None)
    return request.param


@pytest.mark.parametrize(
    ("plan", "outcome", "step", "words"),
    [
        (SUPPER, "valid", None, "2 steps, makespan 10.5."),
        ("10.0001: (serve soup) [7]\n2: (rest) [1.9995]\n0: (cook soup) [4]", "valid", None, "makespan 10.0001."),
        ("", "goal_unmet", None, "still needs (served soup)."),
        (POWER_CUT, "inexecutable", 2, "it needs (power) throughout"),
        ("0: (cook soup) [4]\n3: (rest) [2]", "inexecutable", 1, "at its end it needs (lit)."),
        ("0: (cook soup) [4]\n5: (cook soup) [4]", "inexecutable", 2, "at its start it needs (raw soup)."),
        ("0: (cook soup) [4]\n10: (serve soup)", "inexecutable", 2, "(open), which comes about only at that very"),
        ("0: (cook pie) [6.5]\n7: (cook soup) [4]", "inexecutable", 2, "-0.25"),
        ("0: (cook soup) [3]", "inexecutable", 1, "its duration"),
        ("0: (rest) [5]", "inexecutable", 1, "its duration"),
        ("0: (cook spoon) [1]", "malformed", 1, "needs the type dish"),
        (POWER_CUT + "20: (cook) [1]", "malformed", 3, "takes 1 argument"),
        ("(cook soup) [4]", "malformed", 1, "no start time"),
        ("0: (cook soup)", "malformed", 1, "no duration"),
    ],
)
def test_either_validator_gives_the_verdict_and_the_step(installed, plan, outcome, step, words):
    verdict = judged(plan)
    assert (verdict.outcome, verdict.failed_step, verdict.dissent) == (outcome, step, "")
    assert words in verdict.message
    if outcome != "malformed":
        assert verdict.val == ("unavailable" if installed == "Kairos" else "agrees")


def test_either_validator_gives_the_unmet_condition_and_when_it_is_needed(installed):
    fault = judged(POWER_CUT).fault
    assert (fault.action.step, fault.when, fault.unmet) == (("cook", "soup"), "throughout", (Literal(("power",)),))
    in_the_dark = judged(SUPPER, KITCHEN.replace("(and (cooked ?d) (open))", "(not (lit))")).fault
    assert in_the_dark.unmet == (Literal(("lit",), positive=False),)
    assert in_the_dark.message.endswith("fails: at its start it needs (not (lit)).")


def test_steps_that_interfere_and_undefined_durations_are_inexecutable(installed):
    assert "interfere" in judged("0: (cook soup) [4]\n0: (cook soup) [4]").message
    assert "(needs stew) is undefined" in judged("0: (cook stew) [4]").message


@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        ("(increase (tips) 1)", "inexecutable"),
        ("(assign (tips) (/ 1 0))", "inexecutable"),
        ("(assign (tips) (/ 0 0))", "inexecutable"),
        ("(scale-down (gas) 0)", "inexecutable"),
        ("(assign (tips) 1)", "valid"),
        ("(increase (needs soup) 1)", "valid"),
    ],
)
def test_an_undefined_change_to_a_number_fails_whoever_judges(installed, effect, outcome):
    verdict = judged(SUPPER + "5: (tip)", KITCHEN.replace("(increase (tips) 1)", effect))
    assert (verdict.outcome, verdict.dissent) == (outcome, "")


@pytest.mark.parametrize("effect", ["(increase (tips) 1)", "(when (> (/ 1 0) 2) (assign (tips) 3))"])
def test_kairos_names_the_step_that_meets_an_undefined_number(effect):
    verdict = judged(SUPPER + "1: (tip)", KITCHEN.replace("(increase (tips) 1)", effect))
    assert (verdict.outcome, verdict.failed_step, verdict.dissent) == ("inexecutable", 2, "")


def test_the_cost_is_the_metric(installed):
    def with_metric(metric):
        return judged(SUPPER, problem=DINNER.replace("(:goal", f"(:metric {metric}) (:goal"))

    assert with_metric("minimize (total-time)").cost == 10.5
    assert with_metric("minimize (+ (gas) (* 2 (total-time)))").cost == 22
    assert with_metric("maximize (gas)").cost == -1
    with pytest.raises(InputError, match="metric cannot be worked out"):
        with_metric("minimize (tips)")


def test_a_duration_may_be_rounded_to_three_decimals(installed):
    thirds = KITCHEN.replace("?duration (needs ?d)", "?duration (/ (needs ?d) 3)")
    assert judged(SUPPER.replace("[4]", "[1.333]"), thirds).valid
    assert not judged(SUPPER.replace("[4]", "[1.33]"), thirds).valid


@pytest.mark.parametrize(("types", "typed"), [("(:types t)", "-t"), ("(:types t)", ""), ("", "")])
@pytest.mark.parametrize(
    ("condition", "effect", "outcome"),
    [
        ("(forall (?x) (at start (p ?x)))", "(at end (q ?a))", "inexecutable"),
        ("(and (and (over all (exists (?y) (p ?y)))))", "(at end (forall (?x) (q ?x)))", "valid"),
        ("()", "(at end (when (p ?a) (and (q ?a) (increase f ?duration))))", "valid"),
        ("()", "(and (at start (not (p ?a))) (at end (when (p ?a) (q ?a))))", "goal_unmet"),
        ("()", "(and (at start (not (p ?a))) (when (at start (p ?a)) (at end (q ?a))))", "valid"),
    ],
)
def test_val_is_given_a_form_that_it_reads(types, typed, condition, effect, outcome):
    verdict = judged(
        "0: (go a) [2]",
        f"(define (domain d) {types} (:predicates (p ?x) (q ?x)) (:functions (f)) (:durative-action go"
        f" :effect {effect} :parameters (?a {typed}) :duration (= ?duration 2) :condition {condition}))",
        f"(define (problem problem) (:domain d) (:objects a b {typed}) (:init (p a) (= (f) 1)) (:goal (q a)))",
    )
    assert [each.outcome for each in verdict.rulings] == [outcome, outcome]


def test_a_broken_validator_is_never_the_plans_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("VAL", shell_script(tmp_path / "validate", "echo Plan failed to execute; kill -SEGV $$"))
    verdict = judged(SUPPER)
    assert (verdict.outcome, verdict.val, verdict.attribution) == ("valid", "unavailable", "Judged by Kairos.")
    monkeypatch.setattr(tools, "kairos_program", lambda: None)
    with pytest.raises(ToolError, match="no validator could judge"):
        judged(SUPPER)
    monkeypatch.setattr(tools, "val_program", lambda: None)
    with pytest.raises(ToolError, match="neither is installed"):
        judged(SUPPER)


def test_validators_that_differ_are_told_of(tmp_path, monkeypatch):
    monkeypatch.setenv("VAL", shell_script(tmp_path / "validate", "echo Plan valid"))
    verdict = judged(POWER_CUT)
    assert verdict.valid and "Kairos DISAGREES" in verdict.dissent


@pytest.mark.parametrize(
    "text",
    [
        "0.000: (cook soup) [4.000]",
        "\ufeff; cost = 4\r\n\r\n0.0 : ( COOK Soup )  [ 4 ] ; boils\r\n",
        "0.0000:   (COOK SOUP) [D:4.0000; C:0.1000])",
        "```\n0 (cook soup)[3.99999999999]\n```",
    ],
)
def test_plans_are_read_as_planners_write_them(text):
    assert list(map(str, parse_timed_plan(text))) == ["0.000: (cook soup) [4.000]"]


@pytest.mark.parametrize(
    "line", ["-1: (rest) [1]", "0: (rest) [1,5]", "0: (rest) [1] 2: (rest) [1]", "3:", "Then rest"]
)
def test_any_other_line_is_refused(line):
    with pytest.raises(InputError, match=r"plan\.txt:2: this is not a timed step"):
        parse_timed_plan(f"0: (tip)\n{line}")
