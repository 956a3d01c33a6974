"""Marking a class, with the real planner."""

import csv
from pathlib import Path

import pytest

from planbench_tui.base.errors import ToolError
from planbench_tui.base.files import write_text
from planbench_tui.solvers.planner import Planner
from tests.support.course import (
    DRIVE,
    FUELLED,
    FUELLED_CLASS,
    FUELLED_PROBLEMS,
    KITCHEN_CLASS,
    KITCHEN_PROBLEMS,
    LOAD,
    MARK,
    OFF_ROAD,
    POST,
    PROBLEMS,
    RENAMED,
    SPLIT,
    UNLOAD,
    hand_in,
)
from tests.support.kitchen import KITCHEN
from tests.support.worlds import EVENING, HOUSE, edited


def grades(done):
    table = {}
    for row in done.rows:
        table.setdefault(row["name"].removesuffix(".pddl"), []).append(row["grade"])
    return table


def test_students_by_problems(cli):
    hand_in()
    done = cli(*MARK, "--json", "--csv", "marks.csv")
    assert done.code == 1 and grades(done) == {
        "ann": ["pass", "pass", "pass"],
        "bob": ["pass", "fail", "fail"],
        "cy": ["pass", "fail", "pass"],
        "di": ["pass", "pass", "pass"],
        "ed": ["unchecked", "unchecked", "fail"],
        "flo": ["faulty", "faulty", "faulty"],
    }
    rows = {(row["name"], Path(row["problem"]).stem): row for row in done.rows}
    bob, cy = rows["bob.pddl", "island"], rows["cy.pddl", "far"]
    assert (bob["status"], bob["expected"], bob["passed"]) == ("solvable", "unsolvable", False)
    assert (bob["cause"], bob["line"]) == (["missing condition", "drive", "road"], 5)
    assert (cy["status"], cy["cause"], cy["line"]) == ("unsolvable", ["missing effect", "unload", "empty"], 12)
    assert "`go` with `drive`" in bob["message"] and "'raod'" in rows["flo.pddl", "far"]["message"]
    table = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines(keepends=True)))
    assert [table[2][key] for key in ("name", "near", "far", "passed")] == ["cy.pddl", "pass", "fail", "2"]
    assert "`unload` did not make `(empty van)` true. See cy.pddl:12." in table[2]["remarks"]


def test_the_text_and_a_folder_of_problems(cli):
    hand_in({"ann": RENAMED, "bob": OFF_ROAD, "cy": OFF_ROAD})
    write_text(Path("handed-in/di.zip"), "PK")
    write_text(Path("handed-in/near.pddl"), PROBLEMS["near"])
    done = cli("mark", "domain.pddl", "handed-in", "--problems", "problems")
    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    assert lines[:3] == ["student far island near passed", "(has a plan) yes no yes", "ann.pddl ✓ ✓ ✓ 3/3"]
    assert lines[-2:] == [
        "1 of 3 students passed every problem.",
        "2 have the same cause: missing condition, drive, road.",
    ]
    assert "di.zip" in done.err


UNLOAD_HERE = """(:action drop :parameters (?p - parcel ?t - town)
    :precondition (exists (?v - van) (and (at ?v ?t) (in ?p ?v)))
    :effect (and (lies ?p ?t) (forall (?v - van) (and (empty ?v) (not (in ?p ?v))))))"""
SPARE = edited(LOAD, ("?t - town)", "?t ?next - town)"), ("(lies ?p ?t) (empty", "(road ?t ?next) (lies ?p ?t) (empty"))
IN_HALVES = """(:action set-off :parameters (?v - van ?from ?to - town)
    :precondition (and (at ?v ?from) (road ?from ?to)) :effect (and (not (at ?v ?from)) (bound ?v ?to)))
  (:action arrive :parameters (?v - van ?to - town)
    :precondition (bound ?v ?to) :effect (and (at ?v ?to) (not (bound ?v ?to))))"""
RIGHT = {
    "fewer": edited(POST, (UNLOAD, UNLOAD_HERE)),
    "more": edited(POST, (LOAD, SPARE)),
    "halves": edited(POST, (DRIVE, IN_HALVES), ("(ajar ?v - van)", "(bound ?v - van ?t - town)")),
    "swapped": edited(POST, (" load", " other"), (" unload", " load"), (" other", " unload")),
    "split": SPLIT,
    "plain": POST,
}


@pytest.mark.parametrize("true", ["plain", "split", "halves", "fewer"])
def test_another_right_model_never_fails(cli, true):
    hand_in(RIGHT, RIGHT[true])
    done = cli(*MARK, "--json")
    assert done.code == 0, [row["message"] for row in done.rows if not row["passed"]]
    if true == "plain":
        assert {row["grade"] for row in done.rows} == {"pass"}


def test_other_parameters_and_extra_actions_hide_no_mistake(cli):
    anywhere = edited(POST, (UNLOAD, edited(UNLOAD_HERE, ("(at ?v ?t) ", ""))))
    unused = edited(OFF_ROAD, ("(:action go", "(:action honk :parameters (?v - van) :effect (ajar ?v)) (:action go"))
    hand_in({"anywhere": anywhere, "unused": unused})
    assert grades(cli(*MARK, "--json")) == {"anywhere": ["fail", "fail", "fail"], "unused": ["pass", "fail", "fail"]}


def test_two_actions_of_one_name(cli):
    reordered = edited(HOUSE, ("go :parameters (?a ?b - room)", "go :parameters (?b ?a - room)"))
    hand_in({"ann": HOUSE, "bob": reordered}, HOUSE, {"near": EVENING})
    assert grades(cli(*MARK[:5], "--json")) == {"ann": ["pass"], "bob": ["pass"]}


def test_an_undeclared_type_is_the_students_fault(cli):
    hand_in({"ann": edited(POST, ("drive :parameters (?v - van", "drive :parameters (?v - vann"))})
    [row] = cli(*MARK[:5], "--json").rows
    assert row["passed"] is False and "'vann'" in row["message"]


def test_a_slow_submission_costs_only_its_own_cells(cli):
    many = " ".join(f"?x{number}" for number in range(16))
    idle = f"(:action idle :parameters (?v - van {many}) :effect (ajar ?v))"
    hand_in({"ann": POST, "slow": edited(SPLIT, (DRIVE, f"{DRIVE} {idle}"))})
    done = cli(*MARK[:5], "--timeout", 3, "--json")
    assert done.code == 1
    assert [(row["status"], row["passed"]) for row in done.rows] == [("solvable", True), ("timeout", None)]


def test_a_planner_that_fails_is_not_the_students_fault(cli, monkeypatch):
    def first_plan(self, problem, cancel, real=Planner.first_plan):
        if problem.domain.file.endswith("bob.pddl"):
            raise ToolError("Fast Downward was killed by signal 9")
        return real(self, problem, cancel)

    monkeypatch.setattr(Planner, "first_plan", first_plan)
    hand_in({"ann": POST, "bob": POST})
    done = cli(*MARK[:5], "--json")
    assert (done.code, [row["passed"] for row in done.rows]) == (3, [True, None])


def test_every_entry_of_the_folder_gets_a_row(cli):
    hand_in({"ann/domain": POST, "ann/near": "(define (problem easy) (:goal (and)))", "bob/a": POST, "bob/b": POST})
    Path("handed-in/cy.pddl").write_bytes(b"\x00\xff\x00")
    Path("handed-in/di").mkdir()
    done = cli(*MARK[:5], "--json")
    assert grades(done) == {"ann": ["pass"], "bob": ["faulty"], "cy": ["faulty"], "di": ["faulty"]}
    assert len(done.rows[0]["plan"]) == 3


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("problems/far.pddl", "--problems", "problems"), "is not a folder"),
        (("handed-in", "--problems", "handed-in"), "holds no problems"),
        (("handed-in", "--problems", "lost.pddl"), "lost.pddl"),
        (("handed-in", "--problems", "problems", "--csv", "domain.pddl"), "is there already"),
    ],
)
def test_the_teachers_own_mistakes_stop_it(cli, arguments, said):
    hand_in()
    done = cli("mark", "domain.pddl", *arguments)
    assert done.code == 2 and said in done.err


def test_numbers(cli):
    hand_in(FUELLED_CLASS, FUELLED, FUELLED_PROBLEMS)
    done = cli(*MARK, "--json")
    assert grades(done) == {"ann": ["pass"] * 3, "bob": ["pass", "pass", "fail"], "cy": ["pass", "fail", "pass"]}
    assert all("(fuel van)" in row["message"] for row in done.rows if not row["passed"])


def test_actions_that_only_change_numbers_are_paired(cli):
    def counter(up, down):
        return f"""(define (domain post) (:functions (level))
          (:action {down} :parameters () :precondition (> (level) 0) :effect (decrease (level) 1))
          (:action {up} :parameters () :precondition (< (level) 5) :effect (increase (level) 3)))"""

    two = "(define (problem two) (:domain post) (:init (= (level) 0)) (:goal (= (level) 2)))"
    hand_in({"ann": counter("b", "a")}, counter("fill", "drain"), {"near": two})
    [row] = cli(*MARK[:5], "--json").rows
    assert row["grade"] == "pass" and "`a` with `drain` and `b` with `fill`" in row["message"]


def test_constraints(cli):
    true = edited(POST, ("(:action drive", "(:constraints (forall (?v - van) (at end (ajar ?v)))) (:action drive"))
    true = edited(true, ("(:action load", "(:action open :parameters (?v - van) :effect (ajar ?v)) (:action load"))
    careless = edited(true, ("(:constraints (forall (?v - van) (at end (ajar ?v))))", ""))
    hand_in({"ann": edited(true, ("drive", "go")), "bob": careless}, true)
    done = cli(*MARK, "--json")
    assert grades(done) == {"ann": ["pass"] * 3, "bob": ["fail", "fail", "pass"]}
    assert done.rows[3]["cause"] == ["missing constraint"]


def test_durative_actions(cli):
    hand_in(KITCHEN_CLASS, KITCHEN, KITCHEN_PROBLEMS)
    done = cli(*MARK, "--json")
    assert grades(done) == {
        "ann": ["pass", "pass", "pass"],
        "bob": ["fail", "fail", "pass"],
        "cy": ["pass", "pass", "fail"],
        "di": ["fail", "fail", "pass"],
        "ed": ["faulty", "faulty", "faulty"],
    }
    assert "(boil soup) [4.000]" in done.rows[0]["plan"][0] and "duration" in done.rows[3]["message"]


def test_a_durative_domain_for_a_classical_one_is_marked_on_solvability(cli):
    timed = """(:durative-action drive :parameters (?v - van ?from ?to - town) :duration (= ?duration 2)
      :condition (and (at start (at ?v ?from)) (over all (road ?from ?to)))
      :effect (and (at start (not (at ?v ?from))) (at end (at ?v ?to))))"""
    hand_in({"ann": edited(POST, (DRIVE, timed))})
    assert grades(cli(*MARK, "--json")) == {"ann": ["unchecked", "unchecked", "pass"]}
