"""An event in words. Its description speaks of hands and tables, so it is read only here, where a disguise is kept."""

from planbench_tui.domains.events import BY_ANOTHER, WorldEvent
from planbench_tui.pddl.model import Problem
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import keeps_disguise, retold


def event_news(event: WorldEvent | Replanning, problem: Problem, wording: Wording) -> str:
    """A clause that says what happens. Under a disguise, and in a published prompt, it says only that something did."""
    if event.description and not keeps_disguise(problem, wording):
        return retold(event.description, wording)
    return "the world changes" if event.added or event.removed else "the goal changes"


def event_words(event: WorldEvent | Replanning, problem: Problem, wording: Wording) -> str:
    """The same for a person, who may take "steps in" for a part of the story. Prompts rest on `event_news`."""
    return event_news(event, problem, wording).replace(BY_ANOTHER, "someone else decides to", 1)


def event_gist(event: WorldEvent | Replanning, problem: Problem, wording: Wording) -> str:
    """For where the event's facts are not listed beside it: if it cannot be described, it is told by them."""
    if event.description and not keeps_disguise(problem, wording):
        return event_words(event, problem, wording)
    if event.added:
        return f"it becomes true that {wording.facts(sorted(event.added))}"
    if event.removed:
        return f"it is no longer true that {wording.facts(sorted(event.removed))}"
    return "the goal changes"
