import json

import pytest

from planbench_tui.base.files import read_text, write_text
from planbench_tui.workspace.preamble import derived_preamble
from tests.support.barge import CONFIG, barge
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
        ("{} is clear", "{blok} is clear", "error", "{blok} in"),
        ("{} is clear", "{block} is as clear as {block}", "error", "{block} is repeated"),
        ("{} is clear", "{} is {very} clear", "warning", "prompts show it as it is"),
        ("pick up the {}", "grab the {}", "warning", "never mentions the action 'pick-up'"),
        ("{} is clear", "{} is bare", "warning", "says \"clear\", but the template of 'clear'"),
        ("{} is on the table", "{} is on the floor", "warning", 'says "on the table"'),
        ("I have four actions.", "I can teleport blocks.", "warning", "no template has the word 'teleport'"),
        ("end: 100\n", "end: 100\nevents:\n  slip: {effect: (holdin a)}\n", "error", "holdin"),
    ],
)
def test_a_planted_fault_is_found_with_its_line(cli, workspace, old, new, severity, said):
    edit(workspace / "configs/blocksworld.yaml", old, new)
    done = cli("lint", "--workspace", workspace, "--config", "blocksworld", "--json")
    found = [row for row in done.rows if row["severity"] == severity and said in f"{row['message']} {row['remedy']}"]
    assert done.code == (severity == "error") and found, done.out
    assert found[0]["file"].endswith("blocksworld.yaml") and found[0]["line"]


def barge_findings(cli, tmp_path, text):
    barge(tmp_path / "w", text)
    return cli("lint", "--workspace", tmp_path / "w", "--config", "barge", "--json").rows


def test_named_slots_without_a_preamble_are_clean(cli, tmp_path):
    assert barge_findings(cli, tmp_path, CONFIG) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("to {to} from {from}", "to {to}", 4, "no slot for {from}"),
        ("to {to} from {from}", "to {} from {}", 4, "seems backwards"),
        ("to {y} from {x}", "to {} from {}", 13, "seems backwards"),
        ("{w} stores", "{wharf} stores", 10, "no parameter of 'stored'"),
    ],
)
def test_a_faulty_slot_is_one_finding_at_its_line(cli, tmp_path, old, new, line, said):
    [finding] = barge_findings(cli, tmp_path, CONFIG.replace(old, new))
    assert finding["line"] == line and said in finding["message"]


def test_a_derived_preamble_that_was_written_out_goes_stale(cli, tmp_path):
    config = barge(tmp_path / "w")
    written = json.dumps(derived_preamble(config.domain, config.wording))
    text = f"{CONFIG}domain_intro: {written}\ndomain_intro_cost: {written}\n"
    assert barge_findings(cli, tmp_path, text) == []
    text = text.replace("{w} stores {s}", "{s} is stored at {w}").replace("land {} at {}", "land {} on {}")
    said = " ".join(row["message"] for row in barge_findings(cli, tmp_path, text))
    assert '"X2 stores X1", but no template' in said and '"land X1 at X2", but no template' in said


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
