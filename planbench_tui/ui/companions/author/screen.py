"""The Author screen: a story becomes PDDL, draft by draft."""

from collections.abc import Iterable

from planbench_tui.companions.authoring.story import Story
from planbench_tui.companions.authoring.thread import Status
from planbench_tui.core.events import Asked
from planbench_tui.engines.registry import BASELINE
from planbench_tui.explorer import commands
from planbench_tui.explorer.companions.authoring import Authoring
from planbench_tui.explorer.stream import whose
from planbench_tui.explorer.table import Handler
from planbench_tui.reviewing.findings import DraftFinding
from planbench_tui.reviewing.reply import PARTS
from planbench_tui.ui.companions.author.rows import annotated, draft_diff, finding_row, story_rows, verdict_spans
from planbench_tui.ui.kit.layout import Box, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, hint, row, text_rows, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.pddl import atom_spans
from planbench_tui.ui.views.stream import ShownStream


class AuthorScreen(BaseScreen):
    SECTION = commands.COMPANIONS_MENU
    ABOUT = (
        "A model drafts a domain and a problem from a story, and repairs them from what the checks find. Past the "
        "repair limit you take over. In a terminal every stage is saved, so a story opens where it was left."
    )

    def __init__(self, story: Story | None = None) -> None:
        self.told, self.found, self.plan = Pane("Story"), Pane("Findings", selectable=True), Pane("Plan")
        self.files = {part: Pane(part.title()) for part in PARTS}
        self.reply, self.diff = Pane("Reply"), Pane("Changes")
        super().__init__(self.told, *self.files.values(), self.reply, self.diff, self.found, self.plan)
        self.stream = ShownStream(self, self.reply)
        self.stream.on_event = self._follow_writing
        self.state = Authoring(self.stream, story)
        self.state.on_open = self._rewind_panes
        self.state.on_checked = lambda: self.bring_forward(self.files["domain"] if self.compact else self.diff)

    def handlers(self) -> Iterable[Handler]:
        yield from self.state.handlers()
        yield commands.EDIT_FILE.by(self._edit, self.state.need_draft, title="Edit the PDDL yourself")

    def entered(self) -> None:
        self.state.begin()

    def _rewind_panes(self) -> None:
        for pane in self.panes:
            pane.reset()

    def _follow_writing(self, event: object) -> None:
        if isinstance(event, Asked):
            self.reply.follow = True
            self.bring_forward(self.reply)

    def _edit(self) -> None:
        """At the finding under the cursor, or else the file of the active pane."""
        part = next((part for part, pane in self.files.items() if pane is self.active), PARTS[0])
        if self.active is self.found and isinstance(finding := self.found.selected, DraftFinding):
            self.state.edit(finding.part or part, finding.line)
        else:
            self.state.edit(part, 0)

    def arrangement(self) -> Box:
        domain, problem = self.files.values()
        if not (self.state.drafts or self.stream.running):
            return self.told
        if self.compact:
            return across(
                down(self.told, Tabs(self.found, self.plan)), Tabs(domain, problem, self.reply, self.diff), sizes=[2, 3]
            )
        right = down(problem, Tabs(self.diff, self.reply))
        return across(down(self.told, self.found, self.plan, sizes=[5, 4, 3]), domain, right, sizes=[5, 6, 5])

    def fill(self) -> None:
        author, drafts, draft = self.state.author, self.state.drafts_so_far, self.state.draft
        checked = draft.review if draft else None
        findings = checked.findings if checked else ()
        self.told.rows = story_rows(self.state.story)
        self.told.note = f"example: {author.thread.example}" if author and author.thread.example else ""
        for part, pane in self.files.items():
            pane.rows = (
                annotated(draft.files.of(part), tuple(each for each in findings if each.part == part)) if draft else ()
            )
            pane.lit = [self.found.selected] if self.active is self.found else ()
        if self.stream.running:
            self.stream.fill(())
        else:
            self.reply.rows = text_rows(draft.reply if draft else "")
        self.diff.rows = draft_diff(*drafts[-2:]) if drafts[1:] else hint("What each repair changes is shown here.")
        self.found.rows = list(map(finding_row, findings)) or hint(
            "None." if checked else "What the checks find is shown here."
        )
        plan = checked.plan if checked else None
        self.plan.rows = [
            row(*atom_spans(step), gutter=[(f"{number} ", "dim")]) for number, step in enumerate(plan or (), 1)
        ]
        self.plan.note = ""
        if checked and plan is not None:
            self.plan.note = "optimal" if checked.optimal else "not proved optimal"

    def moved(self, pane: Pane) -> None:
        if pane is self.found and isinstance(finding := pane.selected, DraftFinding) and finding.part:
            self.bring_forward(self.files[finding.part])
            self.fill()
            self.files[finding.part].reveal_key(finding)

    def trail(self) -> Line:
        state = self.state
        place = [f"draft {len(state.drafts_so_far)} of {len(state.drafts)}"] if state.drafts else []
        writer = (state.draft.engine or "you") if state.draft else ""
        return trail_of(state.story.heading, *place, by=whose(self, writer, self.context.engine))

    def status(self) -> Row:
        author, draft = self.state.author, self.state.draft
        if author is None:
            return BLANK
        if self.stream.running:
            number = len(self.state.drafts) + (1 if author.needs_writer else 0)
            return row((f"Working on draft {number}…", "accent"), right=[("esc cancels", "dim")])
        advice = "" if self.state.drafts_back else self._advice(author.thread.status)
        baseline = " (baseline, no model)" if draft and draft.engine.startswith(BASELINE) else ""
        return row(*(verdict_spans(draft.review) if draft and draft.review else []), (advice + baseline, "dim"))

    def _advice(self, status: Status) -> str:
        key = self.key_for
        if status == "drafting":
            write = f"{key(commands.RUN)} has {self.context.engine} write it"
            return f"{write}, and {key(commands.STORY)} picks another story."
        if status == "awaiting_feedback":
            return (
                f"Over to you: {key(commands.ACCEPT)} accepts, {key(commands.COMMENT)} comments, "
                f"{self.offer(commands.EDIT_FILE, 'edits, ')}{key(commands.RUN)} repairs again."
            )
        return self.offer(commands.MAKE_DOMAIN, f"makes it a domain, {key(commands.KEEP)} keeps it as an example.")
