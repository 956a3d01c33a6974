"""A preamble that quotes its templates is read exactly, however they are worded."""

import json

import pytest

from planbench_tui.base.files import write_text
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.rules.rulebook import Rulebook, write_out_preamble

DOMAIN = """(define (domain yard) (:types crane row bay)
  (:predicates (over ?c - crane ?r - row ?b - bay) (blocked ?r - row ?b - bay) (not-idle ?c - crane) (lit ?b - bay))
  (:action slew :parameters (?c - crane ?r ?s - row ?b - bay)
    :precondition (and (over ?c ?r ?b) (not (blocked ?s ?b)) (not-idle ?c))
    :effect (and (over ?c ?s ?b) (not (over ?c ?r ?b)) (blocked ?s ?b) (not (blocked ?r ?b)) (not (not-idle ?c))
                 (forall (?x - bay) (when (blocked ?s ?x) (lit ?x))))))"""
KEYS = {
    "domain_file": "yard.pddl",
    "placeholders": "prose",
    "actions": {"slew": "slew {c} from {r} to {s} in {b}"},
    "predicates": {
        "over": "{c} hangs over the crossing of {r} and {b}",
        "blocked": "{b} is blocked in {r}",
        "not-idle": "{c} is not idle",
        "lit": "{b} is lit",
    },
}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "configs/yard.yaml"
    write_text(path, "".join(f"{key}: {json.dumps(value)}\n" for key, value in KEYS.items()))
    write_text(tmp_path / "instances/yard.pddl", DOMAIN)
    write_out_preamble(Config(path, tmp_path), has_costs=False)
    return path


def hints(path):
    return [each.pddl or each.words for each in Rulebook(Config(path, path.parent.parent)).hints]


def test_templates_with_an_and_or_a_not_of_their_own_get_no_false_hint(path):
    assert hints(path) == []


def test_a_quotation_states_only_the_objects_that_it_names(path):
    write_text(path, path.read_text().replace("is not blocked in the second row", "is not blocked in the first row"))
    assert hints(path) == ["(not (blocked ?s ?b))", "the bay is not blocked in the first row"]


def test_a_quantified_effect_that_the_pddl_has_lost_is_found(path):
    write_text(path.parent.parent / "instances/yard.pddl", DOMAIN.replace("(lit ?x)", "(not-idle ?c)"))
    assert "p is lit" in hints(path)
