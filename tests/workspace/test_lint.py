import pytest

from planbench_tui.base.files import read_text, write_text
from tests.support.bundled import BUNDLED, edit, workspace_with


@pytest.mark.parametrize("name", BUNDLED.config_names())
def test_every_bundled_config_is_clean(cli, name):
    done = cli("lint", "--config", name, "--json")
    assert (done.code, done.rows) == (0, [])


@pytest.mark.parametrize(
    ("old", "new", "severity", "said"),
    [
        ('  put-down: "put down the {}"\n', "", "error", "'put-down' has no template"),
        ("unstack the {} from on top of the {}", "unstack the {}", "error", "2 arguments"),
        ("the {} is on the table", "The {} is  clear", "error", "'ontable' and 'clear'"),
        ("put down the {}", "pick up the {}", "error", "'pick-up' and 'put-down'"),
        ("b: blue block", "b: red block", "error", "'a' and 'b'"),
        ("the hand is empty", "the red block is clear", "error", "reads back as"),
        ("blocksworld/generated_basic", "nowhere", "error", "nowhere"),
        ("blocksworld/generated_domain.pddl", "../../x.pddl", "error", "leads out"),
        ("blocksworld/generated_basic", "x" * 300, "error", "too long"),
        ("instance-{}.pddl", "x" * 300 + "{}", "error", "file name"),
        ("actions:\n", "actions: [\n", "error", "YAML"),
        ("blocksworld/generated\n", "nowhere\n", "warning", "nowhere"),
        ('  handempty: "the hand is empty"\n', "", "warning", "actions change it"),
        ("  c: orange block\n", "", "warning", "without a name"),
        ("predicates:\n", 'predicates:\n  clearr: "x {}"\n', "warning", "no predicate 'clearr'"),
        ("domain_intro_cost:", "domain_intro_cots:", "warning", "Did you mean 'domain_intro_cost'"),
        ("end: 100\n", "end: 100\nevents:\n  slip: {effect: (holdin a)}\n", "error", "holdin"),
    ],
)
def test_a_planted_fault_is_found_with_its_line(cli, workspace, old, new, severity, said):
    edit(workspace / "configs/blocksworld.yaml", old, new)
    done = cli("lint", "--workspace", workspace, "--config", "blocksworld", "--json")
    found = [row for row in done.rows if row["severity"] == severity and said in f"{row['message']} {row['remedy']}"]
    assert done.code == (severity == "error") and found, done.out
    assert found[0]["file"].endswith("blocksworld.yaml") and found[0]["line"]


def test_a_disguise_that_leaks(cli, tmp_path):
    root = workspace_with(tmp_path / "w", "mystery_blocksworld")
    edit(root / "configs/mystery_blocksworld.yaml", "- Feast X from Y.", "- Feast X from Y, or unstack it.")
    assert (
        "leaks the original name 'unstack'" in cli("lint", "--workspace", root, "--config", "mystery_blocksworld").out
    )


def test_the_barman_fork_has_two_predicates_with_one_wording(cli, published, tmp_path):
    root = workspace_with(tmp_path / "w", "barman", 0)
    for part in (
        "configs/barman.yaml",
        *(f"instances/barman/{name}" for name in ("generated_domain.pddl", "generated_basic/instance-1.pddl")),
    ):
        write_text(root / part, read_text(published / "planbench/barman" / part))
    assert "'handempty' and 'empty'" in cli("lint", "--workspace", root, "--config", "barman").out
    edit(root / "configs/barman.yaml", 'handempty: "{} is empty"', 'handempty: "{} is free"')
    assert cli("lint", "--workspace", root, "--config", "barman").code == 0
