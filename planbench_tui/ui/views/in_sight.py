"""A moment's facts in the order of attention: the goal, what the step changed or lacks, and then the rest."""

from collections import Counter
from collections.abc import Callable, Sequence

from planbench_tui.base.text import count
from planbench_tui.pddl.arithmetic import ended_facts
from planbench_tui.pddl.model import Fact
from planbench_tui.ui.views.facts import FactLine, changed_line, goal_heading, goal_lines, is_broken, need_line, section
from planbench_tui.ui.views.moment import Moment
from planbench_tui.wording.templates import Wording

_UNFOLDED = section("Also", "; also"), section("Never changes", "; never changes")
_CROWD = 12
"""A property that more objects than this have, as most cells of a grid are clear, is folded away."""


def _predicate(line: FactLine) -> str:
    return line.fact[0] if line.fact else ""


def _goal(
    moment: Moment, wording: Wording, room: int | None, height: Callable[[FactLine], int], key: str | None
) -> list[FactLine]:
    """The whole goal if it fits in `room` lines. Otherwise what is unmet comes first, and the rest is counted."""
    met_and_lines = goal_lines(moment.problem, wording, moment.state, moment.standings)
    heading = goal_heading(moment.standings)
    lines = [line for _, line in met_and_lines]
    unmet = [line for met, line in met_and_lines if not met]
    if room is None or (len(lines) <= room and sum(map(height, lines)) <= room):
        return [heading, *lines]
    # The one peg that must stay tells more than the twentieth hole that must be free.
    alike = Counter(map(_predicate, unmet))
    unmet.sort(key=lambda line: (not is_broken(line), alike[_predicate(line)]))
    shown: list[FactLine] = []
    room -= 1 if moment.standings else 0
    for line in (*unmet, *(line for met, line in met_and_lines if met)):
        room -= height(line)
        if shown and room < 0:
            break
        shown.append(line)
    more_unmet = max(0, len(unmet) - len(shown))
    counts = {"unmet": more_unmet, "met": len(lines) - len(shown) - more_unmet}
    rest = ", ".join(f"{number} more {kind}" for kind, number in counts.items() if number)
    if rest and moment.standings:
        # That heading is too long to share its line.
        more = f"  and {rest} ({key})"
        return [heading, *shown, FactLine(((more, "dim"),), ((f"; {len(lines) - len(shown)} more", "dim"),))]
    return [heading._replace(words=(*heading.words, (f"  ({rest})" if rest else "", "dim"))), *shown]


def lines_in_sight(
    moment: Moment, wording: Wording, page: int, height: Callable[[FactLine], int], unfold_key: str | None
) -> Sequence[FactLine]:
    """The goal and the step fit in the first `page` lines. With no `unfold_key`, nothing is folded."""
    problem, state = moment.problem, moment.state
    before = state if moment.before is None else moment.before

    def lines(facts: Sequence[Fact]) -> list[FactLine]:
        return [changed_line(fact, problem.domain, wording, state, before) for fact in facts]

    if moment.needs:
        step = [section(moment.needs_title, ":precondition", "bad bold")]
        step += [need_line(each, wording) for each in moment.needs]
        rest_heading = section(moment.title, "; state")
    elif changed := [*sorted(state - before), *sorted(ended_facts(problem.domain, before, state))]:
        step, rest_heading = [section(moment.title, "; changed"), *lines(changed)], section("Unchanged", "; unchanged")
    else:
        step, rest_heading = [], section(moment.title, ":init" if moment.before is None else "; state")

    room = page - 1 - max(sum(map(height, step)), page // 3)
    goal = _goal(moment, wording, room if unfold_key else None, height, unfold_key)

    sizes = Counter(fact[0] for fact in problem.init if len(fact) == 2)
    kept = (state & before) - problem.static_facts
    crowd = {fact for fact in kept if sizes[fact[0]] > _CROWD}
    told = wording.visible(kept - crowd)
    shown = [*goal, *step, rest_heading, *lines(told)]
    if untold := sorted(kept.difference(told, crowd)):
        shown += [section("Not told in words", "; not told in words"), *lines(untold)]

    folded = len(crowd) + len(problem.static_facts)
    fits_at_start = moment.before is None and len(shown) + folded + len(_UNFOLDED) <= page
    if folded and unfold_key and not fits_at_start:
        words = f"Press {unfold_key} for {count(folded, 'more fact')}."
        return [*shown, FactLine(((words, "dim"),), ((f"; {folded} more", "dim"),))]
    for heading, facts in zip(_UNFOLDED, (crowd, problem.static_facts), strict=True):
        shown += [heading, *lines(sorted(facts))] if facts else []
    return shown
