"""The model picker."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.widgets import Input

from planbench_tui.base.errors import InputError, as_failure
from planbench_tui.base.settings import load_settings
from planbench_tui.engines.listing import Server, configured_servers
from planbench_tui.engines.opening import chat_name
from planbench_tui.engines.registry import OPTIMAL, SLOPPY
from planbench_tui.engines.servers import checked_url, typed_address
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Choice, ModelOffer
from planbench_tui.explorer.jobs import Jobs
from planbench_tui.ui.kit.dialogs import Picker

_BASELINES = (
    Choice(OPTIMAL, OPTIMAL, "no model: the reference answer"),
    Choice(SLOPPY, SLOPPY, "no model: one seeded mistake"),
)
_NO_SERVER = "For live models, type a server's address, or set an API key."


class PickedModel(NamedTuple):
    name: str
    """Empty for the choice that lists the models at `address`."""
    address: str | None = None
    """Of its server, if the user typed that."""


class ModelPicker(Picker[PickedModel]):
    """It opens with what is known already. Each server's models, and the offer's fuller hints, follow."""

    def __init__(self, context: Context, jobs: Jobs, title: str, offer: ModelOffer) -> None:
        self._explorer, self._jobs = context, jobs
        self._notes: dict[str, str] = {}
        self._connected: Server | None = None
        """The server whose address was last typed here. A name that is typed is then one of its models."""
        any_model = context.permissions.allows("models")
        choices = [*(_BASELINES if offer.with_baselines else ()), *offer.choices]
        if any_model:
            choices += [Choice(name, name, "your profile") for name in load_settings().profiles]
        choices += [Choice(name, name, "chosen before") for name in context.served_at if name != offer.suggested]
        if offer.suggested and all(choice.value != offer.suggested for choice in choices):
            choices.insert(0, Choice(offer.suggested, offer.suggested, "in use"))
        super().__init__(title, self._known(choices), self._as_known(offer.suggested))
        jobs.call("recorded models", offer.refine, lambda refined: self.add(self._known(refined)))
        if not any_model:
            return
        if not context.permissions.visitor:
            self.placeholder = "Type to filter, or a model's name, or a server's address (http://…)"
            self.add([], _NO_SERVER)
        for server in configured_servers(context.flags.get("base_url"), context.engine):
            self._ask(server)
        for address in dict.fromkeys(context.served_at.values()):
            self._ask(configured_servers(address)[0], address)

    def _as_known(self, name: str) -> PickedModel:
        return PickedModel(name, self._explorer.served_at.get(name))

    def _known(self, choices: Sequence[Choice[str]]) -> list[Choice[PickedModel]]:
        return [Choice(self._as_known(each.value), each.label, each.hint, each.keywords) for each in choices]

    def typed_choices(self, typed: str) -> Sequence[Choice[PickedModel]]:
        if not self._explorer.permissions.allows("models"):
            return []
        if address := typed_address(typed):
            # Or a visitor could reach whatever the host's machine can.
            if self._explorer.permissions.visitor:
                return []
            return [Choice(PickedModel("", address), address, "list this server's models")]
        chat = chat_name(typed)
        if self._connected:
            return [Choice(PickedModel(chat, self._connected.spec.base_url), chat, f"at {self._connected.host}")]
        hints = {typed: "use this name"}
        if chat != typed:
            hints = {chat: "use this name, on the chat API", typed: "use this name, on the completion API"}
        return self._known([Choice(name, name, hint) for name, hint in hints.items()])

    def accept(self, result: PickedModel) -> None:
        if result.name:
            super().accept(result)
        else:
            self._connect(result.address or "")

    def _connect(self, typed: str) -> None:
        """The list is then that server's alone."""
        try:
            address = checked_url(typed, "That")
        except InputError as fault:
            self.add([], fault.describe())
            return
        self._jobs.cancel("recorded models", *self._notes)
        [self._connected], self._notes, self._choices = configured_servers(address), {}, []
        field = self.query_one(Input)
        field.value, field.placeholder = "", "Type to filter, or a model's name, or another address"
        self._ask(self._connected, address)

    def _ask(self, server: Server, typed: str | None = None) -> None:
        job = f"models {server.prefix} {typed or ''}"

        def tell(note: str, names: Sequence[str] = ()) -> None:
            self._notes[job] = note
            choices = [Choice(PickedModel(name, typed), name, server.host) for name in names]
            # Two servers may offer one name, and a model that has been chosen at one must not move unasked.
            if not self._connected:
                choices = [each for each in choices if self._explorer.served_at.get(each.label, typed) == typed]
            self.add(choices, " ".join(filter(None, self._notes.values())))

        def listed(names: list[str]) -> None:
            tell("" if names else f"{server.host} lists no models. Type a name.", names)

        tell(f"Asking {server.host}…")
        self._jobs.call(job, server.engines, listed, lambda error: tell(f"{server.host}: {as_failure(error).message}."))
