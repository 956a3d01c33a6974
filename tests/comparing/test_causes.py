"""Pairing, and the cause at its line."""

import pytest

from planbench_tui.comparing.pairing import word_aliases
from planbench_tui.comparing.worlds import compare
from tests.support.worlds import BLOCKS, EVENING, HOUSE, THREE_BLOCKS, UNCLEARED, edited, world


def renamed(text):
    return text.replace("clear", "free").replace("handempty", "idle").replace("pick-up", "PICK_UP")


def test_the_message():
    comparison = compare(world(), world(UNCLEARED))
    assert comparison.as_json() == {
        "verdict": "differs",
        "steps": ["(pick-up a)", "(stack a b)", "(unstack a b)"],
        "states": comparison.states,
        "message": "In your domain, after these 2 steps, `unstack a b` is not allowed, "
        "because `stack` did not make `(clear a)` true.",
        "file": "domain.pddl",
        "line": 12,
    }
    assert comparison.action == "stack"


@pytest.mark.parametrize(
    ("old", "new", "cause", "place"),
    [
        ("(handempty) (clear ?x) (on", "(handempty) (on", ("missing effect", "stack", "clear"), ("domain", 12)),
        ("(not (clear ?y)) ", "", ("missing effect", "stack", "clear"), ("domain", 12)),
        ("(not (clear ?y))", "(not (clear ?y)) (ontable ?x)", ("extra effect", "stack", "ontable"), ("domain", 13)),
        ("(ontable ?x) (handempty))", "(ontable ?x))", ("missing condition", "pick-up", "handempty"), ("domain", 4)),
        ("(and (clear ?y)", "(and (ontable ?y) (clear ?y)", ("extra condition", "stack", "ontable"), ("domain", 10)),
        ("(clear b) ", "", ("missing initial fact", "clear"), ("problem", 3)),
        ("(clear b) ", "(clear b) (holding c) ", ("extra initial fact", "holding"), ("problem", 4)),
        (" (on b c)", "", ("missing goal", "on"), ("problem", 5)),
        ("(on b c)", "(on b c) (clear c)", ("extra goal", "clear"), ("problem", 5)),
    ],
)
def test_each_cause_is_in_the_true_worlds_terms(old, new, cause, place):
    other = world(*(renamed(text.replace(old, new)) for text in (BLOCKS, THREE_BLOCKS)))
    comparison = compare(world(), other)
    assert (comparison.cause, comparison.file, comparison.line) == (cause, f"{place[0]}.pddl", place[1])


@pytest.mark.parametrize(
    ("old", "new", "cause", "line"),
    [
        ("(when (not (lit ?t)) (lit ?t))", "", ("missing effect", "use", "lit"), 22),
        ("(and (near ?s) (open ?s ?r))", "(and (here ?s) (open ?s ?r))", ("derived fact", "near"), 7),
        ("(not (= ?a ?b))", "", ("missing condition", "go", "="), 14),
        ("(forall (?u - thing) (not (held ?u)))", "", ("missing condition", "take", "held"), 18),
    ],
)
def test_causes_in_adl(old, new, cause, line):
    comparison = compare(world(HOUSE, EVENING), world(edited(HOUSE, (old, new)), EVENING))
    assert (comparison.cause, comparison.line) == (cause, line)


def test_a_fact_that_only_the_other_world_has():
    other = edited(
        BLOCKS, ("(:predicates", "(:predicates (block ?x)"), ("(and (clear ?y)", "(and (block ?y) (clear ?y)")
    )
    assert "needs `(block b)`, which has not held at any point" in compare(world(), world(other)).message


@pytest.mark.parametrize("names", [("?x", "?y"), ("?top", "?below")])
def test_parameters_in_another_order(names):
    def turned(text):
        text = text.replace(":parameters (?x ?y)", ":parameters (?y ?x)")
        return world(text.replace("?x", names[0]).replace("?y", names[1]))

    comparison = compare(world(), turned(BLOCKS))
    assert comparison.verdict == "same" and "`stack` and `unstack` were paired in another order" in comparison.message
    comparison = compare(world(), turned(UNCLEARED))
    assert (comparison.steps[-1], comparison.cause) == ("(unstack a b)", ("missing effect", "stack", "clear"))


def test_three_parameters_in_rotation():
    def ring(parameters):
        return world(
            f"""(define (domain d) (:predicates (link ?a ?b ?c) (done ?a))
              (:action tie :parameters ({parameters}) :precondition (link ?a ?b ?c) :effect (done ?a)))""",
            "(define (problem p) (:domain d) (:objects x y z) (:init (link x y z)) (:goal (done x)))",
        )

    comparison = compare(ring("?a ?b ?c"), ring("?b ?c ?a"))
    assert (comparison.verdict, comparison.pairing.translate(("tie", "x", "y", "z"))) == (
        "same",
        ("tie", "y", "z", "x"),
    )


def test_what_cannot_be_paired_is_named():
    lifting = ("(and (holding ?x) (not (clear ?x)) (not (ontable ?x)) (not (handempty)))", "(on ?x ?x)")
    domain = edited(
        BLOCKS, ("pick-up", "lift"), lifting, ("put-down :parameters (?x)", "put-down :parameters (?x ?where)")
    )
    comparison = compare(world(), world(domain, edited(THREE_BLOCKS, ("a b c", "a b c table"))))
    assert (comparison.verdict, comparison.cause, comparison.line) == ("unaligned", ("missing action", "pick-up"), 3)
    assert comparison.message.startswith(
        "In your domain, nothing stands for the action `pick-up`; the action `lift` could not be paired; "
        "`put-down` takes 2 parameters instead of 1."
    )


def test_aliases_and_numbered_names():
    def numbered(stem):
        text = THREE_BLOCKS
        for number, name in enumerate("abc", 1):
            text = text.replace(f" {name})", f" {stem}{number})").replace(f" {name} ", f" {stem}{number} ")
        return text

    true, other = world(problem=numbered("block")), world(BLOCKS.replace("pick-up", "lift"), numbered("x"))
    assert compare(true, other, aliases={"Lift": "pick-up", "x": "block"}).verdict == "same"


def test_words_that_could_mean_two_things_are_no_alias():
    aliases = word_aliases({"a": "red block", "b": "red ball", "op1": "pick up the {} from {place}"})
    assert (aliases["redblock"], aliases["pickup"], aliases["pickupfrom"]) == ("a", "op1", "op1")
    assert "red" not in aliases
