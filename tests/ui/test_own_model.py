"""From two PDDL files and a model's address to a prompt and a judged answer, in a domain with action costs."""

import pytest

from planbench_tui.cli.commands import explore
from planbench_tui.core.task import Unaskable
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.task import ask, score
from planbench_tui.workspace.workspace import open_workspace
from tests.support.server import model_server
from tests.support.ui import explorer, opened

DOMAIN = """(define (domain trip) (:requirements :action-costs)
  (:predicates (at ?p) (path ?from ?to) (ferry ?from ?to) (xq)) (:functions (total-cost))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (path ?from ?to))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) 2)))
  (:action sail :parameters (?from ?to) :precondition (and (at ?from) (ferry ?from ?to))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) 36))))"""
PROBLEM = """(define (problem trip) (:domain trip) (:objects home mill port)
  (:init (at home) (ferry home port) (path home mill) (path mill port) (= (total-cost) 0))
  (:goal (at port)) (:metric minimize (total-cost)))"""
ROUND_TRIP = PROBLEM.replace("port)\n", "port inn barn)\n", 1).replace(
    "(at home)", "(at home) (path port inn) (path inn barn) (path barn home)"
)
CONFIG = """domain_name: trip
domain_file: trip/domain.pddl
instance_dir: trip
instances_template: instance-{}.pddl
actions: {walk: "walk from {} to {}", sail: "sail from {} to {}"}
predicates: {at: "I am at {}", path: "a path leads from {} to {}", ferry: "a ferry runs from {} to {}", xq: "I rest"}
"""
WORDING = 'actions: {sail: "cruise from {from} to {to}"}'


def trip(folder, more=""):
    files = {"configs/trip.yaml": CONFIG + more, "instances/trip/domain.pddl": DOMAIN}
    for name, text in (files | {f"instances/trip/instance-{number}.pddl": PROBLEM for number in (1, 2)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return open_workspace(folder).config("trip")


def two_files(folder, problem=PROBLEM):
    (folder / "d.pddl").write_text(DOMAIN)
    (folder / "p.pddl").write_text(problem)
    return folder / "d.pddl", folder / "p.pddl"


async def test_opened_files_are_worded_and_answered_by_a_server_that_is_typed_in(tmp_path):
    saved = tmp_path / "prompt.txt"
    with model_server(WORDING, "cruise from home to port") as server:
        async with opened(*two_files(tmp_path, ROUND_TRIP)) as ui:
            await ui.settle()
            await ui.press("f", "d")
            await ui.sees("guess.*which no check can judge")
            assert "No fault was found" not in ui.text
            await ui.press("a", "w", *server.url, "enter")
            await ui.sees("mock_chat")
            await ui.press("enter")
            await ui.sees("proposes 1 change")
            await ui.press("enter")
            await ui.sees("marks what the last save changed")
            await ui.press("v", "p")
            await ui.sees("Prompt of t1", "worked example is instance 2, generated from yours")
            await ui.press("escape", "r")
            await ui.sees("Valid plan of 1 step")
            await ui.press("v", "p")
            await ui.sees("Prompt of t1", "generated from yours")
            await ui.press("s", *str(saved), "enter")
            await ui.sees("Wrote")
            await ui.press("3", "v", "b")
            await ui.sees(r"\A.*\n.*mock_chat.*\n╭ Picture ─")
    assert saved.read_text() == server.requests[-1].prompt


async def test_files_that_yield_no_example_still_give_a_prompt(tmp_path):
    async with opened(*two_files(tmp_path, PROBLEM.replace("(path home mill) (path mill port)", ""))) as ui:
        await ui.settle()
        await ui.press("f", "d")
        await ui.sees("Copied the files")
        await ui.press("v", "p")
        await ui.sees("Prompt of t1_zero")


def test_add_domain_shows_the_explorer_with_the_model_that_worded_it(cli, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(explore, "launch", lambda args, first: shown.append(explore.build(args).context) or 0)
    with model_server(WORDING) as server:
        cli("add-domain", *two_files(tmp_path), "--engine", "m", "--base-url", server.url, "--show")
    assert [each.path for each in server.requests] == ["/v1/chat/completions"]
    assert [(each.engine, each.base_url(each.engine)) for each in shown] == [("m_chat", server.url)]


@pytest.mark.parametrize("task", ["t1", "t2"])
async def test_a_dear_plan_is_blamed_only_if_the_cheapest_was_asked_for(tmp_path, task):
    trip(tmp_path)
    with model_server("sail from home to port") as server:
        flags = "--task", task, "--engine", "mock_chat", "--base-url", server.url
        async with explorer("--workspace", tmp_path, *flags, size=(300, 40)) as ui:
            await ui.press("r")
            await ui.sees("cost to go", "not optimal|32 more than")
            await ui.settle()
            assert ("did not ask for" in ui.text, "is wasted" in ui.text) == (task == "t1", task == "t2")


@pytest.mark.parametrize("preamble", ["", "domain_intro: I walk and sail.\n"], ids=["derived", "written"])
def test_no_task_but_t2_marks_a_plan_by_its_cost(tmp_path, preamble):
    config, marked = trip(tmp_path, preamble), []
    for task in (each for each in TASKS.values() if each.answers_with_plan and not each.needs_optimal):
        if task.id not in ("t4", "t5", "t6"):  # These ask about another problem.
            dear = "(sail home port)" if task.pddl else "sail from home to port"
            marked.append(score(ask(task.id, config, 2, Planner()), dear).fault)
    assert marked == [None] * 8


@pytest.mark.parametrize(
    ("told", "refusal"),
    [
        ("Walking takes two minutes, and sailing 36.", None),
        ("Walking takes 2 minutes, and sailing thirty-six.", None),
        ("Walking takes 2 minutes, and sailing 3.", "the cost of sail"),
        ("Each takes 1 minute.", "the cost of walk and sail"),
        ("", "no preamble tells the costs"),
    ],
)
def test_t2_is_asked_only_if_a_written_preamble_tells_the_costs(tmp_path, told, refusal):
    config = trip(tmp_path, f"domain_intro: I walk and sail.\ndomain_intro_cost: '{told}'\n")
    if refusal:
        with pytest.raises(Unaskable, match=refusal):
            ask("t2", config, 2, Planner())
    else:
        assert ask("t2", config, 2, Planner()).prompt.startswith(told)


@pytest.mark.parametrize(("section", "task"), [("1", "t1"), ("2", "t6"), ("3", "t1")])
async def test_a_visitor_reads_the_prompt_by_the_same_key_everywhere_and_cannot_save_it(section, task):
    async with explorer("--visitor", "") as ui:
        await ui.press(section)
        await ui.settle()
        await ui.press("v", "p")
        await ui.sees(f"Prompt of {task} ", "Copy")
        assert "Save" not in ui.text and "generated from" not in ui.text
