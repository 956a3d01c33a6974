import pytest

from planbench_tui.pddl.parse import parse_domain
from planbench_tui.reading.final_state import read_final_state
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.scoring.claims import read_claim, true_claim, verdict_words
from planbench_tui.wording.explain import explain
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.add import add_domain
from tests.support.beyond import MARKET_DAY, POCKET, SHOP, STALLS, judged
from tests.support.bundled import bundled
from tests.support.tools import problem_of

COURIER, MUSEUM = bundled("courier"), bundled("museum")
INTO_THE_VAULT = "walk lobby gallery, walk gallery vault"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("", "", "Step 2 needs at least 3 coins, and there is 1."),
        ("(>= (coins) 3)", "(not (< 2 (coins)))", "Step 1 needs at most 2 coins, and there are 4."),
        (
            "(>= (coins) 3)",
            "(> (/ 1 (- (coins) 4)) 0)",
            "Step 1 needs 1 divided by (the number of coins minus 4), which",
        ),
        ("(>= (coins) 3)", "(> (* 2 (coins)) 3)", "Step 2 needs 2 times the number of coins to be more than 3, while"),
    ],
)
def test_a_fault_gives_the_numbers(old, new, told):
    problem = problem_of(SHOP.replace(old, new), POCKET)
    assert explain(judged(problem, "buy kite, buy top"), Wording.plain(problem.domain)).startswith(told)


@pytest.mark.parametrize(
    ("declared", "drafted"),
    [
        ("coins", "the number of coins"),
        ("battery-level", "the battery level"),
        ("num_seats ?bus", "the number of seats of {bus}"),
        ("fuel-in ?tank", "the fuel in {tank}"),
        ("distance ?a ?b", "the distance from {a} to {b}"),
    ],
)
def test_a_function_is_drafted_as_a_noun_phrase(declared, drafted):
    domain = parse_domain(SHOP.replace("(:functions (coins))", f"(:functions (coins) ({declared}))"))
    assert Wording.plain(domain).functions[declared.split()[0]] == drafted


def test_an_added_domain_tells_its_numeric_rules_and_lint_checks_them(cli, tmp_path):
    config = add_domain(tmp_path, "shop", [problem_of(SHOP, POCKET.replace("4", "7"))] * 5, Planner())
    assert "only if the number of coins is at least 3." in config.preamble()
    assert "Then the number of coins goes down by 3." in config.preamble()
    lint = ("lint", "--workspace", tmp_path, "--config", "shop", "--json")
    assert not [row for row in cli(*lint).rows if row["severity"] == "error"]
    config.path.write_text(config.path.read_text().replace("  coins:", "  coin:"))
    assert "the function 'coins' has no template" in [row["message"] for row in cli(*lint).rows]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("The range of the van is 12.5, the van is in Brill.", "range van1 12.5"),
        ("the full range of the van is 45 and the range of the van is -3", "full-range van1 45, range van1 -3"),
        ("- **Van range:** 20.0", "range van1 20"),
        ("The range of the van is now 30 - 10 = 20.", "range van1 20"),
        ("The van's load is 5 (up from 0)", "cargo van1 5"),
        ("(= (distance ashby brill) 1200) (road ashby brill)", "distance ashby brill 1200"),
        ("range(van1) = 7", "range van1 7"),
        ("the distance driven is 1,200", "driven 1200"),
        ("the range of the van is at least 3", ""),
    ],
)
def test_values_are_read_as_models_write_them(text, values):
    problem = COURIER.problem(1)
    read, _ = read_final_state(text, COURIER.wording, problem)
    assert ", ".join(" ".join(fact) for fact in read.facts if fact[0] in problem.domain.fluents) == values


def test_a_complaint_names_the_constraint_and_reads_back():
    verdict = judged(problem := MUSEUM.problem(1), INTO_THE_VAULT)
    complaint = verdict_words(verdict, MUSEUM.wording)
    assert "step 2 breaks a constraint:\nwalk from the gallery to the vault" in complaint
    assert "at all times, it is not true that (the guard is in the vault and the alarm is armed)" in complaint
    assert read_claim(complaint, MUSEUM.wording, problem, verdict.steps)[0] == true_claim(verdict)


def test_a_complaint_gives_the_numbers_and_reads_back():
    verdict = judged(problem := problem_of(SHOP, POCKET), "buy kite, buy top")
    complaint = verdict_words(verdict, wording := Wording.plain(problem.domain))
    assert complaint.endswith("the number of coins is at least 3, but the number of coins is 1")
    assert read_claim(complaint, wording, problem, verdict.steps)[0] == true_claim(verdict)


def test_a_rule_uses_an_amount_before_it_tells_of_that_amount_changing(tmp_path):
    preamble = add_domain(tmp_path, "stalls", [problem_of(STALLS, MARKET_DAY)] * 5, Planner()).preamble()
    assert preamble.index("goes up by the stock") < preamble.index("becomes 0")
