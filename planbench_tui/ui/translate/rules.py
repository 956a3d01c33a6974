"""The Rules view: each action's conditions and effects, beside the sentences of the preamble that speak of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.translate.readers import Readers
from planbench_tui.explorer.translate.rules import Rules
from planbench_tui.pddl.model import show
from planbench_tui.results.evidence import SharedCause
from planbench_tui.runs.rebuilding import Try
from planbench_tui.ui.kit.columns import fill_columns
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Row, hint, quoted_spans, row, tick_span
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.pddl import pddl_spans
from planbench_tui.workspace.rules.rulebook import Clause, Rule, RuleStanding
from planbench_tui.workspace.rules.sentences import Sentence

_MARKS = {
    RuleStanding.SAID: ("✓ ", "good"),
    RuleStanding.IMPLIED: ("· ", "dim"),
    RuleStanding.HIDDEN: ("· ", "dim"),
    RuleStanding.UNSAID: ("? ", "warn bold"),
    RuleStanding.UNFOUNDED: ("! ", "warn bold"),
}
_TICKS = {"same": True, "differs": False}
_LINES_EACH, _GROUPS_IN_SIGHT = 3, 3


def _cells(rule: Rule, clause: Clause | None, shared: list[SharedCause]) -> list[Row]:
    plans = [(f"  ↳ {shared[0].plans:,}", "warn bold")] if shared else []
    if clause is None:
        title = show((rule.action.name, *(parameter.name for parameter in rule.action.parameters)))
        return [row((title, "heading"), key=title), row((rule.words, "heading"), *plans, key=title)]
    label = "makes " if clause.is_effect else "needs "
    role = "warn" if clause.standing.is_hint else ""
    pddl = pddl_spans(clause.pddl) if clause.pddl else (("not in the PDDL", "warn italic"),)
    return [
        Row(pddl, clause, ((label, "dim"),)),
        row((clause.words, role), *plans, key=clause, gutter=[_MARKS[clause.standing]]),
    ]


def _evidence_row(shared: SharedCause) -> Row:
    whose = shared.models[0] if len(shared.models) == 1 else count(len(shared.models), "model")
    said = f"{shared.plans:,} wrong plans by {whose} would work if {shared.would_work_if}."
    return row((said, "warn"), gutter=[("  ↳ ", "warn bold")])


def _remark(rule: Rule, clause: Clause | None) -> Row:
    name = rule.action.name
    if not rule.sentences:
        return row((f"Hint: no sentence of the preamble seems to speak of {name}.", "warn"))
    if clause is None or clause.standing is RuleStanding.SAID:
        return row(f"The preamble speaks of {name} in {count(len(rule.sentences), 'sentence')}.")
    if clause.standing is RuleStanding.HIDDEN:
        return row(f"{clause.pddl} has no template, so prompts leave such facts out.")
    if clause.standing is RuleStanding.IMPLIED:
        return row(f"No sentence says that {clause.words}, but a reader is likely to assume it.")
    if clause.standing is RuleStanding.UNFOUNDED:
        lacks = "effect" if clause.is_effect else "condition"
        return row((f"Hint: the preamble says “{clause.words}”, but {name} seems to have no such {lacks}.", "warn"))
    when = f"after {name}," if clause.is_effect else f"{name} is allowed only if"
    return row((f"Hint: the preamble does not seem to say that {when} {clause.words}.", "warn"))


def _evidence_note(readers: Readers) -> str:
    if readers.is_searching:
        return f"reading results, {readers.files} so far…"
    files = count(readers.files, "results file")
    if readers.evidence:
        return f"↳ from {files}"
    return f"no shared cause in {files}" if readers.files else ""


def _tries_row(group: list[Try], rules: Rules) -> Row:
    latest = group[-1]
    share = f"{len(group)} of {count(len(rules.tries.made), 'try', 'tries')} "
    spans = quoted_spans(latest.message)
    if latest.comparison and len(latest.comparison.steps) > 1:
        spans.append((f" Steps: {' '.join(latest.comparison.steps)}.", ""))
    if latest.sentence:
        where = rules.book.locate(latest.sentence)
        spans.append((f" See {Path(where.file).name}:{where.line}, “{latest.sentence.text}”", "warn"))
    return row(*spans, key=latest.kind, gutter=[tick_span(_TICKS.get(latest.verdict)), (share, "bold")])


class RulesPanes:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen = screen
        self.table = [Pane("Rules", selectable=True), Pane("In words", selectable=True)]
        self.preamble = Pane("Preamble", selectable=True)
        self.tries = Pane("Rebuilt from the preamble", selectable=True)
        self.all = (*self.table, self.preamble, self.tries)

    def moved(self, rules: Rules, pane: Pane) -> None:
        if pane is self.tries:
            rules.go_to_tries(pane.cursor)
        elif pane is self.preamble:
            rules.go_to_sentence(pane.selected if isinstance(pane.selected, Sentence) else None)
        else:
            rules.go_to_line(pane.cursor)

    def show_cursor(self, rules: Rules) -> None:
        self.tries.select(rules.group or 0)
        self._screen.activate(self.table[0] if rules.group is None else self.tries)

    def arrangement(self, rules: Rules) -> Box:
        if self._screen.compact:
            return down(across(*self.table), Tabs(self.preamble, self.tries), sizes=[11, 9])
        lines = max(1, _LINES_EACH * min(len(rules.tries.groups), _GROUPS_IN_SIGHT))
        return down(across(*self.table, self.preamble, sizes=[6, 7, 8]), self.tries, sizes=[1, Cells(lines + 2)])

    def fill(self, rules: Rules) -> None:
        lines, active = rules.lines, self._screen.active
        leader = active if active in self.table else self.table[0]
        if leader.cursor != rules.index:
            leader.select(rules.index)
        fill_columns(self.table, len(lines), lambda index: _cells(*lines[index], rules.evidence_on(lines[index])))
        on_sentence = [each for _, each in lines if each and rules.sentence in each.sentences]
        for pane in self.table:
            pane.mirror(leader)
            pane.lit = on_sentence if active is self.preamble else [leader.selected]
        self.table[1].note = count(len(rules.book.hints), "hint")
        if rules.line:
            self._fill_preamble(rules, *rules.line)
        self._fill_tries(rules)

    def _fill_preamble(self, rules: Rules, rule: Rule, clause: Clause | None) -> None:
        pane = self.preamble
        shared = [each for each in rules.readers.evidence if each.rule == rule]

        def sentence_rows(sentences: Sequence[Sentence], role: str = "") -> Iterator[Row]:
            for sentence in sentences:
                yield row((sentence.text, role), key=sentence, gutter=[("- ", "dim")])
                yield from (_evidence_row(each) for each in shared if each.sentence == sentence)

        own, general = list(sentence_rows(rule.sentences)), list(sentence_rows(rules.book.general, "dim"))
        pane.rows = [
            *(own or hint(f"No sentence seems to speak of {rule.action.name}.")),
            *(_evidence_row(each) for each in shared if each.sentence is None),
            *([row(("In general", "heading")), *general] if general else []),
        ]
        pane.note = f"on {rule.action.name}" + ("" if rules.book.config.has_written_preamble else ", derived")
        pane.footnote = _evidence_note(rules.readers)
        pane.lit = ()
        if self._screen.active is not pane:
            to_mend = rules.sentence_to_mend
            said = clause.sentences if clause else ()
            pane.lit = [to_mend] if rules.chosen_try else said
            pane.select(next((n for n, each in enumerate(pane.rows) if to_mend and each.key == to_mend), 0))

    def _fill_tries(self, rules: Rules) -> None:
        tries, engine, key = rules.tries, self._screen.context.engine, self._screen.key_for(commands.REBUILD)
        invitation = f"Press {key} to have {engine} write these rules from the preamble alone."
        waiting = f"{engine} is writing the rules…" if tries.running else invitation
        self.tries.rows = [_tries_row(group, rules) for group in tries.groups] or hint(waiting)
        self.tries.note = engine

    def status(self, rules: Rules) -> Row:
        key, offer, chosen = self._screen.key_for, self._screen.offer, rules.chosen_try
        if rules.tries.running:
            to_come = f"Rebuilding the rules: {count(rules.tries.to_come, 'try', 'tries')} to come. "
            return row((to_come, "accent"), (f"{key(commands.BACK)} cancels.", "dim"))
        if chosen:
            opens = "the counterexample" if chosen.verdict == "differs" else "the model's reply"
            mends = offer(commands.EDIT_FILE, "edits the sentence. ") if chosen.sentence else ""
            return row(
                f"{key(commands.CHOOSE).capitalize()} opens {opens}. {mends}{key(commands.REBUILD)} tries again."
            )
        if rules.group is not None:
            return row("A difference that comes back over several tries points at the sentence to mend.")
        remark = _remark(*rules.line) if rules.line else row("The domain has no actions.")
        if rules.line and (shared := rules.evidence_on(rules.line)):
            remark = _evidence_row(shared[0])
        return row(*remark.spans, (f" {offer(commands.EDIT_FILE, 'edits the preamble.')}", "dim"))
