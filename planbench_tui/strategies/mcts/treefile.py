"""Trees on disk, as x1 saves them: nested nodes, with the parameters at the root."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.versions import check_version
from planbench_tui.strategies.mcts.events import About, Grew, Node, Outcome, Rollout
from planbench_tui.strategies.mcts.settings import BEST, VERIFIER_LABEL, WORST
from planbench_tui.strategies.mcts.tree import ROOT, Tree

FILE_NAME = "mcts_tree_final.json"
VERSION = 1
_OURS = "planbench_tui"


def _nested(tree: Tree, node: Node) -> dict[str, Any]:
    children = [_nested(tree, child) for child in tree.children(node)]
    return {
        "id": node.id,
        "reasoning_step": node.step,
        "contextual_memory": tree.steps(node)[:-1],
        "parent": node.parent,
        "visit_count": node.visits,
        "reward": node.reward,
        "q_value_model": node.model_value,
        "q_value": node.q,
        "is_terminal": node.terminal,
        "leads_to_terminal": node.terminal or any(child["leads_to_terminal"] for child in children),
        "num_simulations": len(node.rollouts),
        "alpha": tree.about.args.get("alpha"),
        "simulation_value": node.rollout_value,
        "simulations": [asdict(rollout) for rollout in node.rollouts],
        **({"rejection": node.rejection} if node.rejection else {}),
        "children": children,
    }


def write_tree(path: Path, tree: Tree) -> None:
    about = asdict(tree.about)
    args = about.pop("args")
    ours = {"version": VERSION, **about, "requests": tree.requests, "outcome": tree.outcome and asdict(tree.outcome)}
    write_json(path, _nested(tree, tree.nodes[ROOT]) | {"args": args, _OURS: ours})


def is_tree(data: object) -> bool:
    return isinstance(data, dict) and "reasoning_step" in data and "children" in data


def _number(value: Any) -> float | None:
    return None if value is None or not math.isfinite(float(value)) else float(value)


def _rollouts(stored: dict[str, Any]) -> tuple[Rollout, ...]:
    """A rollout that was saved without its own reward takes the node's mean."""
    mean = _number(stored.get("simulation_value")) or 0.0
    return tuple(
        Rollout(str(each["answer"]), _number(each["reward"]) or 0.0)
        if isinstance(each, dict) and each.keys() >= {"answer", "reward"}
        else Rollout("\n".join(map(str, each)) if isinstance(each, list) else str(each), mean)
        for each in stored.get("simulations") or ()
    )


def _nodes(root: dict[str, Any]) -> dict[str, Node]:
    """By their ids in the file. Ours count from the root, whatever those are."""
    nodes: dict[str, Node] = {}
    waiting: list[tuple[dict[str, Any], int | None]] = [(root, None)]
    while waiting:
        stored, parent = waiting.pop()
        number = len(nodes)
        key = str(stored.get("id"))
        nodes[f"{key} {number}" if key in nodes else key] = Node(
            number,
            parent,
            str(stored["reasoning_step"] or ""),
            max(1, int(stored["visit_count"])),
            _number(stored["q_value"]) or 0.0,
            bool(stored.get("is_terminal")),
            _number(stored.get("reward")) if stored.get("is_terminal") else None,
            _number(stored.get("q_value_model")),
            _rollouts(stored),
            str(stored.get("rejection") or ""),
        )
        waiting += [(child, number) for child in reversed(stored.get("children") or ())]
    return nodes


def _event(data: dict[str, Any], name: str) -> Grew:
    nodes, args, ours = _nodes(data), dict(data.get("args") or {}), data.get(_OURS)
    if not ours:
        verified = args.get("gt_solution") is not None or any(node.reward in (WORST, BEST) for node in nodes.values())
        return Grew(tuple(nodes.values()), 0, About(name, "", f"MCTS, {VERIFIER_LABEL}" if verified else "MCTS", args))
    about = About(str(ours["title"]), str(ours["engine"]), str(ours["label"]), args, ours["planning"])
    ending = ours["outcome"]
    outcome = ending and Outcome(nodes[str(ending["node"])].id, str(ending["answer"]), str(ending["reason"]))
    return Grew(tuple(nodes.values()), int(ours["requests"]), about, outcome or None)


def read_tree(path: Path) -> Tree:
    data, where = read_json(path), Location(str(path))
    if not is_tree(data):
        raise InputError("is not a search tree", f"Give a {FILE_NAME} that a search saved.", where)
    tree = Tree()
    try:
        check_version((data.get(_OURS) or {}).get("version"), VERSION, where)
        tree.take(_event(data, path.parent.name or path.stem))
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else f"a field has the wrong form ({error})"
        raise InputError(f"the tree is damaged: {fault}", "Restore the file from a copy.", where) from None
    return tree
