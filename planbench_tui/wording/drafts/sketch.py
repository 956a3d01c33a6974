"""What the rules for each way of writing a draft hand to the finder."""

from typing import NamedTuple

from planbench_tui.wording.drafts.mentions import StepMention


class Sketch(NamedTuple):
    start: int
    """Steps that stand before this are kept from an earlier draft."""
    steps: list[StepMention]
    announced: bool = False
    """It follows words such as `The plan is:`."""
