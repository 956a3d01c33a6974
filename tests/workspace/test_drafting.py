import json
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from planbench_tui.base.yamlfile import parse_yaml
from planbench_tui.reading.fact_reader import read_facts
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.records.rewording import wording_asked_in
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.wording.english import words
from planbench_tui.workspace.add import add_domain
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.drafting.draft import doubts, draft_wording
from planbench_tui.workspace.generate import new_set
from planbench_tui.workspace.lint.config import lint_config
from planbench_tui.workspace.lint.entries import entries
from planbench_tui.workspace.lint.preamble import preamble_findings
from planbench_tui.workspace.lint.templates import template_findings
from planbench_tui.workspace.rules.rulebook import Rulebook, write_out_preamble
from tests.support import barge
from tests.support.bundled import bundled, edit
from tests.support.tools import problem_of

NOUNS = f"{barge.CONFIG}placeholders: nouns\n"


NAME_PARTS = sorted(
    words("is not no the and at in on to of up do go can has van town next move open loaded holding xq 2 l1")
)


def posted(declarations, objects="v - van p - parcel a b - town"):
    domain = f"(define (domain post) (:types van parcel town place person day level acolour) {declarations})"
    return problem_of(domain, f"(define (problem p) (:domain post) (:objects {objects}) (:goal (and)))")


def drafted(*parts):
    return draft_wording([posted(*parts)])


@pytest.mark.parametrize(
    ("predicate", "template"),
    [
        ("fitted_for_snow ?v - van", "{v} is fitted for snow"),
        ("van-at ?v - van ?t - town", "{v} is at {t}"),
        ("at_van ?v - van ?t - town", "{v} is at {t}"),
        ("onfloor ?p - parcel", "{p} is on the floor"),
        ("tank_full ?v - van", "the tank of {v} is full"),
        ("doorfree", "the door is free"),
        ("carries ?v - van ?p - parcel", "{v} carries {p}"),
        ("have_receipt ?v - van ?p - parcel", "{v} has {p} as its receipt"),
        ("address ?p - parcel ?t - town", "the address of {p} is {t}"),
        ("owner_of ?t - town ?v - van", "{t} is an owner of {v}"),
        ("is-capital ?t - town", "{t} is a capital"),
        ("not-sealed ?p - parcel", "{p} is not sealed"),
        ("is-express ?v - van", "{v} is an express"),
        ("can-drive ?x ?y - place", "the agent can drive from {x} to {y}"),
        ("adj ?x ?y - town", "{x} is adjacent to {y}"),
        ("vanparked ?v - van ?p - place", "{v} is parked at {p}"),
        ("at ?v - van ?d - day ?p - place", "{v} is at {p} on {d}"),
        ("crew_members ?v - van ?a ?b - person", "the crew members of {v} are {a} and {b}"),
        ("drivers ?v - van ?a ?b - person", "the drivers of {v} are {a} and {b}"),
        ("tollcost ?l - level ?a ?b - town", "the toll cost from {a} to {b} is {l}"),
        ("succ ?a ?b - level", "{b} is the next level after {a}"),
        ("heavy ?p - parcel", "{p} is heavy"),
        ("notexist ?p - parcel", "{p} does not exist"),
        ("guests-arrived", "the guests have arrived"),
        ("need-milk", "the agent needs milk"),
        ("at_van1_l2", "van1 is at l2"),
        ("xq ?v - van ?p - parcel ?t - person", '{v} is related by "xq" to {p} and {t}'),
        ("canstack ?a ?b - parcel", "{a} can stack {b}"),
        ("less-equal ?a ?b - level", "{a} is less than or equal to {b}"),
        ("belong ?v - van ?p - place", "{v} belongs to {p}"),
        ("allowed ?a ?b - town", "the way from {a} to {b} is allowed"),
        ("door-is-open", "the door is open"),
        ("source ?p - place ?v - van", "{p} is a source of {v}"),
        ("remaining-stops ?v - van ?l - level", "the number of remaining stops of {v} is {l}"),
        ("tape-rewound", "the tape is rewound"),
        ("counter-at-two-hours", "the counter is at two hours"),
        ("chips ?x", "{x} is one of the chips"),
        ("load-order ?a ?b ?c - parcel", '{a} is related by "load order" to {b} and {c}'),
        ("has-parcel ?v - van ?t - person ?p - parcel", "{v} has {p} for {t}"),
        ("xq_7", 'the flag "xq 7" is set'),
    ],
)
def test_a_fact_is_a_sentence(predicate, template):
    assert list(drafted(f"(:predicates ({predicate}))")["predicates"].values()) == [template]


def test_the_effects_tell_which_argument_is_from():
    tables = drafted("""(:predicates (at ?v - van ?t - town) (lane ?x ?y - town) (clear ?t - town))
      (:action drive-van :parameters (?x ?y - town ?v - van) :precondition (and (at ?v ?y) (lane ?x ?y) (clear ?x))
        :effect (and (at ?v ?x) (not (at ?v ?y)) (clear ?y) (not (clear ?x))))""")
    assert tables["actions"] == {"drive-van": "drive {v} from {y} to {x}"}
    assert tables["predicates"]["lane"] == "there is a lane from {y} to {x}"


def test_objects_that_would_read_alike_are_told_apart():
    names = drafted("(:predicates (open ?t - town))", "town-1 town1 - town")["encoded_objects"]
    assert names == {"town-1": "town dash 1", "town": "town{}"}


@pytest.mark.parametrize(("kind", "template"), [("parcel", "{v} is at {t}"), ("object", "{v} is located at {t}")])
def test_predicates_read_alike_only_where_their_types_tell_them_apart(tmp_path, kind, template):
    problem = posted(f"(:predicates (van-at ?v - van ?t - town) (at ?p - {kind} ?t - town)) (:action wait)")
    config = add_domain(tmp_path, "post", [problem] * 5, Planner())
    assert config.wording.predicates == {"van-at": template, "at": "{p} is at {t}"}
    assert not list(template_findings(config, [problem]))
    assert read_facts(config.wording.fact(("van-at", "v", "a")), config.wording, problem).facts == (
        ("van-at", "v", "a"),
    )


def test_lint_refuses_predicates_that_read_alike_for_the_same_objects(tmp_path):
    problem = posted("(:predicates (van-at ?v - van ?t - town) (at ?p - object ?t - town)) (:action wait)")
    config = add_domain(tmp_path, "post", [problem] * 5, Planner())
    edit(config.path, "located at", "at")
    [finding] = template_findings(Config(config.path, config.root), [problem])
    assert "both read" in finding.message


PREDICATES = """(:predicates (at ?x - object ?t - town) (in ?x - object ?v - van) (today ?d - day) (sent ?p - parcel)
    (fuel ?v - van ?l - level) (next ?a ?b - level) (colour ?v - van ?c - acolour) (lights-on)
    (at_van1_l1) (at_van1_l2))"""
MOVE = "(not (at ?v ?a)) (at ?v ?b) (not (fuel ?v ?m)) (fuel ?v ?n)"


@pytest.mark.parametrize(
    ("name", "parameters", "needs", "effects", "template"),
    [
        ("workat", "?d - day ?t - town", "(today ?d)", "(not (today ?d))", "work at {t} on {d}"),
        ("turn-on-lights", "", "", "(lights-on)", "turn on the lights"),
        (
            "drive_van1_l1_l2", "", "(at_van1_l1)", "(not (at_van1_l1)) (at_van1_l2)",
            "drive van1 from level l1 to level l2",
        ),
        ("xq", "?p - parcel ?v - van", "", "(sent ?p)", 'perform "xq" on {p} using {v}'),
        (
            "speed", "?v - van ?a ?b - town ?m ?k ?n - level", "(at ?v ?a) (fuel ?v ?m) (next ?k ?m) (next ?n ?k)",
            MOVE, "speed {v} from {a} to {b} using {k}, changing its fuel from {m} to {n}",
        ),
        (
            "leave", "?x - person ?v - van ?t - town", "(in ?x ?v) (at ?v ?t)", "(not (in ?x ?v)) (at ?x ?t)",
            "let {x} leave {v} in {t}",
        ),
        ("do-glaze", "?v - van ?c - acolour", "", "(colour ?v ?c)", "glaze {v} so that its colour is {c}"),
    ],
)  # fmt: skip
def test_an_action_is_a_command(name, parameters, needs, effects, template):
    action = f"(:action {name} :parameters ({parameters}) :precondition (and {needs}) :effect (and {effects}))"
    objects = "v - van p - parcel a b - town x - person d - day l0 l1 l2 - level red - acolour"
    assert drafted(PREDICATES + action, objects)["actions"] == {name: template}


def test_a_type_has_the_same_words_in_the_rules_and_in_the_names_of_its_objects(tmp_path):
    action = "(:action glaze :parameters (?v - van ?c - acolour) :effect (colour ?v ?c))"
    config = add_domain(tmp_path, "post", [posted(PREDICATES + action, "v - van red - acolour")] * 5, Planner())
    assert config.wording.object("red") == "colour red"
    assert "Afterwards, the colour of the van is the colour.\n" in config.preamble()
    assert new_set(config, "more", [config.problem(1)]).keys["types"] == {"acolour": "colour"}


def test_a_type_keeps_the_spelling_that_its_objects_have():
    domain = "(define (domain d) (:types groundstation storearea waypoint) (:predicates (open ?x)))"
    problem = "(define (problem p) (:domain d) (:objects groundstation1 - groundstation s - storearea) (:goal (and)))"
    assert draft_wording([problem_of(domain, problem)])["types"] == {"storearea": "store area"}


def test_what_is_made_never_reads_as_an_input_and_codes_share_no_stem():
    domain = """(define (domain d) (:types simple complex - molecule)
      (:predicates (available ?x - molecule) (reaction ?c - complex ?a ?b - molecule))
      (:action bind :parameters (?a ?b - molecule ?c - complex)
       :precondition (and (reaction ?c ?a ?b) (available ?a) (available ?b))
       :effect (and (not (available ?a)) (not (available ?b)) (available ?c))))"""
    objects = "sp1 raf1 cdk7 - simple c1 c2 - complex"
    tables = draft_wording([problem_of(domain, f"(define (problem p) (:domain d) (:objects {objects}) (:goal (and)))")])
    assert tables["actions"]["bind"] == "bind {a} using {b} so that {c} is available"
    assert tables["predicates"]["reaction"] == "there is a reaction from {a} and {b} to {c}"
    codes = {name: f"simple molecule {name}" for name in ("sp1", "raf1", "cdk7")}
    assert tables["encoded_objects"] == codes | {"c": "complex molecule c{}"}


def test_an_agent_without_an_object_moves_and_does_what_the_actions_are_named_after():
    tables = drafted("""(:predicates (robot-pos ?t - town) (resting) (towing ?p - parcel)
        (steps ?p - parcel ?l - level))
      (:action move :parameters (?a ?b - town) :effect (and (not (robot-pos ?a)) (robot-pos ?b)))
      (:action rest :effect (resting))
      (:action move-towing :parameters (?p - parcel ?m ?n - level ?a ?b - town) :precondition (towing ?p)
       :effect (and (not (robot-pos ?a)) (robot-pos ?b) (not (steps ?p ?m)) (steps ?p ?n)))""")
    assert list(tables["predicates"].values())[:3] == [
        "the robot is at {t}", "the robot is resting", "the robot is towing {p}",
    ]  # fmt: skip
    assert tables["actions"]["move-towing"].startswith("move from {a} to {b} while towing {p}, changing the number")


def test_no_two_rules_have_one_heading(tmp_path):
    kinds = ("chips", "nuts", "milk", "tea")
    actions = " ".join(
        f"(:action get-{each} :parameters (?x) :precondition ({each} ?x) :effect (fed))" for each in kinds
    )
    domain = f"(define (domain d) (:predicates (fed) {' '.join(f'({each} ?x)' for each in kinds)}) {actions})"
    start = "(chips a) (nuts b) (milk c) (tea d)"
    problem = problem_of(domain, f"(define (problem p) (:domain d) (:objects a b c d) (:init {start}) (:goal (fed)))")
    rules = add_domain(tmp_path, "snacks", [problem] * 5, Planner()).preamble()
    headings = [line for line in rules.splitlines() if line.startswith("- ")]
    assert headings[:2] == ["- get the chips.", "- get the nuts."] and len(set(headings)) == 4


def test_the_spelling_in_the_pddl_splits_names_and_a_types_ending_is_no_word():
    domain = """(define (domain d) (:types tray_t InkJet) (:constants LeftEntry cycDp1 - tray_t)
      (:predicates (isRedHot ?t - tray_t) (is-red-hot ?a ?b - tray_t) (XqZed ?j - InkJet ?a ?b - tray_t))
      (:action hw1-EntryToIME :parameters (?t - tray_t) :effect (isRedHot ?t)))"""
    problem = "(define (problem p) (:domain d) (:objects InkJet1 - InkJet tray1 - tray_t) (:goal (and)))"
    tables = draft_wording([problem_of(domain, problem)])
    assert tables["actions"] == {"hw1-entrytoime": 'perform "hw1 entry to ime" on {t}'}
    assert '"xq zed"' in tables["predicates"]["xqzed"] and "red hot" in tables["predicates"]["isredhot"]
    assert tables["types"] == {"tray_t": "tray", "inkjet": "ink jet"}
    assert tables["encoded_objects"] == {
        "leftentry": "tray left-entry", "cycdp": "tray cycdp{}", "inkjet": "ink-jet{}", "tray": "tray{}",
    }  # fmt: skip


def test_a_constant_in_an_actions_name_is_its_object_and_a_counter_changes():
    tables = drafted("""(:constants p1 - parcel) (:predicates (sent ?p - parcel) (slots-free ?n - level))
      (:action send-parcel-p1 :parameters (?m ?n - level) :precondition (slots-free ?m)
       :effect (and (sent p1) (not (slots-free ?m)) (slots-free ?n)))""")
    assert tables["actions"]["send-parcel-p1"] == "send parcel p1, changing the number of slots free from {m} to {n}"


FLIPPING = """(:constants a b - town)
  (:predicates (at ?v - van ?t - town) (open ?t - town) (facing ?v - van ?t - town))
  (:action turn :parameters (?v - van) :precondition (and (open a) (at ?v a) (facing ?v a))
   :effect (and (not (open a)) (not (open b)) (not (at ?v a)) (not (facing ?v a)) (at ?v b) (facing ?v b) (open a)))
  (:action shut :parameters (?t - town) :precondition (open a) :effect (and (not (open ?t)) (open a)))"""


def test_a_rule_gives_each_fact_whole_and_leaves_out_what_cannot_change(tmp_path):
    config = add_domain(tmp_path, "post", [posted(FLIPPING, "v - van")] * 5, Planner())
    assert config.preamble().partition("These are my actions.\n")[2].splitlines()[1:] == [
        "  This is possible only if",
        "    town a is open,",
        "    the van is at town a, and",
        "    the van is facing town a.",
        "  Afterwards,",
        "    the van is at town b,",
        "    the van is no longer at town a,",
        "    the van is facing town b,",
        "    the van is no longer facing town a, and",
        "    town b is no longer open.",
        "- shut in the town.",
        "  This is possible only if town a is open.",
        # The town may be town a, and then the add matters.
        "  Afterwards, town a is open and the town is no longer open.",
    ]
    write_out_preamble(config, has_costs=False)
    written = Config(config.path, config.root)
    assert written.preamble() == config.preamble()
    assert not Rulebook(written).hints and not list(preamble_findings(written))
    edit(config.path, "    the van is no longer at town a,\n", "")
    assert [hint.pddl for hint in Rulebook(Config(config.path, config.root)).hints] == ["(not (at ?v a))"]


def test_a_heading_tells_a_kind_within_a_fact_that_it_quotes(tmp_path):
    domain = """(define (domain d) (:predicates (lamp ?x) (socket ?x) (power-avail ?s) (plugged ?l ?s) (lit ?l))
      (:action switch-off :parameters (?l ?s) :precondition (and (lamp ?l) (socket ?s) (plugged ?l ?s) (lit ?l))
       :effect (and (not (lit ?l)) (power-avail ?s))))"""
    problem = "(define (problem p) (:domain d) (:objects l s) (:init (lamp l) (socket s)) (:goal (and)))"
    config = add_domain(tmp_path, "lamps", [problem_of(domain, problem)] * 5, Planner())
    assert "- switch off the lamp so that the power of the socket is available." in config.preamble()
    write_out_preamble(config, has_costs=False)
    assert not Rulebook(Config(config.path, config.root)).hints


def test_a_drafted_config_counts_in_order_and_an_answer_keeps_the_order_that_it_was_asked_in(tmp_path):
    domain = "(define (domain d) (:predicates (full ?x)) (:action fill :parameters (?x) :effect (full ?x)))"
    problem = """(define (problem p) (:domain d) (:objects o1 o2 o3 o10 o20)
      (:init (full o10) (full o2) (full o1)) (:goal (and (full o20) (full o3))))"""
    config = add_domain(tmp_path, "cups", [problem_of(domain, problem)] * 5, Planner())
    prompt = ask("t1", config, 1, Planner()).prompt
    assert "o1 is full, o2 is full and o10 is full" in prompt and "o3 is full and o20 is full" in prompt
    edit(config.path, "placeholders: prose", "placeholders: nouns")
    older = Config(config.path, config.root)
    assert "o1 is full, o10 is full and o2 is full" in ask("t1", older, 1, Planner()).prompt
    assert "natural_order" not in older.wording.to_json()
    for then, now in ((config, older), (older, config)):
        stored = wording_asked_in({"wording": then.wording.to_json()}, now.wording)
        assert stored.facts(config.problem(1).init) == then.wording.facts(config.problem(1).init)


def test_a_guess_is_marked_until_it_is_reworded(tmp_path):
    problem = posted("(:predicates (xq ?v - van) (full ?v - van)) (:action wait)")
    config = add_domain(tmp_path, "post", [problem] * 5, Planner())
    assert list(doubts(config)) == [("predicates", "xq")]
    edit(config.path, "is a xq", "is quick")
    assert not doubts(Config(config.path, config.root))


@given(
    st.lists(st.lists(st.sampled_from(NAME_PARTS), min_size=1, max_size=4), min_size=2, max_size=2), st.integers(0, 4)
)
@settings(max_examples=150, deadline=None, derandomize=True)
def test_any_name_gets_a_template_that_reads_back(names, arity):
    predicate, action = ("-".join(["z", *parts]) if parts[0][0].isdigit() else "-".join(parts) for parts in names)
    assume(predicate not in ("and", "not"))
    parameters = ["?v - van", "?a - town", "?b - town", "?p - parcel"][:arity]
    atom = f"({predicate} {' '.join(each[:2] for each in parameters)})"
    problem = posted(
        f"(:predicates ({predicate} {' '.join(parameters)})) "
        f"(:action {action} :parameters ({' '.join(parameters)}) :effect {atom})"
    )
    tables = draft_wording([problem])
    config = Config(Path("post.yaml"), Path(), parse_yaml(json.dumps(tables), "post.yaml"))
    config.domain = problem.domain
    assert all(entry.returns for entry in entries(config.wording, problem, ()))


@pytest.mark.parametrize("name", ["blocksworld", "logistics", "depots", "sokoban", "barman", "mystery_blocksworld"])
def test_a_draft_passes_lint_and_its_rules_get_no_hint(tmp_path, name):
    problem = bundled(name).problem(1)
    config = add_domain(tmp_path, "added", [problem] * 5, Planner())
    assert not lint_config(config, Planner(), only=config.problem(1))
    assert "X1" not in config.preamble() and not Rulebook(config).hints


def test_an_untyped_domain_has_its_kinds_as_nouns(tmp_path):
    preamble = add_domain(tmp_path, "added", [bundled("logistics").problem(1)] * 5, Planner()).preamble()
    assert "- load the package into the truck at the location.\n  This is possible only if the package is" in preamble


def test_a_new_set_keeps_the_style_of_its_rules(tmp_path):
    config = barge.barge(tmp_path, NOUNS)
    assert new_set(config, "more", [config.problem(1)]).keys["placeholders"] == "nouns"


def test_an_unknown_style_is_a_finding(tmp_path):
    [fault] = barge.barge(tmp_path, f"{barge.CONFIG}placeholders: names\n").faults()
    assert "no style of placeholders" in fault.message


@pytest.mark.parametrize("style", ["nouns", "prose"])
@pytest.mark.parametrize(("now", "told"), [("{s} stores {w}", "in another order"), ("{w} keeps {s}", "reads so")])
def test_lint_sees_a_template_change_after_rules_with_nouns_were_written_out(tmp_path, style, now, told):
    keys = f"{barge.CONFIG}placeholders: {style}\n"
    written = f"{keys}domain_intro: {json.dumps(barge.barge(tmp_path, keys).preamble())}\n"
    assert not list(preamble_findings(barge.barge(tmp_path, written)))
    finding = next(preamble_findings(barge.barge(tmp_path, written.replace("{w} stores {s}", now))))
    assert told in finding.message


def test_what_makes_the_same_journey_is_company_and_no_tool():
    moves = " ".join(f"(not (at {each} ?a)) (at {each} ?b)" for each in ("?v", "?p", "?q"))
    declarations = f"""(:predicates (at ?x - object ?t - town))
        (:action drive :parameters (?v - van ?a ?b - town ?p - parcel ?q - van)
         :precondition (and (at ?v ?a) (at ?p ?a) (at ?q ?a)) :effect (and {moves}))"""
    assert drafted(declarations)["actions"]["drive"] == "drive {v} from {a} to {b} with {p} and {q}"
