import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.runs.sweep import NoSuchSize, Sweep
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.generate import add_instances, identity
from planbench_tui.workspace.home import NewDomain, write_domain
from planbench_tui.workspace.lengths import Lengths, LengthSearch
from tests.pictures.test_grids_and_marks import lettered, linked
from tests.support.bundled import bundled
from tests.support.course import POST, problem


@pytest.fixture
def lawn(tmp_path):
    plot = linked(lettered)
    keys = {"actions": {"go": "go from {} to {}"}, "predicates": {"mown": "{} is mown"}}
    return write_domain(tmp_path / "own", NewDomain("lawn", plot.domain, {1: plot}, {}, keys))


def test_a_family_gets_the_lengths_that_were_asked_for():
    found = list(LengthSearch(bundled(), Planner(), 1).problems(Lengths(10, 14), [10, 14]))
    assert [len(Planner().solve(best.problem).plan) for best in found] == [10, 14]


def test_an_unsolvable_set_has_no_lengths():
    with pytest.raises(InputError, match="no plan has a length"):
        LengthSearch(bundled("unsolvable_blocksworld"), Planner(), 1)


def test_a_domain_with_no_generator_is_swept_by_length(lawn, tmp_path):
    sweep = Sweep(lawn, "t1_zero", 2, 42, False, Planner(), tmp_path)
    [made] = sweep.sets(4)
    problems = list(map(made.config.problem, made.instances))
    assert [len(made.planner.solve(each).plan) for each in problems] == [4, 4]
    assert len(set(map(identity, problems))) == 2 and sweep.unit([4]) == "steps in the best plan"
    with pytest.raises(NoSuchSize, match="no problem of size 30"):
        next(sweep.sets(30))


def test_the_end_of_a_corridor_does_not_end_the_search(tmp_path):
    post = parse_problem(problem("ely-diss diss-eye eye-skye", 3), parse_domain(POST))
    config = write_domain(tmp_path, NewDomain("post", post.domain, {1: post}, {}, {}))
    [found] = LengthSearch(config, Planner(), 1).problems(Lengths(14), [14])
    assert len(found.steps) >= 14


def test_two_runs_that_found_the_same_problems_add_them_once(lawn):
    found = [best.problem for best in LengthSearch(lawn, Planner(), 1).problems(Lengths(3), [3, 3])]
    assert [len(add_instances(lawn, found)) for _ in range(2)] == [2, 0]
