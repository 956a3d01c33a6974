import json
import re
from dataclasses import replace

import pytest

from planbench_tui.pddl.parse import parse_domain
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask, question_from_record, score, to_record
from planbench_tui.wording.prose import followed_by, no_longer
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.add import add_domain
from planbench_tui.workspace.config import PREAMBLE_KEYS
from planbench_tui.workspace.lint.preamble import preamble_findings
from planbench_tui.workspace.preamble import derived_preamble
from planbench_tui.workspace.rules.rulebook import Rulebook
from planbench_tui.workspace.workspace import open_workspace
from tests.support.barge import CONFIG, DOMAIN, barge
from tests.support.bundled import bundled, edit
from tests.support.tools import TOLLS, TOLLS_TRIP, crossing_files, problem_of


@pytest.mark.parametrize("key", PREAMBLE_KEYS)
def test_a_derived_preamble_follows_the_templates(tmp_path, key):
    assert "- at X2, heave X1 aboard, for X1 (sack) and X2 (wharf)." in barge(tmp_path / "w").preamble(key)
    preamble = barge(tmp_path / "w", CONFIG.replace("heave", "hoist")).preamble(key)
    assert "hoist" in preamble and "heave" not in preamble
    assert ("1 minute" in preamble) == (key == "domain_intro_cost")


def test_a_written_preamble_is_used_for_its_own_task(tmp_path):
    config = barge(tmp_path / "w", f"{CONFIG}domain_intro_zero_shot: I tow.\n")
    assert config.preamble("domain_intro_zero_shot") == "I tow." and "It needs" in config.preamble()


def test_hidden_kinds_are_told_as_types():
    config = bundled("logistics")
    preamble = derived_preamble(config.domain, config.wording)
    assert "X2 (truck)" in preamble and not re.search(r"\(\w+ X\d\)", preamble)


def test_a_prompt_words_a_negative_goal(tmp_path):
    assert "oats is not damp and mill stores oats" in ask("t1", barge(tmp_path / "w"), 1, Planner()).prompt


def test_a_negative_goal_is_read_from_the_prompt_once_the_instance_has_changed(cli, tmp_path):
    config = barge(tmp_path / "w")
    where = ("--workspace", tmp_path / "w", "--config", "barge", "--task", "t1_zero", "--specific_instances", 1)
    cli("run", *where, "--engine", "baseline:optimal")
    edit(config.instance_path(1), "(not (damp oats))", "(damp oats)")
    [row] = cli("evaluate", *where, "--engine", "baseline:optimal", "--json").rows
    assert row["correct"] == 1


def test_add_domain_names_the_slots_and_writes_no_preamble(cli, tmp_path):
    done = cli("add-domain", *crossing_files(tmp_path, 2), "--name", "ferry", "--workspace", "new")
    assert "as worked examples" in done.err
    config = open_workspace(tmp_path / "new").config("ferry")
    assert not config.has_written_preamble
    assert config.wording.action_parameters and "{}" not in "".join(config.wording.actions.values())


def test_results_keep_the_named_slots_that_they_were_asked_in(cli, tmp_path):
    config = barge(tmp_path / "w")
    where = ("--workspace", tmp_path / "w", "--config", "barge", "--specific_instances", 1, 2)
    tasks = ("t1", "t1_cot", "t2", "t3", "t4", "t6", "t7")
    rows = cli("run", *where, "--task", *tasks, "--engine", "baseline:optimal", "--json").rows
    assert [row["correct"] for row in rows] == [2] * len(tasks)
    edit(config.path, "to {to} from {from}", "to {from} from {to}")
    rows = cli("evaluate", *where, "--task", *tasks, "--engine", "baseline:optimal", "--json").rows
    assert [row["correct"] for row in rows] == [2] * len(tasks)


@pytest.mark.parametrize(
    ("template", "turned", "quoted"),
    [
        ("tow to {to} from {from}", "tow to {from} from {to}", "tow to X2 from X1"),
        ("{w} stores {s}", "{s} stores {w}", "X2 stores X1"),
    ],
)
def test_lint_sees_slots_that_were_swapped_after_the_preamble_was_written_out(tmp_path, template, turned, quoted):
    written = f"{CONFIG}domain_intro: {json.dumps(barge(tmp_path / 'w').preamble())}\n"
    assert not list(preamble_findings(barge(tmp_path / "w", written)))
    [finding] = preamble_findings(barge(tmp_path / "w", written.replace(template, turned)))
    assert quoted in finding.message and "in another order" in finding.message


def test_a_denial_stands_last_so_that_it_denies_one_fact():
    domain = parse_domain(DOMAIN.replace("(and (aboard ?s) (damp ?s))", "(and (not (aboard ?s)) (damp ?s))"))
    preamble = derived_preamble(domain, Wording.plain(domain))
    assert "It needs: damp X1 and it is not true that aboard X1." in preamble


def derived(text):
    domain = parse_domain(text)
    return derived_preamble(domain, Wording.plain(domain))


def test_a_fact_that_is_deleted_and_added_is_told_as_true():
    assert "It needs: at X1 and it is not true that rested. It makes true: at X1 and rested.\n" in derived(TOLLS)


def test_it_is_told_that_the_add_wins_wherever_two_objects_may_be_one():
    assert "both true and false is true afterwards" in derived(DOMAIN)
    assert "both true and false" not in derived(DOMAIN.replace("(canal ?from ?to))", "(not (= ?to ?from)))"))


def test_a_prompt_tells_the_kinds_and_the_costs_that_its_answer_is_judged_by(tmp_path):
    config = add_domain(tmp_path, "tolls", [problem_of(TOLLS, TOLLS_TRIP)] * 5, Planner())
    question = ask("t2", config, 2, Planner())
    assert "counts as a place." in question.prompt and not Rulebook(config).hints
    assert "the toll from village home to city york is 9" in question.prompt.rpartition("[STATEMENT]")[2]
    assert question_from_record("t2", config, to_record(question)).problem is question.problem


def test_barman_tells_the_order_of_the_ingredients():
    assert "first ingredient first, and its second ingredient second" in bundled("barman").preamble()


@pytest.mark.parametrize("task", ["t1", "t2", "t6", "t7"])
def test_an_answer_to_an_earlier_preamble_is_still_scored(task):
    config = bundled("barman")
    question = ask(task, config, 2, Planner())
    earlier = "I mix drinks.\n[STATEMENT]" + question.prompt.partition("[STATEMENT]")[2]
    recovered = question_from_record(task, config, to_record(replace(question, prompt=earlier)))
    assert recovered.prompt == earlier and score(recovered, question.reference_answer).correct


@pytest.mark.parametrize(
    ("template", "denial"),
    [
        ("{} is damp", "oats is no longer damp"),
        ("the husk of {} is wet", "the husk of oats is no longer wet"),
        ("there is mould on {}", "there is no longer mould on oats"),
        ("{} drips", "oats no longer drips"),
        ("{} has a leak", "oats no longer has a leak"),
        ("{} has been soaked", "it is no longer true that oats has been soaked"),
        ("{} is not dry", "it is no longer true that oats is not dry"),
        ("{} is cold and wet", "it is no longer true that oats is cold and wet"),
        ("damp {}", "it is no longer true that damp oats"),
    ],
)
def test_a_fact_that_becomes_false_says_so_itself(template, denial):
    assert no_longer(("damp", "oats"), Wording(predicates={"damp": template})) == denial


def test_statements_that_could_run_together_have_a_line_each_and_a_whole_denial_stands_last():
    said = ["it is not true that the van leaks", "the van is here"] * 2
    assert followed_by("Now", said) == "Now the van is here and it is not true that the van leaks."
    assert followed_by("Now", ["a is cold and wet", "b is dry"]) == "Now\n    a is cold and wet, and\n    b is dry."


@pytest.mark.parametrize(
    ("template", "heading"),
    [
        ("land sack {s} at the wharf {w}", "land the sack at the wharf"),
        ("sack {s} at wharf {w}", "sack the sack at the wharf"),
    ],
)
def test_a_noun_before_a_slot_is_said_once_unless_it_is_the_verb(tmp_path, template, heading):
    config = barge(tmp_path, CONFIG + "placeholders: prose\n")
    wording = replace(config.wording, actions={**config.wording.actions, "land": template})
    wording = replace(wording, action_parameters={**wording.action_parameters, "land": ("s", "w")})
    assert f"- {heading}.\n" in derived_preamble(config.domain, wording, placeholders="prose")
