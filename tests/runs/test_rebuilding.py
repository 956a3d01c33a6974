import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.setup import Setup
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.opening import EngineOptions, open_engine
from planbench_tui.runs.rebuilding import question_on_rules, try_of
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.formalize import Formalize
from planbench_tui.workspace.rules.rulebook import Rulebook
from tests.support.lift import CONFIG, DOMAIN, PROBLEM, lift_config
from tests.support.server import model_server

FLIGHT = "The cabin flies only if it is vacant."


def tried(config, reply):
    question = question_on_rules(config, 1, Planner(), Cancel())
    with model_server(reply) as server:
        setup = Setup(open_engine("mock_chat", EngineOptions(server.url)), Formalize())
        attempt = Transcript.of(Attempt(question, setup).run())
    return try_of(attempt, question.problem, Rulebook(config), Cancel())


@pytest.mark.parametrize(
    ("true", "written", "clause", "sentence"),
    [
        ("(lift-at ?f) (vacant))", "(lift-at ?f))", "(vacant)", "The cabin must be vacant."),
        ("(vacant) (not (inside", "(not (inside", "(vacant)", "Afterwards the crate waits there"),
        (" (not (lift-at ?from))", "", "(not (lift-at ?from))", "The lift must stand at the first."),
    ],
)
def test_what_the_model_left_out_leads_to_its_clause_and_sentence(tmp_path, true, written, clause, sentence):
    found = tried(lift_config(tmp_path), DOMAIN.replace(true, written) + PROBLEM)
    assert found.clause.pddl == clause and found.sentence.text.startswith(sentence)


def test_a_rule_that_only_the_preamble_has_leads_to_its_sentence(tmp_path):
    config = lift_config(tmp_path, CONFIG.replace("another. ", f"another. {FLIGHT} "))
    domain = DOMAIN.replace(":precondition (lift-at ?from)", ":precondition (and (lift-at ?from) (vacant))")
    found = tried(config, domain + PROBLEM)
    assert (found.verdict, found.clause, found.sentence.text) == ("differs", None, FLIGHT)


def test_a_wrong_goal_blames_no_sentence(tmp_path):
    found = tried(lift_config(tmp_path), DOMAIN + PROBLEM.replace(" (waits rice attic)", ""))
    assert (found.verdict, found.sentence) == ("differs", None)


@pytest.mark.parametrize("reply", ["I would rather not.", DOMAIN, DOMAIN[:-30] + PROBLEM])
def test_a_reply_without_sound_pddl_is_a_try_too(tmp_path, reply):
    assert tried(lift_config(tmp_path), reply).verdict == "malformed"
