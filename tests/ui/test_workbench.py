"""Trying things on one instance, and finding them again in its list and its session."""

import pytest
from textual.events import Paste

from planbench_tui.core.events import Scored
from planbench_tui.sessions.saved import saved_attempts
from tests.support.bundled import TOWER, TOWER_WORDS, bundled
from tests.support.server import Plain, model_server
from tests.support.ui import build_from, explorer, running

MOVES = TOWER_WORDS.splitlines()
WRONG = f"{MOVES[0]}\n{MOVES[2]}"


def on_the_tower(workspace, server=None, *flags, size=(120, 40)):
    engine = ("--engine", "mock_chat", "--base-url", server.url) if server else ()
    return explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 2, *engine, *flags, size=size)


def replayed(workspace):
    """The label and the scores of each saved attempt, oldest first."""
    saved = list(saved_attempts(workspace.glob("sessions/*.jsonl")))[::-1]
    return [(each.fields["label"], [e.score.correct for e in each.replay() if isinstance(e, Scored)]) for each in saved]


async def test_an_edited_prompt_is_sent_labelled_shown_as_a_diff_and_no_verdict_on_the_instance(workspace):
    with model_server(WRONG, TOWER_WORDS) as server:
        async with on_the_tower(workspace, server, "--system", "Be brief.") as ui:
            await ui.press("r")
            await ui.sees("Fails at step 2")
            await ui.press("e", "p")
            await ui.type("Hint")
            await ui.press("enter", "ctrl+s")
            await ui.sees(r"Valid plan.*\(edited prompt\)", "attempt 2 of 2")
            await ui.press("e", "s")
            await ui.type("Do ")
            await ui.press("ctrl+s")
            await ui.sees("attempt 3 of 3", "Valid plan")
            ui.app.screen.activate(ui.app.screen.shown.panes.prompt)
            await ui.press("z")
            await ui.sees(r"− Be brief\.", r"\+ Do Be brief\.", r"\+ Hint")
            await ui.press("z", "e", "u", "r")
            await ui.sees("attempt 4 of 4", "Valid plan")
    systems = [request.messages[0]["content"] for request in server.requests]
    assert systems == ["Be brief.", "Be brief.", "Do Be brief.", "Be brief."]
    assert [request.prompt.startswith("Hint\n") for request in server.requests] == [False, True, True, False]
    assert [label for label, _ in replayed(workspace)] == ["", "edited prompt", "edited prompt", ""]


async def follow_up(ui, *seen):
    await ui.press("a", "f", *"Again", "enter")
    await ui.sees("with a follow-up", *seen)


async def test_a_follow_up_goes_on_from_the_steps_that_a_branch_kept(workspace):
    with model_server(WRONG, MOVES[3], "Sorry.", "\n".join(MOVES[1:])) as server:
        async with on_the_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("Fails at step 2")
            await ui.press("a", "b")
            await ui.sees("Fails at step 2.*\n?.*branched", "VAL agrees")
            await follow_up(ui, "holds no answer to judge")
            await follow_up(ui, "Valid plan of 4 steps", r"650 tokens(?! in all)")
            await ui.press("v", "a")
            await ui.sees("(?s)( 650 .*){4}")


async def test_a_follow_up_goes_on_from_the_moves_that_were_made(workspace):
    with model_server(*MOVES[:2], "No plan exists.", "\n".join(MOVES[2:])) as server:
        async with on_the_tower(workspace, server, "--strategy", "stepwise") as ui:
            await ui.press("r")
            await ui.sees("3 turns", "1,950 tokens in all")
            await follow_up(ui, "Valid plan of 4 steps")


async def test_pddl_in_a_follow_up_goes_through_the_stages_again_and_samples_tell_them_apart(workspace):
    true = bundled().domain.text
    lucky = true.replace("(and (handempty) (ontable ?block) (clear ?block))", "(and (handempty) (ontable ?block))")
    lucky = lucky.replace(":effect (and (holding ?block)", ":effect (and (holding ?block) (ontable ?block)", 1)
    with model_server(f"{lucky}\n{TOWER}", true, f"{lucky}\n{TOWER}", f"{true}\n{TOWER}") as server:
        async with on_the_tower(workspace, server, "--strategy", "formalize") as ui:
            await ui.press("r")
            await ui.sees("✗ same world")
            await follow_up(ui, "Valid plan of 4 steps", "✓ same world")
            await ui.press("a", "n", "3", "enter")
            await ui.sees("2× .*same world: yes", "1× ")


async def test_a_narrow_pair_shows_the_same_tab_on_both_sides(workspace):
    async with on_the_tower(workspace, None, "--versus", "baseline:optimal") as ui:
        await ui.press("r")
        await ui.sees("Valid plan", "VAL agrees")
        await ui.pilot.resize_terminal(80, 24)
        await ui.sees("Plan.*Plan")
        await ui.press("tab")
        await ui.sees("Response.*Response")


async def test_baselines_branch_act_step_by_step_and_vary_with_no_key(workspace):
    async with on_the_tower(workspace, None, "--strategy", "stepwise") as ui:
        await ui.press("r")
        await ui.sees("Valid plan of 4 steps.*5 turns, 1 illegal move")
        await ui.press("left", "left", "a", "b")
        await ui.sees("Valid plan.*branched after 2 steps")
        await ui.press("a", "s")
        await ui.type("one attempt")
        await ui.press("enter", "a", "n", "6", "enter")
        await ui.sees("0 of 6 right, in [2-6] different answers")
    assert replayed(workspace)[0] == ("baseline, no model; one move a turn", [True])


async def test_samples_are_tallied_with_equal_plans_together(workspace):
    with model_server(WRONG, TOWER_WORDS) as server:
        async with on_the_tower(workspace, server) as ui:
            await ui.press("a", "n")
            await ui.type("5 at 0.6")
            await ui.press("enter")
            await ui.sees("4 of 5 right, in 2 different answers", "4× .*Valid plan", "1× .*Fails at step 2")
            await ui.press("down", "enter")
            await ui.sees("Fails at step 2", "Why")
    assert [request.body["temperature"] for request in server.requests] == [0.6] * 5


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_two_models_stream_side_by_side_and_step_together(workspace, size):
    with model_server(lambda request: WRONG if request.body["model"] == "other" else TOWER_WORDS) as server:
        async with on_the_tower(workspace, server, "--versus", "other_chat", size=size) as ui:
            await ui.press("r")
            await ui.sees("mock_chat", "other_chat", "Valid plan", "Fails at step 2", "The plans part at step 2")
            await ui.press("left")
            assert [bench.inspection.step for bench in ui.app.screen.benches] == [1, 1]
            await ui.settle()
            await ui.press("escape", "v", "a")
            await ui.sees("mock_chat", "other_chat", "1 of 2 single")


async def test_the_list_holds_pasted_saved_and_recorded_attempts_and_sets_any_two_side_by_side(cli, workspace):
    cli("run", "--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--engine", "baseline:optimal")
    with model_server(WRONG) as server:
        async with on_the_tower(workspace, server) as ui:
            await ui.press("r")
            await ui.sees("VAL agrees")
    async with on_the_tower(workspace) as ui:
        await ui.sees("plan generation")
        ui.app.post_message(Paste(TOWER_WORDS))
        await ui.sees(r"Valid plan.*\(pasted\)")
        await ui.press("v", "a")
        await ui.sees("you +pasted.*now", r"mock_chat .*650 .*\d{4}-", "baseline:optimal.*recorded")
        await ui.press("down", "space", "down", "space")
        await ui.sees("The plans part at step 2")


async def test_an_answer_opened_from_results_has_the_keys_of_explore(cli, workspace):
    what = ("--config", "blocksworld", "--task", "t1", "--specific_instances", 3, 4)
    [row] = cli("run", "--workspace", workspace, *what, "--engine", "baseline:sloppy", "--json").rows
    async with running(build_from(["open", row["file"]])) as ui:
        explore = {action.name for action in ui.app.screen_stack[0].command_table.offered}
        await ui.sees("0/2")
        await ui.press("enter", "enter")
        await ui.sees("blocksworld › 3 › t1", "VAL agrees")
        assert explore <= {action.name for action in ui.app.screen.command_table.offered}
        await ui.press("n")
        await ui.sees("blocksworld › 4 › t1", "VAL agrees")
        await ui.press("v", "a")
        await ui.sees("4 › every attempt", "baseline:sloppy")
        await ui.settle()
        await ui.press("escape", "t")
        await ui.sees("optimal planning")
        assert (ui.app.context.workspace.root, ui.app.context.instance_id) == (workspace, 4)


def test_a_text_file_of_hints_is_a_playbook(cli, workspace, tmp_path):
    (tmp_path / "hints.txt").write_text("- [Blocks] Clear first.\n\n2. Then stack.\n", encoding="utf-16")
    with model_server(TOWER_WORDS) as server:
        what = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances", 2)
        cli("run", *what, "--engine", "mock_chat", "--base-url", server.url, "--playbook", "hints.txt")
    assert "\n- [Blocks] Clear first.\n- Then stack.\n" in server.requests[0].prompt


async def test_a_lucky_plan_from_a_wrong_world_leads_to_its_counterexample(workspace, cli):
    domain = bundled().domain
    forgotten = next(atom for atom in domain.actions["stack"].adds if atom.predicate == "clear")
    written = f"{domain.text[: forgotten.offset]}{domain.text[forgotten.end :]}\n{TOWER}"
    with model_server(written) as server:
        what = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances", 2)
        how = ("--engine", "mock_chat", "--base-url", server.url, "--strategy", "formalize", "--json")
        [row] = cli("run", *what, *how).rows
    async with running(build_from(["open", row["file"], "--workspace", workspace])) as ui:
        await ui.sees("same world: 0")
        await ui.press("enter")
        await ui.sees("same world: no")
        await ui.press("enter")
        await ui.sees("✓ plan valid", "Press v c")
        await ui.press("v", "c")
        await ui.sees("Model's world", "did not make")


async def test_after_a_pair_explore_has_the_first_answer_and_asks_one_model():
    async with explorer("--instance", 42, "--versus", "baseline:optimal") as ui:
        await ui.press("r")
        await ui.sees("The plans part")
        await ui.settle()
        await ui.press("escape")
        await ui.sees("Fails at step", "attempt 1 of 2")
        await ui.press("r")
        await ui.sees("attempt 3 of 3 · baseline:sloppy")


async def test_a_cut_off_names_the_key_that_raises_the_limit():
    cut_off = Plain(200, {"choices": [{"message": {"content": "Let me"}, "finish_reason": "length"}]})
    with model_server(cut_off) as server:
        async with explorer("--engine", "mock_chat", "--base-url", server.url, size=(80, 24)) as ui:
            await ui.press("r")
            await ui.sees("cut off at its token limit", r"Press\s+a\s+o\s+to\s+raise\s+the\s+limit")


async def test_a_batch_does_not_drop_an_edited_prompt_unasked(workspace):
    async with on_the_tower(workspace) as ui:
        await ui.settle()
        await ui.press("e", "p", "x", "ctrl+s")
        await ui.sees("edited prompt")
        await ui.press("]", "4", "r")
        await ui.sees("With your edit to instance 2")
        await ui.press("down", "enter")
        await ui.sees("How many instances. Of 5,")
        await ui.settle()
        await ui.press("escape", "1", "[")
        await ui.sees("as you edited it")
        await ui.press("e", "u", "4", "r")
        await ui.sees("How many instances. Of 5,")


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_the_doubts_of_a_run_are_seen_and_settled_in_turn(cli, workspace, size):
    doubtful = f"{TOWER_WORDS}\n\nAlternatively:\n\n{WRONG}"
    with model_server(WRONG, doubtful, WRONG, doubtful) as server:
        what = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances", 2, 3, 4, 5)
        [row] = cli("run", *what, "--engine", "mock_chat", "--base-url", server.url, "--max-workers", 1, "--json").rows
    async with running(build_from(["open", row["file"]]), size) as ui:
        await ui.settle()
        await ui.press("enter", "enter")
        await ui.sees("› 2 ›", "VAL agrees")
        await ui.press("g", "u")
        await ui.sees("› 3 ›", r"The\s+reading\s+is\s+in\s+doubt", r"e[\s│┃]+r[\s│┃]+to")
        await ui.settle()
        await ui.press("e", "r")
        await ui.sees("As it was read", "Something else", r"\?. ?\d+│")
        await ui.press("down", "enter")
        await ui.sees(r"settled\s+by\s+a\s+person")
        await ui.press("g", "u")
        await ui.sees("› 5 ›")
        await ui.press("g", "u")
        await ui.sees("No other answer here is known to be in doubt")
