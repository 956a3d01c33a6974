"""Causes in words, for an answer and for runs: on the command line, in the API and in the explorer's state."""

import csv
from pathlib import Path

import pytest

import planbench_tui as pb
from planbench_tui.base.cancel import Cancel
from planbench_tui.explorer import commands
from planbench_tui.explorer.results.answers import AnswerList
from planbench_tui.explorer.results.failures import Failures
from planbench_tui.explorer.translate.translation import Translation
from planbench_tui.pddl.causes import ChangeKind, RuleChange, causes
from planbench_tui.pddl.model import Atom
from planbench_tui.results.causes import covering
from planbench_tui.results.scorer import Scorer
from planbench_tui.tasks.planbench.scoring.causes import cause_clause
from planbench_tui.tasks.planbench.scoring.settled import Settled, settle
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import unmasked
from planbench_tui.workspace.workspace import open_workspace
from tests.support.beyond import POCKET, SHOP, judged
from tests.support.bundled import TOWER, TOWER_WORDS, bundled, edit
from tests.support.front import PlainFront
from tests.support.recorded import T1, run_t1
from tests.support.server import model_server
from tests.support.tools import problem_of

MOVES = TOWER_WORDS.splitlines()
COVERED, UNFINISHED, LOST = "\n".join(MOVES[2:]), MOVES[0], "There is no plan."
NOT_CLEAR = "actions could be taken even when a block is not clear"
ANSWERS = {"hasty": [COVERED, COVERED, COVERED, UNFINISHED, LOST], "slow": [TOWER_WORDS, COVERED, *[UNFINISHED] * 3]}


@pytest.fixture
def files(cli, workspace):
    """Two models' answers to five towers. They differ in a fact that nothing needs, and so are five problems."""
    config = open_workspace(workspace).config("blocksworld")
    for number, spare in zip(config.ids(), "defghi", strict=False):
        config.instance_path(number).write_text(TOWER.replace("a b c", f"a b c {spare}"))
    for name, answers in ANSWERS.items():
        with model_server(*answers) as server:
            run_t1(cli, workspace, f"{name}_chat", "--base-url", server.url, "--max_workers", 1)
    return [workspace / f"results/blocksworld/{name}_chat" / T1 for name in ANSWERS]


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def first_change(config, kind, action, predicate):
    schema = config.domain.actions[action]
    facts = {ChangeKind.NOT_NEEDED: schema.needs, ChangeKind.KEPT: schema.deletes}[kind]
    return RuleChange(kind, action, predicate, next(atom for atom in facts if atom.predicate == predicate))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        (
            "blocksworld",
            ("not needed", "pick-up", "clear"),
            "one could pick up a block even when the block is not clear",
        ),
        ("blocksworld", ("kept", "pick-up", "handempty"), "“pick up block X” left “the hand is empty” true"),
        (
            "mystery_blocksworld",
            ("not needed", "attack", "province"),
            "one could attack object X even when “province object X” does not hold",
        ),
    ],
)
def test_a_change_in_the_configs_words(name, change, words):
    config, (kind, action, predicate) = bundled(name), change
    assert (
        cause_clause(first_change(config, ChangeKind(kind), action, predicate), config.problem(2), config.wording)
        == words
    )


def test_a_number_that_is_not_needed_is_told_by_what_is_so_instead():
    problem = problem_of(SHOP, POCKET)
    [price] = [each for each in causes(judged(problem, "buy kite, buy top")) if each.kind is ChangeKind.NOT_NEEDED]
    clause = cause_clause(price, problem, Wording.plain(problem.domain))
    assert clause.endswith("even when the number of coins is less than 3")


def test_a_disguised_change_is_unmasked():
    config = bundled("mystery_blocksworld")
    plain = unmasked(problem := config.problem(2), config.wording)
    assert cause_clause(RuleChange(ChangeKind.IGNORED, None, "province"), problem, plain) == NOT_CLEAR
    own = tuple(parameter.name for parameter in config.domain.actions["overcome"].parameters)
    upside_down = RuleChange(ChangeKind.ADDED, "overcome", "craves", Atom("craves", own[::-1]))
    wanted = "“stack block X on top of block Y” also made “block Y is on top of block X” true"
    assert cause_clause(upside_down, problem, plain) == wanted


def test_each_change_is_ranked_on_what_those_before_it_leave():
    fitting = {"wide": frozenset("abc"), "within": frozenset("ab"), "apart": frozenset("cd")}
    assert list(covering(fitting)) == [("wide", 3), ("apart", 1), ("within", 0)]


def test_audit_gives_a_row_for_each_answer(cli, workspace, files, tmp_path):
    flags = "--workspace", workspace, "--json"
    rows = cli("audit", files[0], *flags, "--causes", "--csv", tmp_path / "rows.csv").rows
    assert [row["fault"] for row in rows] == [*["inexecutable"] * 3, "goal_unmet", "says_no_plan"]
    fault = {"failed_step": 1, "failed_action": "(pick-up a)", "unmet": ["(clear a)"], "optimal_length": 4}
    assert fault.items() <= rows[0].items() and rows[3]["unmet"] == ["(on a b)"]
    simplest = {"change": "ignored", "action": None, "predicate": "clear"}
    assert rows[0]["would_work_if"][0] == simplest | {"message": f"This plan would work if {NOT_CLEAR}."}
    written = table(tmp_path / "rows.csv")
    assert [row["cause_predicate"] for row in written] == ["clear", "clear", "clear", "on", ""]
    assert (written[0]["unmet"], written[0]["engine"]) == ("(clear a)", "hasty_chat")
    assert "would_work_if" not in cli("audit", files[0], *flags).rows[0]


def test_audit_leaves_a_file_that_is_not_its_own(cli, workspace, files):
    before = files[1].read_text()
    done = cli("audit", files[0], "--workspace", workspace, "--csv", files[1])
    assert done.code == 2 and files[1].read_text() == before


def test_the_api_gives_the_same_fields(workspace, files):
    question = pb.ask("blocksworld", 2, workspace=workspace)
    score = pb.score(question, COVERED, causes=True)
    assert (score.fault, score.failed_action, score.unmet) == ("inexecutable", "(pick-up a)", ("(clear a)",))
    assert score.would_work_if[0] == pb.Cause("ignored", None, "clear", f"This plan would work if {NOT_CLEAR}.")
    assert pb.score(question, None, cut_off=True).fault == "cut_off"
    right = pb.score(question, TOWER_WORDS, causes=True)
    assert (right.fault, right.optimal_length, right.would_work_if) == (None, 4, ())


def test_a_report_has_histograms_and_causes_in_every_format(cli, workspace, files, tmp_path):
    paths = {name: tmp_path / f"report.{name}" for name in ("csv", "markdown", "latex", "html")}
    outputs = [part for name, path in paths.items() for part in (f"--{name}", path)]
    flags = "--workspace", workspace, "--plots", "--causes", "--json"
    hasty, _, both = cli("report", *files, *flags, "--compare", *outputs).rows
    assert hasty["histograms"]["by_fault"] == {
        "pick-up needs clear": 3,
        "goal not reached": 1,
        "says no plan exists": 1,
    }
    assert hasty["histograms"]["by_failed_step"] == {"1": 3} and hasty["faulty_plans"] == 4
    assert (hasty["causes"][0]["predicate"], hasty["causes"][0]["explains"]) == ("clear", 3)
    assert both["by_cause"][0] == {"group": NOT_CLEAR, "first": 3, "second": 1}
    assert both["by_length"] == [{"group": "4", "first": 5, "second": 4}]
    for path in paths.values():
        assert "pick-up needs clear" in path.read_text() and NOT_CLEAR in path.read_text(), path
    assert [row["by_fault: says no plan exists"] for row in table(paths["csv"])] == ["0", "1"]
    assert cli("report", files[0], *flags, "--summary").rows[0]["causes"] == hasty["causes"]


def test_the_answers_of_a_cause_are_opened_from_two_runs(workspace, files):
    front, scorer, opened = PlainFront("--workspace", workspace), Scorer(open_workspace(workspace)), []
    state = Failures(front, scorer, list(scorer.summaries(files, Cancel())), lambda *which: opened.append(which))
    front.offer(state.handlers())
    state.refresh()
    front.settle()
    assert [each.name for each in state.breakdowns] == ["by_cause", "by_fault", "by_length"]
    front.do(commands.CHOOSE)
    front.answer("slow")
    [(run, some)] = opened
    assert [answer.instance for answer in AnswerList(front, scorer, run, some, print).shown.answers] == [3]

    for name in ("causes.md", "causes.tex", "causes.html"):
        front.do(commands.EXPORT)
        front.answer(Path(name))
        assert all(words in Path(name).read_text() for words in (NOT_CLEAR, "hasty", "slow", "exact test gives p"))


def test_causes_are_cached_until_a_reading_is_settled(workspace, files):
    def explained():
        return [[each.causes for each in some] for some in Scorer(open_workspace(workspace)).explained(files, Cancel())]

    [], [hasty], [slow] = explained()
    [cached] = explained()
    assert [each.ranking for each in cached] == [hasty.ranking, slow.ranking]
    assert cached[0].preambles == hasty.preambles
    answer = Scorer(open_workspace(workspace)).read(files[0]).answers[min(hasty.by_answer)]
    question = answer.question()
    settle(question, answer.reply.text, Settled(question.reference_answer))
    _, [settled], *_ = explained()
    assert answer.position not in settled.by_answer and settled.by_answer


def test_a_shared_cause_stands_beside_its_sentence_until_that_is_reworded(cli, workspace, files):
    run_t1(cli, workspace, "baseline:sloppy")
    front = PlainFront("--workspace", workspace, "--config", "blocksworld")
    state = Translation(front)
    front.offer(state.handlers())
    state.catch_up()
    front.do(commands.RULES, commands.NEXT_FINDING)
    [shared] = state.rules.evidence_on(state.rules.line)
    assert (shared.rule.action.name, shared.would_work_if, shared.plans) == ("pick-up", NOT_CLEAR, 4)
    assert shared.models == ["hasty_chat", "slow_chat"] and "clear" in shared.sentence.text
    edit(workspace / "configs/blocksworld.yaml", shared.sentence.text, f"{shared.sentence.text[:-1]}, mind you.")
    state.reload()
    front.settle()
    front.jobs.cancel_all()
    assert not state.rules.evidence_on(state.rules.line)


def test_o1_previews_mystery_plans(cli, published):
    home = published / "planbench/llm_planning_analysis"
    file = home / "results/mystery_blocksworld/o1-preview_chat/task_1_plan_generation_zero_shot.json"
    [row] = cli("report", file, "--workspace", home, "--causes", "--json").rows
    leading = [(each["change"], each["predicate"]) for each in row["causes"][:3]]
    assert leading == [("ignored", "province"), ("ignored", "pain"), ("kept", "craves")]
    assert row["unexplained"] < row["faulty_plans"] / 2
