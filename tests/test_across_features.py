"""Whatever we write, we can read: each kind of domain, with each task and each strategy that serves it.

Tasks and strategies come from their registries, so a new one is tried here at once. For a new kind of domain, add a
function to `KINDS`.
"""

import html
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.files import write_text
from planbench_tui.base.markup import markdown_text
from planbench_tui.companions.authoring.examples import find_story
from planbench_tui.companions.authoring.task import STORY_TO_PDDL
from planbench_tui.companions.bdi.task import PLAN_LIBRARY
from planbench_tui.companions.puzzles.dataset import generate
from planbench_tui.companions.puzzles.registry import generated_titles
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.task import Unaskable
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.opening import EngineOptions, open_engine
from planbench_tui.explorer.settling import readings_of
from planbench_tui.pddl.causes import causes, judged_under
from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.picture import Room, draw, move_of
from planbench_tui.reviewing.reply import Files
from planbench_tui.runs.aside import bring_back, put_aside, rename_runs, runs_aside
from planbench_tui.runs.choices import Choices
from planbench_tui.runs.game import Game
from planbench_tui.runs.shrinking.examiner import Examiner
from planbench_tui.runs.shrinking.search import trials
from planbench_tui.sessions.example import ChosenAttempt, export_examples
from planbench_tui.sessions.export import export_attempt
from planbench_tui.sessions.games import as_attempt
from planbench_tui.sessions.saved import read_session
from planbench_tui.sessions.writer import SessionWriter
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.registry import STRATEGIES, strategy_named
from planbench_tui.tasks.planbench.acting.disruption import strike, what_happened
from planbench_tui.tasks.planbench.acting.scenario import Scenario, read_scenario, write_scenario
from planbench_tui.tasks.planbench.faults import fault_sentence
from planbench_tui.tasks.planbench.prompting.edits import variant_of_edit
from planbench_tui.tasks.planbench.prompting.shared_text import prompt_parts
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.registry import TASKS, unavailable
from planbench_tui.tasks.planbench.scoring.causes import cause_sentence
from planbench_tui.tasks.planbench.scoring.retelling import summary_in_words
from planbench_tui.tasks.planbench.scoring.settled import Settled, settle, unsettle
from planbench_tui.tasks.planbench.task import (
    ask,
    planbench_task,
    question_from_record,
    score_as,
    to_record,
    unsettled_score,
)
from planbench_tui.workspace.add import add_domain
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.drafting.by_model import propose_wording
from planbench_tui.workspace.obfuscate import obfuscate
from planbench_tui.workspace.opened import OPENED_ID, OpenedConfig, OpenedFiles
from planbench_tui.workspace.rewording import save_rewording
from planbench_tui.workspace.unmasking import unmasked
from planbench_tui.workspace.workspace import open_workspace
from tests.support.barge import barge
from tests.support.batches import imported, write_lines
from tests.support.bundled import bundled
from tests.support.kitchen import dinner_files
from tests.support.server import model_server
from tests.support.tools import TOLLS, TOLLS_TRIP, crossing, crossing_files, problem_of

ENGINES = ("baseline:optimal", "baseline:sloppy")
# Flags that keep a strategy quick.
QUICK = {"mcts": {"iterations": 6, "rollouts": 1}, "backprompt": {"rounds": 2}}


class Subject(NamedTuple):
    config: Config
    instance: int
    unsuited: tuple[str, ...] = ()
    """The tasks that cannot be asked of this instance."""


def _official(root, request):
    source = request.getfixturevalue("published") / "planbench/plan-bench"
    return Subject(open_workspace(source).config("blocksworld"), 2)


def _added(root, request):
    return Subject(add_domain(root, "ferry", [crossing(cars) for cars in (1, 2, 3, 1, 2)], Planner()), 2)


def _added_with_costs(root, request):
    trips = [problem_of(TOLLS, TOLLS_TRIP.replace("(at home)", f"(at {start})")) for start in ("home", "ford") * 3]
    return Subject(add_domain(root, "tolls", trips, Planner()), 3)


def _added_with_long_commands(root, request):
    """Its draft has a comma, a list and quotes in a step, and a type with words of its own."""
    domain = """(define (domain hop) (:types drone pad fuellevel)
      (:predicates (drone-at ?d - drone ?p - pad) (fuel ?d - drone ?l - fuellevel) (succ ?a ?b - fuellevel)
                   (xq ?a ?b - pad ?d - drone))
      (:action hop-fast :parameters (?d - drone ?a ?b - pad ?m ?n - fuellevel)
        :precondition (and (drone-at ?d ?a) (xq ?a ?b ?d) (fuel ?d ?m) (succ ?n ?m))
        :effect (and (not (drone-at ?d ?a)) (drone-at ?d ?b) (not (fuel ?d ?m)) (fuel ?d ?n))))"""
    links = " ".join(f"(xq p{n} p{n + 1} d) (xq p{n + 1} p{n} d)" for n in range(4))
    links += " ".join(f"(succ l{n} l{n + 1})" for n in range(12))
    levels = " ".join(f"l{n}" for n in range(13))
    problem = f"""(define (problem p) (:domain hop)
      (:objects d - drone p0 p1 p2 p3 p4 - pad {levels} - fuellevel)
      (:init (drone-at d START) (fuel d l12) {links}) (:goal (drone-at d p4)))"""
    trips = [problem_of(domain, problem.replace("START", start)) for start in ("p2", "p1", "p0", "p2", "p1")]
    return Subject(add_domain(root, "hop", trips, Planner()), 3)


def _worded_by_a_model(root, request):
    config = _added(root, request).config
    with model_server('actions: {sail: "cross to {b} from {a}"}') as server:
        engine = open_engine("mock_chat", EngineOptions(server.url))
        *_, proposal = propose_wording(config, config.problem(1), engine, Planner(), Cancel())
    assert proposal.changes
    return Subject(save_rewording(config, proposal.changes), 2)


def _opened(root, request):
    files = OpenedFiles(*crossing_files(root, 2))
    return Subject(OpenedConfig(files, root).with_examples(Planner(), Cancel()), OPENED_ID)


KINDS = {
    "bundled": lambda *_: Subject(bundled("depots"), 3),
    "unsolvable": lambda *_: Subject(bundled("unsolvable_blocksworld"), 2),
    "official": _official,
    "added": _added,
    "worded by a model": _worded_by_a_model,
    "added with costs": _added_with_costs,
    "added with long commands": _added_with_long_commands,
    "reworded": lambda root, _: Subject(barge(root), 1, ("t8_1", "t8_2", "t8_3")),
    "disguised": lambda root, request: Subject(obfuscate(_added(root, request).config, root, randomized=True), 2),
    "disguised with costs": lambda root, request: Subject(obfuscate(_added_with_costs(root, request).config, root), 3),
    "opened": _opened,
    "numeric": lambda *_: Subject(bundled("courier"), 2, ("t2",)),
    "constrained": lambda *_: Subject(bundled("museum"), 3, ("t2",)),
    "disguised numeric": lambda root, _: Subject(obfuscate(bundled("courier"), root), 1, ("t2",)),
    "disguised constrained": lambda root, _: Subject(obfuscate(bundled("museum"), root), 2, ("t2",)),
}


@pytest.fixture(scope="module", params=KINDS)
def subject(request, tmp_path_factory):
    return KINDS[request.param](tmp_path_factory.mktemp("domain"), request)


@pytest.fixture(scope="module")
def questions(subject):
    config, planner, asked = subject.config, Planner(), {}
    # t3_1 has a model verify a plan that was given earlier.
    plan = planner.solve(config.problem(subject.instance)).plan
    for task in (task for task in TASKS if not unavailable(task, config)):
        if task in subject.unsuited:
            with pytest.raises(Unaskable):
                ask(task, config, subject.instance, planner)
        else:
            asked[task] = ask(task, config, subject.instance, planner, candidate=plan)
    return asked


def verdict(transcript):
    assert transcript.score, transcript.error
    if isinstance(question := transcript.question, PlanningQuestion):
        score = transcript.score
        assert score.correct == (score.fault is None)
        told = fault_sentence(score.fault, question.problem.domain, question.wording) if score.fault else ""
        assert score.summary.startswith(told)
    return transcript.score.correct, transcript.score.outcome, transcript.score.summary


def kept_verdict(events, folder):
    """Whether the answer is right. Saving, reopening and exporting it must all give the verdict that it first had."""
    writer = SessionWriter(folder)
    correct, _, summary = first = verdict(Transcript.of(writer.begin().record(events)))
    [saved] = read_session(writer.path)
    assert (verdict(Transcript.of(saved.replay())), saved.fields["correct"]) == (first, correct), saved.title
    for suffix, written in ((".md", markdown_text), (".html", str)):
        export_attempt(path := writer.path.with_suffix(suffix), saved.title, saved.replay())
        assert written(summary) in html.unescape(path.read_text()), saved.title
    chosen = ChosenAttempt.of(saved, is_unmasked=False)
    export_examples(path := writer.path.with_suffix(".short.md"), [chosen])
    if isinstance(question := chosen.transcript.question, PlanningQuestion):
        summary = summary_in_words(question, chosen.transcript.score, question.wording)
    assert markdown_text(summary).lower() in path.read_text().lower(), saved.title
    export_attempt(path := writer.path.with_suffix(".sent.jsonl"), saved.title, saved.replay())
    assert verdict(Transcript.of(read_session(path)[0].replay())) == first, saved.title
    return correct


def test_each_step_changes_the_picture_which_keeps_a_disguise(subject):
    problem, wording = subject.config.problem(subject.instance), subject.config.wording
    walked = judge(problem, Planner().solve(problem).plan or ())
    shown = [
        "\n".join("".join(span.text for span in line) for line in draw(problem, wording, state, move, Room(100, 30)))
        for state, move in ((state, move_of(walked, 0)._replace(position=n)) for n, state in enumerate(walked.states))
    ]
    assert len(set(shown)) == len(set(walked.states))
    if "obfuscated" in subject.config.name:
        assert not re.search(r"\b(ferry|moored|aboard|toll|parcel|fuel|guard)\b", "".join(shown))


def test_a_shrunk_problem_is_still_failed_in_its_own_set(subject, questions, tmp_path):
    setup = Choices("baseline:sloppy").open()
    for task in [task for task in ("t1", "t6", "t1_zero_pddl") if task in questions]:
        examiner = Examiner(subject.config, subject.instance, task, setup, Planner(), tmp_path)
        if questions[task].unsolvable:
            with pytest.raises(Unaskable, match="has no plan"):
                next(trials(examiner, 1, Cancel()))
            continue
        first, *smaller = (each for each in trials(examiner, 1, Cancel()) if each.fails)
        assert smaller or task == "t6" or first.size.steps == 1
        for last in smaller[-1:]:
            again = ask(task, examiner.keep(last, tmp_path), subject.instance, Planner())
            assert (again.prompt, kept_verdict(Attempt(again, setup).run(), tmp_path)) == (last.question.prompt, False)


@pytest.mark.parametrize("name", STRATEGIES)
def test_an_answer_keeps_its_verdict(cli, subject, questions, name, tmp_path):
    strategy, flags = strategy_named(name, QUICK.get(name, {})), QUICK.get(name, {})
    tasks = [task for task in questions if strategy.serves(planbench_task(task))]
    # The engines take turns, so that both right and wrong answers are tried in half the time.
    for turn, engine in enumerate(ENGINES, len(subject.config.name)):
        setup, marks = Choices(engine, strategy=strategy).open(), {}
        for task in tasks[turn % 2 :: 2]:
            marks[task] = int(kept_verdict(Attempt(questions[task], setup).run(), tmp_path))
            assert marks[task] or engine != "baseline:optimal", task
        # In a run, t3_1 takes its plan from the run's own t1, so it is another question.
        marks.pop("t3_1", None)
        # Opened files belong to no workspace, so they have no runs.
        if isinstance(subject.config, OpenedConfig) or not marks:
            continue
        where = ("--workspace", subject.config.root, "--json")
        ran = cli(
            "run", *where, "--config", subject.config.name, "--task", *marks, "--specific_instances", subject.instance,
            "--engine", engine, "--strategy", name, *(f"--{flag}={value}" for flag, value in flags.items()),
            "--out", tmp_path / "out",
        )  # fmt: skip
        assert {row["task"]: row["correct"] for row in ran.rows} == marks, ran.err
        files = rename_runs([Path(row["file"]) for row in ran.rows], f"trial {turn}")
        put_aside("A trial", files, binned=True)
        assert not any(map(Path.exists, files))
        bring_back(*runs_aside())
        reported = cli("report", *files, *where, "--causes", "--html", tmp_path / f"report-{turn}.html")
        assert {row["task"]: (row["answered"], row["correct"]) for row in reported.rows} == {
            task: (1, mark) for task, mark in marks.items()
        }, reported.err


def test_an_answer_from_elsewhere_keeps_its_verdict(cli, subject, questions, tmp_path):
    """Found by its prompt, and again with other words before that."""
    if isinstance(subject.config, OpenedConfig):
        pytest.skip("opened files belong to no workspace, so they have no runs")
    where = ("--workspace", subject.config.root, "--out", tmp_path / "out")
    for task in questions.keys() - {"t3_1"}:
        asked = questions[task]
        for name, before, label in (("same", "", ""), ("other", "Take your time.\n", "imported")):
            lines = write_lines("mine.jsonl", [{"prompt": before + asked.prompt, "response": asked.reference_answer}])
            [row] = imported(cli, lines, *where, "--config", subject.config.name, "--task", task, "--name", name)
            [reported] = cli("report", row["file"], *where[:2], "--json").rows
            assert (row["correct"], reported["correct"], reported["label"]) == (1, 1, label), (task, name)


def test_a_settled_reading_keeps_its_verdict(questions, tmp_path):
    setup = Choices("baseline:sloppy").open()
    for task, question in questions.items():
        writer = SessionWriter(tmp_path / task)
        answer = Transcript.of(writer.begin().record(Attempt(question, setup).run())).last.reply.text
        settle(question, answer, Settled(question.reference_answer))
        [saved] = read_session(writer.path)
        assert saved.fields["correct"] and Transcript.of(saved.replay()).score.settled_by == "person", task
        assert kept_verdict(Attempt(question, setup).run(), tmp_path / task), task
        unsettle(question, answer)
        # A file that was sent to a colleague carries the settled reading with it.
        for path in (tmp_path / task).glob("*.jsonl"):
            assert [each.fields["correct"] for each in read_session(path)] == [".sent" in path.suffixes], task


def test_each_reading_that_the_explorer_offers_scores_as_it_says(questions):
    for question in questions.values():
        right, wrong = (question.task.baseline(question, sloppy, 1) for sloppy in (False, True))
        for answer in (right, wrong, f"{right}\n\nAlternatively:\n\n{wrong}"):
            own, *rivals = readings_of(question, answer).offered
            assert score_as(question, answer, own.text).correct == unsettled_score(question, answer).correct
            for rival in (each for each in rivals if each.steps):
                assert score_as(question, answer, rival.text).reading.plan == rival.steps


def test_every_cause_of_a_wrong_plan_is_put_in_words_and_mends_it(questions):
    for question in (each for each in questions.values() if each.reference):
        plan = question.reference
        for steps in (plan[1:], plan[:-1], plan[::-1], (plan[0], *plan)):
            for change in causes(wrong := judge(question.problem, steps)):
                assert judged_under(change, wrong).valid
                for wording in (question.wording, unmasked(question.problem, question.wording)):
                    sentence = cause_sentence(change, question.problem, wording)
                    assert sentence.isprintable() and "?" not in sentence and "None" not in sentence, sentence


def test_a_domain_with_its_actions_renamed_gets_its_mark(cli, subject, tmp_path):
    problem = subject.config.problem(subject.instance)
    renamed = re.sub(r"(?i)(:(durative-)?action\s+)", r"\1my-", problem.domain.text)
    for name, text in {"true.pddl": problem.domain.text, "p.pddl": problem.text, "class/ann.pddl": renamed}.items():
        write_text(tmp_path / name, text)
    [row] = cli("mark", tmp_path / "true.pddl", tmp_path / "class", "--problems", tmp_path / "p.pddl", "--json").rows
    assert row["grade"] == "pass", row["message"]


def test_an_edit_becomes_a_variant_whose_answer_keeps_its_verdict(subject, questions):
    for question in questions.values():
        opening = prompt_parts(question.prompt)[0].shared
        prompt = opening.replace("\n", "\nThink.\n", 1) + question.prompt.removeprefix(opening) + " Go."
        variant = variant_of_edit(question.edited(prompt, "Be brief.", question.system), "hint")
        plain, varied = (
            Transcript.of(Attempt(question, Choices("baseline:optimal", variant=each).open()).run())
            for each in (None, variant)
        )
        assert (varied.question.prompt, varied.question.system) == (prompt, "Be brief.")
        stored = question_from_record(question.task.id, subject.config, to_record(varied.question))
        assert stored.prompt == prompt and stored.task.score(stored, varied.total).correct == plain.score.correct


def test_a_scenario_reopens(questions, tmp_path):
    if "t6" not in questions:
        pytest.skip("there is no plan to disturb")
    scenario = Scenario(questions["t6"])
    write_scenario(tmp_path / "scenario.json", scenario)
    again = read_scenario(tmp_path / "scenario.json")
    assert (again.events, again.question.prompt) == (scenario.events, scenario.question.prompt)
    assert again.question.wording.lines(again.event.old_plan) == scenario.question.wording.lines(again.event.old_plan)
    assert again.planners.valid and again.rest_of_old_plan.valid == scenario.rest_of_old_plan.valid


def test_an_event_with_its_own_words_and_goal_is_asked_and_kept(questions, tmp_path):
    if "t6" not in questions:
        pytest.skip("there is no plan to disturb")
    scenario = Scenario(questions["t6"])
    old, ahead = scenario.old_plans[0].problem, scenario.planners
    wanted = min(fact for fact in ahead.states[1] - ahead.states[0] if fact[0] in old.domain.predicates)
    change = {"goal_added": frozenset([wanted]), "goal_dropped": frozenset(old.goal_facts) - {wanted}}
    event = strike(old, scenario.event.old_plan, scenario.event.step, replace(what_happened(scenario.event), **change))
    write_scenario(tmp_path / "s.json", scenario.with_event(0, event, Planner(), Cancel()).with_words(0, "it snows"))
    again = read_scenario(tmp_path / "s.json")
    assert list(again.question.problem.goal_facts) == [wanted] and again.old_plans[0].problem.goal == old.goal
    assert "it snows" in again.question.prompt
    assert kept_verdict(Attempt(again.question, Choices("baseline:optimal").open()).run(), tmp_path)


def test_a_game_keeps_its_verdict(questions, tmp_path):
    question = questions["t1_zero"]
    game = Game(question.problem)
    game.replay(question.reference or ())
    assert kept_verdict(as_attempt(game, question), tmp_path) == (not question.unsolvable)


COMPANIONS = {
    **{title: lambda title=title: generate(title, 1, 1).questions[0] for title in generated_titles()},
    "BDI": lambda: PLAN_LIBRARY.ask("1"),
    "story": lambda: STORY_TO_PDDL.ask(find_story("lighthouse"), "Write it.", Files(), Planner()),
}


@pytest.mark.parametrize("kind", COMPANIONS)
def test_a_companions_answer_keeps_its_verdict(kind, tmp_path):
    question = COMPANIONS[kind]()
    for name in (name for name, strategy in STRATEGIES.items() if strategy.serves(question.task)):
        strategy = strategy_named(name, QUICK.get(name, {}))
        right, _ = (
            kept_verdict(Attempt(question, Choices(engine, strategy=strategy).open()).run(), tmp_path)
            for engine in ENGINES
        )
        assert right, name


def test_a_durative_plan_keeps_its_figures_from_solve_to_check_and_mark(cli, tmp_path):
    domain, problem, plan = dinner_files(tmp_path)
    [solved] = cli("solve", domain, problem, "--json").rows
    plan.write_text("\n".join(solved["plan"]))
    [checked] = cli("check", domain, problem, plan, "--json").rows
    assert (checked["verdict"], checked["makespan"], checked["cost"]) == ("valid", solved["makespan"], solved["cost"])
    write_text(tmp_path / "class" / "ann.pddl", domain.read_text())
    [marked] = cli("mark", domain, tmp_path / "class", "--problems", problem, "--json").rows
    assert (marked["grade"], marked["plan"]) == ("pass", solved["plan"])
