"""Answers are reused and mixed only where the same was sent, even by runs that start together."""

import json
import subprocess
import threading
from pathlib import Path

import pytest

from planbench_tui.base.files import write_json
from planbench_tui.base.settings import settings_path
from planbench_tui.tasks.planbench.task import PlanBenchTask
from tests.support.bundled import TOWER_WORDS, command, edit, records
from tests.support.server import BAD_KEY, CUT, Plain, chunk, model_server, refusal
from tests.support.tools import eventually

FILTERED = [chunk("content_filter"), CUT]
NEW_PREAMBLE = ("domain_intro: &rules |", "domain_intro: &rules |\n  Be careful.")
STORES = {
    "planbench": ("run", "--config", "blocksworld", "--task", "t1", "--specific_instances", 2, 3),
    "x1": ("reason", "run", "--type", "SAT", "--count", 2),
    "jakta": ("bdi", "run", "--trials", 1, "--runs", 2),
    "sweep": ("sweep", "--config", "blocksworld", "--sizes", 3, "--count", 2),
}


@pytest.fixture
def run(cli, workspace):
    """Runs t1 against these replies. Gives the result and the requests."""

    def run(*replies, flags=(), ids=(2,), engine="mock_chat", task="t1", where=("--workspace", workspace)):
        with model_server(*replies or [TOWER_WORDS]) as server:
            what = (*where, "--config", "blocksworld", "--task", task, "--specific_instances", *ids)
            who = ("--engine", engine, "--base-url", server.url, "--max_workers", 1)
            return cli("run", *what, *who, *flags, "--json"), server.requests

    return run


def set_profile(fields):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(f"profiles:\n  lab: {fields}\n")


def rewrite(done, change):
    """Changes each record of a run's results and responses."""
    results = Path(done.rows[0]["file"])
    for path in (results, results.parents[3] / "responses" / results.relative_to(results.parents[2])):
        data = json.loads(path.read_text())
        write_json(path, data | {"instances": list(map(change, data["instances"]))})


def as_the_last_release_wrote_it(record):
    return record | {"conditions": {"engine": record["conditions"]["engine"]}}


def refusal_in(done, requests):
    assert (done.code, requests) == (2, [])
    return done.rows[0]["message"]


@pytest.mark.parametrize("store", STORES)
def test_a_changed_profile_reuses_nothing(cli, store):
    profiles = ("{model: small}", "{model: big}", "{model: small, extra: {top_k: 5}}", "{model: small}")
    with model_server("x") as server:
        done = [
            (set_profile(each), cli(*STORES[store], "--engine", "lab", "--base-url", server.url, "--out", "o"))[1]
            for each in profiles
        ]
    assert ([each.code for each in done], len(server.requests)) == ([0, 2, 2, 0], 2)
    assert "the model 'small', and this run has the model 'big'" in done[1].err and "top_k" in done[2].err


def test_an_older_file_resumes_under_a_profile_and_is_then_held_to_it(run):
    set_profile("{model: small, extra: {top_k: 5}}")
    rewrite(run(engine="lab")[0], as_the_last_release_wrote_it)
    done, requests = run(engine="lab", ids=(2, 3))
    assert (done.code, len(requests), done.rows[0]["reused"]) == (0, 1, 1) and "before a profile's" in done.err
    set_profile("{model: big}")
    assert "'big'" in refusal_in(*run(engine="lab"))


def test_a_run_goes_on_at_the_default_temperature_that_it_began_with(run):
    rewrite(run()[0], lambda record: as_the_last_release_wrote_it(record) | {"sampling": {"temperature": 0.6}})
    assert [run(ids=(number,))[1][0].body["temperature"] for number in (3, 4)] == [0.6, 0.6]
    assert "temperature 0.6" in refusal_in(*run(flags=("--temperature", 0)))


def test_a_run_that_began_without_thinking_goes_on_without(run):
    set_profile("{model: claude, api: messages}")
    reply = Plain(200, {"type": "message", "content": [{"type": "text", "text": "x"}], "stop_reason": "end_turn"})
    done, [request] = run(reply, engine="lab")
    assert "thinking" in request.body
    rewrite(done, lambda record: as_the_last_release_wrote_it(record) | {"sampling": {"max_tokens": 32_000}})
    assert ["thinking" in run(reply, engine="lab", ids=(number,))[1][0].body for number in (3, 4)] == [False, False]


def test_a_search_with_other_settings_is_another_run(run):
    run(flags=("--strategy", "mcts", "--iterations", 1))
    assert "--iterations 2" in refusal_in(*run(flags=("--strategy", "mcts", "--iterations", 2)))


@pytest.mark.parametrize("instance", [2, 3])
@pytest.mark.parametrize(("edited", "named"), [(NEW_PREAMBLE, "Be "), (("pick up the {}", "seize the {}"), "seize")])
def test_an_edited_config_is_refused_and_changes_no_file(run, workspace, instance, edited, named):
    run()
    before = {path: path.read_text() for path in workspace.rglob("task_*")}
    edit(workspace / "configs/blocksworld.yaml", *edited)
    assert named in refusal_in(*run(ids=(instance,)))
    assert {path: path.read_text() for path in workspace.rglob("task_*")} == before
    assert [len(run(flags=flags)[1]) for flags in (("--run-id", 2), ("--ignore_existing",))] == [1, 1]


def test_a_run_begun_under_an_earlier_bundled_preamble_keeps_it(run):
    bundled = {"where": ("--out", "o")}
    rewrite(run(**bundled)[0], lambda record: record | {"query": "Of old. " + record["query"]})
    done, [request] = run(ids=(2, 3), **bundled)
    assert request.prompt.startswith("Of old. ") and "since been corrected" in done.err
    assert all(record["query"].startswith("Of old. ") for record in records(Path(done.rows[0]["file"])))
    _, requests = run(ids=(2, 3), flags=("--ignore_existing",), **bundled)
    assert [request.prompt.startswith("Of old. ") for request in requests] == [False, False]


def test_a_sweep_keeps_its_preamble_only_across_an_upgrade(cli):
    def sweep(count):
        return cli(*STORES["sweep"][:-1], count, "--engine", "baseline:optimal", "--out", "o", "--json")

    first = sweep(1)
    rewrite(first, lambda record: record | {"query": "Of old. " + record["query"]})
    assert sweep(2).code == 2
    rewrite(first, lambda record: record | {"planbench_tui_version": "1.0.0"})
    assert [record["query"][:7] for record in records(Path(sweep(2).rows[0]["file"]))] == ["Of old."] * 2


def test_another_problem_or_seed_is_refused_but_another_example_plan_is_not(run, workspace):
    run(task="t3")
    assert "another seed" in refusal_in(*run(task="t3", flags=("--seed", 7)))
    rewrite(run()[0], lambda record: record | {"query": record["query"].replace("[PLAN END]", "wait\n[PLAN END]")})
    assert run()[0].rows[0]["reused"] == 1
    folder = next(workspace.rglob("generated_basic/instance-2.pddl")).parent
    (folder / "instance-2.pddl").write_text((folder / "instance-3.pddl").read_text())
    assert "another problem" in refusal_in(*run())


def test_stored_prompts_that_miss_an_edit_are_said_to(run, workspace):
    run()
    edit(workspace / "prompts/blocksworld/task_1_plan_generation.json", '"prompt_seed"', '"theirs"')
    assert "another preamble" not in run()[0].err
    edit(workspace / "configs/blocksworld.yaml", *NEW_PREAMBLE)
    assert "another preamble" in run()[0].err


@pytest.fixture
def held():
    """A server whose first reply waits for `held.release`."""
    release = threading.Event()
    with model_server(lambda _: release.wait(60) and TOWER_WORDS, TOWER_WORDS) as server:
        server.release = release.set
        server.flags = ("--engine", "mock_chat", "--base-url", server.url, "--out", "o", "--max_workers", 1)
        yield server
        release.set()


def started(*arguments):
    return subprocess.Popen(command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("store", STORES)
def test_runs_at_once_are_refused_if_unlike_and_pay_once_if_alike(cli, held, store):
    arguments = (*STORES[store], *held.flags)
    with started(*arguments) as first:
        assert eventually(lambda: held.requests, 60)
        unlike = cli(*arguments, "--temperature", 1)
        with started(*arguments) as second:
            assert "Waiting for another run" in second.stderr.readline()
            held.release()
            second.communicate()
        first.communicate()
    assert unlike.code == 2 and "temperature 0, and this run has temperature 1" in unlike.err
    assert (first.returncode, second.returncode, len(held.requests)) == (0, 0, 2)


def test_a_run_asks_its_own_share_at_once_and_takes_over_from_one_that_is_killed(held):
    arguments = (*STORES["planbench"], *held.flags, "--json")
    with started(*arguments) as first:
        assert eventually(lambda: held.requests, 60)
        with started(*STORES["planbench"], 4, *held.flags, "--json") as second:
            assert "asking 2 of these" in second.stderr.readline() and len(held.requests) == 2
            first.kill()
            row = json.loads(second.communicate()[0])
    assert (row["answered"], len(held.requests)) == (3, 4) and not list(Path("o").rglob("*.claim"))


def test_a_redo_ends_though_a_reply_is_filtered(run):
    again = {"ids": (2, 3, 4, 5), "flags": ("--ignore_existing",)}
    run(ids=again["ids"])
    done, _ = run(TOWER_WORDS, FILTERED, TOWER_WORDS, **again)
    assert done.code == 3 and "without --ignore_existing" in done.err
    assert len(run(**again)[1]) == 4


def test_a_redo_stays_open_for_a_failure_that_may_pass(run):
    again = {"ids": (2, 3), "flags": ("--ignore_existing",)}
    assert run(TOWER_WORDS, refusal(503, "Busy", {"retry-after-ms": "1"}), **again)[0].code == 3
    assert [len(run(**again)[1]) for _ in range(2)] == [1, 2]


@pytest.mark.parametrize("between", [{"ids": (2, 3, 4)}, None])
def test_an_unfinished_redo_does_not_hold_back_a_later_one(run, between):
    run(TOWER_WORDS, BAD_KEY, ids=(2, 3), flags=("--ignore_existing",))
    if between:
        run(**between)
    assert len(run(ids=(2, 3), flags=("--ignore_existing", "--temperature", 0 if between else 1))[1]) == 2


def test_each_answer_is_scored_once(run, monkeypatch):
    scored, score = [], PlanBenchTask.score
    monkeypatch.setattr(PlanBenchTask, "score", lambda *given: scored.append(given[1].instance_id) or score(*given))
    run(ids=(2, 3))
    run(ids=(2, 3, 4))
    assert scored == [2, 3, 2, 3, 4]


def test_an_answer_that_the_translator_failed_on_is_kept_and_is_not_wrong(run):
    flags = ("--translator_engine", "reader_chat")
    [row] = run(TOWER_WORDS, refusal(400, "No."), flags=flags)[0].rows
    assert (row["answered"], row["failed"]) == (0, 1)
    done, requests = run()
    assert (done.rows[0]["correct"], requests) == (1, [])


def test_a_translator_is_in_the_totals_and_the_budget(run):
    flags = ("--translator_engine", "reader_chat", "--budget", "1000tokens")
    done, requests = run(flags=flags, ids=(2, 3))
    assert (len(requests), done.rows[0]["tokens"], done.rows[0]["unasked"]) == (2, 1300, 1)


def test_a_run_reports_what_it_paid_for_a_conversation_that_it_did_not_finish_and_the_next_does_not(run):
    wrong, talk = TOWER_WORDS.strip().partition("\n")[0], ("--strategy", "backprompt")
    done, requests = run(wrong, flags=(*talk, "--budget", "1000tokens"))
    assert (len(requests), done.rows[0]["tokens"], done.rows[0]["unasked"]) == (2, 1300, 1)
    done, requests = run(flags=talk)
    assert (len(requests), done.rows[0]["tokens"], done.rows[0]["correct"]) == (1, 650, 1)


def test_a_variant_is_made_of_the_preamble_that_the_plain_run_keeps(cli, run, tmp_path):
    bundled = {"where": ("--out", "o")}
    for name in ("early", "late"):
        (tmp_path / f"{name}.yaml").write_text("version: 1\nprepend: 'Hint. '")
    plain, early = run(**bundled)[0], run(flags=("--variant", tmp_path / "early.yaml"), **bundled)[0]
    rewrite(plain, lambda record: record | {"query": "Of old. " + record["query"]})
    late, [request] = run(flags=("--variant", tmp_path / "late.yaml"), **bundled)
    assert request.prompt.startswith("Hint. Of old. ")
    alike, unlike = (
        cli("report", "--compare", plain.rows[0]["file"], each.rows[0]["file"], "--json") for each in (late, early)
    )
    assert (alike.rows[-1]["other_preambles"], unlike.rows[-1]["other_preambles"]) == (0, 1)
    assert "preambles differ" in unlike.err and "preambles differ" not in alike.err
