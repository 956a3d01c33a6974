"""Pictures follow the config's sentences, and show what the goal rests on."""

import re

import pytest

from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.marks import Labels
from planbench_tui.pictures.phrases import phrase
from planbench_tui.pictures.picture import Room, draw, move_of
from planbench_tui.solvers.planner import Planner
from planbench_tui.wording.templates import Wording
from tests.pictures.test_cards import KILN
from tests.pictures.test_pictures import after
from tests.support.bundled import bundled
from tests.support.mural import mural

WORDING = Wording(
    predicates={
        "lad-pos": "the ladder is at {}",
        "origin": "{} is the base of {}",
        "primed": "{} has been prepared",
        "wet": "{} is drying",
        "crew-done": "{} is finished",
        "begun": "{} is at work",
        "opened": "{} is open",
        "goal1": "the mural is complete",
    },
    types={"pot": "paint tin"},
)


def shown(problem, *plan, room=Room(110, 34)):  # noqa: B008
    walked = judge(problem, plan)
    lines = draw(problem, WORDING, walked.states[-1], move_of(walked, len(plan)), room)
    return "\n".join("".join(span.text for span in line) for line in lines)


@pytest.mark.parametrize(
    ("sentence", "caption"),
    [
        ("{} is reserved for {}", "reserved for"),
        ("the remaining count of {} is {}", "remaining count"),
        ("{}'s colour is {}", "colour"),
        ("{} has {} in its care", ""),
        ("{} is known to all and sundry as a friend of {}", ""),
        ("", ""),
    ],
)
def test_a_caption_is_what_is_left_of_a_short_sentence(sentence, caption):
    assert phrase(Wording(predicates={"p": sentence}), ("p", "a", "b"), "a") == caption


def test_travellers_marks_and_cards_are_in_the_configs_words():
    text = shown(mural(), ("move", "c-0-0", "c-0-1"), ("prime", "c-0-1", "k1"), ("move", "c-0-1", "c-0-2"))
    assert all(words in text for words in ("ladder*", "• prepared", "○ finished!", "• base of k2"))
    assert not re.search("lad pos|primed|crew|origin", text)


def test_marks_on_one_small_square_are_told_apart():
    plan = ("move", "c-0-0", "c-0-1"), ("prime", "c-0-1", "k1"), ("move", "c-0-1", "c-0-2")
    text = " ".join(shown(mural(), *plan, room=Room(18, 10)).split())
    letters = [re.search(rf"(\w) is {words}(;|$)", text)[1] for words in ("base of k1", "prepared", "drying")]
    assert len(set(letters)) == 3 and "".join(letters) in text


@pytest.mark.parametrize("goal", ["(goal1)", "(or (opened gilt) (opened varnish))"])
def test_what_the_goal_needs_has_a_card_before_it_holds(goal):
    text = shown(mural(goal))
    assert "╭ gilt" in text and "╭ varnish" in text and text.count("○ open") == 2


@pytest.mark.parametrize("width", [26, 36, 44, 70])
def test_a_narrow_picture_has_one_table_and_its_goal_once(width):
    config = bundled("blocksworld")
    problem = config.problem(42)
    walked = judge(problem, Planner().solve(problem).plan)
    lines = draw(problem, config.wording, problem.init, move_of(walked, 0), Room(width, 16))
    text = ["".join(span.text for span in line) for line in lines]
    assert sum("▀" in line for line in text) == 1
    assert ("─ Goal ─" in "".join(text)) != ("Still wanted" in "".join(text))


def test_cards_are_grouped_under_the_configs_word_for_their_type():
    assert "─ paint tin ─" in shown(mural("(goal1)"))


def test_types_stand_in_for_the_values_in_the_middle_of_a_caption():
    wording = Wording(predicates={"finish": "{} has {} as its coat"}, types={"finish": "glaze"})
    assert "has glaze as its coat raw" in after(KILN, wording=wording)


def test_a_table_that_would_cut_names_off_becomes_a_list():
    wording = Wording(predicates={"finish": "{} has {} as its outer coat"}, objects={"mug": "the breakfast beaker"})
    picture = after(KILN, wording=wording, room=Room(33, 12))
    assert "breakfast beaker" in picture and max(map(len, picture.splitlines())) <= 33


def test_only_a_short_pddl_name_stands_before_the_configs():
    labels = Labels(KILN, Wording(objects={"biscuit": "the first firing", "jug": "the tall pitcher"}))
    assert (labels["biscuit"], labels["jug"]) == ("first firing", "jug:tall pitcher")
