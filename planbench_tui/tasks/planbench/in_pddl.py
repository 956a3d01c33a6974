"""t1_pddl and t1_zero_pddl: the domain and the problem as PDDL, with or without a solved example."""

import re
from functools import lru_cache

from planbench_tui.base.errors import InputError
from planbench_tui.domains.families import is_disguised, recognise
from planbench_tui.pddl.model import Domain, Problem
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.tasks.planbench.parts import TaskParts
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.recovery import StoredRecord
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config

_NAME = re.compile(r"(?i)(\(\s*define\s*\(\s*(?:domain|problem)\s+|\(\s*:domain\s+)[^\s()]+")
_BRACKET_OR_COMMENT = re.compile(r"[()]|;.*")


def ask(instance: TaskInstance) -> PlanningQuestion:
    config, solution = instance.config, instance.solve()
    texts = {"domain": _shown(config.domain.text, config), "problem": _shown(instance.problem.text, config)}
    answer = plan_text(solution.plan or ()).strip()
    if instance.traits.zero_shot:
        instruction = config.text("pddl_instruction_zero_shot") or frames.PDDL_ZERO_SHOT_INSTRUCTION
        prompt = frames.PDDL_ZERO_SHOT.format(instruction=instruction.strip(), **texts)
        return instance.question(prompt, solution, answer=answer)
    instruction = config.text("pddl_instruction") or frames.PDDL_INSTRUCTION
    example_id, example = instance.example(_example)
    prompt = frames.PDDL_ONE_SHOT.format(instruction=instruction.strip(), **example, **texts)
    return instance.question(prompt, solution, answer=answer, examples=[example_id])


def _example(instance: TaskInstance) -> dict[str, str]:
    cost = f"; cost = {instance.solve().cost} ({'general' if instance.problem.has_metric else 'unit'} cost)"
    return {"example": _shown(instance.problem.text, instance.config), "plan": plan_text(instance.plan()) + cost}


def _shown(text: str, config: Config) -> str:
    """A disguised domain's comments and names, such as `obfuscated_logistics`, would give the original away."""
    if _disguised(config):
        text = _NAME.sub(r"\1unnamed", re.sub(r";.*", "", text))
    return text.strip()


@lru_cache(maxsize=16)
def _disguised(config: Config) -> bool:
    family = recognise(config.domain)
    return bool(config.source.data.get("action_obfuscation")) or bool(family and is_disguised(family))


def recover(stored: StoredRecord) -> PlanningQuestion:
    """The prompt holds both files whole, so it is all that is read."""
    head, _, query = stored.prompt.rpartition(f"{frames.QUERY_PROBLEM}\n")
    if not head and not stored.prompt:
        return stored.question(stored.instance())
    try:
        domain_text = head.rpartition(f"{frames.DOMAIN}\n")[2].partition(f"\n{frames.PROBLEM}\n")[0]
        problem = _problem(query, _domain(domain_text))
    except InputError as error:
        raise stored.unjudgeable(f"the PDDL in its prompt cannot be read: {error.message}") from None
    return stored.question(problem, wording=_wording(problem.domain, stored.config))


def first_expression(text: str) -> str:
    """Published prompts go on with a surplus bracket or `[PLAN]`."""
    depth = 0
    for mark in _BRACKET_OR_COMMENT.finditer(text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth <= 0 and mark[0] == ")":
            return text[: mark.end()]
    return text


@lru_cache(maxsize=32)
def _domain(text: str) -> Domain:
    return parse_domain(first_expression(text), "the prompt's domain")


@lru_cache(maxsize=2048)
def _problem(text: str, domain: Domain) -> Problem:
    return parse_problem(first_expression(text), domain, "the prompt's problem")


@lru_cache(maxsize=32)
def _wording(domain: Domain, config: Config | None) -> Wording:
    fits = config and config.has_wording and config.wording.actions.keys() >= domain.actions.keys()
    return config.wording if config and fits else Wording.plain(domain)


TASK = TaskParts(ask, recover=recover)
