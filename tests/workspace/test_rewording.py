"""Changing templates in a config's text, by hand and by a model."""

from pathlib import Path

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.workspace.rewording import reworded, save_rewording
from planbench_tui.workspace.workspace import open_workspace
from tests.support.barge import CONFIG, DOMAIN, PROBLEM, barge
from tests.support.server import BAD_KEY, model_server

LAYOUT = CONFIG.partition("actions:")[0]


@pytest.mark.parametrize(
    "written",
    [
        'predicates:\n  damp: "{s} is damp"  # mine\n',
        "predicates:\n  # mine\n  DAMP: >\n    {s} is\n    damp\n\n",
        "predicates:\n  damp:\n  aboard: über {s} # mine\n",
        'predicates: {aboard: "{s} is aboard"} # mine\n',
        'predicates:\n    aboard: "{s} is aboard" # mine\n',
        "predicates: {}  # mine\n",
        "# mine\npredicates:\n",
        "# mine\n",
    ],
)
@pytest.mark.parametrize("actions", ["", 'actions:\n  dry: "air {s}"\n'])
def test_a_template_is_changed_however_it_was_written(tmp_path, written, actions):
    words = '{s} is "moist": 100% \\ né #1'
    saved = save_rewording(barge(tmp_path, LAYOUT + written + actions), {("predicates", "damp"): words})
    assert saved.wording.predicates["damp"] == words and "# mine" in saved.source.text
    assert saved.wording.actions["dry"] == ("air {s}" if actions else "dry {}")


def test_a_change_that_an_alias_would_carry_elsewhere_is_refused(tmp_path):
    config = barge(
        tmp_path, CONFIG.replace("encoded_objects:", "encoded_objects: &all") + "encoded_objects_compact: *all"
    )
    with pytest.raises(InputError, match="cannot be changed from here"):
        reworded(config, {("encoded_objects", "rye"): "the rye"})


def test_what_was_saved_in_the_meantime_stays(tmp_path):
    earlier = barge(tmp_path)
    barge(tmp_path, CONFIG.replace("air {s}", "fan {s}"))
    assert "fan {s}" in save_rewording(earlier, {("actions", "land"): "drop {s} at {w}"}).source.text


@pytest.fixture
def add(cli, tmp_path):
    def added(*replies, domain=DOMAIN, problem=PROBLEM):
        (tmp_path / "domain.pddl").write_text(domain)
        (tmp_path / "problem.pddl").write_text(problem)
        with model_server(*replies) as server:
            files, engine = ["domain.pddl", *["problem.pddl"] * 5], ["--engine", "mock_chat", "--base-url", server.url]
            done = cli("add-domain", *files, "--name", "barge", "--workspace", "mine", *engine)
        return done, open_workspace(tmp_path / "mine").config("barge").wording, server.requests

    return added


def test_faults_go_back_to_the_model_and_its_mended_wording_is_saved(add):
    first = """Here it is.
```yaml
actions:
  tow: "haul the barge from {to} to {from}"
  dry: "air it"
  sink: "sink {s}"
predicates:
  aboard: "{s} lies in the hold"
  damp: ""
encoded_objects:
  oats: sack of oats
```"""
    done, wording, requests = add(first, 'actions: {tow: "haul the barge from {from} to {to}", dry: "air {s}"}')
    assert done.code == 0 and len(requests) == 2 and "(:action tow" in requests[0].prompt
    assert all(told in requests[1].prompt for told in ("seems backwards", "0 slots", "no 'sink'", "'damp'"))
    assert wording.step(("tow", "quay", "mill")) == "haul the barge from wharf quay to wharf mill"
    assert wording.fact(("aboard", "oats")) == "sack of oats lies in the hold" and wording.predicates["damp"]
    assert "- dry: dry {s}\n+ dry: air {s}" in done.out


def test_the_model_sees_a_rule_and_names_the_types_with_their_objects(add):
    done, wording, requests = add("types: {wharf: the landing}", "types: {wharf: landing stage}")
    assert "types:\n  " in requests[0].prompt and "This is possible only if" in requests[0].prompt
    assert requests[0].prompt.startswith("Write the templates") and "{to} (the second wharf)" in requests[0].prompt
    assert "no article" in requests[1].prompt.rpartition("A check found")[2]
    assert wording.types["wharf"] == "landing stage" and wording.object("quay") == "landing stage quay"
    assert "more changes" in done.err and "landing stage quay" not in done.out


def hops(names):
    """A domain with an action for each name, which goes from one spot to the next."""
    spots = [f"(at_s{number})" for number in range(len(names) + 1)]
    actions = [
        f"(:action {name} :precondition {here} :effect (and (not {here}) {there}))"
        for name, here, there in zip(names, spots, spots[1:], strict=False)
    ]
    domain = f"(define (domain barge) (:predicates {' '.join(spots)}) {' '.join(actions)})"
    return {"domain": domain, "problem": "(define (problem p) (:domain barge) (:init (at_s0)) (:goal (at_s2)))"}


def test_one_template_words_all_the_grounded_actions_of_a_kind(add):
    first = 'actions: {hop_s0_s1: "leap to s1"}\npredicates: {at_s0: "the frog is at S0"}'
    again = 'actions: {hop_s0_s1: "leap from s0 to s1"}'
    done, wording, requests = add(first, again, **hops([f"hop_s{n}_s{n + 1}" for n in range(45)]))
    assert done.code == 0 and "hop_s1_s2" not in requests[0].prompt and "must say s0" in requests[1].prompt
    assert wording.actions["hop_s19_s20"] == "leap from s19 to s20"
    assert wording.predicates["at_s45"] == "the frog is at s45"


def test_many_different_actions_are_asked_about_in_parts_and_a_failed_part_costs_only_itself(add):
    replies = 'actions: {hop_0: "set out"}', "No.", "No.", "No.", 'actions: {hop_89: "come home"}'
    done, wording, requests = add(*replies, **hops([f"hop_{n}" for n in range(90)]))
    assert "(:action hop_40" not in requests[0].prompt and "(:action hop_40" in requests[1].prompt
    assert (wording.actions["hop_0"], wording.actions["hop_89"]) == ("set out", "come home")
    assert "no templates for part 2 of 3" in done.err


def test_what_stays_faulty_is_left_out_and_the_rest_is_kept(add):
    reply = 'actions: {dry: "air {s}", tow: "tow"}\nencoded_objects: {oats: grain, rye: grain}'
    done, wording, requests = add(reply, reply, reply)
    assert len(requests) == 3 and "stay as they were" in done.err
    assert (wording.actions["dry"], wording.actions["tow"]) == ("air {s}", "tow from {from} to {to}")
    assert wording.object("oats") != wording.object("rye")


@pytest.mark.parametrize("replies", [[BAD_KEY], ["I cannot.", "actions: [", "actions: [tow]"]])
def test_a_model_that_fails_leaves_the_domain_with_its_first_draft(add, replies):
    done, wording, _ = add(*replies)
    assert done.code != 0 and "keeps its first draft" in done.err and wording.actions["dry"] == "dry {s}"


def test_a_domain_that_is_given_no_name_takes_its_own_and_then_a_number(cli):
    barge(Path("w"))
    files = "w/instances/barge/domain.pddl", "w/instances/barge/instance-1.pddl"
    names = [cli("add-domain", *files, "--workspace", "mine", "--json").rows[0]["config"] for _ in range(2)]
    assert names == ["barge", "barge_2"]
