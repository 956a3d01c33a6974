"""A wall to paint, whose goal takes more preparation than a random walk makes."""

from tests.support.tools import problem_of

DOMAIN = """(define (domain mural) (:types cell crew pot) (:constants gilt varnish - pot)
  (:predicates (link ?a ?b - cell) (lad-pos ?c - cell) (origin ?c - cell ?k - crew) (primed ?c - cell)
               (wet ?c - cell) (begun ?k - crew) (crew-done ?k - crew) (opened ?p - pot) (goal1))
  (:action move :parameters (?a ?b - cell) :precondition (and (lad-pos ?a) (link ?a ?b))
    :effect (and (not (lad-pos ?a)) (lad-pos ?b)))
  (:action prime :parameters (?c - cell ?k - crew) :precondition (and (lad-pos ?c) (origin ?c ?k))
    :effect (and (primed ?c) (wet ?c) (begun ?k)))
  (:action paint :parameters (?k - crew) :precondition (begun ?k)
    :effect (crew-done ?k))
  (:action open :parameters (?p - pot ?k - crew) :precondition (crew-done ?k) :effect (opened ?p))
  (:action finish :parameters () :precondition (or (opened gilt) (opened varnish)) :effect (goal1)))"""

_CELLS = [(row, column) for row in range(3) for column in range(3)]
_LINKS = [f"(link c-{a}-{b} c-{c}-{d})" for a, b in _CELLS for c, d in _CELLS if abs(a - c) + abs(b - d) == 1]


def mural(goal="(and (crew-done k1) (crew-done k2))"):
    return problem_of(
        DOMAIN,
        f"""(define (problem wall) (:domain mural)
          (:objects {" ".join(f"c-{a}-{b}" for a, b in _CELLS)} - cell k1 k2 - crew)
          (:init (lad-pos c-0-0) (origin c-0-1 k1) (origin c-2-2 k2) {" ".join(_LINKS)}) (:goal {goal}))""",
    )
