import pytest

from planbench_tui.pddl.planfile import plan_text
from tests.support.tools import FERRY_PLAN, crossing_files, shell_script


@pytest.fixture
def check(cli, tmp_path):
    def run(plan, *flags):
        (tmp_path / "plan.txt").write_text(plan)
        return cli("check", *crossing_files(tmp_path), "plan.txt", *flags)

    return run


def test_what_solve_prints_is_a_plan_file(cli, check, tmp_path):
    solved = cli("solve", *crossing_files(tmp_path, 1))
    assert solved.out.endswith("; Optimal: 3 steps, cost 3.\n")
    checked = check(solved.out, "--json")
    assert checked.code == 0
    assert {"verdict": "valid", "failed_step": None, "cost": 3, "val": "agrees"}.items() <= checked.rows[0].items()


def test_solve_gives_status_plan_and_cost(cli, tmp_path):
    [row] = cli("solve", *crossing_files(tmp_path, routes=""), "--json").rows
    assert (row["status"], row["plan"], row["cost"]) == ("unsolvable", None, None)
    [row] = cli("solve", *crossing_files(tmp_path), "--json").rows
    assert (row["status"], row["plan"][1], row["cost"]) == ("optimal", "(sail west east)", 3)
    assert cli("solve", *crossing_files(tmp_path), "--planner", "lama").code == 2


def test_a_failed_step_names_its_line_its_facts_and_what_undid_them(check):
    checked = check("; too hasty\n(sail west east)\n(board c1 west)\n")
    assert checked.code == 1
    assert "plan.txt:3: Step 2, (board c1 west), does not apply: it needs (moored west)." in checked.out
    assert "(moored west) held until step 1, (sail west east)." in checked.out
    assert "VAL agrees" in checked.out


def test_a_malformed_step_is_a_wrong_plan_and_a_faulty_file_is_an_error(check):
    malformed, faulty = check("(swim c1)", "--json"), check("(sail west", "--json")
    assert (malformed.code, malformed.rows[0]["verdict"], malformed.rows[0]["val"]) == (1, "malformed", "skipped")
    assert (faulty.code, faulty.rows[0]["verdict"], faulty.rows[0]["line"]) == (2, "error", 1)


def test_the_verdict_is_ours_and_a_disagreement_is_loud(check, tmp_path, monkeypatch):
    monkeypatch.setenv("VAL", shell_script(tmp_path / "Validate", "echo Goal not satisfied"))
    checked = check(plan_text(FERRY_PLAN), "--json")
    assert (checked.code, checked.rows[0]["val"]) == (0, "disagrees")
    assert "DISAGREES" in checked.err
