import threading

from planbench_tui.cli.main import main
from planbench_tui.explorer import memory
from planbench_tui.workspace.workspace import open_workspace, user_workspace
from tests.support.goods_lift import DOMAIN, NEVER_VACANT, lift_files
from tests.support.server import model_server
from tests.support.ui import explorer, opened

MISSPELT = DOMAIN.replace("(lift-at ?f) (vacant)", "(lift-at ?f) (vacnt)")


def test_without_a_terminal_faulty_files_are_an_error(tmp_path, capsys):
    assert main(["open", *map(str, lift_files(tmp_path, MISSPELT))]) == 2
    assert "vacnt" in capsys.readouterr().err


async def test_faulty_files_open_on_their_findings_until_they_are_mended(tmp_path):
    domain, problem = lift_files(tmp_path, MISSPELT)
    async with opened(domain, problem) as ui:
        await ui.sees(r"11 .*vacnt.*\n.*✗ .*vacnt", "lift.pddl:11", "1 error")
        await ui.keeps(lambda: domain.write_text(DOMAIN), "Lint finds nothing wrong")
        await ui.sees("lift › swap.pddl", r"\(load tea cellar\)")


async def test_the_step_outlasts_a_broken_save(tmp_path):
    domain, problem = lift_files(tmp_path)
    async with opened(domain, problem) as ui:
        await ui.settle()
        await ui.press("right", "right")
        await ui.keeps(lambda: domain.write_text(MISSPELT), "1 error")
        await ui.keeps(lambda: domain.write_text(DOMAIN.replace("(not (vacant))", "")), r"does not delete \(vacant\)")
        await ui.settle()
        assert ui.app.screen.bench.inspection.step == 2
        await ui.press("f", "i")
        await ui.sees("lift.pddl:9", "to its effect")


async def test_an_answer_is_judged_again_after_a_save(tmp_path):
    domain, problem = lift_files(tmp_path)
    async with opened(domain, problem, "--engine", "baseline:optimal") as ui:
        await ui.press("r")
        await ui.sees("Valid plan")
        await ui.keeps(lambda: problem.write_text(problem.read_text().replace("(vacant)", "")), "Reloaded")
        await ui.settle()
        await ui.press("x")
        await ui.sees("Fails at step 1")
        await ui.press("v", "a")
        await ui.sees("earlier files.*Valid plan")


async def test_a_save_says_that_it_has_stopped_an_answer(tmp_path):
    domain, problem = lift_files(tmp_path)
    finish = threading.Event()

    def slowly(_):
        yield "Let me see.\n"
        finish.wait(30)

    with model_server(slowly) as server:
        async with opened(domain, problem, "--engine", "mock_chat", "--base-url", server.url) as ui:
            await ui.press("r")
            await ui.sees("Let me see")
            await ui.keeps(lambda: domain.write_text(f"{DOMAIN}\n; saved"), "which stopped the answer")
        finish.set()


async def test_a_problem_that_a_save_mends_into_an_unsolvable_one_gets_its_reason(tmp_path):
    domain, problem = lift_files(tmp_path, MISSPELT)
    async with opened(domain, problem) as ui:
        await ui.sees("1 error")
        await ui.press("3", "1")
        await ui.keeps(lambda: domain.write_text(NEVER_VACANT.replace("ride", "glide")), "Reloaded")
        await ui.sees(r"goals \(at tea attic\) and \(at rice cellar\) cannot be")


async def test_an_unsolvable_problem_shows_its_reason_and_the_nearest_state(tmp_path):
    async with opened(*lift_files(tmp_path, NEVER_VACANT)) as ui:
        await ui.sees(r"goals \(at tea attic\) and \(at rice cellar\) cannot be", "Nearest", r"3 \(unload tea attic\)")
        await ui.press("x")
        await ui.sees(r"\+ \(at tea attic\)", r"! \(at rice cellar\)")


async def test_a_game_goes_on_under_the_saved_rules(tmp_path):
    domain, problem = lift_files(tmp_path)
    async with opened(domain, problem) as ui:
        await ui.press("p", "enter")
        await ui.sees("1 load tea cellar")
        await ui.keeps(lambda: domain.write_text(MISSPELT), "1 error")
        await ui.keeps(lambda: domain.write_text(DOMAIN.replace("ride", "climb")), "climb cellar attic")
        await ui.sees("Possible moves", "1 load tea cellar")


async def test_opened_files_go_to_every_screen_and_stay_in_the_library(tmp_path):
    async with opened(*lift_files(tmp_path)) as ui:
        await ui.press("2")
        await ui.sees("lift › swap.pddl", r"\(load tea cellar\)")
        await ui.press("3")
        await ui.sees(r"\(shaft \?a \?b\)", "to make these files a domain")
        await ui.press("1", "p")
        await ui.sees("Possible moves", "load tea cellar")
        await ui.press("escape", "d", *"sokoban", "enter")
        await ui.sees("sokoban › ")
        await ui.press("d", *"lift", "enter")
        await ui.sees("lift › swap.pddl")
    assert memory.recall(open_workspace().root).get("config") != "lift"


async def test_files_are_opened_from_inside_and_made_a_domain(tmp_path, monkeypatch):
    lift_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    async with explorer() as ui:
        await ui.press("f", "p", *"lift", "enter")
        await ui.sees("The problem file")
        await ui.press(*"swap", "enter")
        await ui.sees("lift › swap.pddl")
        await ui.press("f", "d")
        await ui.sees("lift › 1 › workspace", "Copied the files")
    assert user_workspace().config("lift").domain.text == DOMAIN


async def test_a_visitor_cannot_open_files():
    async with explorer("--visitor", "") as ui:
        await ui.press("f", "p")
        await ui.sees("A visitor may not read")


async def test_a_domain_that_is_also_chosen_as_the_problem_is_told_so(tmp_path, monkeypatch):
    (tmp_path / "domain.pddl").write_text("(define (domain lamp) (:predicates (lit)))")
    monkeypatch.chdir(tmp_path)
    async with explorer() as ui:
        await ui.press("f", "p")
        for title in ("The domain file", "The problem file"):
            await ui.sees(title)
            await ui.type("domain.pddl")
            await ui.press("enter")
        await ui.sees("› files", "expected a problem")
        assert "unexpected fault" not in ui.text


async def test_the_list_of_domains_leads_to_files_and_offers_them_again_after_a_restart(tmp_path):
    lift_files(tmp_path)
    async with explorer() as ui:
        await ui.press("d")
        await ui.type("own")
        await ui.press("enter")
        await ui.sees(r"The domain file(?s:.*)lift.pddl +domain(?s:.*)swap.pddl +problem")
        await ui.press("enter")
        await ui.sees(r"The problem file(?s:.*)swap.pddl +problem(?s:.*)lift.pddl +domain")
        await ui.press("enter")
        await ui.sees("lift › swap.pddl")
        await ui.settle()
        await ui.press("r")
        await ui.sees("VAL agrees")
        name = ui.app.screen.bench.question.problem.name
    async with explorer() as ui:
        await ui.sees(r"d lists the files that you opened before, such as\s+\S+/swap.pddl")
        await ui.press("6")
        await ui.sees(f"lift +{name} t1_zero_pddl")
        await ui.press("enter")
        await ui.sees(f"lift › {name} › t1_zero_pddl", "VAL agrees")
        await ui.press("1", "d")
        await ui.type("swap")
        await ui.press("enter")
        await ui.sees("lift › swap.pddl")
        await ui.settle()
        await ui.press("v", "a")
        await ui.sees("baseline:sloppy.*(Fails|Goal)")
    (tmp_path / "swap.pddl").unlink()
    assert not memory.recent_files()
