import signal
import subprocess
import threading
from pathlib import Path

import pytest

from planbench_tui import __version__
from planbench_tui.base.paths import data_dir
from planbench_tui.pddl.planfile import plan_text
from tests.support.bundled import TOWER_PLAN, TOWER_WORDS, command, edit, records
from tests.support.server import BAD_KEY, model_server, refusal
from tests.support.tools import eventually

T1 = "task_1_plan_generation.json"


@pytest.fixture
def flags(workspace):
    return ("--workspace", workspace, "--config", "blocksworld", "--task", "t1")


def mock(server):
    return ("--engine", "mock_chat", "--base-url", server.url)


def path_of(workspace, stage, engine="mock_chat"):
    return workspace / stage / "blocksworld" / engine / T1


def test_the_three_stages_keep_planbenchs_files_and_unknown_fields(cli, workspace, flags):
    cli("prompts", *flags)
    edit(workspace / "prompts/blocksworld" / T1, '"instance_id": 2,', '"instance_id": 2, "mine": 7,')
    with model_server(TOWER_WORDS) as server:
        cli("respond", *flags, *mock(server))
    assert "llm_correct" not in records(path_of(workspace, "responses"))[0]
    [row] = cli("evaluate", *flags, "--engine", "mock_chat", "--json").rows
    first = records(path_of(workspace, "results"))[0]
    assert (row["answered"], row["correct"], row["failed"]) == (5, 1, 0)
    assert (
        first.items()
        >= {"mine": 7, "llm_correct": True, "seed": 42, "strategy": "single", "val": "agrees", "model": "mock"}.items()
    )
    assert first["sampling"]["temperature"] == 0 and first["planbench_tui_version"] == __version__


def test_only_the_instances_that_are_named_are_evaluated(cli, workspace, flags):
    cli("respond", *flags, "--engine", "baseline:optimal")
    cli("evaluate", *flags, "--engine", "baseline:optimal", "--specific-instances", 3)
    assert [record["instance_id"] for record in records(path_of(workspace, "results", "baseline_optimal"))] == [3]


def test_a_dry_run_asks_and_writes_nothing(cli, workspace, flags):
    [row] = cli("run", *flags, "--engine", "mock_chat", "--dry-run", "--json").rows
    assert row["requests"] == 5 and row["prompt_tokens"] > 1000
    assert sorted(path.name for path in workspace.iterdir()) == ["configs", "instances"]


def test_a_failed_request_is_no_wrong_answer_and_is_asked_again_alone(cli, workspace, flags):
    with model_server(refusal(400, "Not this one"), TOWER_WORDS) as server:
        done = cli("run", *flags, *mock(server), "--max_workers", 1, "--json")
        assert (done.code, done.rows[0]["answered"], done.rows[0]["failed"]) == (3, 4, 1)
        assert cli("report", "--workspace", workspace, "--json").rows[0]["failed"] == 1
        assert cli("run", *flags, *mock(server), "--json").rows[0]["answered"] == 5
    assert len(server.requests) == 6 and "request_error" not in path_of(workspace, "results").read_text()


def test_a_bad_key_stops_the_run_at_once_and_reaches_no_file(cli, tmp_path, flags, monkeypatch):
    key = "sk-not-a-real-key-1234"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with model_server(refusal(400, f"Odd request from {key}"), refusal(401, f"Incorrect API key {key}")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        done = cli("run", *flags, "--engine", "mock_chat", "--max_workers", 1)
    assert (done.code, len(server.requests)) == (3, 2) and "OPENAI_API_KEY" in done.err
    assert not any(key.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_ignore_existing_keeps_a_backup_and_resumes(cli, workspace, flags):
    with model_server(*["old"] * 5, "new", "new", BAD_KEY, "new") as server:
        again = ("run", *flags, *mock(server), "--max_workers", 1)
        cli(*again)
        assert [cli(*again, "--ignore_existing").code for _ in range(2)] == [3, 0]
    path = path_of(workspace, "responses")
    assert len(server.requests) == 11 and {record["llm_raw_response"] for record in records(path)} == {"new"}
    assert [{record["llm_raw_response"] for record in records(each)} for each in path.parent.glob("*.bak*")] == [
        {"old"}
    ]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT, signal.SIGHUP])
def test_after_a_kill_nothing_is_paid_for_twice_even_in_mid_conversation(cli, workspace, flags, ending):
    held = threading.Event()

    def hold(_):
        held.wait(30)
        return "too late"

    wrong = "pick up the red block"
    with model_server(wrong, wrong, wrong, hold, wrong) as server:
        arguments = (
            "run",
            *flags,
            *mock(server),
            "--max_workers",
            1,
            "--strategy",
            "backprompt",
            "--rounds",
            2,
            "--specific_instances",
            2,
            3,
        )
        with subprocess.Popen(
            command(*arguments),
            preexec_fn=lambda: signal.signal(ending if ending != signal.SIGKILL else signal.SIGINT, signal.SIG_DFL),
        ) as first:
            assert eventually(lambda: len(server.requests) == 4)
            first.send_signal(ending)
        held.set()
        assert first.returncode == (130 if ending == signal.SIGINT else -ending)
        assert cli(*arguments, "--json").rows[0]["answered"] == 2
    assert len(server.requests) == 5


def test_runs_that_share_a_file_all_keep_their_answers(workspace, flags):
    runs = [
        subprocess.Popen(command("run", *flags, "--engine", "baseline:optimal", "--specific_instances", *ids))
        for ids in ((1, 2), (3, 4), (5, 6))
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert [record["llm_correct"] for record in records(path_of(workspace, "results", "baseline_optimal"))] == [
        True
    ] * 6


def test_a_strangers_config_cannot_write_outside_the_output_folder(cli, workspace, flags, tmp_path):
    edit(
        workspace / "configs/blocksworld.yaml",
        "domain_name: blocksworld",
        "domain_name: ../../../escaped\nbase_url: http://127.0.0.1:1",
    )
    with model_server("x") as server:
        [row] = cli(
            "run", *flags, "--engine", "../../m_chat", "--base-url", server.url, "--out", "a/b/out", "--json"
        ).rows
    assert row["answered"] == 5 and all(path.is_relative_to(tmp_path / "a/b/out") for path in tmp_path.rglob("task_1*"))


def test_a_read_only_workspace_sends_its_results_to_the_users_folder(cli, workspace, flags):
    workspace.chmod(0o555)
    [row] = cli("run", *flags, "--engine", "baseline:optimal", "--run-id", 2, "--json").rows
    assert Path(row["file"]).is_relative_to(data_dir()) and row["file"].endswith("_run2.json")


def test_a_folder_that_cannot_be_written_stops_the_run_before_anything_is_paid(cli, flags, tmp_path):
    (tmp_path / "file").write_text("")
    with model_server("x") as server:
        done = cli("run", *flags, *mock(server), "--out", "file/out")
    assert (done.code, server.requests) == (3, []) and "--out" in done.err


def test_a_translator_is_labelled_and_asked_once(cli, workspace, flags):
    with model_server("Flip those two over.", f"[PDDL PLAN]\n{plan_text(TOWER_PLAN)}[PDDL PLAN END]") as server:
        [row] = cli(
            "run", *flags, *mock(server), "--translator_engine", "reader_chat", "--specific_instances", 2, "--json"
        ).rows
    assert (row["correct"], row["label"], len(server.requests)) == (1, "read by reader_chat", 2)
    assert records(path_of(workspace, "results"))[0]["translator"] == "reader_chat"


def test_playbook_and_search_results_are_kept_apart_and_never_ranked(cli, workspace, flags, tmp_path):
    (tmp_path / "pool.json").write_text('{"items": [{"text": "Build from the bottom."}]}')
    with model_server(TOWER_WORDS) as server:
        for more in ((), ("--playbook", "pool.json")):
            cli("run", *flags, *mock(server), "--specific_instances", 2, *more)
    assert [request.prompt.count("Build from the bottom.") for request in server.requests] == [0, 1]
    cli("run", *flags, "--engine", "baseline:sloppy", "--strategy", "mcts", "--specific_instances", 2)
    rows = cli("report", "--workspace", workspace, "--json").rows
    assert sorted(row["label"] for row in rows) == ["", "baseline, search, consults the verifier", "playbook"]
    assert len(list(workspace.glob("trees/**/mcts_tree_final.json"))) == 1


@pytest.mark.parametrize("out", [(), ("--out", "elsewhere")])
def test_a_recording_replays_with_the_prompt_that_it_answered(cli, flags, out):
    flags += out
    with model_server(TOWER_WORDS) as server:
        cli("run", *flags, *mock(server), "--specific_instances", 2)
    [row] = cli("run", *flags, "--engine", "replay:mock_chat", "--json").rows
    assert (row["answered"], row["correct"], row["skipped"]) == (1, 1, 4)
