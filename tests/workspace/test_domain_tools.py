import re
from pathlib import Path
from random import Random

import pytest

from planbench_tui.domains.events import is_possible
from planbench_tui.domains.unmask import unmask
from planbench_tui.pddl.simulate import applicable
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.wording.templates import SLOT
from planbench_tui.workspace.bundle import SIZES, drawn
from planbench_tui.workspace.obfuscate import disguise
from planbench_tui.workspace.workspace import open_workspace, user_workspace
from tests.support.bundled import WORDED, bundled, workspace_with
from tests.support.tools import CHAIN, LAMPS, crossing_files, problem_of


def runs_every_task(cli, root, name, *numbers):
    done = cli(
        "run",
        "--workspace",
        root,
        "--config",
        name,
        "--task",
        "all",
        "--engine",
        "baseline:optimal",
        "--specific_instances",
        *numbers,
        "--json",
    )
    assert done.code == 0 and len(done.rows) == 10, done.err
    assert all(row["answered"] == row["correct"] > 0 for row in done.rows), done.out + done.err
    assert cli("lint", "--workspace", root, "--config", name).code == 0


@pytest.mark.parametrize("name", WORDED)
@pytest.mark.parametrize("generalized", [False, True])
def test_generate_adds_new_solvable_instances_and_overwrites_none(cli, tmp_path, name, generalized):
    root = workspace_with(tmp_path / "w", name, 3)
    before = {path: path.read_text() for path in root.rglob("*.pddl")}
    done = cli(
        "generate",
        "--workspace",
        root,
        "--config",
        name,
        "--n_instances",
        2,
        "--is_generalization",
        generalized,
        "--json",
    )
    config = open_workspace(root).config(name)
    problems = [config.problem(number, generalized) for number in config.ids(generalized)]
    assert done.rows[0]["added"] == 2 and len({(problem.init, problem.goal) for problem in problems}) == 5
    assert all(Planner().solve(problem).plan and is_possible(problem, problem.init) for problem in problems)
    assert all(path.read_text() == text for path, text in before.items())
    assert cli("lint", "--workspace", root, "--config", name, "--json").rows == []


@pytest.mark.parametrize("name", ["logistics", "depots", "obfuscated_deceptive_logistics"])
def test_generate_serves_the_official_domains_in_a_copy(cli, published, name):
    [row] = cli(
        "generate", "--workspace", published / "planbench/plan-bench", "--config", name, "--n_instances", 1, "--json"
    ).rows
    config = open_workspace(Path(row["workspace"])).config(name)
    assert row["added"] == 1 and Planner().solve(config.problem(config.ids()[-1])).plan


def test_the_bundled_data_is_left_alone(cli):
    [row] = cli("generate", "--config", "blocksworld", "--n_instances", 1, "--json").rows
    assert (Path(row["workspace"]), row["instances"]) == (user_workspace().root, 101)


@pytest.mark.parametrize("name", ["blocksworld", "unsolvable_blocksworld"])
def test_bundled_instances_are_what_the_generator_gives(name):
    config = bundled(name)
    assert [problem.text for problem in drawn(config, SIZES[name][0], False).values()] == [
        config.problem(n).text for n in config.ids()
    ]


@pytest.mark.parametrize("name", WORDED[:6])
def test_bundled_instances_go_from_easy_to_hard(name):
    config = bundled(name)
    solutions = [Planner().solve(config.problem(number)) for number in config.ids()[::7]]
    assert {each.status for each in solutions} == {"optimal"} and [each.cost for each in solutions] == sorted(
        each.cost for each in solutions
    )


@pytest.mark.parametrize("name", ["blocksworld", "depots", "barman", "lamps"])
def test_plans_map_one_to_one_between_a_domain_and_its_disguise(name):
    problem = problem_of(LAMPS, CHAIN) if name == "lamps" else bundled(name).problem(8)
    renaming = disguise(problem.domain, [problem], None, 0)
    masked, chance = renaming.problem(problem, renaming.domain(problem.domain), "p"), Random(0)
    plan = []
    for _ in range(25):
        plain, hidden = judge(problem, plan), judge(masked, map(renaming.step, plan))
        options = applicable(problem, plain.states[-1])
        assert (plain.outcome, plain.cost) == (hidden.outcome, hidden.cost)
        assert sorted(map(renaming.step, options)) == applicable(masked, hidden.states[-1])
        plan.append(chance.choice(options))


@pytest.mark.parametrize("randomized", [False, True])
def test_an_obfuscated_domain_runs_leaks_nothing_and_can_be_unmasked(cli, tmp_path, randomized):
    root = workspace_with(tmp_path / "w", "depots")
    arguments = (
        "obfuscate",
        "--workspace",
        root,
        "--config",
        "depots",
        "--randomized_obfuscation",
        randomized,
        "--json",
    )
    [row] = cli(*arguments).rows
    config = open_workspace(root).config(row["config"])
    runs_every_task(cli, root, config.name, 3)
    assert not re.search(
        "crate|hoist|truck|depot|lift",
        ask("t1_pddl", config, 3, Planner()).prompt + ask("t1", config, 3, Planner()).prompt,
    )
    assert unmask(config.problem(3)).family.name == "depots"
    assert cli(*arguments).code == 2


def test_a_word_file_and_a_name_of_ones_own(cli, workspace, tmp_path):
    (tmp_path / "words").write_text("Apple\r\npear\n\nplum\nclear\n")
    cli(
        "obfuscate",
        "--workspace",
        workspace,
        "--config",
        "blocksworld",
        "--words_filename",
        "words",
        "--output_filename",
        "fruit",
    )
    names = open_workspace(workspace).config("fruit").wording
    assert all(re.fullmatch("(apple|pear|plum)+", name) for name in (*names.actions, *names.predicates))
    assert (
        SLOT
        not in names.predicates[open_workspace(workspace).config("fruit").table("predicate_obfuscation")["handempty"]]
    )


def test_add_domain_makes_more_problems_and_runs_every_task(cli, tmp_path):
    [row] = cli("add-domain", *crossing_files(tmp_path, 2), "--name", "ferry", "--workspace", "new", "--json").rows
    assert row["instances"] == 10
    runs_every_task(cli, tmp_path / "new", "ferry", 1, 9)


def test_add_domain_names_its_guesses(cli, tmp_path):
    domain, problem = crossing_files(tmp_path, 2)
    for path in (domain, problem):
        path.write_text(path.read_text().replace("moored", "xq"))
    out = cli("add-domain", domain, problem, "--name", "ferry", "--workspace", "new").out
    assert "Read these first:\n  xq: " in out and "('xq' is not in the dictionary, " in out
    assert "1 problem of yours, and then 9 generated" in out and "--config ferry\n" in out


@pytest.mark.parametrize("case", ["ipc-driverlog", "ipc-satellite", "ipc-transport-opt08-strips"])
def test_add_domain_on_competition_domains(cli, published, tmp_path, case):
    folder = published / "plans" / case
    assert (
        cli("add-domain", folder / "domain.pddl", folder / "problem.pddl", "--name", "ipc", "--workspace", "new").code
        == 0
    )
    runs_every_task(cli, tmp_path / "new", "ipc", 1, 9)


def test_generated_objects_take_the_names_that_the_config_words(cli, published):
    flags = ("--workspace", published / "planbench/barman", "--config", "barman", "--is_generalization")
    [row] = cli("generate", *flags, "--n_instances", 1, "--json").rows
    problem = open_workspace(Path(row["workspace"])).config("barman").problem(1, generalized=True)
    assert {"shot0", "ingredient0", "l0"} <= problem.objects.keys() and Planner().solve(problem).plan
