from pathlib import Path

from planbench_tui.base.files import write_text
from planbench_tui.ui.editor import editor_command
from tests.support.barge import CONFIG, barge
from tests.support.lift import DOMAIN, PROBLEM
from tests.support.server import model_server
from tests.support.ui import explorer, opened


async def test_a_save_is_marked_and_a_broken_one_keeps_the_last_good_view(workspace):
    path = workspace / "configs/blocksworld.yaml"
    sound = path.read_text()
    async with explorer("--workspace", workspace) as ui:
        await ui.press("3", "j", "j")
        await ui.sees("No fault was found", r"▸ +\(clear \?block\).*the \{\} is clear.*✓ \(clear")
        await ui.keeps(lambda: write_text(path, sound.replace("{} is clear", "{} is on the table")), r"▸\* \(clear")
        await ui.sees("the predicates 'ontable' and", r"✗ \(ontable a\), not")
        write_text(path, sound.replace("actions:", "actions: ["))
        await ui.sees("not valid YAML", "last good view", r"\(clear \?block\)")
        write_text(path, sound.replace("{} is clear", "{} is bare"))
        await ui.sees("0 errors", """'domain_intro' says "clear", but""")
        await ui.press("1")
        await ui.sees("block is bare")


async def test_examples_show_their_parameters_and_no_faulty_row_has_a_tick(tmp_path):
    alike = CONFIG.replace("the barge is moored at {}", "{} is damp")
    barge(tmp_path / "w", alike.replace("a canal leads to {y} from {x}", "to {} from {}"))
    async with explorer("--workspace", tmp_path / "w") as ui:
        await ui.press("3")
        await ui.sees(r"✗ \(moored quay\)", r"✗ \(damp oats\)", r"✓ \(aboard")
        await ui.sees(r"to mill \[\?x\] from quay \[\?y\].*! \(canal mill quay\)")


async def test_a_negative_goal_has_words_and_a_mark(tmp_path):
    barge(tmp_path / "w")
    async with explorer("--workspace", tmp_path / "w", "--instance", 1, "--engine", "baseline:optimal") as ui:
        await ui.sees(r"! oats is not damp .*! \(not \(damp oats\)\)")
        await ui.press("r")
        await ui.sees("Valid plan")
        await ui.press("end")
        await ui.sees("✓ oats is not damp")


async def test_a_sentence_shows_how_it_is_read():
    async with explorer() as ui:
        await ui.press("3", "e", "t", "ctrl+u")
        await ui.type("pick up the purple block")
        await ui.sees("malformed: there is no object")


async def test_a_try_points_at_its_rule_and_opens_its_counterexample():
    async with explorer("--instance", 3) as ui:
        await ui.press("3", "a", "b")
        await ui.sees("✗ 1 of 1 try", "▸(needs|makes)", r"blocksworld\.yaml:\d+")
        await ui.press("enter")
        await ui.sees("Counterexample", "The model's world")
        await ui.settle()
        await ui.press("escape", "escape")
        await ui.sees("Findings")


async def test_opened_files_must_be_made_a_domain_first():
    Path("domain.pddl").write_text(DOMAIN)
    Path("problem.pddl").write_text(PROBLEM)
    async with opened("domain.pddl", "problem.pddl") as ui:
        await ui.press("3", "v", "r", "a", "b")
        await ui.sees(r"needs \(vacant\)", "no wording of their own", "Press f d")


def test_the_editor_is_given_the_line_and_a_name_that_is_no_option(monkeypatch):
    monkeypatch.setenv("VISUAL", "sh -e")
    assert editor_command(Path("-x"), 7) == ["sh", "-e", "+7", str(Path.cwd() / "-x")]


async def test_sentences_are_typed_as_their_examples_one_after_another(tmp_path):
    config = barge(tmp_path / "w")
    async with explorer("--workspace", tmp_path / "w") as ui:
        await ui.press("3", "enter")
        await ui.sees(r"Predicates, 1 of 5: \(moored", "│ the barge is moored at quay")
        await ui.press("ctrl+u")
        await ui.type("it lies at")
        await ui.sees("still to name: quay")
        await ui.press("enter")
        await ui.sees("Not saved: the sentence must name quay")
        assert config.path.read_text() == CONFIG
        await ui.press("tab")
        await ui.sees("template it lies at {}", r"✓ reads back as \(moored quay\)")
        await ui.press("enter", "ctrl+u")
        await ui.type("oats lie on quay")
        await ui.press("up")
        await ui.sees("Predicates, 1 of 5", "│ it lies at quay")
        await ui.press("escape")
        await ui.sees(r"▸  \(moored", r"\* \(stored", "e u undoes")
        await ui.press("r")
        await ui.sees("oats lie on mill", "baseline, no model")
    assert 'moored: "it lies at {}"\n  stored: "{s} lie on {w}"' in config.path.read_text()


async def test_a_small_screen_lists_the_sentences_and_its_cursor_passes_over_titles(tmp_path):
    barge(tmp_path / "w")
    async with explorer("--workspace", tmp_path / "w", size=(80, 24)) as ui:
        await ui.press("3", "up")
        await ui.sees("▸✓ +the barge is moored at quay", "a w has a model reword")
        await ui.press(*["down"] * 5)
        await ui.sees("▸✓ +tow to")
        await ui.press("up")
        await ui.sees("▸✓ +a canal leads")


async def test_a_models_wording_is_shown_as_a_diff_to_reject_or_accept(tmp_path):
    config = barge(tmp_path / "w")
    with model_server(*['actions: {dry: "fan {s}"}'] * 2) as server:
        async with explorer("--workspace", tmp_path / "w", "--engine", "mock_chat", "--base-url", server.url) as ui:
            await ui.press("3", "a", "w")
            await ui.sees(r"− dry: air \{s\}", r"\+ dry: fan \{s\}")
            await ui.press("escape", "a", "w")
            await ui.sees(r"\+ dry: fan \{s\}")
            assert config.path.read_text() == CONFIG
            await ui.press("enter")
            await ui.sees(r"\* \(dry")


async def test_the_status_stops_speaking_of_the_prompt_once_it_is_written():
    async with explorer() as ui:
        await ui.press("3", "v", "p")
        await ui.sees("Prompt of t1")
        await ui.press("escape")
        await ui.sees("0 errors")
        assert "Writing the prompt" not in ui.text


async def test_enter_among_the_rules_edits_and_does_not_offer_to_reword():
    async with explorer() as ui:
        await ui.press("3", "v", "r")
        await ui.sees("Preamble", "enter Edit")
