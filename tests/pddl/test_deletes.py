import pytest

from planbench_tui.pddl.deletes import forgotten_deletes
from planbench_tui.pddl.lint import lint_texts
from planbench_tui.workspace.workspace import open_workspace
from tests.support.goods_lift import DOMAIN, PROBLEM


def findings(domain, problem=PROBLEM):
    return lint_texts(domain, "lift.pddl", {"swap.pddl": problem})


@pytest.mark.parametrize(
    ("delete", "line"),
    [("(not (lift-at ?from))", 5), ("(not (at ?c ?f))", 9), ("(not (vacant))", 9), ("(not (inside ?c))", 13)],
)
def test_a_forgotten_delete_is_found_at_its_action(delete, line):
    [finding] = findings(DOMAIN.replace(delete, ""))
    assert (finding.severity, finding.location.line) == ("warning", line)
    assert f"Add {delete} to its effect" in finding.remedy


@pytest.mark.parametrize("section", ["(:init", "(:goal (and"])
def test_facts_that_a_problem_states_together_are_meant_to_hold_together(section):
    both = PROBLEM.replace(section, f"{section} (lift-at attic) (lift-at cellar)")
    assert not findings(DOMAIN.replace("(not (lift-at ?from))", ""), both)


def test_a_record_of_what_happened_needs_no_delete():
    weigh = "(:action weigh :parameters (?c - crate) :precondition (inside ?c) :effect (weighed ?c)) (:action ride"
    assert not findings(DOMAIN.replace("(:predicates", "(:predicates (weighed ?c)").replace("(:action ride", weigh))


@pytest.mark.parametrize("name", open_workspace().config_names())
def test_no_bundled_domain_lacks_a_delete(name):
    config = open_workspace().config(name)
    assert not list(forgotten_deletes(config.domain, [config.problem(config.start)]))
