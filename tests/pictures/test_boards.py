"""Pieces that are no objects, on cells that only their names lay out."""

from dataclasses import replace

import pytest

from planbench_tui.pictures.picture import Move, Room, draw
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.drafting.draft import draft_wording
from tests.support.tools import problem_of

HOP = problem_of(
    """(define (domain hop) (:types cell) (:predicates (in-row ?a ?b ?c - cell) (filled ?c - cell) (empty ?c - cell))
      (:action hop :parameters (?from ?over ?to - cell)
        :precondition (and (in-row ?from ?over ?to) (filled ?from) (filled ?over) (empty ?to))
        :effect (and (not (filled ?from)) (not (filled ?over)) (not (empty ?to))
                     (empty ?from) (empty ?over) (filled ?to))))""",
    """(define (problem p) (:domain hop) (:objects c-0-0 c-0-1 c-0-2 c-1-1 - cell)
      (:init (in-row c-0-0 c-0-1 c-0-2) (filled c-0-0) (filled c-0-1) (empty c-0-2) (empty c-1-1))
      (:goal (filled c-0-2)))""",
)


@pytest.mark.parametrize(
    "roles", [{}, {"filled": "?c marked filled"}, {"filled": "?c marked filled", "in-row": "?a next to ?c"}]
)
def test_a_board_shows_every_cell_and_no_link(roles):
    wording = replace(Wording.plain(HOP.domain), picture=roles)
    lines = ["".join(span.text for span in line) for line in draw(HOP, wording, HOP.init, Move(), Room(28, 9))]
    rows = ["".join(line.split()) for line in lines if "┃" in line]
    assert rows == ["0┃[●][●]╎●!╎┃", "1┃▒▒▒▒▒▒·▒▒▒▒▒▒┃"]
    assert not any("empty" in line for line in lines)


def test_a_failing_step_is_marked_on_the_board():
    move = Move(step=("hop", "c-0-0", "c-0-1", "c-1-1"), fails=True)
    lines = draw(HOP, Wording.plain(HOP.domain), HOP.init, move, Room(28, 9))
    assert any("●✗" in span.text for line in lines for span in line)


def test_three_of_a_kind_are_given_no_roles_that_the_pddl_does_not_tell():
    tables = draft_wording([HOP])
    assert tables["predicates"]["in-row"] == "{a}, {b} and {c} are in the row in that order"
    assert tables["actions"]["hop"] == "hop from {from} to {to} so that {over} is empty"
    assert tables["encoded_objects"] == {"c-": "cell c-{}-{}"}
