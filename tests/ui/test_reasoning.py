"""Reading a model's reasoning: folding it, searching it, and stepping through its drafts."""

import json
import threading

import pytest

from planbench_tui.base.growing import GrowingText, pieces
from planbench_tui.reading.thoughts import thoughts_in
from planbench_tui.sessions.saved import saved_attempts
from planbench_tui.ui.kit.rows import text_rows
from planbench_tui.ui.kit.search import TextSearch
from tests.support.bundled import TOWER_WORDS
from tests.support.server import chunk, model_server
from tests.support.ui import build_from, explorer, running
from tests.ui.test_snapshots import Text, masked

MOVES = TOWER_WORDS.splitlines()
WRONG = f"{MOVES[0]}\n{MOVES[2]}"
MUSING = "\n".join(f"Thought number {number}." for number in range(150))


def numbered(plan):
    return "\n".join(f"{number}. {step}" for number, step in enumerate(plan.splitlines(), 1))


TRACE = "\n\n".join([MUSING, numbered(WRONG), "A Zebra.", MUSING, numbered(TOWER_WORDS), "zebra two", MUSING])


def thinking(_):
    yield chunk(reasoning_content=TRACE)
    yield WRONG


def on_the_tower(workspace, server, size=(120, 40)):
    place = ("--workspace", workspace, "--config", "blocksworld", "--instance", 2)
    return explorer(*place, "--engine", "mock_chat", "--base-url", server.url, size=size)


def test_a_search_counts_what_is_added_and_marks_the_letters_that_match():
    search, text = TextSearch("AB"), "ab\n" * 300
    search.count_in(text_rows(text))
    search.count_in(text_rows(f"{text}İ aB, Ab\n"))
    search.start_at(300)
    assert (search.place, search.row) == ("301 of 302", 300)
    assert search.spans(300, (("İ aB, Ab", ""),)) == (("İ ", ""), ("aB", " found"), (", ", ""), ("Ab", " match"))


def test_a_long_line_is_cut_between_words_however_it_arrives():
    line, growing = "zebras " * 1000, GrowingText()
    for start in range(0, len(line), 37):
        growing.add(line[start : start + 37])
    assert [text for _, text in growing.parts] == pieces(line)
    assert sum(piece.count("zebras") for piece in pieces(line)) == 1000


@pytest.mark.parametrize("answer", ["<think>\nHm.\n</think>\nSo.", "Hm.</think>So.", "So.[THINK]Hm."])
def test_inline_reasoning_is_taken_out_without_its_marks(answer):
    assert thoughts_in(answer) == "Hm."


async def test_reasoning_streams_in_view_then_folds_and_is_searched(workspace):
    go_on = threading.Event()

    def reply(_):
        yield chunk(reasoning_content=TRACE)
        go_on.wait(30)
        yield WRONG

    with model_server(reply) as server:
        async with on_the_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Thought number 149")
            go_on.set()
            await ui.sees("Fails at step 2", f"Reasoning of {len(TRACE):,} characters", "2 drafts")
            assert "Thought number" not in ui.text
            await ui.press("v", "s", *"zebra", "enter")
            await ui.sees("A Zebra", "1 of 2 “zebra”")
            await ui.press("n")
            await ui.sees("zebra two", "2 of 2 “zebra”")
            await ui.settle()
            await ui.press("escape", "escape")
            await ui.sees("v r opens")
    [saved] = saved_attempts(workspace.glob("sessions/*.jsonl"))
    assert saved.matches("zebra") and not saved.matches("giraffe")


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_a_draft_is_stepped_through_and_never_changes_the_mark(workspace, size, snapshot):
    with model_server(thinking) as server:
        async with on_the_tower(workspace, server, size) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 2")
            await ui.settle()
            await ui.press("v", "r")
            await ui.sees("Draft 2 of 2 is the first valid one", "thrown", "·✗·+✓·")
            await ui.press("n", "n", "left")
            shown, trace = ui.app.screen.bench.inspection, ui.app.screen.shown.reasoning.trace
            assert shown.draft.valid and shown.step == 3
            assert "".join(text for text, _ in trace.rows[trace.cursor].spans) == f"3. {MOVES[2]}"
            await ui.sees(r"✓ Draft 2 of 2\.", "✓3┃ 3", "draft 2 is valid", "✗ The final answer is wrong")
            await ui.settle()
            width = trace.area.width
            assert masked("\n".join(line[:width] for line in ui.text.splitlines()[trace.area.y : -3])) == snapshot(
                extension_class=Text
            )
            await ui.pilot.click(
                trace, offset=(2 + [sign for sign, _ in trace.head[-2]].index("✗"), len(trace.head) - 1)
            )
            await ui.sees(r"✗ Draft 1 of 2\.", "(Fails at step 2|Step 2 is impossible): the hand")
            await ui.press("g", "b")
            assert shown.draft is None and not shown.score.correct


async def test_results_search_the_reasoning_and_inline_reasoning_folds(cli, workspace, tmp_path):
    place = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--out", tmp_path / "out")
    cli("run", *place, "--engine", "baseline:optimal", "--specific_instances", 1, 2)
    [path] = (tmp_path / "out/results").rglob("*.json")
    stored = json.loads(path.read_text())
    stored["instances"][0]["response_object"] = {"reasoning": f"{MUSING}\nA giraffe."}
    stored["instances"][1]["llm_raw_response"] = f"<think>\n{TRACE}\n</think>\n{WRONG}"
    path.write_text(json.dumps(stored))
    async with running(build_from(["open", path, "--workspace", workspace])) as ui:
        await ui.settle()
        if "optimal length, verdict" not in ui.text:
            await ui.press("enter")
        await ui.press("/", *"giraffe", "enter")
        await ui.sees("verdict · 1 of 2", "A giraffe", "1 of 1 “giraffe”")
        await ui.press("/", "ctrl+u", "enter", "down", "enter")
        await ui.sees("Fails at step 2", f"Reasoning of {len(TRACE):,} characters", "2 drafts", "▸✗2│ pick up")
        assert "Thought number" not in ui.text


async def test_the_glossary_above_unmasked_reasoning_names_the_objects_too():
    flags = ("--config", "mystery_blocksworld", "--instance", 2, "--task", "t1_zero", "--engine", "mock_chat")
    with model_server([chunk(reasoning_content="Let me think."), "succumb object a"]) as server:
        async with explorer(*flags, "--base-url", server.url) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 1")
            await ui.settle()
            await ui.press("v", "u", "v", "r")
            await ui.sees("attack = pick-up", r"object b = blue")
