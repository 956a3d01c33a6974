"""Typing a template as its example."""

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.explorer.translate.examples import ExampleForm

TRUCKS = {"t": "truck1", "other": "truck10", "l": "red depot"}


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("{t} tows {other} at {l}", "at Red Depot, truck10 is truck1's load", "at {l}, {other} is {t}'s load"),
        ("{} tows {} at {}", "truck1 pulls truck10 to red depot", "{} pulls {} to {}"),
        ("{} tows {} at {}", "truck10 follows truck1 to red depot", "{other} follows {t} to {l}"),
        ("{t} tows {other} at {l}", "{t}, not truck1, tows truck10 at {l}", "{t}, not truck1, tows {other} at {l}"),
    ],
)
def test_each_object_becomes_its_slot(before, typed, after):
    form = ExampleForm.of(before, TRUCKS)
    assert form.text == "truck1 tows truck10 at red depot"
    form.check(typed)
    assert form.to_template(typed) == after


@pytest.mark.parametrize(
    ("template", "objects"),
    [
        ("{x} is a block", {"x": "a"}),
        ("{x} faces {y}", {"x": "ann", "y": "ann"}),
        ("{x} faces {z}", {"x": "ann", "y": "bob"}),
        ("{x}-shaped", {"x": "ring"}),
    ],
)
def test_the_template_itself_is_typed_where_its_example_would_be_ambiguous(template, objects):
    form = ExampleForm.of(template, objects)
    assert form.text == form.to_template(form.text) == template


def test_an_object_that_stands_twice_is_refused():
    with pytest.raises(InputError, match="'a' stands more than once"):
        ExampleForm.of("{x} is clear", {"x": "a"}).check("a is a clear block")


@pytest.mark.parametrize(
    ("typed", "added"), [("", "truck1"), ("truck1 tows", " truck10"), ("at re", "d depot"), ("at red d", "epot")]
)
def test_tab_completes_a_missing_object(typed, added):
    assert ExampleForm.of("{t} tows {other} at {l}", TRUCKS).completion(typed, typed) == added


def test_tab_takes_the_objects_in_the_order_of_the_old_sentence():
    assert ExampleForm.of("at {l}, {other} tows {t}", TRUCKS).completion("near", "near") == " red depot"
