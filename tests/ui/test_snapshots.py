"""Every screen as text, at both sizes. After a change that you meant, run pytest with --snapshot-update."""

import contextlib
import re
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.bundled import TOWER, bundled, workspace_with
from tests.support.course import MARK, hand_in
from tests.support.drawing import drawing_watched
from tests.support.kitchen import POWER_CUT, dinner_files
from tests.support.official import fetch_stand_in
from tests.support.ui import build_from, running

pytestmark = pytest.mark.parametrize("size", [(120, 40), (80, 24)], ids=["120x40", "80x24"])

# What differs from run to run. A mask takes in the padding beside it, whose width depends on what is masked.
MASKS = {
    r"\d{4}-\d\d-\d\d \d\d:\d\d": "YYYY-MM-DD hh:mm",
    r"\d\d:\d\d:\d\d": "hh:mm:ss",
    r"─* \S+\.jsonl, attempt": "─ SESSION, attempt",
    r"Watching.*\n.*": "Watching PATH\n",
    r"(?m) +$": "",
}


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def masked(text):
    for pattern, mask in MASKS.items():
        text = re.sub(pattern, mask, text)
    return f"{text}\n"


@pytest.fixture
def tour(snapshot, size):
    """Opens the explorer by a command line, and gives a function that presses keys and compares the screen."""

    @contextlib.asynccontextmanager
    async def start(*command_line):
        changed = []

        async def shot(name, keys=""):
            await ui.settle()
            for key in keys.split():
                await ui.press(key)
                await ui.settle()
            text = masked(ui.text)
            stored = snapshot(name=name, extension_class=Text)
            if text != stored:
                changed.append("\n".join([name, *stored.get_assert_diff()]))

        with drawing_watched():
            async with running(build_from(command_line), size) as ui:
                yield shot
        if changed:
            pytest.fail("\n\n".join(changed), pytrace=False)

    return start


@pytest.fixture
def blocks():
    """By a relative path, so that no screen shows the name of a temporary folder."""
    workspace_with(Path("blocks").absolute())
    return ("--workspace", "blocks", "--config", "blocksworld")


async def test_paired_runs(tour, blocks):
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("cost", "e p x ctrl+s a t h i enter enter")
        await shot("result", "r")


async def test_explore(tour):
    async with tour("--instance", 40) as shot:
        await shot("fresh")
        await shot("help", "?")
        await shot("menu", "escape a")
        await shot("palette", "escape ctrl+p")
        await shot("picker", "escape t")
        await shot("answered", "escape r")
        await shot("library", "g l")


async def test_several_attempts(tour, blocks):
    async with tour(*blocks, "--instance", 2, "--versus", "baseline:optimal") as shot:
        await shot("pair", "r")
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("samples", "a n ctrl+u 3 enter")
    async with tour(*blocks, "--instance", 2, "--strategy", "formalize") as shot:
        await shot("formalized", "r")
        await shot("worlds", "v c")


async def test_back_prompting(tour, blocks):
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("second-round", "r a c")
        await shot("first-round", "g R")


async def test_a_world_where_the_plan_works(tour):
    async with tour("--instance", 40) as shot:
        await shot("supposed", "r v y enter")


async def test_readings(tour, blocks):
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("readings", "r e r")


async def test_one_problem(tour):
    async with tour("--instance", 50, "--engine", "baseline:optimal") as shot:
        await shot("replan", "2 r")
        await shot("translate", "3")
        await shot("play", "1 p enter")


async def test_rules(tour):
    async with tour("--config", "barman") as shot:
        await shot("rules", "3 v r n")
    async with tour("--instance", 3) as shot:
        await shot("rebuilt", "3 a b a b")


async def test_opened_pddl(tour):
    Path("domain.pddl").write_text(bundled().domain_path.read_text())
    Path("tower.pddl").write_text(TOWER)
    Path("plan.txt").write_text("(unstack b a)\n(pick-up a)\n")
    async with tour("open", "domain.pddl", "tower.pddl", "plan.txt") as shot:
        await shot("opened-pddl")


async def test_results(tour, cli, blocks):
    for engine in ("baseline:optimal", "baseline:sloppy"):
        cli("run", *blocks, "--task", "t1", "--engine", engine)
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("all-models", "v a")
        await shot("results", "4")
        await shot("compare", "space j space")
        await shot("failures", "v y")
        await shot("answers", "escape escape enter")
        await shot("opened-answer", "enter")
    [path] = Path("blocks/results").glob("*/*sloppy*/task_1_plan_generation.json")
    async with tour("open", path, *blocks) as shot:
        await shot("opened-results")


async def test_official_table(tour):
    fetch_stand_in()
    async with tour("--config", "official:blocksworld") as shot:
        await shot("official", "4 v o")
        await shot("official-hard", "left")
        await shot("official-answer", "left enter enter v d enter")


async def test_sweep(tour, cli):
    cli("sweep", "--config", "blocksworld", "--engine", "baseline:optimal", "--sizes", 3, 5, "--count", 2, "--disguise")
    async with tour() as shot:
        await shot("sweep", "4 enter")


async def test_sessions(tour, blocks):
    async with tour(*blocks, "--instance", 2) as shot:
        await shot("sessions", "r 6")
    [path] = Path("blocks/sessions").rglob("*.jsonl")
    async with tour("open", path, *blocks) as shot:
        await shot("opened-session", "enter")


async def test_author(tour):
    async with tour() as shot:
        await shot("author-fresh", "5 s")
        await shot("author", "r")


async def test_reason_and_tree(tour):
    async with tour("--engine", "baseline:optimal") as shot:
        await shot("reason", "5 l r")
        await shot("saved-reasoning", "6 enter")
    async with tour("--instance", 40, "--strategy", "mcts", "--engine", "baseline:optimal") as shot:
        await shot("tree", "r")


async def test_course(tour):
    hand_in()
    async with tour(*MARK, "--show") as shot:
        await shot("class", "n")


async def test_bdi(tour):
    async with tour() as shot:
        await shot("bdi", "5 b")


async def test_playbook(tour):
    Path("pool.json").write_text('{"items": [{"text": "Clear a block first."}, {"text": "Build from the bottom."}]}')
    async with tour("open", "pool.json") as shot:
        await shot("playbook", "space")


async def test_timeline(tour):
    async with tour("open", *dinner_files(Path(), "1.5: (cook pie) [6.5]\n" + POWER_CUT)) as shot:
        await shot("fault")
