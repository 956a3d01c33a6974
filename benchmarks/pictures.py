"""A step with its picture, at 40 objects."""

import time
from random import Random

from benchmarks.fixtures import COMMAND
from benchmarks.screen import LEFT, p95, stepping
from benchmarks.terminal import Terminal
from planbench_tui.domains.families import model_domain
from planbench_tui.pddl.parse import parse_problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.picture import Room, draw, move_of
from planbench_tui.wording.templates import Wording

STEPS = 60


def blocks():
    """Eight towers of five."""
    init = ["(handempty)"]
    for foot in range(0, 40, 5):
        init += [f"(ontable b{foot}) (clear b{foot + 4})", *(f"(on b{n + 1} b{n})" for n in range(foot, foot + 4))]
    return " ".join(f"b{n}" for n in range(40)), init, [f"(on b{n} b{n + 8})" for n in range(32)]


def logistics():
    """Four cities with two locations and a truck each, two airplanes and 22 packages."""
    places = [f"l{city}-{number}" for city in range(4) for number in (1, 2)]
    packages = " ".join(f"p{n}" for n in range(22))
    objects = (
        f"c0 c1 c2 c3 - city t0 t1 t2 t3 - truck a0 a1 - airplane {' '.join(places)} - location {packages} - package"
    )
    init = [f"(in-city l{n}-1 c{n}) (in-city l{n}-2 c{n}) (airport l{n}-1) (at t{n} l{n}-2)" for n in range(4)]
    init += ["(at a0 l0-1) (at a1 l1-1)", *(f"(at p{n} {places[n % 8]})" for n in range(22))]
    return objects, init, [f"(at p{n} {places[(n + 3) % 8]})" for n in range(22)]


def wandering(problem):
    rng, state = Random(1), problem.init
    for _ in range(STEPS + 1):
        step = rng.choice(applicable(problem, state))
        state = apply(problem, state, step)
        yield step


def drawing(verdict, room):
    wording = Wording.plain(verdict.problem.domain)
    for number in range(STEPS + 1):
        move, start = move_of(verdict, number), time.process_time()
        draw(verdict.problem, wording, move.run[move.position], move, room)
        yield time.process_time() - start


def pictures(scratch):
    for name, make in (("blocksworld", blocks), ("logistics", logistics)):
        domain, (objects, init, goal) = model_domain(name), make()
        text = f"""(define (problem large) (:domain {name}) (:objects {objects})
            (:init {" ".join(init)}) (:goal (and {" ".join(goal)})))"""
        problem = parse_problem(text, domain)
        verdict = judge(problem, wandering(problem))
        first, *rest = drawing(verdict, Room(117, 34))
        yield f"CPU to draw {name}: the first time; a step", f"{first * 1000:.0f} ms; {p95(rest)}"
        files = {"domain.pddl": domain.text, "problem.pddl": text, "plan": plan_text(verdict.steps)}
        for file, contents in files.items():
            (scratch / file).write_text(contents)
        with Terminal(*COMMAND, "open", *(scratch / file for file in files)) as terminal:
            terminal.until("VAL agrees")
            terminal.settle(1)
            terminal.press("vb").until("Last move")
            terminal.settle(1)
            keys = [(LEFT, STEPS - n) for n in range(STEPS)]
            spent, figure = terminal.cpu_seconds, stepping(terminal, keys)
            each = (terminal.cpu_seconds - spent) / STEPS * 1000
            yield f"Next step with the large picture, {name}", f"{figure}, {each:.0f} ms of CPU"
