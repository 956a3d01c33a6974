import itertools
import re
from dataclasses import replace

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pictures.canvas import breadth
from planbench_tui.pictures.inference import inferred_relations
from planbench_tui.pictures.picture import Room, draw, move_of
from planbench_tui.pictures.roles import stated_relation
from planbench_tui.pictures.setting import Setting
from planbench_tui.wording.templates import Wording
from tests.pictures.test_pictures import ROOMS, after, spot, wander
from tests.support.pictured import lamps

CELLS = list(itertools.product(range(2), range(3)))
TOUCHING = [(a, b) for a in CELLS for b in CELLS if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def lawn(name, moves, links):
    """A mower mows each cell that it enters. `moves` gives each action the link that it needs."""
    actions = "".join(
        f"(:action {action} :parameters (?a ?b) :precondition (and (mower-at ?a) {link})"
        " :effect (and (not (mower-at ?a)) (mower-at ?b) (mown ?b)))"
        for action, link in moves.items()
    )
    declared = {f"({link[1:].split()[0]} ?x ?y)" for link in moves.values()}
    domain = f"(define (domain lawn) (:predicates (mower-at ?x) (mown ?x) {' '.join(declared)}) {actions})"
    init = " ".join(f"({predicate} {name(a)} {name(b)})" for predicate, a, b in links)
    cells = sorted({name(cell) for link in links for cell in link[1:]})
    goal = " ".join(f"(mown {cell})" for cell in cells)
    problem = f"(:objects {' '.join(cells)}) (:init (mower-at {name((0, 0))}) {init}) (:goal (and {goal}))"
    return parse_problem(f"(define (problem p) (:domain lawn) {problem})", parse_domain(domain, "d"), "p")


def linked(name, pairs=TOUCHING):
    return lawn(name, {"go": "(joins ?a ?b)"}, [("joins", a, b) for a, b in pairs])


def lettered(cell):
    return "plot-" + "abcdef"[CELLS.index(cell)]


def backwards(cell):
    return "plot-" + "fedcba"[CELLS.index(cell)]


def points(problem):
    return Setting(problem, inferred_relations(problem)).points


@pytest.mark.parametrize("name", [lettered, "c-{0[0]}-{0[1]}".format, "loc-x{0[1]}-y{0[0]}".format])
def test_links_alone_make_a_grid(name):
    assert points(linked(name)) == {name(cell): cell for cell in CELLS}


@pytest.mark.parametrize(
    ("moves", "sideways"),
    [
        ({"go-east": "(east ?a ?b)", "go-south": "(south ?a ?b)"}, ("east", "south", False)),
        ({"one": "(right ?b ?a)", "two": "(down ?b ?a)"}, ("right", "down", True)),
        ({"one": "(left-of ?a ?b)", "two": "(above ?a ?b)"}, ("left-of", "above", False)),
        ({"go-right": "(left-of ?a ?b)", "go-down": "(above ?a ?b)"}, ("left-of", "above", False)),
    ],
)
def test_directions_decide_whatever_the_cells_are_called(moves, sideways):
    across, down, is_reversed = sideways
    links = [(across if a[0] == b[0] else down, *((b, a) if is_reversed else (a, b))) for a, b in TOUCHING if a < b]
    assert points(lawn(backwards, moves, links)) == {backwards(cell): cell for cell in CELLS}


def test_a_mark_shows_as_wanted_and_then_as_done():
    picture = after(linked(lettered), "go plot-a plot-b", "go plot-b plot-c")
    assert re.search(r"! mown.*✓ mown", picture) and "* Changed: plot-c mown" in picture
    assert "m is mown" in " ".join(after(linked(lettered), "go plot-a plot-b", room=Room(18, 6)).split())


def test_a_wall_between_cells_gives_boxes_in_the_grids_order():
    name = "c-{0[0]}-{0[1]}".format
    picture = after(linked(name, [pair for pair in TOUCHING if set(pair) != {(0, 1), (1, 1)}]))
    spots = [spot(picture, f"╭ {name(cell)}") for cell in CELLS]
    assert spots == sorted(spots) and spots[0][1] == spots[3][1] and "leads to" in picture and "! mown" in picture


def test_a_one_way_road_is_not_mirrored():
    picture = after(linked(lettered, [((0, 0), (0, 1)), ((0, 1), (0, 2))]))
    assert spot(picture, "╭ plot-a") < spot(picture, "╭ plot-b") < spot(picture, "╭ plot-c")


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("pairs", [TOUCHING, TOUCHING[:7]])
def test_marks_stay_within_the_room(pairs, room):
    verdict = wander(linked(lettered, pairs), 6)
    for move in (move_of(verdict, number) for number in range(len(verdict.states))):
        rows = draw(verdict.problem, Wording.plain(verdict.problem.domain), move.run[move.position], move, room)
        assert breadth(rows) <= room.width


def test_marks_and_directions_can_be_stated():
    problem = linked(lettered, [((0, 0), (0, 1))])
    roles = {"mower-at": "goat at ?x", "mown": "?x marked eaten", "joins": "?x next to ?y going north"}
    picture = after(problem, wording=replace(Wording.plain(problem.domain), picture=roles))
    assert spot(picture, "! eaten")[0] < spot(picture, "goat")[0]
    with pytest.raises(InputError, match="'sideways' is no direction"):
        stated_relation(problem.domain, "joins", "?x next to ?y going sideways")


def test_the_explorer_says_how_to_get_a_picture_and_a_handout_does_not():
    assert "'picture:' key can make" in after(lamps(), hints=True) and "picture" not in after(lamps())
