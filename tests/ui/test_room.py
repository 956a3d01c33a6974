import re
import threading

import pytest
from rich.ansi import AnsiDecoder
from rich.color import Color
from rich.console import Console
from textual.geometry import Region

from planbench_tui.explorer import commands
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.pddl.model import show
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.simulate import unmet_goal
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo
from planbench_tui.ui.kit.repaint import _SparingUpdate
from planbench_tui.ui.workbench.panes import _to_go
from tests.support.bundled import TOWER_PLAN, TOWER_WORDS, bundled, tower
from tests.support.server import model_server
from tests.support.ui import explorer
from tests.ui.test_explore import WRONG, on_tower

SIZES = pytest.mark.parametrize("size", [(120, 40), (80, 24)], ids=["120x40", "80x24"])
DITHER = (("pick-up", "c"), ("put-down", "c"))


def text_of(ui, pane):
    area = pane.area
    return "\n".join(line[area.x : area.right] for line in ui.text.split("\n")[area.y : area.bottom])


def places(view):
    return [(pane.title, pane.area) for pane in view.all_panes if pane.display]


async def walk_with_everything_in_sight(ui, size):
    view = ui.app.screen.shown
    panes, plan = view.panes, view.bench.inspection.answered
    await ui.press("g", "s", "0", "enter")
    await ui.sees("Initially")
    layout = places(view)
    assert panes.words.area.y == panes.pddl.area.y
    for number in range(1, (plan.failed_step or len(plan.steps)) + 1):
        await ui.press("right")
        words, pddl = text_of(ui, panes.words), text_of(ui, panes.pddl)
        state, before = plan.states[min(number, plan.executed)], plan.states[number - 1]
        for mark, facts in (("+", state - before), ("−", before - state)):
            for fact in facts:
                assert f"{mark} {show(fact)}" in pddl and f"{mark} {view.bench.wording.fact(fact)}" in words
        if number == plan.failed_step:
            assert all(f"✗ {literal}" in pddl for literal in plan.unmet)
        if plan.failed_step:
            assert f"Fails at step {plan.failed_step}" in ui.text
        unmet = unmet_goal(plan.problem, state)
        in_sight = [literal for literal in unmet if f"! {literal}" in pddl]
        counted = re.search(r"(\d+) more unmet", words)
        assert "Goal" in words and bool(in_sight) == bool(unmet)
        assert len(in_sight) + (int(counted[1]) if counted else 0) == len(unmet)
        step = show(plan.steps[number - 1]) if size == (120, 40) else "("
        assert re.search(rf"▸[✓✗] +{number} [ −] {re.escape(step)}", text_of(ui, panes.plan))
        assert places(view) == layout


@SIZES
@pytest.mark.parametrize("domain", ["sokoban", "barman", "depots", "logistics", "blocksworld"])
async def test_the_change_the_fault_and_the_goal_are_in_sight_on_every_step(domain, size):
    async with explorer("--config", domain, "--instance", 25, size=size) as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        await ui.until(lambda: not ui.app.screen.jobs.running("run: cost to go"))
        await walk_with_everything_in_sight(ui, size)


@SIZES
async def test_so_they_are_in_a_long_answer(workspace, size):
    with model_server(plan_text(DITHER * 22 + tuple(TOWER_PLAN))) as server:
        async with on_tower(workspace, server, size=size) as ui:
            await ui.press("r")
            await ui.sees("Valid plan of 48 steps.*VAL")
            await ui.settle()
            await walk_with_everything_in_sight(ui, size)


async def test_a_picture_taller_than_its_pane_scrolls_to_what_moved():
    async with explorer("--config", "logistics", "--instance", 42) as ui:
        await ui.sees("21 steps")
        view = ui.app.screen.shown
        await ui.until(lambda: view.bench.inspection.reference)
        picture = view.panes.picture
        for step in view.bench.inspection.reference.steps:
            await ui.press("right")
            assert len(picture.rows) > picture.page
            assert f"{view.bench.wording.object(step[1])}*" in text_of(ui, picture)
            assert "Last move:" in text_of(ui, picture) and "v b shows more" in text_of(ui, picture)
        await ui.press("g", "s", "0", "enter")
        await ui.sees("At the start")


@SIZES
async def test_the_first_picture_is_whole_and_keeps_its_columns_when_the_answer_comes(size):
    async with explorer(size=size) as ui:
        await ui.sees("6 steps")
        panes = ui.app.screen.shown.panes
        assert all(part in text_of(ui, panes.picture) for part in ("hand", "c:orange", "a:red", "▀▀▀"))
        columns = [(pane.area.x, pane.area.width) for pane in (panes.words, panes.pddl)]
        await ui.press("r")
        await ui.sees("VAL agrees")
        assert [(pane.area.x, pane.area.width) for pane in (panes.words, panes.pddl)] == columns


async def test_the_plan_stays_put_while_the_answer_streams_and_why_waits_for_something_to_say(workspace):
    go_on = threading.Event()

    def reply(_):
        yield WRONG
        go_on.wait(30)
        yield "[PLAN END]"

    with model_server(reply) as server:
        async with on_tower(workspace, server) as ui:
            panes = ui.app.screen.shown.panes
            problem_height = panes.words.area.height
            assert panes.plan.title == "Optimal" and not panes.why.display
            await ui.press("r")
            await ui.sees("Step 2 needs", "Answering")
            streaming = panes.plan.area
            assert not panes.why.display and panes.words.area.height < problem_height
            go_on.set()
            await ui.sees("Why", "Optimal: 4 steps, cost 4", r"✓ 1 +\(unstack b a\)", r"\+ optimal: \(put-down b\)")
            assert ui.text.count("(unstack b a)") == 1
            assert panes.plan.area == streaming


async def test_facts_that_never_change_are_folded_until_asked_for():
    async with explorer("--config", "sokoban", "--instance", 25) as ui:
        await ui.sees(r"Press v f for \d+ more facts")
        assert "is clear" not in ui.text
        await ui.press("v", "f")
        await ui.sees("cell_1_1 is clear")
        await ui.press("pagedown", "pagedown")
        await ui.sees(r"\(lies ")
        await ui.press("v", "f")
        await ui.sees("Goal", "Press v f for")


async def test_a_step_is_reached_by_number_and_a_plan_plays_to_its_end(workspace):
    with model_server(TOWER_WORDS) as server:
        async with on_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Valid, and optimal")
            await ui.press("g", "s", "9", "enter")
            await ui.sees("There is no step '9'. Give a number from 0 to 4")
            await ui.press("g", "s", "2", "enter")
            await ui.sees("After step 2 of 4")
            await ui.press("space")
            await ui.sees("After step 4 of 4")
            await ui.press("space")
            await ui.sees("After step 1 of 4")


@SIZES
async def test_the_domain_opens_wide_at_the_failing_action(workspace, size):
    with model_server(WRONG) as server:
        async with on_tower(workspace, server, size=size) as ui:
            domain = ui.app.screen.shown.panes.domain
            await ui.press("r")
            await ui.sees("Fails at step 2")
            await ui.press("tab", "tab")
            assert "(:action pick-up" in text_of(ui, domain).split("\n")[1] and domain.columns > 60
            await ui.press("left")
            assert "(:action unstack" in text_of(ui, domain)


async def test_a_draft_stands_in_for_the_answer_until_a_round_is_shown(workspace):
    with model_server(TOWER_WORDS) as server:
        async with on_tower(workspace, server) as ui:
            view = ui.app.screen.shown
            await ui.press("r")
            await ui.sees("Valid, and optimal", "to go")
            cursor = view.panes.response.cursor
            view.bench.inspection.draft = judge(view.bench.inspection.problem, [("pick-up", "a")])
            await ui.press("x")
            await ui.sees("╭ Draft", "Step 1 is impossible: the red block is not")
            assert "to go" not in ui.text and view.panes.response.cursor == cursor
            view.bench.show_round(0)
            await ui.press("x")
            await ui.sees("╭ Plan", "Valid, and optimal")


def test_the_best_plan_known_outranks_an_unproved_reference():
    def unproved(plan):
        return Solution("satisficing", tuple(plan), len(plan), "any", 0)

    shown = Inspection(tower(), bundled("blocksworld").wording, solution=unproved(DITHER * 3 + tuple(TOWER_PLAN)))
    assert shown.best.cost == 10
    shown.draft = judge(shown.problem, DITHER + tuple(TOWER_PLAN))
    assert (shown.best.cost, shown.best.source) == (6, "this draft")

    costs = CostToGo(judge(tower(), TOWER_PLAN[:1]))
    costs.take(shown.solution)
    costs.take(unproved(TOWER_PLAN[1:]))
    assert (costs.shortcut.plan, costs.shortcut.cost) == (tuple(TOWER_PLAN), 4)


async def test_a_sparing_repaint_looks_the_same_as_textuals_in_fewer_bytes(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")

    def cells(sent):
        line = next(AnsiDecoder().decode(re.sub(r"\x1b\[\d+;\d+H", "", sent)))
        styles = (line.get_style_at_offset(console, offset) for offset in range(len(line)))
        looks = [
            (
                each.color or Color.default(),
                each.bgcolor or Color.default(),
                bool(each.bold),
                bool(each.reverse),
                bool(each.dim),
            )
            for each in styles
        ]
        return list(zip(line.plain, looks, strict=True))

    console = Console(color_system="truecolor")
    async with explorer() as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        compositor = ui.app.screen._compositor
        for y in range(38):
            compositor._dirty_regions = {Region(0, y, 120, 1)}
            update = compositor.render_partial_update()
            ours, theirs = update.render_segments(console), super(_SparingUpdate, update).render_segments(console)
            assert cells(ours) == cells(theirs) and len(ours) < len(theirs)


async def test_the_panes_hold_still_between_recorded_answers_and_a_missing_one_leaves_the_optimal_plan(workspace, cli):
    place = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1")
    assert cli("run", *place, "--engine", "baseline:optimal", "--specific_instances", 2).code == 0
    async with explorer(*place, "--instance", 2, "--engine", "replay:baseline_optimal") as ui:
        await ui.sees("Valid plan")
        screen = ui.app.screen
        before = screen.shown.panes.words.area, screen.shown.panes.response.area.y
        screen.perform(commands.NEXT_INSTANCE)
        assert not screen.bench.transcript
        assert (screen.shown.panes.words.area, screen.shown.panes.response.area.y) == before
        await ui.sees(r"Optimal ─+ \d+ steps")
        assert "No answer came" in text_of(ui, screen.shown.panes.response) and ui.text.count("to instance 3") == 1
        await ui.press("r")
        await ui.sees(r"No verdict: .* recorded\. Try", "No answer came")


async def test_the_step_stays_in_view_when_the_terminal_shrinks():
    async with explorer("--config", "logistics", "--instance", 42) as ui:
        await ui.until(lambda: ui.app.screen.bench.inspection.reference)
        await ui.press("g", "s", "8", "enter")
        await ui.sees("▸✓  8 ")
        await ui.pilot.resize_terminal(80, 24)
        await ui.sees("Response │ Prompt │ Picture", "▸✓  8 ")


async def test_a_filter_that_leaves_no_other_instance_is_named():
    async with explorer(size=(80, 24)) as ui:
        await ui.press("/", "4", "2", "enter", "enter", "]")
        await ui.sees("No other instance passes the filter '42'")
        await ui.press("escape", "]")
        await ui.sees("› 43 ›")


async def test_a_task_that_a_domain_lacks_is_replaced_aloud_and_comes_back(workspace):
    text = (workspace / "configs/blocksworld.yaml").read_text()
    files = [line for line in text.splitlines() if line.startswith(("domain_file", "instance"))]
    (workspace / "configs/unworded.yaml").write_text("\n".join(["domain_name: unworded", *files]))
    async with explorer("--workspace", workspace, "--config", "blocksworld", "--task", "t1_zero") as ui:
        await ui.press("d", *"unworded", "enter")
        await ui.sees("The task is now t1_pddl")
        await ui.press("d", *"blocksworld", "enter")
        await ui.sees(r"blocksworld › \d+ › t1_zero.* ·")


@pytest.mark.parametrize("size", [(120, 40), (100, 30), (80, 24)])
async def test_the_reason_for_a_fault_is_always_in_sight_and_said_once(size):
    async with explorer("--instance", 42, size=size) as ui:
        for keys in ("r", "z", "z", "v b", "v b", *["tab"] * 8):
            await ui.press(*keys.split())
            await ui.settle()
            assert len(re.findall(r"(Step 4 is impossible|Fails at step 4|Why): the hand is not", ui.text)) == 1


@pytest.mark.parametrize(("cost", "shown"), [(3, "≤3 "), (0, "0 ")])
def test_a_cost_to_go_that_is_not_proved_is_a_bound_unless_it_is_nothing(cost, shown):
    costs = CostToGo(judge(tower(), ()), [Solution("satisficing", (), cost, "kairos", 0)])
    assert _to_go(costs, 0) == ((shown, "dim"),)


async def test_the_smallest_screen_names_every_section_and_shows_the_reason_after_a_fault():
    async with explorer("--instance", 42, "--engine", "baseline:sloppy", size=(80, 24)) as ui:
        await ui.sees("3 Translate .* 6 Sessions", r"t1 \(plan generation\)", r"f f\s+fetches")
        await ui.press("r")
        await ui.sees("Step 4 is impossible", r"\+ optimal: \(put-down b\)")


async def test_a_menu_says_what_is_out_of_sight_and_why_an_entry_does_not_apply():
    async with explorer(size=(80, 24)) as ui:
        await ui.press("f", "home")
        await ui.sees("─ no answer is on screen to export ╯")
    async with explorer(size=(80, 12)) as ui:
        await ui.press("g")
        await ui.sees(r"\d more: ↑↓ scroll")
