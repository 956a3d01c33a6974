"""A goods lift that carries one crate at a time, with a preamble in prose."""

from planbench_tui.base.files import write_text
from planbench_tui.workspace.config import Config

DOMAIN = """\
(define (domain lift)
  (:requirements :strips :typing)
  (:types crate floor)
  (:predicates (lift-at ?f - floor) (waits ?c - crate ?f - floor) (inside ?c - crate) (vacant))
  (:action ride
    :parameters (?from ?to - floor)
    :precondition (lift-at ?from)
    :effect (and (lift-at ?to) (not (lift-at ?from))))
  (:action load
    :parameters (?c - crate ?f - floor)
    :precondition (and (waits ?c ?f) (lift-at ?f) (vacant))
    :effect (and (inside ?c) (not (waits ?c ?f)) (not (vacant))))
  (:action unload
    :parameters (?c - crate ?f - floor)
    :precondition (and (inside ?c) (lift-at ?f))
    :effect (and (waits ?c ?f) (vacant) (not (inside ?c)))))
"""
PROBLEM = """\
(define (problem deliveries) (:domain lift)
  (:objects tea rice - crate cellar attic - floor)
  (:init (lift-at cellar) (vacant) (waits tea cellar) (waits rice cellar))
  (:goal (and (waits tea attic) (waits rice attic))))
"""
CONFIG = """\
domain_file: lift/domain.pddl
instance_dir: lift
actions:
  ride: "ride from {} to {}"
  load: "load {} at {}"
  unload: "unload {} at {}"
predicates:
  lift-at: "the lift stands at {}"
  waits: "{} waits at {}"
  inside: "{} is inside"
  vacant: "the cabin is vacant"
domain_intro: |
  I move crates between floors.
  - Ride from one floor to another. The lift must stand at the first.
  - Load a crate at a floor. The crate must wait there, and the lift must stand there.
    The cabin must be vacant.
    Afterwards the crate is inside.
  - Unload a crate at a floor. The crate must be inside, and the lift must stand there.
    Afterwards the crate waits there, and the cabin is vacant.
"""


def lift_config(root, config=CONFIG, domain=DOMAIN):
    write_text(root / "instances/lift/domain.pddl", domain)
    write_text(root / "instances/lift/instance-1.pddl", PROBLEM)
    write_text(root / "configs/lift.yaml", config)
    return Config(root / "configs/lift.yaml", root)
