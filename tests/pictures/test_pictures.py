import itertools
import os
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.domains.families import FAMILIES
from planbench_tui.pddl.model import Literal
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.canvas import breadth
from planbench_tui.pictures.captions import Speaker, title_height
from planbench_tui.pictures.inference import inferred_relations
from planbench_tui.pictures.marks import Labels
from planbench_tui.pictures.picture import Move, Room, draw, move_of
from planbench_tui.pictures.roles import stated_relation
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.lint.keys import picture_findings
from planbench_tui.workspace.workspace import open_workspace
from tests.support.bundled import TOWER_PLAN, bundled, tower, workspace_with
from tests.support.pictured import cellar, lamps, locker, paternoster, porter, raft, rings, waiter

ROOMS = [Room(36, 16), Room(77, 20), Room(117, 36), Room(197, 51)]
COMPETITION = sorted(Path(os.environ.get("PLANBENCH_DATA", "absent")).glob("plans/ipc-*"))


def text(rows):
    return "\n".join("".join(span.text for span in row).rstrip() for row in rows)


def after(problem, *steps, wording=None, room=ROOMS[2], **options):
    verdict = judge(problem, [tuple(step.split()) for step in steps])
    move = move_of(verdict, len(steps))
    return text(draw(problem, wording or Wording.plain(problem.domain), move.run[move.position], move, room, **options))


def spot(picture, name, top=1):
    """The row and column at which the scene first shows the name."""
    lines = re.sub(r"\S+(?= was here)", lambda trace: " " * len(trace[0]), picture).splitlines()
    return next((row, line.index(name)) for row, line in enumerate(lines) if row >= top and name in line)


def wander(problem, length):
    rng, state, steps = Random(1), problem.init, []
    while len(steps) < length and (options := applicable(problem, state)):
        steps.append(rng.choice(options))
        state = apply(problem, state, steps[-1])
    return judge(problem, steps)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (raft, ["raft-at: raft at 1", "grazes: 1 at 2", "afloat: 1 inside raft", "ford: 1 next to 2"]),
        (waiter, ["waiter-in: waiter at 1", "stands: 1 at 2", "bears: 2 held by 1"]),
        (rings, ["under: 2 on top of 1", "bears: 2 smaller than 1"]),
        (cellar, ["is: 1 at 2", "path: 1 next to 2"]),
        (tower, ["on: 1 on top of 2", "ontable: 1 on top of table", "holding: 1 held by hand"]),
        (porter, ["stands: 1 at 2", "lies: 1 at 2", "hangs: 1 held by 2", "fitted: 1 inside 2"]),
        (lamps, []),
    ],
)
def test_roles_come_from_the_actions(make, expected):
    found = [f"{each.predicate}: {each.first} {each.role} {each.second}" for each in inferred_relations(make())]
    assert sorted(found) == sorted(expected)


def test_a_move_is_named_and_leaves_a_trace():
    picture = after(raft(), "embark goat near", "row near far")
    assert "Last move: row near far" in picture and "* raft was at near, now at far" in picture
    assert "raft was here" in picture
    assert spot(picture, "raft*")[1] < spot(picture, "╭ near")[1] < spot(picture, "was here")[1]
    assert "Still wanted" not in picture and "goat!" in picture and "goat · wet" in picture


def test_a_holder_that_is_fixed_to_a_traveller_goes_with_it():
    picture = after(porter(), "hang sack hall crook pat", "walk pat hall yard")
    assert "anywhere" not in picture and "empty" not in picture
    (top, left), inner = spot(picture, "pat*"), spot(picture, "crook")
    assert inner == (top + 1, left + 2)


def test_a_failing_step_marks_what_it_tried_and_what_is_in_the_way():
    picture = after(tower(), "pick-up a", wording=bundled().wording)
    assert "✗ Fails: pick up the red block  (pick-up a)" in picture
    assert "a:red✗" in picture and "b:blue⊘" in picture and "⊘ in the way" in picture
    picture = after(waiter(), "lift soup left kitchen", "lift pie left kitchen")
    assert "pie✗" in picture and "soup⊘" in picture
    assert "✗ Fails: (fly goat)" in after(raft(), "fly goat")


def test_the_goal_stands_beside_the_present():
    picture = after(rings(), "shift small large middle")
    assert spot(picture, "Now")[0] == spot(picture, "Goal")[0]
    assert spot(picture, "small!")[0] < spot(picture, "large!")[0] and spot(picture, "large!")[1] > 58
    assert "The goal is reached" in after(tower(), *map(" ".join, TOWER_PLAN))


def test_a_rider_waits_rides_and_arrives():
    plan = ["rise f1 f3", "enter ada f3", "sink f3 f2", "leave ada f2"]
    assert "ada was at f3, now inside cabin" in after(paternoster(), *plan[:2])
    picture = after(paternoster(), *plan)
    assert spot(picture, "f3")[0] < spot(picture, "ada*")[0] <= spot(picture, "f2")[0] < spot(picture, "f1")[0]
    assert "ada✓" in picture


def test_a_grid_has_walls_and_targets():
    picture = after(cellar(), "step cooper s2-1 s1-1 north")
    assert re.search(r"cooper\*.*keg1.*target!", picture) and re.search("was here.*·.*▒", picture)
    assert "on target" in after(cellar(), "step cooper s2-1 s1-1 north", "roll cooper keg1 s1-1 s1-2 s1-3 east")


def test_what_changed_is_told_in_the_configs_words():
    wording = Wording({"light": "light the {} lamp"}, {"lit": "the {} lamp is on"})
    assert "* Changed: the porch lamp is on" in after(lamps(), "light porch", wording=wording)


def test_a_disguise_is_drawn_only_when_unmasked():
    config = bundled("mystery_blocksworld")
    assert "table" not in after(config.problem(1), wording=config.wording)
    assert "table" in after(config.problem(1), wording=config.wording, unmasked=True)


def test_a_goal_that_cannot_be_built_is_only_listed():
    config = bundled("unsolvable_blocksworld")
    for number in config.ids()[:8]:
        picture = after(config.problem(number), wording=config.wording)
        assert "─ Goal ─" not in picture and "Still wanted" in picture and "table" in picture


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("family", FAMILIES)
def test_only_what_moves_moves_and_no_name_is_cut(family, room):
    config = bundled(family)
    problem = config.problem(20)
    verdict = wander(problem, 25)
    moves = [move_of(verdict, number) for number in range(len(verdict.states))]
    drawings = [draw(problem, config.wording, move.run[move.position], move, room) for move in moves]
    assert max(map(breadth, drawings)) <= room.width
    labels = Labels(problem, config.wording)
    things = [name for name in problem.objects if re.fullmatch(r"[a-l]|(p|t|a|crate|box|glass|shaker)\d", name)]
    top = title_height(problem, config.wording, room)
    for move, pair in zip(moves[1:], itertools.pairwise(map(text, drawings)), strict=True):
        carried = {fact[1] for fact in move.before if fact[0] == "in"}
        for name in set(things) - set(move.step) - carried:
            assert spot(pair[0], labels[name], top) == spot(pair[1], labels[name], top), "\n".join([name, *pair])


@pytest.mark.parametrize("family", FAMILIES)
def test_a_picture_grows_with_its_room(family):
    config = bundled(family)
    for room in ROOMS[2:]:
        rows = draw(config.problem(20), config.wording, config.problem(20).init, Move(), room)
        assert room.height / 2 < len(rows) <= room.height and room.width / 2 < breadth(rows) <= room.width


def test_stated_roles_replace_the_inferred():
    wording = replace(Wording.plain(lamps().domain), picture={"lit": "?l at bright side"})
    assert "╭ bright side" in after(lamps(), wording=wording)
    faulty = replace(wording, picture={"lit": "?x at home"})
    assert "picture is not used, as 'lit' has no parameter ?x. It has ?l." in after(lamps(), wording=faulty)


@pytest.mark.parametrize(
    ("predicate", "statement", "message"),
    [
        ("graze", "?a at ?b", "not a predicate"),
        ("grazes", "?a near ?b", "gives it no role"),
        ("grazes", "", "gives it no role"),
        ("grazes", "?a at ?a", "at itself"),
        ("grazes", "?a next to ?b", "an action changes 'grazes'"),
        ("grazes", "?a at ?b going ?b", "'going' cannot follow 'at'"),
        ("grazes", "?a at ?b if ford", "cannot follow 'if'"),
    ],
)
def test_a_wrong_statement_is_explained(predicate, statement, message):
    with pytest.raises(InputError, match=message):
        stated_relation(raft().domain, predicate, statement)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('\n  "on": ?upper on top of ?lower\n  holding: ?block held by claw', None),
        ("\n  holding: ?z held by claw", "'holding' has no parameter ?z"),
        ("\n  clear: shelf at ?block", "cannot show instance 1"),
        (" [on]", "must hold 'name: text' pairs"),
    ],
)
def test_lint_checks_the_picture_key_and_no_prompt_rests_on_it(tmp_path, lines, message):
    workspace_with(tmp_path)
    path = tmp_path / "configs/blocksworld.yaml"
    path.write_text(f"{path.read_text()}picture:{lines}\n")
    (tmp_path / "instances/blocksworld/generated_basic/instance-1.pddl").write_text(tower().text)
    config = open_workspace(tmp_path).config("blocksworld")
    findings = list(picture_findings(config))
    assert config.wording.to_json() == bundled().wording.to_json()
    if message:
        assert message in findings[0].message and findings[0].location.line > 50
    else:
        assert not findings and "claw" in after(config.problem(1), wording=config.wording)


@pytest.mark.parametrize("folder", COMPETITION, ids=lambda folder: folder.name)
def test_every_competition_domain_is_drawn(folder):
    problem = load_problem(folder / "problem.pddl", load_domain(folder / "domain.pddl"))
    steps = re.findall(r"^\((.*?) *\)", (folder / "plan.txt").read_text().lower(), re.MULTILINE)
    step = tuple(steps[0].split())
    state, wording = apply(problem, problem.init, step), Wording.plain(problem.domain)
    for room in (ROOMS[0], ROOMS[2]):
        picture = text(draw(problem, wording, state, Move(problem.init, step), room))
        assert picture.startswith("Last move:") and re.search("Still wanted|─ Goal ─|is reached|derived facts", picture)


@pytest.mark.parametrize("event", ["it rains", "it rains" + ", and rains" * 9])
def test_an_event_is_named_and_the_picture_holds_still(event):
    problem = raft()
    still, struck = (
        text(draw(problem, Wording.plain(problem.domain), problem.init, move, ROOMS[1]))
        for move in (Move(problem.init), Move(problem.init, event=event))
    )
    assert "◆ Event: it rains" in struck and spot(struck, "goat") == spot(still, "goat")


def test_a_relation_that_holds_one_way_is_denied_in_its_own_words():
    problem = paternoster()
    say = Speaker(Wording.plain(problem.domain), inferred_relations(problem))
    assert say(Literal(("below", "f2", "f1"), False)) == "f2 not below f1"


def test_trading_one_thing_for_another_is_no_journey_of_the_place():
    assert "* brass was at hall, now inside guard" in after(locker(), "take brass hall")


def test_a_carrier_with_no_border_stays_within_its_place():
    problem = locker()
    for width in range(18, 60):
        assert breadth(draw(problem, Wording.plain(problem.domain), problem.init, Move(), Room(width, 5))) <= width
