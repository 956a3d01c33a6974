"""From two PDDL files with quantifiers to prompts that read as English."""

import itertools

import pytest

from planbench_tui.core.task import Unaskable
from planbench_tui.pddl.model import And, Forall, Not, Or
from planbench_tui.pddl.world import World
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.wording import prose
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.lengths import Lengths, LengthSearch
from planbench_tui.workspace.lint.backwards import backwards_findings
from planbench_tui.workspace.rules.rulebook import Rulebook
from tests.support.ropeway import ropeway, ropeway_problem


@pytest.fixture
def config(tmp_path):
    return ropeway(tmp_path)


@pytest.mark.parametrize("task", ["t1", "t4", "t8_1"])
def test_a_goal_for_all_is_worded_as_its_facts(config, task):
    prompt = ask(task, config, 2, Planner()).prompt
    assert "My goal is to have that skier k1 has arrived and skier k2 has arrived." in prompt


def test_a_goal_with_a_choice_is_worded_too(tmp_path):
    prompt = ask("t1", ropeway(tmp_path, "(exists (?k - skier) (arrived ?k))"), 2, Planner()).prompt
    assert "My goal is to have that there is some skier P such that P has arrived." in prompt


def test_drafts_and_stems(config):
    wording = config.wording
    facts = [("never_seated", "k1"), ("going_slow", "k7"), ("team_a", "k1"), ("no-entry", "k1", "s12")]
    assert list(map(wording.fact, facts)) == [
        "skier k1 is never seated",
        "skier k7 is going slow",
        'skier k1 is marked "team a"',
        "skier k1 has no entry to station s12",
    ]


def test_a_relation_that_an_action_contradicts_is_drafted_right_and_found_wrong(config):
    assert config.wording.fact(("below", "s1", "s0")) == "station s0 is below station s1"
    assert not list(backwards_findings(config, [config.problem(1)]))
    config.path.write_text(config.source.text.replace("{b} is below {a}", "{a} is below {b}"))
    [finding] = backwards_findings(Config(config.path, config.root), [config.problem(1)])
    assert "the action 'down' goes down against it: (below s1 s0)" in finding.message


def test_rules_tell_variables_apart_without_brackets(config):
    rules = config.preamble("domain_intro")
    assert 'It must also be true that for every skier P and every skier Q, if P is marked "team a", ' in rules
    assert "then Q has arrived.\n" in rules and "(" not in rules
    assert not Rulebook(config).hints


@pytest.mark.parametrize(
    "goal",
    [
        "(imply (exists (?k - skier) (or (team_a ?k) (and (arrived ?k) (going_slow ?k)))) "
        "(forall (?k - skier) (and (arrived ?k) (or (team_a ?k) (not (going_slow ?k))))))",
        "(forall (?k - skier) (or (not (team_a ?k)) (not (forall (?k - skier) (arrived ?k)))))",
        "(or (not (team_a k1)) (not (team_a k1)) (exists (?k - skier) (not (not (going_slow ?k)))))",
    ],
)
def test_the_sentences_together_hold_exactly_when_the_condition_does(goal):
    problem = ropeway_problem(goal)
    demands = prose._demands(prose._lettered(problem.goal, prose._letters()), prose._Case())
    said = And(tuple(Forall(case.variables, Or((Not(And(case.parts)), demand))) for case, demand in demands))
    facts = list(itertools.product(["team_a", "arrived", "going_slow"], ["k1", "k2"]))
    for chosen in itertools.product([False, True], repeat=len(facts)):
        world = World(problem, frozenset(itertools.compress(facts, chosen)))
        assert world.holds(said, {}) == world.holds(problem.goal, {})


def test_t6_says_that_events_are_lacking(config):
    with pytest.raises(Unaskable, match="no event leaves the goal in reach") as raised:
        ask("t6", config, 2, Planner())
    assert "'events:'" in raised.value.remedy


def test_longer_plans_are_said_to_need_a_larger_problem(config):
    search = LengthSearch(config, Planner(), 1)
    assert not list(search.problems(Lengths(8), [8]))
    assert "largest has 4 objects" in search.hindrance and "instance-6.pddl" in search.hindrance
