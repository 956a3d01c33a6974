"""From an edit of one prompt to a variant, and to the paired result on other instances."""

import random
import threading
from pathlib import Path

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.transcript import Transcript
from planbench_tui.core.variant import Replacement, Variant
from planbench_tui.explorer import commands
from planbench_tui.explorer.paired_runs import ASKING, PairedRuns
from planbench_tui.explorer.variants import pick_prompts, try_edit
from planbench_tui.runs.variants import load_variant, save_variant
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.prompting.edits import variant_of_edit
from planbench_tui.tasks.planbench.prompting.shared_text import prompt_parts
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.workspace import open_workspace
from tests.explorer.test_workbench import Explore
from tests.support.server import BAD_KEY, model_server

HINT = "Mind what is covered.\n"


def question(task="t1", number=2, workspace=None):
    return ask(task, open_workspace(workspace).config("blocksworld"), number, Planner())


def edited(asked, prompt):
    return asked.edited(prompt, asked.system, asked.system)


def with_last(text, old, new):
    return new.join(text.rsplit(old, 1))


@pytest.mark.parametrize("task", [task for task in TASKS if task != "t3_1"])
def test_any_edit_of_the_shared_text_is_made_alike_on_another_instance(task):
    asked, other, chance = question(task), question(task, 3), random.Random(task)
    parts = prompt_parts(asked.prompt)
    assert "".join(part.shared + part.own for part in parts) == asked.prompt
    for _ in range(20):
        opening, ending = parts[0].shared, parts[-1].shared
        lines = opening.split("\n")
        lines.insert(chance.randrange(len(lines) - 1), "A hint.")
        new_opening = "\n".join(lines).replace(chance.choice(["block", "clear", "nowhere"]), "thing", 2)
        new_ending = chance.choice([ending, f"{ending} Go!", f"\n{HINT}{ending}"])

        def by_hand(prompt, opening=opening, ending=ending, new_opening=new_opening, new_ending=new_ending):
            return new_opening + prompt.removeprefix(opening).removesuffix(ending) + new_ending

        variant = variant_of_edit(edited(asked, by_hand(asked.prompt)))
        for each in (asked, other):
            assert variant.applied_to(each, each.system).prompt == by_hand(each.prompt)


def test_an_edit_to_the_last_problems_frame_leaves_the_examples():
    asked = question()
    variant = variant_of_edit(edited(asked, with_last(asked.prompt, "My goal is to have that ", "Goal: ")))
    assert variant.replace == (Replacement("My goal is to have that ", "Goal: ", "last"),)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: with_last(text, "the hand is empty", "the hand is free"), "this problem's own facts"),
        (lambda text: with_last(text, "I have that, ", "I have that, it rains, "), "this problem's own facts"),
        (lambda text: text.replace(", the hand is empty", "", 1), "a worked example"),
        (lambda text: with_last(text, "\nMy goal", " The red block is heavy.\nMy goal"), "tells of 'red block'"),
    ],
)
def test_an_edit_of_one_problem_is_no_variant(change, said):
    asked = question()
    with pytest.raises(InputError, match=said):
        variant_of_edit(edited(asked, change(asked.prompt)))


class Trying(Explore):
    def __init__(self, workspace, server):
        super().__init__(workspace, server=server)

    def add_hint(self):
        self.do(commands.EDIT_PROMPT)
        self.answer(HINT + self.dialog.offered)

    def show_runs(self, plain, varied):
        self.paired = PairedRuns(self, plain, varied)
        self.offer(self.paired.handlers())
        self.paired.work_out_cost()

    def try_on(self, number):
        self.add_hint()
        try_edit(self, self.editing.need_edit(), self.show_runs)
        if "Name" in self.dialog.title:
            self.answer("hint")
        self.answer(str(number))
        return self.paired


@pytest.fixture
def model(workspace):
    """The hint mends instances 3 and 4, and breaks 5."""
    questions = {number: question("t1", number, workspace) for number in range(2, 7)}

    def reply(request):
        [asked] = [each for each in questions.values() if request.prompt.endswith(each.prompt)]
        is_right = (asked.instance_id == 5) != request.prompt.startswith(HINT)
        return asked.reference_answer if is_right else "I cannot tell."

    return reply


def test_the_cost_comes_first_and_nothing_is_paid_for_twice(workspace, model, cli):
    with model_server(model) as server:
        what = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances")
        who = ("--engine", "mock_chat", "--base-url", server.url, "--json")
        cli("run", *what, 3, *who)
        front = Trying(workspace, server)
        paired = front.try_on(3)
        assert (paired.run.ids, paired.cost.requests, len(server.requests)) == ([3, 4, 5], 5, 2)
        front.do(commands.RUN)
        assert paired.pairs == {3: (False, True), 4: (False, True), 5: (True, False)}
        assert paired.counts.difference == pytest.approx(1 / 3) and len(server.requests) == 7
        front.do(commands.EXPORT)
        front.answer(table := workspace / "hint.md")
        assert all(words in table.read_text() for words in ("| mended | 2 |", "| broken | 1 |", "33.3 points", "p = 1"))
        assert "The variant begins the prompt with “Mind what is covered.”" in table.read_text()

        answers = []
        paired.both_answers(5, answers.extend)
        front.settle()
        assert [Transcript.of(events(Cancel())).score.correct for events in answers] == [True, False]

        # After a restart the same edit is known by its name, and its pairs are shown at once.
        assert Trying(workspace, server).try_on(3).pairs == paired.pairs
        assert cli("run", *what, 3, 4, 5, *who, "--variant", "hint").rows[0]["reused"] == 3
        assert len(server.requests) == 8


def test_the_first_saved_attempt_at_the_same_request_is_reused_but_none_with_the_edit(workspace):
    right = {number: question("t1", number, workspace).reference_answer for number in (3, 4, 5)}
    with model_server("No.", right[3], right[4], right[5], "No.") as server:
        earlier = Trying(workspace, server)
        earlier.do(commands.NEXT_INSTANCE, commands.RUN, commands.RUN, commands.NEXT_INSTANCE)
        earlier.add_hint()
        Explore(workspace, "--instance", 5, "--temperature", 0.7, server=server).do(commands.RUN)
        assert len(server.requests) == 4

        front = Trying(workspace, server)
        paired = front.try_on(3)
        assert [side.estimate.requests for side in paired.sides] == [2, 3] and paired.cost.earlier_answers == 3
        front.do(commands.RUN)
        assert paired.pairs == dict.fromkeys((3, 4, 5), (False, False)) and len(server.requests) == 4 + 1 + 5


def test_pairs_are_shown_as_they_arrive_and_a_stop_loses_none(workspace, model):
    go_on, last = threading.Event(), question("t1", 5, workspace).prompt

    def slow_on_the_last(request):
        if request.prompt.endswith(last):
            go_on.wait(30)
        return model(request)

    with model_server(slow_on_the_last) as server:
        front = Trying(workspace, server)
        paired = front.try_on(3)
        front.perform(commands.RUN)
        front.until(lambda: len(paired.pairs) == 2)
        assert front.jobs.cancel(*ASKING)
        go_on.set()
        front.do(commands.RUN)
        assert paired.counts == (1, 2, 0, 0)


def test_a_refused_key_stops_both_sides(workspace):
    with model_server("No.", BAD_KEY) as server:
        front = Trying(workspace, server)
        paired = front.try_on(3)
        front.do(commands.RUN)
        assert paired.error and not paired.is_asking and not paired.pairs


def test_a_system_text_is_saved_loaded_and_offered_to_a_batch(workspace):
    save_variant(Variant("taken", prepend="x"))
    with model_server("No.") as server:
        front = Trying(workspace, server)
        front.do(commands.EDIT_SYSTEM)
        front.answer("Be brief.")
        front.do(commands.SAVE_VARIANT)
        with pytest.raises(InputError, match="another variant is called 'taken'"):
            front.answer("taken")
        front.do(commands.SAVE_VARIANT)
        front.answer("brief")
        assert load_variant("brief") == Variant("brief", system="Be brief.")
        front.do(commands.ORIGINAL_PROMPT, commands.USE_VARIANT)
        front.answer("brief")
        assert [request.messages[0]["content"] for request in server.requests] == ["Be brief."] * 2
        chosen = []
        pick_prompts(front, chosen.append)
        front.answer("your edit to instance 2")
        systems = [front.context.setup(variant=each).engine.settings.system for each in (None, *chosen, None)]
        assert systems == [None, "Be brief.", None]


def test_a_variant_that_began_under_another_preamble_is_not_paired(cli):
    variant = save_variant(Variant("hint", prepend=HINT))
    with model_server("No.") as server:
        flags = ("--config", "blocksworld", "--task", "t1", "--engine", "mock_chat", "--base-url", server.url)
        [ran] = cli("run", *flags, "--specific_instances", 3, "--variant", variant.name, "--json").rows
        for path in Path(ran["file"]).parents[3].glob("res*/*/*/*.json"):
            path.write_text(path.read_text().replace('query": "', 'query": "Of old. '))
        paired = Trying(open_workspace().root, server).try_on(2)
        assert "another preamble" in str(paired.error) and paired.cost is None
