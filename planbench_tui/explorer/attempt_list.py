"""Every attempt at one instance: this sitting's, saved ones, and recorded models'."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.transcript import Transcript
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Home
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.table import Handler
from planbench_tui.results.recorded import recorded_attempts
from planbench_tui.sessions.attempts import InstanceKey, ListedAttempt, listed, saved_attempts_at
from planbench_tui.tasks.planbench.question import PlanningQuestion


class AttemptList:
    def __init__(self, front: Front, key: InstanceKey, task: str, home: Home | None) -> None:
        """`home` is where the instance is in the library, if it is there."""
        self._front, self.key, self.task, self._home = front, key, task, home
        self.set_name = home.workspace.config_label(key.config) if home else key.config
        self.attempts: list[ListedAttempt] = []
        self.marked: ListedAttempt | None = None
        self._stored: list[ListedAttempt] | None = None
        self._cursor = 0

    def handlers(self, compare: Callable[[ListedAttempt, ListedAttempt], object]) -> Iterable[Handler]:
        title = "Mark this attempt, or set it beside the marked one"
        yield commands.COMPARE.by(partial(self._mark_or_compare, compare), title=title)
        yield commands.PREVIOUS_INSTANCE.by(partial(self._turn, -1))
        yield commands.NEXT_INSTANCE.by(partial(self._turn, 1))
        yield commands.BACK.by(self._unmark, lambda: self.marked)

    @property
    def is_scanning(self) -> bool:
        return self._front.jobs.running("scan")

    def refresh(self) -> None:
        if self._stored is None:
            self._stored = []
            self._front.jobs.stream("scan", partial(self._scan, self.key), self._found)
        self._gather()

    def _scan(self, key: InstanceKey, cancel: Cancel) -> Iterator[ListedAttempt]:
        context = self._front.context
        if context.permissions.allows("files"):
            yield from saved_attempts_at(key, context.home.session_files(), context.sessions.path)
        if home := self._home:
            yield from recorded_attempts(home.workspace, home.config, key, context.out, cancel)

    def _found(self, attempt: ListedAttempt) -> None:
        self._stored = [*(self._stored or ()), attempt]
        self._gather()

    def _gather(self) -> None:
        def place(each: ListedAttempt) -> tuple[object, ...]:
            return (True, each.task != self.task, each.task, each.label, each.engine) if each.recorded else (False,)

        own = list(map(self._listed, reversed(self._front.context.attempts_at(self.key))))
        self.attempts = own + sorted(self._stored or (), key=place)

    def _listed(self, own: Transcript) -> ListedAttempt:
        """Opened files may have been saved since, and its verdict is then not one on the files as they are."""
        attempt, config = listed(own), self._front.context.opened_config
        if config is None or self._home or not isinstance(own.question, PlanningQuestion):
            return attempt
        problem = own.question.problem
        if {problem.domain.text, problem.text} <= set(config.texts.values()):
            return attempt
        return attempt._replace(label="; ".join(filter(None, ("earlier files", attempt.label))))

    def go_to(self, position: int) -> None:
        self._cursor = position

    @property
    def position(self) -> int:
        return max(0, min(self._cursor, len(self.attempts) - 1))

    def need_chosen(self) -> ListedAttempt:
        if not self.attempts:
            raise InputError("there is no attempt here yet")
        return self.attempts[self.position]

    def _mark_or_compare(self, compare: Callable[[ListedAttempt, ListedAttempt], object]) -> None:
        chosen, marked = self.need_chosen(), self.marked
        self.marked = None if marked else chosen
        if marked:
            compare(marked, chosen)

    def _unmark(self) -> None:
        self.marked = None

    def choose_instance(self) -> None:
        """Makes it the one that all screens share."""
        if self._home is None:
            raise InputError("this problem is not in the library")
        self._front.context.go_to(self._home.config, int(self.key.instance_id), self.task, self._home.workspace)

    def _turn(self, direction: int) -> None:
        self.choose_instance()
        self._front.context.turn(direction)
        self.key = self.key._replace(instance_id=str(self._front.context.instance_id))
        self._stored, self.marked = None, None
        self.refresh()
