"""Domains with extra, split or merged actions."""

import shlex

import pytest

from tests.support.course import BY_AIR, DRIVE, LOAD, POST, SPLIT, UNLOAD, hand_in
from tests.support.worlds import edited

IN_TWO = edited(
    POST,
    (
        DRIVE,
        """(:action depart :parameters (?v - van ?from ?to - town)
    :precondition (and (at ?v ?from) (road ?from ?to)) :effect (and (bound ?v ?to) (not (at ?v ?from))))
  (:action arrive :parameters (?v - van ?to - town)
    :precondition (bound ?v ?to) :effect (and (at ?v ?to) (not (bound ?v ?to))))""",
    ),
    ("(ajar ?v - van)", "(bound ?v - van ?t - town)"),
)
NO_ROAD_NEEDED = edited(BY_AIR, (" (road ?from ?to)", ""))


@pytest.mark.parametrize(
    ("true", "other", "said"),
    [
        (
            POST,
            IN_TWO,
            ["`drive` seems to be split into `depart` and `arrive`", "With only `load` and `unload`, the w"],
        ),
        (IN_TWO, POST, ["`drive` seems to merge `depart` and `arrive`"]),
        (POST, BY_AIR, ["`fly` does some of what the true `unload` does", "the worlds agree, in 45 states"]),
        (
            POST,
            NO_ROAD_NEEDED,
            ["the worlds differ on (drive van ely eye)", "does not require `(road ely eye)`. See ann.pddl:5"],
        ),
        (POST, SPLIT, ["But `open` can change that fact", "Paired by name: `drive`, `load` and `unload`"]),
        (POST, edited(POST, (LOAD, ""), (UNLOAD, "")), ["nothing stands for the actions `load` and `unload`"]),
    ],
    ids=["split", "merged", "extra", "extra and wrong", "helper", "missing"],
)
def test_it_stays_unaligned_but_says_what_it_can(cli, true, other, said):
    hand_in({"ann": other}, true)
    done = cli("compare", "domain.pddl", "problems/far.pddl", "handed-in/ann.pddl", "--json")
    [row] = done.rows
    assert (done.code, row["verdict"], row["steps"], row["states"]) == (1, "unaligned", [], 0)
    assert [words for words in said if words not in row["message"]] == []


@pytest.mark.parametrize("other", ["handed-in/ann lee.pddl", "handed-in"])
def test_the_command_that_it_points_to_works_as_it_stands(cli, other):
    hand_in({"ann lee": IN_TWO})
    out = cli("compare", "domain.pddl", "problems/far.pddl", other).out
    assert "--map" not in out
    marked = cli(*shlex.split(out.splitlines()[-1])[1:])
    assert marked.code == 0 and "ann lee.pddl" in marked.out
