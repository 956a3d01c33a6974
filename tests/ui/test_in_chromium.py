"""Each test goes a long way, as starting an explorer takes seconds."""

import re
from pathlib import Path

import pytest

from tests.support.browser import PHONE, Tab, chromium, serving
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
    with serving("--workspace", workspace, *flags) as address:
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
    tab.sees("╭ Keys")
    browser.refresh()
    tab.sees("╭ Keys", "blocksworld › 2")
    tab.click("Close")
    tab.loses("╭ Keys")
    tab.sees("After step 3 of 4")
    tab.click(r"\[(?=.*Instance)")
    tab.sees("blocksworld › 1")

    Tab(browser, url).sees("The explorer is full")
    browser.switch_to.window(tab.handle)
    tab.press("q")
    tab.sees("The explorer has closed")
    Tab(browser, url).sees("blocksworld › 2")


def test_a_phone_needs_only_a_finger(browser, url):
    tab = Tab(browser, url, PHONE)
    tab.click("Run(?=.*Help)")
    tab.sees("After step 4 of 4")
    assert tab.fits and tab.cell[1] * tab.run("return visualViewport.scale") >= 15
    assert tab.run("return document.activeElement.inputMode") == "none"
    tab.click_button("←")
    tab.sees("After step 3 of 4")
    tab.click(r"1/\d›")
    tab.sees(r"2/\d›")

    tab.click("Help")
    first_line = re.escape(tab.line_after("╭ Keys"))
    tab.drag("╭ Keys", 300, -200)
    tab.loses(first_line)
    tab.drag("╭ Keys", 100, 300)
    tab.sees(first_line)
    tab.click("Close")
    tab.loses("╭ Keys")

    tab.click_button("menu")
    tab.sees("Commands")
    tab.click("^ blocksworld")
    tab.loses("Commands")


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
