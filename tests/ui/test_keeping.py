"""Starring, annotating and sharing the answer that is being read."""

from pathlib import Path

from planbench_tui.tasks.planbench.scoring.settled import Settled, settle
from tests.support.recorded import run_t1
from tests.support.server import chunk, model_server
from tests.support.ui import explorer, opened


async def fill_in(ui, text):
    await ui.press("ctrl+u")
    await ui.type(text)
    await ui.press("enter")


async def test_a_recorded_answer_keeps_its_star_and_note_and_its_file_is_untouched(cli, workspace):
    with model_server("pick up the red block") as server:
        run_t1(cli, workspace, "mock_chat", "--base-url", server.url)
    [results] = workspace.glob("results/*/*/*.json")
    before = results.read_bytes()
    flags = ("--workspace", workspace, "--config", "blocksworld", "--instance", 2, "--engine", "replay:mock_chat")
    async with explorer(*flags) as ui:
        await ui.sees("Fails at step 1")
        await ui.settle()
        await ui.press("e", "*", "e", "N")
        await fill_in(ui, "ignores clear")
        await ui.press("]")
        await ui.sees("› 3 › t1.* ·")
    async with explorer(*flags) as ui:
        await ui.sees("› 2 › t1.* › ★", "Note: ignores clear")
        await ui.press("g", "*")
        await ui.sees("Sessions › starred", "★ ignores clear")
        await ui.press("f", "X")
        await fill_in(ui, "all.tex")
        await ui.sees("Wrote")
        await ui.press("e", "*")
        await ui.sees("Nothing is starred yet")
    assert "Note: ignores clear" in Path("all.tex").read_text()
    assert results.read_bytes() == before and len(cli("sessions", "--workspace", workspace, "--json").rows) == 1


async def test_a_colleague_sees_the_same_step_words_note_and_settled_reading(monkeypatch, tmp_path):
    flags = ("--config", "mystery_blocksworld", "--instance", 42, "--task", "t1_zero", "--engine", "mock_chat")
    with model_server([chunk(reasoning_content="Let me think."), "Do the obvious."]) as server:
        async with explorer(*flags, "--base-url", server.url) as ui:
            await ui.settle()
            question = ui.app.screen.bench.question
            settle(question, "Do the obvious.", Settled(question.reference_answer))
            await ui.press("r")
            await ui.sees("Valid plan")
            await ui.settle()
            await ui.press("v", "u", "left", "left", "e", "N")
            await fill_in(ui, "look here")
            step = ui.app.screen.bench.inspection.step
            await ui.press("f", "e")
            await fill_in(ui, "one.jsonl")
            await ui.sees("Wrote")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "colleague"))
    async with opened("one.jsonl") as ui:
        await ui.sees("Valid plan", "unmasked", "Note: look here", "Reasoning")
        await ui.settle()
        assert ui.app.screen.bench.inspection.step == step == len(question.reference) - 2
        sent = Path("one.jsonl").read_bytes()
        await ui.press("e", "*", "g", "*")
        await ui.sees("★ look here", "Valid plan")
        await ui.press("f", "e")
        await fill_in(ui, "two.jsonl")
        await ui.sees("Wrote")
    assert Path("one.jsonl").read_bytes() == sent
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "third"))
    async with opened("two.jsonl") as ui:
        await ui.sees("Valid plan", "unmasked", "Note: look here")


async def test_an_answer_that_was_starred_unmasked_is_exported_and_reopened_so_after_a_restart():
    flags = ("--config", "mystery_blocksworld", "--instance", 2, "--task", "t1_zero", "--engine", "mock_chat")
    with model_server("succumb object a") as server:
        async with explorer(*flags, "--base-url", server.url) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 1")
            await ui.settle()
            await ui.press("v", "u", "e", "*", "v", "u", "e", "N")
            await fill_in(ui, "an empty hand")
    async with explorer("--engine", "baseline:optimal") as ui:
        await ui.settle()
        await ui.press("f", "X")
        await fill_in(ui, "all.md")
        await ui.sees("Wrote")
        await ui.press("g", "*")
        await ui.sees("★ an empty hand")
        await ui.press("enter")
        await ui.sees("unmasked", "Fails at step 1")
    assert "the hand is not holding" in (text := Path("all.md").read_text()) and "pain" not in text


async def test_typing_replaces_the_suggested_name_and_a_refused_name_is_asked_for_again():
    Path("mine.md").write_text("my paper")
    async with explorer("--config", "blocksworld", "--instance", 2, "--engine", "baseline:sloppy") as ui:
        await ui.press("r")
        await ui.sees("Fails at step")
        await ui.settle()
        await ui.press("f", "x")
        await ui.type("mine.md")
        await ui.press("enter")
        await ui.sees("Export 1 short example", "is there already")
        await ui.type("one.md")
        await ui.press("enter")
        await ui.sees("Wrote")
        await ui.press("e", "N")
        await fill_in(ui, "second thoughts")
        await ui.press("f", "x")
        await fill_in(ui, "one.md")
        await ui.sees("Wrote")
        for way_back in (["6"], ["1", "6"]):
            await ui.press("g", "*")
            await ui.sees("Nothing is starred yet")
            await ui.press(*way_back)
            await ui.sees("Attempts and runs", "2 t1 .*second thoughts")
    assert Path("mine.md").read_text() == "my paper" and "second thoughts" in Path("one.md").read_text()


async def test_two_saved_copies_of_one_answer_keep_their_own_notes(cli):
    for note in ("first", "second"):
        async with explorer("--instance", 42, "--engine", "baseline:sloppy") as ui:
            await ui.press("r")
            await ui.sees("Fails at step")
            await ui.settle()
        cli("sessions", "--star", "--note", note)
    async with explorer() as ui:
        await ui.press("g", "*")
        await ui.sees("★ first", "★ second")
        await ui.settle()
        cli("sessions", "--note", "corrected")
        await ui.press("f", "X")
        await fill_in(ui, "all.md")
        await ui.sees("Wrote")
        await ui.press("down", "enter")
        await ui.sees("Note: first")
        await ui.settle()
        await ui.press("e", "N")
        await ui.type(" again")
        await ui.press("enter")
        await ui.sees("Note: first again")
    assert "Note: corrected" in Path("all.md").read_text()
    assert [each["note"] for each in cli("sessions", "--json").rows] == ["corrected", "first again"]


async def test_a_colleague_who_lacks_the_set_is_still_told_whose_it_is():
    async with explorer("--instance", 42, "--engine", "baseline:sloppy") as ui:
        await ui.press("r")
        await ui.sees("Fails at step")
        await ui.settle()
        await ui.press("f", "e")
        await fill_in(ui, "one.jsonl")
        await ui.sees("Wrote")
    sent = Path("one.jsonl").read_text()
    Path("official.jsonl").write_text(sent.replace('"workspace": "bundled"', '"workspace": "plan-bench"'))
    async with opened("official.jsonl") as ui:
        await ui.sees("Fails at step")
        await ui.settle()
        await ui.press("f", "x")
        await fill_in(ui, "one.md")
        await ui.sees("Wrote")
    assert "PlanBench's blocksworld" in Path("one.md").read_text()
