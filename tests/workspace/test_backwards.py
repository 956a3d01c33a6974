from dataclasses import replace

import pytest

from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lint.backwards import backwards_findings
from planbench_tui.workspace.lint.entries import entries
from tests.support.bundled import BUNDLED, bundled
from tests.support.tools import problem_of

DOMAIN = """(define (domain air) (:types plane city level)
  (:predicates (at ?a - plane ?c - city) (free ?c - city) (lane ?x ?y - city) (fuel ?a - plane ?l - level)
               (next ?l ?m - level) (behind ?a ?b - plane) (escort ?follower ?leader - plane)
               (route ?x ?y ?z - city) (twin ?x ?y - city) (post ?x ?y - city))
  (:action fly :parameters (?a - plane ?c1 ?c2 - city ?l ?m - level)
    :precondition (and (at ?a ?c1) (free ?c2) (lane ?c1 ?c2) (fuel ?a ?m) (next ?l ?m))
    :effect (and (at ?a ?c2) (not (at ?a ?c1)) (free ?c1) (not (free ?c2)) (fuel ?a ?l) (not (fuel ?a ?m)))))"""
PROBLEM = problem_of(
    DOMAIN,
    """(define (problem p) (:domain air) (:objects jet prop - plane bern oslo rome - city l1 l2 - level)
  (:init (lane bern oslo) (lane oslo bern) (lane oslo rome) (next l1 l2) (behind jet prop)
         (escort jet prop) (route bern oslo rome) (route rome oslo bern) (twin bern rome) (twin rome bern)
         (post bern rome))
  (:goal (at jet rome)))""",
)


def air(section, name, template):
    other = bundled("blocksworld")
    data = {"actions": {"fly": "fly {} {} {} {} {}"}, section: {name: template}}
    config = Config(other.path, other.root, replace(other.source, data=data))
    config.domain = PROBLEM.domain
    return config


@pytest.mark.parametrize(
    ("section", "name", "right", "wrong"),
    [
        ("actions", "fly", "fly {a} to {c2} from {c1}, {l} {m}", "fly {a} from {c2} to {c1}, {l} {m}"),
        ("actions", "fly", "fly {a} {c1} {c2} from {m} to {l}", "fly {a} from {c1} to {c2} going from {l} to {m}"),
        ("predicates", "lane", "a lane leads to {y} from {x}", "a lane leads from {y} to {x}"),
        ("predicates", "next", "{m} comes after {l}", "{l} comes after {m}"),
        ("predicates", "next", "{l} is just below {m}", "{m} is just below {l}"),
        ("predicates", "behind", "{b} is ahead of {a}", "{b} is behind {a}"),
        ("predicates", "next", "the level after {l} is {m}", "the level after {m} is {l}"),
        ("predicates", "next", "{l} is followed by {m}", "{m} is followed by {l}"),
        ("predicates", "escort", "{leader} is the leader of {follower}", "{follower} is the leader of {leader}"),
        ("predicates", "escort", "the leader of {follower} is {leader}", "the leader of {leader} is {follower}"),
        ("predicates", "route", "{x}, {y} and {z} lie in a row", "{y}, {x} and {z} lie in a row"),
        ("predicates", "post", '{x} is related by "post" to {y}', '{y} is related by "post" to {x}'),
        ("predicates", "escort", "{follower} escorts {leader}", "{leader} escorts {follower}"),
        ("predicates", "post", "mail goes to {y} from {x}", "mail goes from {y} to {x}"),
    ],
)
def test_a_template_that_is_backwards_is_found_whatever_the_parameters_are_called(section, name, right, wrong):
    assert not list(backwards_findings(air(section, name, right), [PROBLEM]))
    [finding] = backwards_findings(air(section, name, wrong), [PROBLEM])
    assert finding.entries == ((section, name),) and "seems backwards" in finding.message


@pytest.mark.parametrize(
    ("name", "template"),
    [("twin", "{y} and {x} are twinned"), ("next", "{l} is next to {m}"), ("post", "{y} gets mail from {x}")],
)
def test_an_order_that_does_no_harm_gets_no_hint(name, template):
    assert not list(backwards_findings(air("predicates", name, template), [PROBLEM]))


@pytest.mark.parametrize("name", BUNDLED.config_names())
def test_no_bundled_template_seems_backwards(name):
    config = bundled(name)
    assert not list(backwards_findings(config, [config.problem(config.ids()[-1])]))


def test_a_relation_is_shown_with_a_case_that_holds_one_way_only():
    wording = air("predicates", "lane", "{x} leads to {y}").wording
    [entry] = [each for each in entries(wording, PROBLEM, ()) if each.name == "lane"]
    assert (entry.example, entry.converse) == ("oslo leads to rome", "rome leads to oslo")
