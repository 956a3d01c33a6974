"""A goods lift that holds one crate, and ways to spoil it."""

from planbench_tui.pddl.parse import parse_domain, parse_problem

DOMAIN = """(define (domain lift)
  (:requirements :strips :typing)
  (:types crate floor)
  (:predicates (lift-at ?f - floor) (at ?c - crate ?f - floor) (inside ?c - crate) (vacant) (shaft ?a ?b - floor))
  (:action ride
    :parameters (?from ?to - floor)
    :precondition (and (lift-at ?from) (shaft ?from ?to))
    :effect (and (lift-at ?to) (not (lift-at ?from))))
  (:action load
    :parameters (?c - crate ?f - floor)
    :precondition (and (at ?c ?f) (lift-at ?f) (vacant))
    :effect (and (inside ?c) (not (at ?c ?f)) (not (vacant))))
  (:action unload
    :parameters (?c - crate ?f - floor)
    :precondition (and (inside ?c) (lift-at ?f))
    :effect (and (at ?c ?f) (vacant) (not (inside ?c)))))
"""
PROBLEM = """(define (problem swap) (:domain lift)
  (:objects tea rice - crate cellar attic - floor)
  (:init (lift-at cellar) (vacant) (at tea cellar) (at rice attic) (shaft cellar attic) (shaft attic cellar))
  (:goal (and (at tea attic) (at rice cellar) (lift-at attic))))
"""
NEVER_VACANT = DOMAIN.replace("(at ?c ?f) (vacant) (not", "(at ?c ?f) (not")


def lift(domain=DOMAIN, problem=PROBLEM):
    return parse_problem(problem, parse_domain(domain))


def lift_files(folder, domain=DOMAIN, problem=PROBLEM):
    (folder / "lift.pddl").write_text(domain)
    (folder / "swap.pddl").write_text(problem)
    return folder / "lift.pddl", folder / "swap.pddl"
