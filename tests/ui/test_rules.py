import pytest

from planbench_tui.base.files import write_text
from planbench_tui.ui.app import Explorer
from tests.support.lift import CONFIG, lift_config
from tests.support.ui import explorer


@pytest.fixture
def edited(monkeypatch):
    """The lines at which the editor was opened."""
    lines = []
    monkeypatch.setattr(Explorer, "can_open_editor", True)
    monkeypatch.setattr(
        Explorer, "open_editor", lambda _, path, line: lines.append(path.read_text().splitlines()[line - 1].strip())
    )
    return lines


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_the_rules_follow_a_save_and_lead_to_the_sentence(tmp_path, edited, size):
    path = lift_config(tmp_path).path
    async with explorer("--workspace", tmp_path, "--config", "lift", size=size) as ui:
        await ui.press("3", "W", "n")
        await ui.sees("0 hints", "seems to state every rule")
        await ui.keeps(lambda: write_text(path, CONFIG.replace(", and the cabin is vacant", "")), "1 hint")
        await ui.press("n")
        await ui.sees(r"▸makes \(vacant\).*\? the cabin is vacant", "that after unload, the cabin is")
        await ui.press("e")
        assert edited == ["Afterwards the crate waits there."]
        write_text(path, CONFIG.replace("actions:", "actions: ["))
        await ui.sees("last good view", "1 hint")
        await ui.press("escape")
        await ui.sees("Findings")
