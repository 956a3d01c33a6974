"""The rows that show templates, findings and the reading of a sentence."""

from collections.abc import Collection, Iterable
from pathlib import Path

from planbench_tui.explorer.translate.templates import Templates
from planbench_tui.pddl.lint import Finding
from planbench_tui.reading.fact_reader import read_facts
from planbench_tui.reading.reader import read_plan
from planbench_tui.ui.kit.rows import BLANK, Row, Span, heading, hint, row, tick_span
from planbench_tui.ui.views.pddl import atom_spans, pddl_spans
from planbench_tui.wording.slots import SLOT
from planbench_tui.workspace.lint.entries import TemplateEntry
from planbench_tui.workspace.lint.templates import faulty_entries

_NO_TEMPLATE = {"predicates": "hidden", "functions": "none", "actions": "none", "encoded_objects": "its PDDL name"}
COLUMNS = ("PDDL", "Template", "In words", "Reads back as")


def _mark(entry: TemplateEntry, findings: Collection[Finding], doubt: str) -> Span:
    """An example may read back although its template is at fault, as when types tell two alike templates apart."""
    key = entry.section, entry.name
    if entry.returns is False or key in faulty_entries(findings):
        return tick_span(False)
    if key in faulty_entries(findings, "warning"):
        return "! ", "warn bold"
    return ("? ", "warn") if doubt else tick_span(entry.returns)


def _example(entry: TemplateEntry, role: str) -> Iterable[Span]:
    """Named slots show which parameter went where. Only `{}` needs a label for that."""
    for words, parameter in (entry.labelled if SLOT in entry.template else ()) or [(entry.example, "")]:
        yield words, role
        if parameter:
            yield f" [{parameter}]", "dim"
    if entry.converse:
        yield f", not: {entry.converse}", "dim italic"


def cells(
    line: TemplateEntry | str, changed: Collection[tuple[str, str]], findings: Collection[Finding], doubt: str = ""
) -> list[Row]:
    """One row for each of `COLUMNS`."""
    if isinstance(line, str):
        return [heading(line), BLANK, BLANK, BLANK]
    key = line.section, line.name
    fresh = "changed" if key in changed else ""
    return [
        Row(pddl_spans(line.pddl), key, (("* " if fresh else "  ", "changed"),)),
        row((line.template, fresh) if line.template else (_NO_TEMPLATE[line.section], "dim italic"), key=key),
        row(*_example(line, fresh), key=key),
        row((line.back, "" if line.returns else "bad"), key=key, gutter=[_mark(line, findings, doubt)]),
    ]


def sentence_cell(
    line: TemplateEntry | str, changed: Collection[tuple[str, str]], findings: Collection[Finding], doubt: str
) -> list[Row]:
    """The one column for which a small screen has room."""
    name, template, _, back = cells(line, changed, findings, doubt)
    if isinstance(line, str):
        return [name]
    spans = ((line.example, template.spans[0][1]),) if line.example else (*name.spans, (": ", "dim"), *template.spans)
    return [Row(spans, name.key, (*back.gutter, *name.gutter))]


def finding_row(finding: Finding) -> Row:
    mark = ("✗ ", "bad bold") if finding.severity == "error" else ("! ", "warn bold")
    where = f"{Path(finding.location.file).name}:{finding.location.line} "
    return row((where, "dim"), f"{finding.message}. ", (finding.remedy, "dim"), key=finding, gutter=[mark])


def sentence_rows(templates: Templates, text: str) -> list[Row]:
    """How a sentence is read as a step and as facts, or why it is not."""
    wording, problem = templates.config.wording, templates.problem
    if not text.strip():
        return hint("Type a step or some facts, as a model might.")
    reading, stated = read_plan(text, wording, problem), read_facts(text, wording, problem)
    rows = [
        row(
            *atom_spans(read.step),
            (f"  malformed: {read.fault}" if read.fault else "", "bad"),
            gutter=[tick_span(not read.fault), ("step  ", "dim")],
        )
        for read in reading.steps
    ]
    rows += [row((f"no step: {passed.reason}", "dim"), gutter=[tick_span(None)]) for passed in reading.passed_over]
    rows += [row(*atom_spans(fact), gutter=[tick_span(True), ("fact  ", "dim")]) for fact in stated.facts]
    rows += [row(*atom_spans(fact), gutter=[tick_span(True), ("denied  ", "dim")]) for fact in stated.denied]
    return rows + [
        row((f"no fact: '{clause}' fits no predicate's template", "dim"), gutter=[tick_span(None)])
        for clause in stated.unread
    ]
