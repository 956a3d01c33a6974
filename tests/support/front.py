"""The explorer's state, driven with no terminal."""

import threading
import time
from collections import namedtuple

from planbench_tui.explorer import commands
from planbench_tui.explorer.jobs import Jobs
from planbench_tui.explorer.table import CommandTable
from tests.support.ui import context_for

Question = namedtuple("Question", "title offered then")
"""An open dialog. `offered` is its choices, or the text that it starts with."""


class PlainFront:
    """A `Front` that keeps what a screen would show. A job's error is raised in the test."""

    is_active = True

    def __init__(self, *arguments):
        """The arguments are the explorer's flags."""
        self.context = context_for(*arguments)
        self._woken, self._due = threading.Event(), []
        self.jobs = Jobs(self._woken.set, self.fail)
        self.said, self.failures, self.dialog, self.text = [], [], None, None
        self.table = CommandTable(())

    def offer(self, handlers):
        menus = (menu.by(print) for menu in commands.MENUS)
        self.table = CommandTable((*handlers, *menus), {}, self.context.permissions)

    def do(self, *performed):
        """Each command, and then the jobs that it starts."""
        for command in performed:
            assert self.table.standing(command)[1:] != (None, None), f"{command.name} does not apply"
            self.table.perform(command)
            self.settle()

    def answer(self, given):
        """To the open dialog: a text, or a part of a choice's label."""
        (_, offered, then), self.dialog = self.dialog, None
        then(next(each.value for each in offered if given in each.label) if isinstance(offered, list) else given)
        self.settle()

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"still waiting for {self.jobs.names}"
            while self._due:
                self._due.pop(0)()
            self._woken.wait(0.02)
            self._woken.clear()
            self.jobs.deliver()

    def settle(self):
        self.until(lambda: not (self._due or self.jobs.names - {"watch", "watch config"}))
        if self.failures:
            raise self.failures.pop()

    def key_for(self, command):
        return self.table.key_for(command)

    def say(self, text, role="accent"):
        self.said.append(text)

    say_before_status = say

    def model_chosen(self):
        pass

    def perform(self, command):
        self.table.perform(command)

    def fail(self, error):
        self.failures.append(error)

    def later(self, seconds, callback):
        self._due.append(callback)
        return lambda: callback in self._due and self._due.remove(callback)

    def pick(self, title, choices, then, current=None, other=None):
        self.dialog = Question(title, list(choices), then)

    def pick_model(self, title, then, offer=None):
        self.dialog = Question(title, offer, then)

    def prompt(self, title, then, text="", *, advice=()):
        self.dialog = Question(title, text, then)

    def prompt_new_file(self, title, then, suggestion):
        self.dialog = Question(title, suggestion, then)

    def edit_inline(self, title, text, then):
        self.dialog = Question(title, text, then)

    edit_text = edit_inline

    def edit_file(self, path, line, then):
        self.dialog = Question(str(path), line, lambda text: (path.write_text(text), then()))

    def edit_template(self, edit):
        self.dialog = Question(edit.entry.pddl, edit, edit.save)

    def review_wording(self, proposal, accept):
        self.dialog = Question("The model proposes", proposal, lambda _: accept())

    def show_text(self, title, text, footnote=""):
        self.text = text
