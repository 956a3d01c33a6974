"""Commands joined to their handlers. Keys, menus, footer, palette and help all ask a table of these."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.explorer.permissions import Permission, Permissions

Test = Callable[[], object]
"""Whether a command applies now. It changes nothing, and is quick.

It may raise an error that says why not: the menu then shows the command dimmed, and its key gives that reason. If it
just returns something false, the command is not in the menu at all.
"""

_KEY_LABELS = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn",
}  # fmt: skip


def _always() -> bool:
    return True


class Command(NamedTuple):
    name: str
    """Users' settings bind keys to it, so it never changes."""
    title: str
    """For its menu and the palette."""
    label: str
    """A word or two, for the footer and the help. Neighbours with the same label share an entry in the footer."""
    keys: str = ""
    """Those that act at once, separated by spaces: a character, or a name such as `ctrl+p`, `left` or `space`."""
    menu: "Command | None" = None
    """The command that opens its menu."""
    letter: str = ""
    """Its key in that menu."""
    needs: Permission | None = None

    def entry(
        self, letter: str, name: str, title: str, label: str, keys: str = "", needs: Permission | None = None
    ) -> "Command":
        """A command in the menu that this one opens."""
        return Command(name, title, label, keys, self, letter, needs)

    def by(self, run: Callable[[], object], when: Test = _always, *, title: str = "", label: str = "") -> "Handler":
        """`title` and `label` say more exactly what it does on one screen."""
        return Handler(self._replace(title=title or self.title, label=label or self.label), run, when)


class Handler(NamedTuple):
    command: Command
    run: Callable[[], object]
    when: Test

    def only(self, when: Test) -> "Handler":
        """With a further test, which is made first."""
        return self._replace(when=lambda: when() and self.when())


class Standing(NamedTuple):
    """A command as things are now."""

    command: Command
    run: Callable[[], object] | None = None
    """None while it does not apply."""
    obstacle: PlanbenchError | None = None
    """Why it does not, if that is worth saying."""


def key_label(key: str) -> str:
    return "+".join(_KEY_LABELS.get(part, part) for part in key.split("+"))


def _keys_in(setting: object) -> list[str]:
    return [str(key) for key in setting] if isinstance(setting, list) else str(setting or "").split()


class CommandTable:
    """A command may have several handlers, and a key several commands. The first that applies is the one that acts."""

    def __init__(
        self,
        handlers: Iterable[Handler],
        rebound: Mapping[str, object] | None = None,
        permissions: Permissions | None = None,
    ) -> None:
        """`rebound` has the user's keys by the commands' names. A key given to one is lost to the others."""
        self._permissions = permissions or Permissions()
        self._handlers: dict[str, list[Handler]] = {}
        for handler in handlers:
            self._handlers.setdefault(handler.command.name, []).append(handler)
        self._commands = [own[-1].command for own in self._handlers.values()]
        chosen = {name: _keys_in(keys) for name, keys in (rebound or {}).items() if name in self._handlers}
        taken = {key for keys in chosen.values() for key in keys}
        usual = {each.name: [key for key in each.keys.split() if key not in taken] for each in self._commands}
        self._keys = usual | chosen
        self._labels = {name: tuple(map(key_label, keys)) for name, keys in self._keys.items()}

    @property
    def offered(self) -> list[Command]:
        """All that this user may ever do here."""
        return [command for command in self._commands if self.offers(command)]

    def offers(self, command: Command) -> bool:
        return command.name in self._handlers and (command.needs is None or self._permissions.allows(command.needs))

    def keys_of(self, command: Command) -> list[str]:
        """Those that act at once, as they are shown."""
        return list(self._labels.get(command.name, ()))

    def key_for(self, command: Command) -> str:
        """What to press: a key, or a menu's key and then a letter."""
        if keys := self.keys_of(command):
            return keys[0]
        if command.menu and (keys := self.keys_of(command.menu)):
            return f"{keys[0]} {command.letter}"
        return "the palette"

    def standing(self, command: Command) -> Standing:
        blocked = None
        for handler in self._handlers.get(command.name, ()):
            try:
                if command.needs:
                    self._permissions.require(command.needs)
                if handler.when():
                    return Standing(handler.command, handler.run)
            except PlanbenchError as obstacle:
                blocked = blocked or Standing(handler.command, obstacle=obstacle)
        return blocked or Standing(command)

    def applies(self, command: Command) -> bool:
        return self.standing(command).run is not None

    def perform(self, command: Command) -> None:
        standing = self.standing(command)
        if standing.obstacle:
            raise standing.obstacle
        if standing.run:
            standing.run()

    def for_key(self, *spellings: str | None, menu: Command | None = None) -> Command | None:
        """What a key means now: at once, or in an open `menu`. One that applies outranks one that can say why not."""

        def keys(command: Command) -> list[str]:
            if menu is None:
                return self._keys[command.name]
            return [command.letter] if command.menu and command.menu.name == menu.name else []

        meant = [self.standing(each) for each in self._commands if not set(spellings).isdisjoint(keys(each))]
        usable = [each for each in meant if each.run] or [each for each in meant if each.obstacle]
        return usable[0].command if usable else None
