"""What a scene leaves out, and domains that have none."""

import re
from dataclasses import replace

import pytest

from planbench_tui.pictures.canvas import Room, breadth
from planbench_tui.pictures.inference import inferred_relations
from planbench_tui.pictures.picture import draw, move_of
from planbench_tui.wording.templates import Wording
from tests.pictures.test_every_change_shows import check
from tests.pictures.test_pictures import ROOMS, after, spot, wander
from tests.support.beyond import MARKET_DAY, STALLS
from tests.support.tools import problem_of

KILN = problem_of(
    """(define (domain kiln) (:types pot finish heat) (:constants raw biscuit glazed - finish)
      (:predicates (finish ?p - pot ?f - finish) (dry ?p - pot) (fired-at ?p - pot ?h - heat) (oven ?h - heat)
                   (cooler ?a ?b - heat))
      (:action air :parameters (?p - pot) :effect (dry ?p))
      (:action stoke :parameters (?a ?b - heat) :precondition (and (oven ?a) (cooler ?a ?b))
        :effect (and (not (oven ?a)) (oven ?b)))
      (:action fire :parameters (?p - pot ?h - heat)
        :precondition (and (dry ?p) (finish ?p raw) (oven ?h) (fired-at ?p ?h))
        :effect (and (not (finish ?p raw)) (finish ?p biscuit)))
      (:action glaze :parameters (?p - pot) :precondition (finish ?p biscuit)
        :effect (and (not (finish ?p biscuit)) (finish ?p glazed))))""",
    """(define (problem p) (:domain kiln) (:objects jug mug - pot h0 h1 h2 - heat)
      (:init (finish jug raw) (finish mug raw) (oven h0) (cooler h0 h1) (cooler h1 h2)
             (fired-at jug h1) (fired-at mug h2))
      (:goal (and (finish jug glazed) (dry mug))))""",
)
POST = problem_of(
    """(define (domain post) (:types van letter house level)
      (:predicates (at ?v - van ?h - house) (at-office ?l - letter) (carries ?v - van ?l - letter)
                   (fuel ?v - van ?f - level) (less ?a ?b - level) (lane ?a ?b - house))
      (:action drive :parameters (?v - van ?a ?b - house ?f ?g - level)
        :precondition (and (at ?v ?a) (lane ?a ?b) (fuel ?v ?f) (less ?g ?f))
        :effect (and (not (at ?v ?a)) (at ?v ?b) (not (fuel ?v ?f)) (fuel ?v ?g)))
      (:action load :parameters (?v - van ?l - letter ?h - house) :precondition (and (at ?v ?h) (at-office ?l))
        :effect (and (not (at-office ?l)) (carries ?v ?l))))""",
    """(define (problem p) (:domain post) (:objects van1 - van bill - letter mill inn - house f0 f1 f2 - level)
      (:init (at van1 mill) (at-office bill) (fuel van1 f2) (less f0 f1) (less f1 f2) (lane mill inn))
      (:goal (fuel van1 f1)))""",
)
SWEEP = problem_of(
    """(define (domain sweep) (:predicates (at ?x ?y) (dusty ?x ?y) (pillar ?x ?y) (east ?a ?b) (south ?a ?b))
      (:action east :parameters (?a ?b ?y) :precondition (and (at ?a ?y) (east ?a ?b) (not (pillar ?b ?y)))
        :effect (and (not (at ?a ?y)) (at ?b ?y) (not (dusty ?b ?y))))
      (:action south :parameters (?x ?a ?b) :precondition (and (at ?x ?a) (south ?a ?b) (not (pillar ?x ?b)))
        :effect (and (not (at ?x ?a)) (at ?x ?b) (not (dusty ?x ?b)))))""",
    """(define (problem p) (:domain sweep) (:objects x0 x1 x2 y0 y1 y2)
      (:init (at x0 y0) (pillar x1 y1) (dusty x2 y1) (east x0 x1) (east x1 x2) (south y0 y1) (south y1 y2))
      (:goal (and (not (dusty x2 y1)) (at x2 y2))))""",
)


def flags(*names):
    """Each flag can be raised, and that lowers the one before it."""
    actions = "".join(
        f"(:action raise-{name} :parameters () :effect (and ({name}) (not ({names[n - 1]}))))"
        for n, name in enumerate(names)
    )
    declared = " ".join(f"({name})" for name in names)
    problem = f"(define (problem p) (:domain d) (:init ({names[0]})) (:goal ({names[-1]})))"
    return problem_of(f"(define (domain d) (:predicates {declared}) {actions})", problem)


def test_a_finish_and_a_heat_are_no_places():
    assert inferred_relations(KILN) == []


def test_a_card_has_values_lamps_the_goal_and_what_changed():
    picture = after(KILN, "air jug", "stoke h0 h1", "fire jug h1")
    assert "╔ jug*! ═" in picture and "finish biscuit* → glazed!" in picture and "○ dry!" in picture
    assert "oven ■□ 1" in picture and "fired at h2" in picture and "Changed: finish jug biscuit (was raw)" in picture


def test_a_failing_step_marks_what_it_needs():
    picture = after(KILN, "fire mug h2")
    assert "mug✗!" in picture and "○ dry✗!" in picture and "□□ 0✗" in picture and "not as the step needs" in picture


def test_in_little_room_cards_become_a_table():
    picture = after(KILN, "air jug", room=Room(45, 6))
    assert re.search(r"finish +dry +fired at\njug\*! +raw → glazed! +●\* +h1\nmug! +raw +○! +h2", picture)


def test_a_thing_that_is_never_put_down_is_carried_and_a_level_is_a_gauge():
    picture = after(POST, "load van1 bill mill", "drive van1 mill inn f2 f1")
    assert "fuel ■□ 1✓*" in picture and "van1 was at mill, now at inn" in picture
    assert "bill is now inside van1" in after(POST, "load van1 bill mill")


def test_a_mark_that_ends_is_seen_to():
    problem = problem_of(
        """(define (domain mop) (:predicates (at ?r) (dirty ?r))
          (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
          (:action mop :parameters (?r) :precondition (at ?r) :effect (not (dirty ?r))))""",
        "(define (problem p) (:domain mop) (:objects hall) (:init (at hall) (dirty hall)) (:goal (not (dirty hall))))",
    )
    assert "• dirty" in after(problem) and "○ dirty" in after(problem, "mop hall")
    assert "dirty" not in after(problem, "mop hall", "go hall hall")


def test_flags_are_grouped_by_their_names():
    picture = after(flags("have-tea", "have-cup", "have-milk", "rested"), "raise-have-cup")
    assert "╔ have* ═" in picture and "● cup*" in picture and "○ tea*" in picture and "○ rested!" in picture


def test_a_grounded_name_goes_on_the_card_of_its_first_object():
    picture = after(flags("at_cart1_bay1", "at_cart1_bay2", "at_cart1_bay3"), "raise-at_cart1_bay2")
    assert "╔ cart1*! ═" in picture and "at bay2* → bay3!" in picture


def test_coordinates_make_a_grid():
    rows = ["".join(line.split()) for line in after(SWEEP, "east x0 x1 y0").splitlines() if line.startswith("y")]
    assert rows == ["y0┃○*at*·┃", "y1┃·pillardusty!┃", "y2┃··→at!┃"]
    assert "p is pillar" in " ".join(after(SWEEP, room=Room(24, 9)).split())


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("problem", [KILN, POST, SWEEP, flags("a", "b-1", "b-2", "c-x", "c-y", "c-z")], ids=range(4))
def test_cards_hold_still_within_their_room(problem, room):
    verdict, wording = wander(problem, 12), Wording.plain(problem.domain)
    check(verdict, wording, room)
    moves = [move_of(verdict, number) for number in range(len(verdict.states))]
    drawings = [draw(problem, wording, move.run[move.position], move, room) for move in moves]
    assert max(map(breadth, drawings)) <= room.width
    if problem is KILN:
        pictures = ["\n".join("".join(span.text for span in line) for line in rows) for rows in drawings]
        assert len({spot(picture, "mug", 2) for picture in pictures}) == 1


def test_a_crowd_is_told_in_groups_below_the_rest():
    jobs = [f"j{number}" for number in range(1, 201) if number != 100]
    queue = problem_of(
        """(define (domain queue) (:predicates (waiting ?j) (done ?j) (idle))
          (:action do :parameters (?j) :precondition (waiting ?j)
            :effect (and (not (waiting ?j)) (done ?j) (not (idle)))))""",
        f"""(define (problem p) (:domain queue) (:objects {" ".join(jobs)})
          (:init (idle) {" ".join(f"(waiting {job})" for job in jobs)}) (:goal (done j7)))""",
    )
    assert after(queue, "do j7", "do j3", room=Room(77, 20)).splitlines()[1:5] == [
        "overall   ○ idle",
        "● done* ○ waiting* (1): j3",
        "● done✓ (1): j7",
        "● waiting (197): j1, j2, j4 to j6, j8 to j99, j101 to j200",
    ]


def test_the_gauges_of_one_function_share_a_scale():
    problem = problem_of(STALLS, MARKET_DAY)
    wording = replace(
        Wording.plain(problem.domain), functions={"stock": "the stock of {} at {}", "bought": "{} bought"}
    )
    picture = after(problem, wording=wording)
    assert re.search("stock at north +■■□□□□ 6", picture) and re.search("stock at south +■■■■■■ 18", picture)
