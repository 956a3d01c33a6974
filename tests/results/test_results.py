import csv
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.base.paths import cache_dir
from planbench_tui.results import scorer
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.stats import mcnemar, wilson
from planbench_tui.results.summary import summarise
from planbench_tui.runs.planbench.reading import results_below
from planbench_tui.workspace.workspace import open_workspace, user_workspace
from tests.support.bundled import TOWER_WORDS, edit, workspace_with
from tests.support.server import model_server

T1 = "task_1_plan_generation.json"


@pytest.fixture
def results(cli, workspace):
    """A model that is right on the tower alone, a baseline, and a file that is cut short."""
    common = ("run", "--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--engine")
    with model_server(lambda request: f"{TOWER_WORDS}<script>alert(1)</script>") as server:
        cli(*common, "=mock_chat", "--base-url", server.url)
    cli(*common, "baseline:optimal")
    write_text(workspace / "results/blocksworld/cut" / T1, '{"instances": [')
    return workspace


def test_the_statistics_match_values_from_tables():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert (mcnemar(1, 9), mcnemar(5, 5), mcnemar(0, 0)) == (22 / 1024, 1, 1)


def test_a_bad_file_hides_nothing_and_a_baseline_is_not_ranked(cli, results):
    done = cli("report", "--workspace", results, "--json", "--csv", "b.csv", "--markdown", "b.md", "--html", "b.html")
    assert done.code == 0 and [(row.get("engine"), row.get("correct")) for row in done.rows] == [
        ("=mock_chat", 1),
        ("baseline:optimal", 5),
        (None, None),
    ]
    table = list(csv.DictReader(Path("b.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["rank"], row["engine"], row["label"]) for row in table] == [
        ("1", "'=mock_chat", ""),
        ("", "baseline:optimal", "baseline"),
    ]
    page = Path("b.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and "breaks off" in page
    assert r"=mock\_chat" in Path("b.md").read_text()


def test_the_page_gives_a_failing_answer_its_problem_and_marks_its_line(cli, workspace):
    answer = f"{'Let me think. ' * 600}\npick up the orange block\npick up the red block\nput down the red block"
    with model_server(lambda request: answer) as server:
        flags = ("--config", "blocksworld", "--task", "t1", "--specific_instances", 2, "--base-url", server.url)
        cli("run", "--workspace", workspace, "--engine", "mock_chat", *flags)
    cli("report", "--workspace", workspace, "--html", "b.html")
    page = Path("b.html").read_text("utf-8")
    assert "orange block<mark><b>✗ step 2</b> pick up the red block</mark>put down" in page
    assert "Goal: the red block is on top of the blue block." in page and "plan generation (t1)" in page


def test_the_page_opens_with_a_summary_and_contents_that_lead_somewhere(cli, results):
    cli("report", "--workspace", results, "--html", "b.html")
    page = Path("b.html").read_text("utf-8")
    opening = page[: page.index("<h2")]
    assert "10 answers from 2 results files" in opening and "1 more could not be scored" in opening
    assert "20.0% =mock_chat" in opening and "baseline:optimal" not in opening
    targets = set(re.findall(r'href="#(.*?)"', page))
    assert "table-1" in targets and targets == set(re.findall(r' id="(.*?)"', page))


@pytest.mark.parametrize(
    ("task", "answer", "shown"),
    [("t1_pddl", "No idea.", True), ("t1", "1. (PICK-UP A)", True), ("t1", "pick up the red block", False)],
)
def test_the_page_shows_pddl_beside_an_answer_in_pddl(cli, workspace, task, answer, shown):
    with model_server(lambda request: answer) as server:
        flags = ("--config", "blocksworld", "--task", task, "--specific_instances", 2, "--base-url", server.url)
        cli("run", "--workspace", workspace, "--engine", "mock_chat", *flags)
    cli("report", "--workspace", workspace, "--html", "b.html")
    assert ("(on b a)" in Path("b.html").read_text("utf-8")) is shown


def test_a_file_is_scored_with_its_own_workspace_wherever_the_user_stands(cli, results, tmp_path, monkeypatch):
    file, other = results / "results/blocksworld/=mock_chat" / T1, workspace_with(tmp_path / "other")
    edit(open_workspace(other).config("blocksworld").domain_path, ":precondition (and", ":precondition (and (or)")
    at_home = cli("audit", file, "--workspace", results, "--json").rows
    monkeypatch.chdir(other)
    assert cli("audit", file, "--json").rows == at_home
    assert cli("audit", file, "--workspace", other, "--json").rows != at_home


def test_two_files_are_compared_in_pairs(cli, results):
    files = [results / "results/blocksworld" / name / T1 for name in ("=mock_chat", "baseline_optimal")]
    last = cli("report", *files, "--workspace", results, "--compare", "--json").rows[-1]
    assert last == {
        "only_the_first": 0, "only_the_second": 4, "both_right": 1, "neither": 0, "p": 0.125,
        "other_preambles": 0, "left_out_first": 0, "left_out_second": 0, "difference": 0.8,
        "difference_low": 0.1926,
        "difference_high": 0.9638, "by_fault": [{"group": "unstack needs on", "first": 4, "second": 0}],
        "by_length": [{"group": "2", "first": 4, "second": 0}, {"group": "4", "first": 0, "second": 0}],
    }  # fmt: skip


def test_two_runs_of_one_model_are_told_apart(cli, workspace):
    flags = ("--workspace", workspace, "--config", "blocksworld", "--engine", "baseline:optimal", "--json")
    files = [row["file"] for row in cli("run", *flags, "--task", "t1", "t2", "--specific_instances", 2).rows]
    done = cli("report", *files, "--compare")
    assert "first: baseline:optimal · t1; second: baseline:optimal · t2" in done.out and "Their tasks" in done.out


def test_the_cache_follows_content_and_survives_damage(results, monkeypatch):
    path, scored = results / "results/blocksworld/=mock_chat" / T1, []
    real = scorer.summarise
    monkeypatch.setattr(scorer, "summarise", lambda *stored: scored.append(1) or real(*stored))

    def correct():
        return next(Scorer(open_workspace(results)).summaries([path], Cancel())).correct

    assert (correct(), correct(), len(scored)) == (1, 1, 1)
    for entry in (cache_dir() / "summaries").iterdir():
        entry.write_text("[1")
    assert (correct(), len(scored)) == (1, 2)
    edit(
        path, "put down the blue block\\npick up the red block\\nstack the red block on top of the blue block\\n<", "<"
    )
    assert correct() == 0


def test_the_cache_follows_the_files_own_set_and_no_other(results, monkeypatch):
    path, scored = results / "results/blocksworld/=mock_chat" / T1, []
    real = scorer.summarise
    monkeypatch.setattr(scorer, "summarise", lambda *stored: scored.append(1) or real(*stored))

    def is_scored_again():
        scored.clear()
        assert not next(Scorer(open_workspace(results)).summaries([path], Cancel())).error
        return bool(scored)

    config = open_workspace(results).config("blocksworld")
    assert is_scored_again()
    write_text(results / "configs/other.yaml", config.source.text.replace("name: blocksworld", "name: other"))
    shutil.copytree(results, user_workspace().root)
    assert not is_scored_again()
    for file, comment in ((config.path, "#"), (config.domain_path, ";"), (config.instance_path(1), ";")):
        write_text(file, f"{file.read_text()}\n{comment} edited\n")
        assert (is_scored_again(), is_scored_again()) == (True, False)

    # Once its own set no longer fits, it follows the namesake that does, and still its own.
    original = config.path.read_text()
    config.path.unlink()
    assert (is_scored_again(), is_scored_again()) == (True, False)
    write_text(config.path, f"{original}# back\n")
    assert is_scored_again()


def test_every_published_file_is_scored_or_says_why_not(published):
    root = published / "planbench/llm_planning_analysis"
    for path in results_below(root)[::6]:
        try:
            opened = Scorer(open_workspace(root)).read(path)
        except InputError as error:
            assert error.remedy
        else:
            assert summarise(path, replace(opened, answers=opened.answers[::10]), "planning").answered


def test_an_audit_of_a_whole_output_folder_counts_each_answer_once(cli):
    flags = ("--task", "t1", "--engine", "baseline:optimal", "--specific_instances", 2, 3, "--out", "out")
    cli("run", "--config", "blocksworld", *flags)
    assert [row["instance_id"] for row in cli("audit", "out", "--json").rows] == [2, 3]
