"""Saying what could not be paired."""

from collections.abc import Sequence

from planbench_tui.base.text import count, listing
from planbench_tui.comparing.comparison import Comparison
from planbench_tui.comparing.pairing import Pairing
from planbench_tui.comparing.trace import SourcePlace, keyword_place
from planbench_tui.pddl.model import Domain, Problem, Step

_NAMES_LISTED = 5


def quoted_names(names: Sequence[str]) -> str:
    shown = [f"`{name}`" for name in names[:_NAMES_LISTED]]
    if len(names) > _NAMES_LISTED:
        shown.append(f"{len(names) - _NAMES_LISTED:,} more")
    return listing(shown)


def _names(kind: str, names: Sequence[str]) -> str:
    return f"the {kind if len(names) == 1 else kind + 's'} {quoted_names(names)}"


def _alone(kind: str, missing: Sequence[str], extra: Sequence[str]) -> list[str]:
    clauses = [f"nothing stands for {_names(kind, missing)}"] if missing else []
    return [*clauses, f"{_names(kind, extra)} could not be paired"] if extra else clauses


def _arities(domain: Domain, name: str) -> list[int]:
    return sorted({len(action.parameters) for action in domain.schemas if action.name == name})


def _takes(arities: Sequence[int]) -> str:
    return listing([*map(str, arities[:-1]), count(arities[-1], "parameter")], "or")


def unpaired(
    first: Problem, second: Problem, pairing: Pairing, whose: str, step: Step | None = None
) -> Comparison | None:
    """None if every action and object has its like in the other world.

    The second may have objects of its own, such as a `table`, as long as no `step` that it allows names one.
    """
    domain, back = second.domain, pairing.reversed
    missing_actions = [name for name in first.domain.actions if name not in pairing.actions]
    extra_actions = [name for name in domain.actions if name not in back.actions]
    missing_objects = [name for name in first.objects if name not in pairing.objects]
    extra_objects = [name for name in second.objects if name not in back.objects]
    if not missing_objects:
        extra_objects = [name for name in extra_objects if step and name in step[1:]]
    unlike = {
        name: f"`{other}` takes {_takes(theirs)} instead of {listing([str(each) for each in ours], 'or')}"
        for name, other in pairing.actions.items()
        if (ours := _arities(first.domain, name)) != (theirs := _arities(domain, other))
    }
    clauses = _alone("action", missing_actions, extra_actions)
    clauses += [*unlike.values(), *_alone("object", missing_objects, extra_objects)]
    if not clauses:
        return None
    action, place = None, None
    if extra_actions:
        place = SourcePlace(domain, domain.actions[extra_actions[0]].offset)
    if missing_actions:
        action, cause = missing_actions[0], ("missing action", missing_actions[0])
    elif extra_actions:
        cause = "extra action", extra_actions[0]
    elif unlike:
        action = next(iter(unlike))
        cause, place = ("parameters", action), SourcePlace(domain, domain.actions[pairing.actions[action]].offset)
    else:
        cause = ("missing object", missing_objects[0]) if missing_objects else ("extra object", extra_objects[0])
        is_constant = cause[0] == "extra object" and cause[1] in domain.constants
        place = keyword_place(domain, ":constants") if is_constant else keyword_place(second, ":objects")
    file, line = (place.source.file, place.line) if place else (domain.file, None)
    if step:
        clauses.append(f"`{' '.join(step)}` is allowed")
    message = f"In {whose}, {'; '.join(clauses)}.{pairing.remark}"
    return Comparison("unaligned", message=message, file=file, line=line, action=action, cause=cause, pairing=pairing)
