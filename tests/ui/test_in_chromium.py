"""Each test goes a long way, as starting an explorer takes seconds."""

import os
import re
import select
from pathlib import Path

import pytest

from tests.support.browser import DESKTOP, PHONE, Tab, chromium, serving
from tests.support.bundled import TOWER_WORDS
from tests.support.server import model_server
from tests.support.sessions import saved_attempt


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture
def url(workspace):
    """The explorer on the tower, with room for one visitor."""
    flags = ("--config", "blocksworld", "--instance", 2, "--engine", "baseline:optimal", "--max-visitors", 1)
    with serving("--workspace", workspace, *flags) as (address, _):
        yield address


def test_keys_work_without_a_click_and_a_reload_keeps_the_place(browser, url):
    tab = Tab(browser, url)
    tab.press("r")
    tab.sees("Valid plan of 4 steps", "After step 4 of 4")
    tab.click("←(?=.*Step)")
    tab.sees("After step 3 of 4")
    tab.press("ctrl+c")
    tab.sees("to copy")

    tab.press("?")
    tab.sees("╭ Help")
    browser.refresh()
    tab.sees("╭ Help", "blocksworld › 2")
    tab.click("Close")
    tab.loses("╭ Help")
    tab.sees("After step 3 of 4")
    tab.click(r"\[(?=.*Instance)")
    tab.sees("blocksworld › 1")

    Tab(browser, url).sees("The explorer is full")
    browser.switch_to.window(tab.handle)
    tab.press("q")
    tab.sees("close this tab", "blocksworld › 1")


def test_every_way_back_to_the_page_gives_the_whole_frame(browser, url):
    tab = Tab(browser, url)
    tab.press("r")
    tab.sees("After step 4 of 4", "VAL agrees")
    frame = tab.lines

    def leave_and_return():
        browser.get("about:blank")
        browser.back()

    def lose_the_connection():
        tab.run("client.socket.close()")
        tab.sees("The connection was lost")
        browser.find_element("link text", "Open the explorer here").click()

    def return_in_a_smaller_window():
        browser.get("about:blank")
        tab.resize(900, 600)
        browser.get(url)
        tab.until(lambda: tab.lines and "Help" in tab.lines[-1] and "Explore" in tab.lines[0], "both bars")
        tab.resize(*DESKTOP)

    for come_back in [*[browser.refresh] * 4, leave_and_return, lose_the_connection, return_in_a_smaller_window]:
        come_back()
        tab.until(lambda: tab.lines == frame, f"the same frame after {come_back.__name__}")


def test_ctrl_v_pastes_an_answer(browser, url):
    tab = Tab(browser, url)
    tab.sees("Help")
    tab.copy(TOWER_WORDS)
    tab.press("ctrl+v")
    tab.sees("Valid plan of 4 steps", "pasted")


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="it finds and watches a process as Linux does")
def test_an_explorer_ends_with_a_server_that_is_killed(browser, workspace):
    with serving("--workspace", workspace) as (url, server):
        tab = Tab(browser, url)
        tab.sees("Help")
        [explorer] = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
        with os.fdopen(os.pidfd_open(int(explorer))) as ending:
            server.kill()
            assert select.select([ending], [], [], 60)[0]
        tab.sees("The connection was lost")


def test_a_phone_needs_only_a_finger(browser, url):
    tab = Tab(browser, url, PHONE)
    tab.click("r Run")
    tab.sees("After step 4 of 4")
    assert tab.fits and tab.cell[1] * tab.run("return visualViewport.scale") >= 15
    assert tab.run("return document.activeElement.inputMode") == "none"
    tab.click_button("←")
    tab.sees("After step 3 of 4")
    tab.click(r"1/\d›")
    tab.sees(r"2/\d›")

    tab.click("Help")
    first_line = re.escape(tab.line_after("╭ Help"))
    tab.drag("╭ Help", 300, -200)
    tab.loses(first_line)
    tab.drag("╭ Help", 100, 300)
    tab.sees(first_line)
    tab.click("Close")
    tab.loses("╭ Help")

    tab.click_button("menu")
    tab.sees("Commands")
    tab.click("^ blocksworld")
    tab.loses("Commands")


def test_a_game_on_a_phone_has_its_goal_in_sight_and_cannot_be_quit(browser):
    with serving("--config", "blocksworld", "--instance", 42) as (url, _):
        tab = Tab(browser, url, PHONE)
        tab.click("Run")
        tab.sees("VAL agrees")
        tab.click("p Solve")
        tab.sees("! the yellow block is on top of the orange block", "! the white block is on top of the yellow block")
        assert len(re.findall("• ", tab.text)) == 3 and "Quit" not in tab.text
        tab.click("• pick up the yellow")
        tab.click("enter Move")
        tab.sees("• put down the yellow")
        tab.press("q")
        tab.sees("close this tab")
        tab.press("6")
        tab.sees("A visitor may not")

        tab.click("e Edit")
        tab.click("Choose an event")
        tab.click("slips")
        tab.sees("◆ Meanwhile")
        browser.refresh()
        tab.sees("◆ Meanwhile", "Since the event")


def test_replans_keys_act_or_say_why_not_after_a_game_is_left(browser, url):
    tab = Tab(browser, url)
    tab.click("p Solve")
    tab.click("enter Move")
    tab.sees("after step 1 of 1")
    tab.click("esc Back")
    tab.loses("Possible moves")
    tab.click("2 Replan")
    tab.sees("would give away the game")
    tab.press("r")
    tab.sees("hidden until you finish your game")
    tab.click("→ Show")
    tab.sees("Timeline", "r Run")
    tab.click("p Solve")
    tab.sees("Possible moves")
    tab.click("esc Back")
    tab.sees("Timeline")
    tab.press("r")
    tab.sees("Valid plan", "VAL agrees")


def test_the_report_and_a_handout_fit_a_phone_and_run_no_script(browser, cli, workspace):
    answer = f"{TOWER_WORDS}pick up the blue block\n[PLAN END]\n<script>document.title = 'ran'</script> {'x' * 200}"
    with model_server(lambda request: answer) as server:
        flags = ("--config", "blocksworld", "--task", "t1", "--specific_instances", 2, "--base-url", server.url)
        cli("run", "--workspace", workspace, "--engine", f"{'long' * 15}_chat", *flags)
    cli("report", "--workspace", workspace, "--html", "report.html")
    saved_attempt(workspace, workspace / "sessions", answer)
    cli("sessions", "--workspace", workspace, "--export", "handout.html")
    for name, promised in (("report", "✗ step 5 pick up the blue block"), ("handout", "✗ Step 5: pick up the blue")):
        tab = Tab(browser, Path(f"{name}.html").absolute().as_uri(), PHONE)
        tab.run("for (const each of document.querySelectorAll('details')) each.open = true")
        assert tab.fits and browser.title != "ran"
        tab.sees(promised, "Goal: the red block", "<script>")
