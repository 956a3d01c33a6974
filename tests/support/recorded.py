"""A workspace with results in it."""

import json

from planbench_tui.workspace.workspace import fetched_dir
from tests.support.bundled import TOWER_WORDS, workspace_with
from tests.support.server import model_server

T1 = "task_1_plan_generation.json"


def run_t1(cli, workspace, engine, *flags):
    done = cli("run", "--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--engine", engine, *flags)
    assert done.code == 0
    return done


def with_two_runs(cli, workspace):
    """`mock_chat` is right once in five, and published as always wrong. `baseline:optimal` is the user's own."""
    with model_server(f"Behold!\n{TOWER_WORDS}", "pick up the white block") as server:
        run_t1(cli, workspace, "mock_chat", "--base-url", server.url, "--max_workers", 1)
    # With no sign that we asked and marked it, the file passes for a published one.
    path = workspace / "results/blocksworld/mock_chat" / T1
    file = json.loads(path.read_text())
    for record in file["instances"]:
        del record["answered_at"], record["scored_by"]
        record["llm_correct"] = False
    path.write_text(json.dumps(file))
    run_t1(cli, workspace, "baseline:optimal")
    return workspace


def with_published_models(cli):
    """Two published models that both make mistakes. Only the worse one shows its reasoning."""
    home = workspace_with(fetched_dir() / "llm_planning_analysis")
    for engine, answer in (("plain_chat", TOWER_WORDS), ("musing_chat", "pick up the white block")):
        with model_server(answer) as server:
            run_t1(cli, home, engine, "--base-url", server.url)
        path = home / "results/blocksworld" / engine / T1
        file = json.loads(path.read_text())
        for record in file["instances"]:
            del record["answered_at"], record["scored_by"]
            if engine == "musing_chat":
                record["response_object"] = {"choices": [{"message": {"reasoning_content": "Let me ponder."}}]}
        path.write_text(json.dumps(file))
    return home
