"""Values and constraints, on each screen that steps through a plan."""

from tests.support.beyond import POCKET, SHOP
from tests.support.ui import explorer, opened

MUSEUM = ("--config", "museum", "--instance", 1, "--engine", "baseline:sloppy")


async def test_values_show_with_what_each_step_changed(tmp_path):
    files = {"domain.pddl": SHOP, "problem.pddl": POCKET, "plan.txt": "(buy kite)\n(buy top)\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    async with opened(*(tmp_path / name for name in files)) as ui:
        await ui.sees("Step 2 needs at least 3 coins, and there is 1", r"\(= \(coins\) 1\)")
        await ui.press("left")
        await ui.sees(r"~ the number of coins is 1 \(was 4\)", r"coins ■+□+ 1\*")


async def test_a_move_that_breaks_a_constraint_is_marked_until_it_is_undone():
    async with explorer(*MUSEUM) as ui:
        await ui.press("p")
        await ui.sees("kept: at all times", "walk from the lobby to the gallery")
        await ui.press("down", "enter", "down", "down", "enter")
        await ui.sees("broken: at all times", "Step 2 breaks the constraint")
        await ui.press("left")
        await ui.sees("kept: at all times")


async def test_constraints_go_on_across_an_event():
    async with explorer(*MUSEUM) as ui:
        await ui.press("2")
        await ui.sees("the event strikes")
        await ui.press("r")
        await ui.sees("VAL agrees")
        for _ in range(16):
            await ui.press("left")
            assert "unexpected fault" not in ui.text
        await ui.sees("at the start|initially")


async def test_folded_constraints_are_counted_on_a_line_of_their_own_and_unfold_in_sight():
    async with explorer("--config", "museum", "--instance", 5, size=(100, 30)) as ui:
        await ui.sees(r"Goal and constraints +│", r"and \d more met \(v f\)")
        await ui.press("v", "f")
        await ui.sees("▸✓ kept: ", "Never changes")
        assert "more met" not in ui.text


async def test_what_is_still_to_go_is_called_a_cost_where_steps_have_costs(tmp_path):
    files = {
        "domain.pddl": "(define (domain toll) (:requirements :action-costs) (:predicates (over))"
        "(:functions (total-cost)) (:action cross :parameters () :effect (and (over) (increase (total-cost) 7))))",
        "problem.pddl": "(define (problem p) (:domain toll) (:init (= (total-cost) 0)) (:goal (over))"
        "(:metric minimize (total-cost)))",
        "plan.txt": "(cross)\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    async with opened(*(tmp_path / name for name in files)) as ui:
        await ui.sees("cost to go")
