"""Keys, the mouse, dialogs and themes, as every screen has them."""

import pytest
from textual import events
from textual.widgets import Input, OptionList

from planbench_tui.base.files import write_text
from planbench_tui.base.settings import settings_path
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice
from planbench_tui.ui.kit.rows import row
from planbench_tui.ui.kit.timers import after
from tests.support.ui import explorer

MARKUP = "[/x] [PLAN] \x1b[2J$1"


def burst(ui, *keys):
    """All at once, as keys arrive when they were typed ahead over a slow connection."""
    for key in keys:
        ui.app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))


def place_of(ui, text):
    lines = ui.text.splitlines()
    y = max(number for number, line in enumerate(lines) if text in line)
    return lines[y].index(text), y


async def click(ui, text):
    await ui.until(lambda: text in ui.text, text)
    await ui.settle()
    x, y = place_of(ui, text)
    # As a terminal reports it. The pilot's own click would also land on a dialog that the press has opened.
    for kind in (events.MouseDown, events.MouseUp):
        ui.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await ui.pilot.pause()


async def test_keys_typed_ahead_reach_each_dialog_and_screen_in_turn():
    async with explorer("--instance", 40) as ui:
        burst(
            ui,
            "t",
            *"t7",
            "ctrl+u",
            *"t2x",
            "backspace",
            "enter",
            "]",
            "3",
            *"et",
            "ctrl+u",
            *"q1",
        )
        await ui.sees("How is this read", "│ q1 ")
        burst(ui, "escape", "1")
        await ui.sees("› 41 › t2")


async def test_the_palette_runs_a_command_whose_title_and_enter_come_at_once():
    async with explorer() as ui:
        burst(ui, "ctrl+p", *"Choose the model", "enter", *"optimal", "enter")
        await ui.sees("t1.* · baseline:optimal")
        burst(ui, ":", *"zzzz", "enter", "escape", "2")
        await ui.sees("Old plan")


async def test_every_title_finds_its_own_command(monkeypatch):
    async with explorer() as ui:
        screen, performed = ui.app.screen, []
        table = screen.command_table
        wanted = [each for each in table.offered if each.name.startswith(("show", "next", "edit", "previous"))]
        monkeypatch.setattr(screen, "perform", performed.append)
        for command in set(filter(table.applies, wanted)) - {*commands.MENUS, *commands.MOVING}:
            table.perform(commands.PALETTE)
            ui.app.post_message(events.Paste(command.title))
            burst(ui, "enter")
            await ui.until(lambda command=command: performed[-1:] == [command], command.name)


async def test_each_footer_key_and_header_tab_does_its_own_action():
    async with explorer("--instance", 40) as ui:
        await click(ui, "] Instance")
        await ui.sees("› 41 ›")
        await click(ui, "[] Instance")
        await ui.sees("› 40 ›")
        await click(ui, "Replan")
        await ui.sees("Old plan")


async def test_on_a_phone_every_menu_is_in_sight_and_two_taps_do_anything():
    async with explorer(size=(46, 30)) as ui:
        await ui.sees("r Run .*p Solve", r"a Ask .* f File  \? Help")
        await click(ui, "g Go")
        await click(ui, "The instance before")
        await ui.sees("› 41 ›")


async def test_a_menu_takes_a_letter_or_the_arrows_and_says_why_an_entry_does_not_apply():
    async with explorer() as ui:
        await ui.press("v")
        await ui.sees("u  Unmask.*not now")
        await ui.press("u")
        await ui.sees("This domain's PDDL is no disguise")
        await ui.press("a", "down", "enter")
        await ui.sees("baseline:optimal")


@pytest.mark.parametrize("keys", ["", "2", "3", "4", "6", "p", "5 s", "v a"])
async def test_the_help_fits_one_screen(keys):
    async with explorer() as ui:
        await ui.press(*keys.split(), "?")
        await ui.sees("Quit", "Logic puzzles")
        assert "┃" not in "".join(line[-2] for line in ui.text.splitlines())


async def test_dialogs_choose_and_close_by_mouse():
    async with explorer() as ui:
        await click(ui, "m Model")
        await click(ui, "baseline:optimal")
        await ui.sees("t1.* · baseline:optimal")
        await ui.press("ctrl+p")
        await click(ui, "Choose the task")
        await ui.sees("Type to filter")
        await ui.pilot.click(offset=(0, 5))
        await click(ui, "? Help")
        await click(ui, "esc Close")
        await ui.sees("r Run")
        assert len(ui.app.screen_stack) == 1


async def test_an_edit_survives_a_stray_click_and_is_accepted_by_mouse():
    async with explorer() as ui:
        edited = []
        ui.app.screen.edit_inline("Edit", "b", edited.append)
        await ui.press("a")
        await ui.pilot.click(offset=(0, 5))
        await click(ui, "ctrl+s Accept")
        await ui.until(lambda: edited == ["ab"])


async def test_outside_text_stays_text_in_dialogs():
    async with explorer() as ui:
        ui.app.screen.pick(MARKUP, [Choice(1, MARKUP, MARKUP)], print)
        await ui.until(lambda: ui.text.count("[/x] [PLAN] $1") == 3)
        await ui.press("escape")
        ui.app.screen.prompt(MARKUP, print, MARKUP, lambda text: [row(text)])
        await ui.until(lambda: ui.text.count("[/x] [PLAN] $1") == 3)


async def test_a_picker_of_thousands_scrolls_on_and_filters_them_all():
    async with explorer() as ui:
        chosen, choices = [], [Choice(number, f"item {number}") for number in range(5000)]
        ui.app.screen.pick("Many", choices, chosen.append, current=30)
        await ui.sees("item 30")
        await ui.press(*["pagedown"] * 10, "enter")
        await ui.until(lambda: chosen == [210])
        ui.app.screen.pick("Many", choices, chosen.append)
        burst(ui, *"4999", "enter")
        await ui.until(lambda: chosen == [210, 4999])


async def test_the_settings_rebind_in_any_spelling_and_unbind():
    write_text(settings_path(), 'keys:\n  next_instance: [",", f5, full_stop, r, "-", _, "@"]\n  quit: ""\n  run: "+"')
    async with explorer("--instance", 40) as ui:
        await ui.press(",", "f5", ".", "r", "-", "_", "@", "]", "q")
        await ui.sees("› 47 ›", r"\+ Run .*\[, Instance.*Help *$")


@pytest.mark.parametrize("theme", ["light", "projector", "terminal"])
async def test_a_theme_colours_the_footer_and_dialogs(theme):
    def background_at(place):
        colour = ui.app.screen.get_style_at(*place).bgcolor
        return colour.triplet or colour.name

    async with explorer() as ui:
        await ui.press("f", "t", *theme, "enter", "m")
        await ui.sees("esc Cancel")
        wanted = {name: colour.triplet or colour.name for name, colour in ui.app.palette.colours.items()}
        assert ui.app.theme_name == theme
        assert background_at(place_of(ui, "Cancel")) == wanted["bar"]
        assert background_at(ui.app.screen.query_one(Input).region.translate((30, 0)).offset) == wanted["background"]
        assert background_at(ui.app.screen.query_one(OptionList).region.translate((1, 2)).offset) == wanted["cursor"]


async def test_with_no_colour_the_choice_under_the_cursor_still_stands_out(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with explorer("--theme", "dark") as ui:
        await ui.press("f", "t")
        await ui.sees("projector")
        assert ui.app.screen.get_style_at(*place_of(ui, "dark")).underline
        assert not ui.app.screen.get_style_at(*place_of(ui, "projector")).underline


async def test_a_timer_that_is_late_before_it_starts_still_fires():
    fired = []
    async with explorer() as ui:
        after(ui.app.screen, 1e-9, lambda: fired.append(True))
        await ui.until(lambda: fired, "the timer fires")
    assert fired == [True]
