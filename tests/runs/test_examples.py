import re
from pathlib import Path

from planbench_tui.core.attempt import Attempt
from planbench_tui.runs.choices import Choices
from planbench_tui.sessions.entries import Viewpoint
from planbench_tui.sessions.export import export_attempt
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.unmasking import retold, unmasked
from tests.support.bundled import TOWER_WORDS, bundled
from tests.support.server import chunk
from tests.support.sessions import saved_attempt

WRONG = "pick up the orange block\nput down the orange block\n" * 5 + "pick up the red block\nput down the red block"


def test_the_starred_attempts_become_examples_and_outside_text_stays_text(cli, workspace):
    for answer, note in ((WRONG, r"100% \input{x} <b>"), (TOWER_WORDS, "right"), ("No idea.", None)):
        path, _ = saved_attempt(workspace, workspace / "sessions", answer)
        assert note is None or cli("sessions", path, "--star", "--note", note).code == 0
    for name in ("a.md", "a.tex"):
        assert len(cli("sessions", "--workspace", workspace, "--starred", "--example", name, "--json").rows) == 2
    markdown, latex = Path("a.md").read_text(), Path("a.tex").read_text()
    assert "has 12 steps. From step 4, it goes:\n\n4. put down the orange block" in markdown
    assert (
        "11. pick up the red block (this step fails)\n\nThe plan fails at step 11" in markdown and r"\<b\>" in markdown
    )
    assert latex.count(r"\begin{quote}") == 2 and r"100\% \textbackslash{}input\{x\}" in latex
    assert "No idea" not in markdown and "Valid plan of 4 steps" in latex
    assert cli("sessions", "--workspace", workspace, "--example", "a.html").code == 2


def test_a_handout_has_the_reasoning_and_the_settings(cli, workspace):
    path, _ = saved_attempt(workspace, workspace / "sessions", chunk(reasoning_content="Blue is <in> the way."), WRONG)
    cli("sessions", path, "--export", "a.html")
    page = Path("a.html").read_text()
    assert "Blue is &lt;in&gt; the way." in page and "Unmasked" not in page
    assert all(line in page for line in ("engine: mock_chat", "system text: You are", "prompt tokens: 600"))


def test_a_handout_tells_a_disguised_attempt_twice(tmp_path):
    question = ask("t1_zero", bundled("mystery_blocksworld"), 42, Planner())
    export_attempt(tmp_path / "a.html", "Mystery", Attempt(question, Choices("baseline:sloppy").open()).run())
    masked, plain = (tmp_path / "a.html").read_text().split('id="again"')
    assert "it is not true that" not in masked and "No longer true: " in masked
    assert "craves" in masked and "on top of" not in masked and "on top of" in plain


def test_an_export_is_unmasked_if_the_screen_was(tmp_path):
    question = ask("t6", bundled("mystery_blocksworld"), 42, Planner())
    events = list(Attempt(question, Choices("baseline:sloppy").open()).run())
    for name in ("a.html", "a.md"):
        export_attempt(tmp_path / name, "Mystery", events, viewpoint=Viewpoint(unmasked=True))
    plain, masked = (tmp_path / "a.html").read_text().split('id="again"')
    assert "block slips from the hand" in plain and not re.search(r"object [a-e]\b", plain)
    assert "craves = on" in masked and "object a" in masked
    ours = re.sub(r"(?s)## (Prompt|Answer)\n.*?(?=\n## )", "", (tmp_path / "a.md").read_text())
    assert "red block" in ours and not re.search(r"object [a-e]\b", ours)


def test_a_stored_sentence_is_retold_in_plain_words():
    question = ask("t1_zero", bundled("mystery_blocksworld"), 42, Planner())
    stored = "object a topples, so harmony, and someone steps in to feast object b from object c"
    assert retold(stored, question.wording) == stored
    assert retold(stored, unmasked(question.problem, question.wording)) == (
        "the red block topples, so the hand is empty, and someone steps in to "
        "unstack the blue block from on top of the orange block"
    )
