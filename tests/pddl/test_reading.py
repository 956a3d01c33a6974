import json

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import read_text
from planbench_tui.pddl.parse import load_domain, load_problem, parse_domain, parse_problem
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.pddl.verdict import judge
from planbench_tui.pddl.write import domain_text, problem_text
from tests.support.bundled import WORDED, bundled
from tests.support.tools import FERRY


@pytest.mark.parametrize(
    "text",
    [
        "(pick-up a)\n(stack a b)\n; cost = 2",
        "1. (PICK-UP A)\n2. (STACK A B)",
        "0.000: (pick-up a) [1.0]\n1.000: (stack a b) [1.0]",
        "1: (stack a b)\n0: (pick-up a)",
        "step    0: PICK-UP A\n        1: STACK A B",
    ],
)
def test_plans_as_people_and_planners_write_them(text):
    assert [line.step for line in parse_plan(text)] == [("pick-up", "a"), ("stack", "a", "b")]


@pytest.mark.parametrize(
    ("old", "new", "said", "line"),
    [
        ("(route ?a ?b))", "(rout ?a ?b))", "rout", 3),
        ("(moored ?b) (free))", "(moored ?b ?b) (free))", "moored", 5),
        ("(and (aboard ?c) (moored ?b))", "(and (aboard ?x) (moored ?b))", "?x", 7),
        ("(:action sail", "(:durative-action sail", "durative", 3),
    ],
)
def test_a_fault_is_named_at_its_line(old, new, said, line):
    with pytest.raises(InputError) as caught:
        parse_domain(FERRY.replace(old, new), "ferry.pddl")
    error = caught.value
    assert said in error.message and error.remedy
    assert (error.location.file, error.location.line) == ("ferry.pddl", line) and error.location.column


def test_absurd_nesting_is_refused():
    with pytest.raises(InputError, match="nest"):
        parse_domain("(define (domain d) (:action a :precondition " + "(not " * 50_000 + ")" * 50_002)


@pytest.mark.parametrize("name", WORDED)
def test_what_is_written_reads_back_the_same(name):
    problem = bundled(name).problem(9)
    domain = parse_domain(domain_text(problem.domain))
    again = parse_problem(problem_text(problem), domain)
    assert (domain.schemas, domain.predicates) == (problem.domain.schemas, problem.domain.predicates)
    assert (again.init, again.goal, again.objects) == (problem.init, problem.goal, problem.objects)


def test_lint_finds_every_fault_in_one_pass(cli, tmp_path):
    (tmp_path / "d.pddl").write_text(
        FERRY.replace("(route ?a ?b))", "(rout ?a ?b))").replace("(and (aboard ?c)", "(and (aboard ?x)")
    )
    done = cli("lint", "d.pddl", "--json")
    assert done.code == 1 and [row["line"] for row in done.rows if row["severity"] == "error"] == [3, 7]


def test_published_cases_get_their_verdicts(published):
    cases = sorted(published.glob("plans/*/expected*.json"))
    assert cases
    for path in cases:
        expected = json.loads(path.read_text())
        try:
            problem = load_problem(path.with_name("problem.pddl"), load_domain(path.with_name("domain.pddl")))
            plan = parse_plan(read_text(path.with_name(path.stem.replace("expected", "plan") + ".txt")))
            verdict = judge(problem, [line.step for line in plan])
            found = {"verdict": verdict.outcome, "failed_step": verdict.failed_step, "cost": verdict.cost}
        except InputError:
            found = {"verdict": "error"}
        assert {key: expected.get(key, value) for key, value in found.items()} == found, path
