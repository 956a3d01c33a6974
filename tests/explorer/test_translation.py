"""Templates, rules and tries, with no terminal."""

import re
import threading
from pathlib import Path

import pytest

from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.files import write_text
from planbench_tui.explorer import commands
from planbench_tui.explorer.translate.translation import Translation
from planbench_tui.explorer.translate.tries import REBUILD_JOB
from planbench_tui.workspace.workspace import user_workspace
from tests.support.bundled import edit
from tests.support.front import PlainFront
from tests.support.lift import CONFIG, DOMAIN, PROBLEM, lift_config
from tests.support.server import BAD_KEY, model_server


def translating(*flags):
    front = PlainFront(*flags)
    state = Translation(front)
    front.offer(state.handlers())
    state.catch_up()
    front.settle()
    front.jobs.cancel("watch")
    return front, state


def rebuilding(server, root):
    return translating("--workspace", root, "--config", "lift", "--engine", "mock_chat", "--base-url", server.url)


def line_in_editor(front):
    return Path(front.dialog.title).read_text().splitlines()[front.dialog.offered - 1].strip()


def test_editing_a_bundled_config_opens_a_copy_at_the_templates_line():
    front, _ = translating()
    front.do(commands.EDIT_FILE)
    assert Path(front.dialog.title).is_relative_to(user_workspace().root)
    assert "is on top of" in line_in_editor(front) and "your own copy" in front.said[-1]


def test_a_finding_leads_to_its_template_and_a_broken_save_to_the_fault(workspace):
    front, state = translating("--workspace", workspace)
    assert not front.table.applies(commands.NEXT_FINDING)
    sound = state.templates.config.path.read_text()
    front.do(commands.EDIT_FILE)
    front.answer(sound.replace("{} is clear", "{} is on the table"))
    assert state.changed == {("predicates", "clear")}
    front.do(commands.NEXT_FINDING, commands.EDIT_FILE)
    assert state.entry.name in ("clear", "ontable") and "is on the table" in line_in_editor(front)
    good = state.templates
    front.answer(sound.replace("actions:", "actions: ["))
    assert state.templates is good and state.location == state.fault.location
    with pytest.raises(InputError, match="not valid YAML"):
        front.do(commands.REBUILD)


def test_the_whole_prompt_is_that_of_the_instance_turned_to():
    front, state = translating("--instance", 1)
    front.do(commands.WHOLE_PROMPT)
    first = front.text
    front.do(commands.NEXT_INSTANCE, commands.WHOLE_PROMPT)
    assert state.templates.problem.name == "instance-2" and "[STATEMENT]" in first and front.text != first


def test_the_rules_follow_a_save_and_lead_to_the_sentence(tmp_path):
    lift_config(tmp_path)
    front, state = translating("--workspace", tmp_path, "--config", "lift")
    front.do(commands.RULES, commands.NEXT_FINDING, commands.EDIT_FILE)
    assert front.said == ["The preamble seems to state every rule, and no other."]
    front.answer(CONFIG.replace(", and the cabin is vacant", ""))
    front.do(commands.NEXT_FINDING, commands.EDIT_FILE)
    assert (state.rules.line.rule.action.name, state.rules.line.clause.pddl) == ("unload", "(vacant)")
    assert line_in_editor(front) == "Afterwards the crate waits there."


def test_clean_templates_do_not_hide_the_hints_on_the_rules(workspace):
    edit(workspace / "configs/blocksworld.yaml", ", and the second must be clear", "")
    _, state = translating("--workspace", workspace)
    assert (state.findings, state.rule_hints) == ([], 1)


def test_a_spoilt_rule_is_found_by_a_model_that_follows_it(cli, tmp_path):
    rule = "the cabin is vacant.\n  Afterwards,"

    def literal_minded(request):
        domain = DOMAIN if rule in request.prompt else DOMAIN.replace("(lift-at ?f) (vacant))", "(lift-at ?f))")
        return (domain + PROBLEM).replace("vacant", f"roomy{len(server.requests)}")

    Path("domain.pddl").write_text(DOMAIN)
    Path("problem.pddl").write_text(PROBLEM)
    assert cli("add-domain", "domain.pddl", "problem.pddl", "--name", "lift", "--workspace", "mine").code == 0
    path = tmp_path / "mine/configs/lift.yaml"
    worded = path.read_text().replace("the lift is at {f}", "the lift stands at {f}")
    write_text(path, worded.replace("vacant: it is vacant", "vacant: the cabin is vacant"))
    with model_server(literal_minded, "(define (domain lift) (:action", literal_minded) as server:
        front, state = rebuilding(server, "mine")
        front.do(commands.RULES, commands.EDIT_FILE)
        front.answer("Write the preamble")
        sound = path.read_text()
        front.answer(re.sub(r", and\s+the cabin is vacant\.(?=\s+Afterwards)", ".", sound))
        for _ in range(4):
            front.table.perform(commands.REBUILD)
        assert state.tries.to_come == 4
        front.settle()
        assert [len(group) for group in state.tries.groups] == [3, 1]
        assert state.rules.chosen_try.verdict == "differs" and state.rules.line.clause.pddl == "(vacant)"
        assert not any("(vacant)" in request.prompt for request in server.requests)
        front.do(commands.EDIT_FILE)
        assert line_in_editor(front) == "This is possible only if"

        front.answer(sound)
        front.do(commands.REBUILD)
        assert [each.verdict for each in state.tries.made] == ["same"]


def test_a_cancelled_try_and_a_servers_failure_are_not_counted(tmp_path):
    released = threading.Event()

    def slow(_):
        released.wait(30)
        return DOMAIN + PROBLEM

    lift_config(tmp_path)
    with model_server(slow, BAD_KEY, DOMAIN + PROBLEM) as server:
        front, state = rebuilding(server, tmp_path)
        front.table.perform(commands.REBUILD)
        front.until(lambda: server.requests)
        front.jobs.cancel(REBUILD_JOB)
        released.set()
        with pytest.raises(PlanbenchError, match="Incorrect API key"):
            front.do(commands.REBUILD)
        front.do(commands.REBUILD)
    assert [each.verdict for each in state.tries.made] == ["same"]


def test_the_preamble_that_is_shown_is_the_one_that_is_sent(tmp_path):
    lift_config(tmp_path, f"{CONFIG}domain_intro_zero_shot: Crates can fly.\n")
    with model_server(DOMAIN + PROBLEM) as server:
        rebuilding(server, tmp_path)[0].do(commands.REBUILD)
    assert server.requests[0].prompt.startswith("I move crates") and "fly" not in server.requests[0].prompt


def test_a_template_of_a_bundled_config_is_edited_in_its_row_and_saved_to_a_copy():
    front, state = translating()
    front.do(commands.REWORD)
    assert " rests on " in front.dialog.offered.preview("{} rests on {}")[1].example
    assert "rests" not in front.context.config.source.text
    front.answer("{} rests on {}")
    assert front.context.config.path.is_relative_to(user_workspace().root)
    assert state.changed == {("predicates", "on")} and front.context.config.wording.predicates["on"] == "{} rests on {}"


def test_a_models_wording_is_saved_only_once_it_is_accepted(tmp_path):
    config = lift_config(tmp_path)
    with model_server('predicates: {inside: "{c} is inside the cabin"}') as server:
        front, state = rebuilding(server, tmp_path)
        front.is_active = False
        front.do(commands.MODEL_WORDING)
        assert front.dialog is None and "is ready" in front.said[-1]
        front.do(commands.MODEL_WORDING)
    assert len(server.requests) == 1 and "I move crates" in server.requests[0].prompt
    assert config.path.read_text() == CONFIG
    front.answer("accept")
    assert config.path.read_text() == CONFIG.replace("{} is inside", "{c} is inside the cabin")
    assert state.changed == {("predicates", "inside")}


def test_with_no_model_chosen_one_is_picked_and_stays_chosen(tmp_path):
    lift_config(tmp_path)
    with model_server('predicates: {inside: "{c} is inside the cabin"}') as server:
        front, _ = translating("--workspace", tmp_path, "--config", "lift", "--base-url", server.url)
        front.do(commands.MODEL_WORDING)
        with pytest.raises(InputError, match="only a model"):
            front.answer("baseline:optimal")
        front.do(commands.MODEL_WORDING)
        front.answer("mock_chat")
    assert (front.dialog.title, front.context.engine) == ("The model proposes", "mock_chat")


def reword(front, text):
    """And comes back to that row, which is the first."""
    front.do(commands.REWORD)
    front.dialog.offered.save(text, -1)
    front.settle()


def test_edits_are_undone_one_by_one_but_never_over_an_edit_from_elsewhere(tmp_path):
    path = lift_config(tmp_path).path
    front, state = translating("--workspace", tmp_path, "--config", "lift")
    template = state.entry.template
    reword(front, f"now {template}")
    once = path.read_text()
    reword(front, f"still {template}")
    twice = path.read_text()
    path.write_text(f"{twice}# Mine.\n")
    with pytest.raises(InputError, match="edited since"):
        front.do(commands.ORIGINAL_PROMPT)
    path.write_text(twice)
    front.do(commands.ORIGINAL_PROMPT)
    assert path.read_text() == once
    front.do(commands.ORIGINAL_PROMPT)
    assert (path.read_text(), state.entry.template, state.can_undo) == (CONFIG, template, False)


def test_a_template_with_an_error_of_its_own_is_not_saved():
    front, state = translating()
    with pytest.raises(InputError, match="must name"):
        reword(front, "something rests")
    assert front.context.workspace.bundled and not state.can_undo


def test_enter_walks_through_every_sentence_and_through_one_of_each_stem():
    front, state = translating("--config", "logistics")
    front.do(commands.REWORD)
    seen = []
    while front.dialog:
        seen.append(front.dialog.offered.entry)
        front.answer(front.dialog.offered.form.text)
    assert [(each.section, each.key) for each in seen] == list(
        dict.fromkeys((each.section, each.key) for each in state.templates.entries)
    )
    assert len(seen) < len(state.templates.entries) and "That was the last" in front.said[-1] and not state.can_undo


@pytest.mark.parametrize(("typed", "key", "saved"), [("lorry 1.", "t", "lorry {}"), ("the van", "t1", "the van")])
def test_a_name_with_its_number_words_the_whole_stem(typed, key, saved):
    front, state = translating("--config", "logistics")
    state.go_to_line([getattr(line, "name", "") for line in state.templates.lines].index("t1"))
    front.do(commands.REWORD)
    front.answer(typed)
    assert front.context.config.table("encoded_objects")[key] == saved


def test_guessed_drafts_come_first_and_stay_there_until_the_config_is_opened_again(cli):
    Path("domain.pddl").write_text(DOMAIN.replace("vacant", "xqz"))
    Path("problem.pddl").write_text(PROBLEM.replace("vacant", "xqz"))
    assert cli("add-domain", "domain.pddl", "problem.pddl", "--workspace", "mine").code == 0
    front, state = translating("--workspace", "mine")
    line = [getattr(each, "name", "") for each in state.templates.lines].index("xqz")
    state.go_to_line(line)
    assert state.templates.place_of(state.entry).startswith("Least sure") and state.templates.doubt_on(state.entry)
    front.do(commands.REWORD)
    front.answer("the cabin is vacant")
    entry = state.templates.lines[line]
    assert (entry.name, state.templates.doubt_on(entry)) == ("xqz", "")
    assert translating("--workspace", "mine")[1].templates.place_of(entry).startswith("Predicates")
