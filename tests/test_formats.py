"""A sample of everything that users store. These files must never change: add a new one for a new version."""

import shutil
from pathlib import Path

from planbench_tui.base.files import write_text
from planbench_tui.base.paths import bundled_root, config_dir, data_dir
from planbench_tui.base.settings import load_settings, settings_path
from planbench_tui.companions.authoring.thread import load_thread
from planbench_tui.companions.playbooks.course import Course
from planbench_tui.companions.playbooks.files import read_bullets
from planbench_tui.core.events import Scored
from planbench_tui.core.variant import Replacement, Variant
from planbench_tui.engines.caching import request_key
from planbench_tui.engines.opening import engine_spec
from planbench_tui.engines.types import Request
from planbench_tui.explorer import memory
from planbench_tui.runs.aside import bring_back, runs_aside
from planbench_tui.runs.variants import read_variant
from planbench_tui.sessions.saved import read_session
from planbench_tui.tasks.planbench.acting.scenario import read_scenario
from planbench_tui.tasks.planbench.scoring.settled import Settled, find_settled
from planbench_tui.ui.kit.theme import load_theme
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.outputs import output_folders
from tests.support.batches import chat_reply, imported, output_line, question, write_lines

SAMPLES = Path(__file__).parent / "formats"


def test_session_1():
    first, second = read_session(SAMPLES / "session-1.jsonl")
    assert [event.score.outcome for event in first.replay() if isinstance(event, Scored)] == ["inexecutable", "valid"]
    assert (first.fields["note"], second.fields["task"], second.fields["correct"]) == ("two rounds", "SAT", True)


def test_a_companions_attempt_in_session_1_is_scored_afresh():
    _, second = read_session(SAMPLES / "session-1.jsonl")
    [score] = [event.score for event in second.replay() if isinstance(event, Scored)]
    assert score.correct and score.evidence


def test_session_2():
    saved = read_session(SAMPLES / "session-2.jsonl")
    scores = [[event.score.correct for event in each.replay() if isinstance(event, Scored)] for each in saved]
    assert [each.fields["task"] for each in saved] == ["t1", "SAT", "plan library"]
    assert scores == [[False, True], [True], [True]]


def test_an_exported_attempt_in_session_2():
    [saved] = read_session(SAMPLES / "session-2-exported.jsonl")
    [score] = [event.score for event in saved.replay() if isinstance(event, Scored)]
    assert (score.correct, score.settled_by, saved.bookmark) == (True, "person", (True, "look here", True))
    assert (saved.viewpoint.round, saved.viewpoint.unmasked) == (1, True)


def test_replies_that_were_cached_under_version_1_keep_their_key():
    assert request_key(Request.of("Hello", system="Plan.")) == "9f110e91fa0ab0232622f1ad"


def test_settled_reading_1():
    shutil.copytree(SAMPLES / "settled-1", data_dir() / "settled")
    assert find_settled("t1", "Plan.", "Flip those two over.") == Settled("(pick-up a)\n(stack a b)", "reader_chat")


def test_binned_run_1(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLES / "bin-1", data_dir() / "bin")
    [aside] = runs_aside()
    bring_back(aside)
    assert aside.title == "trial on blocksworld · t1" and aside.runs[0].read_text() == '{"instances": []}\n'


def test_scenario_1():
    scenario = read_scenario(SAMPLES / "scenario-1.json")
    assert len(scenario.events) == 2 and scenario.planners.valid


def test_a_session_and_a_scenario_of_an_added_domain():
    [saved] = read_session(SAMPLES / "session-2-named-slots.jsonl")
    assert [event.score.correct for event in saved.replay() if isinstance(event, Scored)] == [True]
    scenario = read_scenario(SAMPLES / "scenario-1-named-slots.json")
    assert scenario.planners.valid and scenario.question.wording.action_parameters["sail"] == ("a", "b")


def test_results_1(cli, workspace):
    files = [SAMPLES / f"{name}-1.json" for name in ("results", "conversation", "reasoning")]
    rows = cli("report", *files, "--workspace", workspace, "--json").rows
    assert [(row["answered"], row["correct"]) for row in rows] == [(1, 0), (1, 1), (1, 1)]
    assert rows[1]["label"] == "baseline, back-prompting"


def test_config_1():
    config = Config(SAMPLES / "config-1.yaml", bundled_root())
    assert config.problem(1).name == "instance-1" and config.wording.object("a") == "red block"
    assert [rule.name for rule in config.events()] == ["fall"]


def test_playbook_and_practice_1():
    course = Course(SAMPLES / "playbook-1/playbook.json")
    assert [bullet.text for bullet in read_bullets(course.playbook)] == ["Clear a block first."]
    assert [practice.reflection.findings["key_insight"] for practice in course.finished()] == ["Clear a block first."]


def test_author_checkpoint_1():
    thread = load_thread(SAMPLES / "author-1")
    assert [draft.review.well_formed for draft in thread.drafts] == [False, True, True] and thread.status == "done"


def test_settings_theme_and_place_1():
    write_text(settings_path(), (SAMPLES / "settings-1.yaml").read_text())
    write_text(config_dir() / "themes/mine.yaml", (SAMPLES / "theme-1.yaml").read_text())
    write_text(data_dir() / "explorer.json", (SAMPLES / "explorer-1.json").read_text())
    settings = load_settings()
    assert (settings.keys, engine_spec(settings.engine).prices.output) == ({"run": "f5 r"}, 0.6)
    assert load_theme(settings.theme).colours["accent"].name == "#82aaff"
    assert memory.recall(Path("/bench")) == {"config": "logistics", "instance": 7, "task": "t2"}


def test_output_folders_1():
    write_text(data_dir() / "outputs.jsonl", (SAMPLES / "outputs-1.jsonl").read_text())
    assert output_folders() == [(Path("/runs"), Path("/bench"))]


def test_suite_1(cli):
    assert cli("run", "--suite", SAMPLES / "suite-1.yaml", "--engine", "baseline:optimal").code == 0
    rows = cli("report", "--suite", SAMPLES / "suite-1.yaml", "--json").rows
    assert [(row["column"], row["total"], row["correct"]) for row in rows] == [("blocks", 6, 6), ("execution", 1, 1)]


def test_variant_1():
    last = Replacement("My plan is as follows:", "My careful plan is as follows:", "last")
    expected = Variant("hint", "Plan with care.", (last,), "Read all of this.\n", "\n")
    assert read_variant(SAMPLES / "variant-1.yaml") == expected
    assert expected.digest == "46b86b1f"


def test_export_1(cli, workspace, monkeypatch):
    monkeypatch.chdir(workspace)
    write_text(data_dir() / f"exports/{'0' * 16}.json", (SAMPLES / "export-1.json").read_text())
    reply = output_line(f"pb-{'0' * 16}-i5-{'0' * 8}", chat_reply(question(5).reference_answer))
    [row] = imported(cli, write_lines("replies.jsonl", [reply]))
    assert (row["correct"], Path(row["file"]).parent) == (1, Path("out/results/blocksworld/mock_chat+effort-low+hint"))
