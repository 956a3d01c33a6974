"""argparse, with errors of our own kind and switches that leave the next word alone."""

import argparse
import copy
from collections.abc import Iterable
from typing import Any, NoReturn

from planbench_tui.base.errors import InputError
from planbench_tui.core.flags import truth


def _is_truth(word: str) -> bool:
    try:
        truth(word)
    except argparse.ArgumentTypeError:
        return False
    return True


class _ShortHelp(argparse.RawDescriptionHelpFormatter):
    """One spelling of each flag, and a usage line of only what must be given."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=32)

    def add_usage(
        self, usage: str | None, actions: Iterable[argparse.Action], groups: Iterable[Any], prefix: str | None = None
    ) -> None:
        needed = [action for action in actions if action.required or not action.option_strings]
        # argparse gives a prefix only when it works out a subcommand's name.
        options = [argparse.Action([], "options", metavar="[options]")] if prefix is None else []
        super().add_usage(usage, [*needed, *options], [], prefix)

    def add_argument(self, action: argparse.Action) -> None:
        shown = copy.copy(action)
        shown.option_strings = [spelling for spelling in action.option_strings if "_" not in spelling]
        super().add_argument(shown)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=_ShortHelp, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(message, f"See '{self.prog} --help'.")

    def _action_of(self, word: str) -> argparse.Action | None:
        """The flag that the word names, in full or cut short."""
        known = self._option_string_actions
        if word in known or not word.startswith("--"):
            return known.get(word)
        begun = {action for spelling, action in known.items() if spelling.startswith(word)}
        return begun.pop() if len(begun) == 1 else None

    def has_switch(self, word: str) -> bool:
        """Whether the word is a flag that needs no value, here or in a subcommand."""
        if action := self._action_of(word):
            return action.nargs in (0, argparse.OPTIONAL)
        return any(parser.has_switch(word) for parser in self._subcommands)

    @property
    def _subcommands(self) -> list["Parser"]:
        groups = [each for each in self._actions if isinstance(each, argparse._SubParsersAction)]
        return [parser for group in groups for parser in group.choices.values()]

    def parse_command(self, args: Iterable[str]) -> argparse.Namespace:
        """Like `parse_args`, but paths may stand on both sides of a flag, as in `report a --compare b`."""
        words = self._with_switches_closed(args)
        parsed: argparse.Namespace
        parsed, others = self.parse_known_args(words)
        if others:
            # argparse cannot intermix where there are subcommands.
            parsed = self.parse_args(words) if self._subcommands else self.parse_intermixed_args(words)
        return parsed

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        return super().parse_known_args(self._with_switches_closed(args or ()), namespace)

    def _with_switches_closed(self, args: Iterable[str]) -> list[str]:
        """argparse gives a switch whatever word follows it. Only a word such as `True` is meant for it."""
        words = list(args)
        for index, word in enumerate(words[:-1]):
            if word == "--":
                break
            action = self._action_of(word)
            if action and action.type is truth and not _is_truth(words[index + 1]):
                words[index] = f"{word}=True"
        return words
