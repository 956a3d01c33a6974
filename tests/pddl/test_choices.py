"""A false condition that could be met in several ways is never told as if one of them were required."""

import pytest

from planbench_tui.pddl.model import Literal
from planbench_tui.pddl.verdict import judge
from planbench_tui.pddl.world import every_literal
from planbench_tui.tasks.planbench.details import Claim
from planbench_tui.tasks.planbench.faults import fault_row
from planbench_tui.tasks.planbench.scoring.claims import names_unlisted_fault, read_claim, true_claim, verdict_words
from planbench_tui.tasks.planbench.scoring.reasons import why_it_fails
from planbench_tui.wording.explain import explain, unmet_words
from planbench_tui.wording.templates import Wording
from tests.support.tools import problem_of

WORDING = Wording(
    {"enter": "enter the vault", "lose": "lose the badge"},
    {
        "badge": "the badge is worn",
        "code": "the code is known",
        "alarm": "the alarm is on",
        "held": "{} is held",
        "fits": "{} fits the lock",
    },
)
EITHER = "either “the badge is worn” or “the code is known”"


def vault(needs, init="", plan=("enter",), keys=3, goal="(inside)"):
    domain = f"""(define (domain vault) (:requirements :adl) (:types key guard)
      (:predicates (badge) (code) (alarm) (inside) (held ?k - key) (fits ?k - key))
      (:action enter :precondition {needs} :effect (inside))
      (:action lose :effect (and (not (badge)) (not (code)) (not (alarm))))
      (:action take :parameters (?k - key) :effect (held ?k)))"""
    objects = " ".join(f"k{number}" for number in range(1, keys + 1))
    problem = f"(define (problem p) (:domain vault) (:objects {objects} - key) (:init {init}) (:goal {goal}))"
    return judge(problem_of(domain, problem), [(name,) for name in plan])


@pytest.mark.parametrize(
    ("needs", "init", "unmet"),
    [
        ("(or (badge) (code))", "", ["(or (badge) (code))"]),
        ("(imply (alarm) (or (badge) (code)))", "(alarm)", ["(or (not (alarm)) (badge) (code))"]),
        ("(not (and (alarm) (badge)))", "(alarm) (badge)", ["(or (not (alarm)) (not (badge)))"]),
        ("(not (forall (?k - key) (not (held ?k))))", "", ["(or (held k1) (held k2) (held k3))"]),
        ("(and (alarm) (or (and (badge) (held k1)) (code)))", "", ["(alarm)", "(or (code) (and (badge) (held k1)))"]),
        ("(or (and (alarm) (badge)) (badge))", "(alarm)", ["(badge)"]),
        ("(or (exists (?g - guard) (code)) (badge))", "", ["(badge)"]),
        ("(not (or (alarm) (badge)))", "(alarm) (badge)", ["(not (alarm))", "(not (badge))"]),
    ],
)
def test_a_choice_is_one_unmet_condition_unless_it_leaves_one_way(needs, init, unmet):
    assert list(map(str, vault(needs, init).unmet)) == unmet


def test_the_sentences_name_each_way_and_the_step_that_undid_the_last():
    verdict = vault("(or (badge) (code))", "(code)", ("lose", "enter"))
    assert explain(verdict, WORDING) == f"Fails at step 2: it needs {EITHER}, (or (badge) (code))."
    assert list(why_it_fails(verdict, WORDING)) == [
        (f"Step 2 is impossible: it needs {EITHER}.", "One of these held until step 1: lose the badge.")
    ]
    goal = vault("(and)", goal="(or (badge) (code))")
    assert explain(goal, WORDING, with_pddl=False) == f"Goal not reached: it needs {EITHER}."


def test_hundreds_of_ways_are_told_briefly_with_those_that_a_plan_could_take_first():
    verdict = vault("(exists (?k - key) (and (held ?k) (fits ?k)))", "(held k1) (fits k200) (fits k300)", keys=400)
    assert explain(verdict, WORDING, with_pddl=False) == (
        "Fails at step 1: it needs either “k200 is held” or “k300 is held” or “k1 fits the lock” "
        "or another of its alternatives."
    )
    assert Literal(("held", "k400")) in every_literal(verdict.unmet)


def test_a_row_holds_plain_literals():
    row = fault_row(vault("(and (or (and (badge) (held k1)) (code)) (alarm))").fault)
    assert (row.label, row.unmet) == ("enter needs one of several things", ("(code)", "(alarm)"))


def test_the_true_claim_has_every_way_and_reads_back_from_its_own_words():
    verdict = vault("(and (or (badge) (code)) (held k1))")
    said = verdict_words(verdict, WORDING)
    assert said.endswith(f"The unmet preconditions are:\nk1 is held and {EITHER}")
    claim, _ = read_claim(said, WORDING, verdict.problem, verdict.steps)
    assert set(claim.facts) == set(true_claim(verdict).facts) == {("badge",), ("code",), ("held", "k1")}


def test_no_step_is_blamed_for_an_equality():
    verdict = vault("(not (= k1 k1))", plan=("lose", "enter"))
    assert verdict.spoiler(verdict.unmet[0]) is None


@pytest.mark.parametrize(
    ("template", "denial"),
    [
        ("the agent has a dip", "the agent does not have a dip"),
        ("the bus has arrived", "“the bus has arrived” does not hold"),
        ("the box that has a lid fell", "“the box that has a lid fell” does not hold"),
    ],
)
def test_has_is_denied_for_a_reader_and_not_in_prompts(template, denial):
    wording, literal = Wording(predicates={"p": template}), Literal(("p",))
    assert unmet_words(literal, wording) == denial
    assert wording.denial(literal) == f"it is not true that {template}"


@pytest.mark.parametrize("where", ["needs", "goal"])
@pytest.mark.parametrize(
    ("fact", "is_right"), [(("held", "k599"), True), (("fits", "k599"), False), (("code",), False)]
)
def test_an_answer_may_name_a_way_beyond_those_that_are_listed(where, fact, is_right):
    any_key = "(exists (?k - key) (held ?k))"
    verdict = vault(any_key, keys=600) if where == "needs" else vault("()", keys=600, goal=any_key)
    assert ("held", "k599") not in true_claim(verdict).facts
    assert names_unlisted_fault(Claim(False, facts=(fact,)), verdict) is is_right
