import html
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Scored
from planbench_tui.engines.opening import EngineOptions
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.parse import parse_problem
from planbench_tui.runs.choices import Choices
from planbench_tui.sessions.export import export_attempt
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask
from tests.support.bundled import TOWER, TOWER_WORDS, bundled
from tests.support.sessions import saved_attempt
from tests.support.ui import explorer


def frames(page):
    """The text of each frame, and its picture."""
    found = re.findall(r"<section.*?<div>(.*?)</div>(.*?)</section>", page, re.DOTALL)
    return [[html.unescape(re.sub("<[^>]+>", "", part)).strip() for part in frame] for frame in found]


@pytest.fixture
def handout(cli, workspace):
    def export(answer, task="t1"):
        saved_attempt(workspace, workspace / "sessions", answer, task=task)
        assert cli("sessions", "--workspace", workspace, "--note", "<i>mine</i>", "--export", "a.html").code == 0
        return Path("a.html").read_text("utf-8")

    return export


def test_every_step_has_its_own_picture_and_reason(handout):
    page = handout(TOWER_WORDS)
    problem, *steps, end = frames(page)
    assert "left out" not in page
    assert "Goal: the red block is on top of the blue block." in problem[0] and "The goal is reached" in end[0]
    assert len({picture for _, picture in [problem, *steps]}) == 5
    assert all(line in text for line, (text, _) in zip(TOWER_WORDS.splitlines(), steps, strict=True))
    assert re.search("because .*the red block is clear", steps[2][0])
    assert re.search("Now the hand is .*holding the red block", steps[2][0])


def test_a_failing_step_says_what_is_in_the_way(handout):
    page = handout("pick up the orange block\npick up the red block\nput down the red block")
    text, picture = frames(page)[-1]
    assert "✗ Step 2" in text and "the red block is not clear" in text and "Step 1 did that" in text
    assert "orange" in picture and "·  3 put down the red block" in page


def test_replanning_begins_before_the_event(handout):
    texts = [text for text, _ in frames(handout("stack the red block on top of the red block", "t6"))]
    assert "Old step 1: unstack the blue block" in texts[1] and "The event" in texts[-2]
    assert "ever since the event" in texts[-1]


def test_a_plan_that_stops_short_says_what_is_left(handout):
    assert "the red block is not on top of the blue block" in frames(handout("pick up the orange block"))[-1][0]


def test_a_long_plan_keeps_its_ends_and_the_step_to_blame_and_says_what_is_left_out(handout):
    idle = ["pick up the orange block", "put down the orange block"] * 75
    unstack, put_down = TOWER_WORDS.splitlines()[:2]
    page = handout("\n".join([*idle, unstack, put_down, *idle, unstack, *idle]))
    texts = [text for text, _ in frames(page)]
    assert len(texts) == 104 and "too long for one page" in page
    assert texts[50].startswith("✓ Step 50:") and texts[51].startswith("Steps 51 to 150 are left out")
    assert texts[52].startswith("✓ Step 151: unstack") and texts[53].startswith("Steps 152 to 253 are left out")
    assert texts[-1].startswith("✗ Step 303") and "Step 151 did that" in texts[-1]
    assert "after 252 steps:" in page and "· 353 " in page and "and 100 more steps" in page


def test_a_plan_among_200_blocks_has_fewer_pictures(cli, workspace):
    blocks = [f"b{number}" for number in range(200)]
    start = " ".join(f"(ontable {block}) (clear {block})" for block in blocks)
    tower = TOWER.replace("a b c)", f"a b c {' '.join(blocks)})").replace("(handempty)", f"(handempty) {start}")
    problem = parse_problem(tower, bundled().domain)
    question = replace(ask("t1_zero_pddl", bundled(), 2, Planner()), problem=problem, reference=None)
    reply = Reply("\n".join(f"(pick-up {upper})\n(stack {upper} {lower})" for lower, upper in pairwise(blocks)))
    started = next(iter(Attempt(question, Choices("baseline:optimal", EngineOptions()).open()).run()))
    export_attempt(Path("a.html"), "Tall", [started, reply, Scored(question.task.score(question, reply))])
    page = Path("a.html").read_text("utf-8")
    assert len(page) < 4_000_000 and "✓ Step 398" in page and "are left out" in page


def test_a_long_conversation_and_a_long_answer_lose_their_middles(tmp_path):
    replies = [Reply(f"Turn {number}. {'word ' * 2000}The end of {number}.") for number in range(1, 501)]
    export_attempt(tmp_path / "a.html", "Talk", replies)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert len(page) < 1_100_000 and "Turn 1." in page and "The end of 500." in page and "Turn 250." not in page
    assert "too long for one page" in page and "conversation is left out" in page and "characters left out" in page


def test_outside_text_stays_text_and_nothing_is_fetched(handout):
    page = handout("(pick-up <img>)\n</pre><script>alert(1)</script>\x1b[2J")
    assert "&lt;script&gt;" in page and "&lt;i&gt;mine" in page
    assert not re.search(r"<script|<img|<i>|\x1b|src=|href=|url\(", page)


def test_an_answer_with_no_plan_still_has_a_page(handout, tmp_path):
    assert len(frames(handout("I would rather not."))) == 1
    export_attempt(tmp_path / "b.html", "A puzzle", [Reply("Forty-two.")])
    assert "Forty-two." in (tmp_path / "b.html").read_text("utf-8")


def test_it_has_a_plain_title_the_rules_and_an_optimal_plan_beside_the_answer(handout):
    page = handout("pick up the orange block")
    assert "<h1>Blocksworld, problem 2</h1>" in page
    before_the_problem = page.partition("<section")[0]
    assert "The hand holds at most one block." in before_the_problem and "[STATEMENT]" not in before_the_problem
    assert re.search(r"The plan by mock_chat</h2>.*An optimal plan</h2>\s*<pre>✓  1 unstack", page, re.DOTALL)


async def test_a_game_is_exported_once_it_is_won_with_the_plan_of_the_model(workspace):
    async with explorer("--workspace", workspace, "--instance", 2, "--engine", "baseline:sloppy") as ui:
        await ui.press("r")
        await ui.sees("VAL")
        await ui.press("p", "f", "e")
        await ui.sees("have not reached the goal yet")
        ui.app.screen.state.type_moves(TOWER_WORDS)
        await ui.settle()
        await ui.press("f", "e", "enter")
        await ui.sees("Wrote")
    page = Path("blocksworld-2.html").read_text("utf-8")
    assert re.findall("<h2>The plan by (.*)</h2>", page) == ["a person", "baseline:sloppy"]


async def test_the_explorer_suggests_a_handout(workspace):
    async with explorer("--workspace", workspace, "--instance", 2, "--engine", "baseline:optimal") as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        await ui.press("f", "e", "enter")
        await ui.sees("Wrote")
    [page] = Path().glob("*.html")
    assert len(frames(page.read_text("utf-8"))) == 6
