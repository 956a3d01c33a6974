"""A small domain with a negative goal, whose config has named slots and no preamble."""

from planbench_tui.base.files import write_text
from planbench_tui.workspace.workspace import open_workspace

DOMAIN = """(define (domain barge) (:types sack wharf)
  (:predicates (moored ?w - wharf) (stored ?s - sack ?w - wharf) (aboard ?s - sack) (damp ?s - sack)
               (canal ?x ?y - wharf))
  (:action tow :parameters (?from ?to - wharf)
    :precondition (and (moored ?from) (canal ?from ?to)) :effect (and (moored ?to) (not (moored ?from))))
  (:action load :parameters (?s - sack ?w - wharf)
    :precondition (and (stored ?s ?w) (moored ?w)) :effect (and (aboard ?s) (not (stored ?s ?w))))
  (:action land :parameters (?s - sack ?w - wharf)
    :precondition (and (aboard ?s) (moored ?w)) :effect (and (stored ?s ?w) (not (aboard ?s))))
  (:action dry :parameters (?s - sack) :precondition (and (aboard ?s) (damp ?s)) :effect (not (damp ?s))))"""
PROBLEM = """(define (problem trip) (:domain barge) (:objects oats rye - sack quay mill - wharf)
  (:init (moored quay) (stored oats quay) (stored rye mill) (damp oats) (canal quay mill) (canal mill quay))
  (:goal (and (stored oats mill) (not (damp oats)))))"""
CONFIG = """domain_file: barge/domain.pddl
instance_dir: barge
actions:
  tow: "tow to {to} from {from}"
  load: "at {w}, heave {s} aboard"
  land: "land {} at {}"
  dry: "air {s}"
predicates:
  moored: "the barge is moored at {}"
  stored: "{w} stores {s}"
  aboard: "{s} is aboard"
  damp: "{s} is damp"
  canal: "a canal leads to {y} from {x}"
encoded_objects: {oats: oats, rye: rye, quay: quay, mill: mill}
"""


def barge(root, text=CONFIG):
    files = {
        "configs/barge.yaml": text,
        "instances/barge/domain.pddl": DOMAIN,
        "instances/barge/instance-1.pddl": PROBLEM,
        "instances/barge/instance-2.pddl": PROBLEM.replace("(not (damp oats))", "(stored rye quay)"),
    }
    for name, content in files.items():
        write_text(root / name, content, durable=False)
    return open_workspace(root).config("barge")
