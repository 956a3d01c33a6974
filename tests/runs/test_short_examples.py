"""Examples for a paper need no editing, and compile whatever the model wrote."""

import shutil
import subprocess
from pathlib import Path

import pytest

from planbench_tui.base.markup import latex_text
from tests.support.server import model_server

AWKWARD = r"50% of $x_1^2$ & #3 {a} \input{b} ~ <|> `q` -- “é” → ✓ 😀 积木 «ą» ǖ"


def ask(cli, config, reply):
    with model_server(reply) as server:
        flags = ("--config", config, "--instance", 2, "--engine", "mock_chat", "--base-url", server.url)
        return cli("shrink", *flags, "--budget", "1tokens")


def test_an_unmasked_example_has_no_disguised_word_and_no_internal_name(cli):
    ask(cli, "mystery_blocksworld", "succumb object a\nattack object a")
    cli("sessions", "--example", "one.md", "--unmask")
    heading, text = Path("one.md").read_text().split("\n", 1)
    assert heading == "**mock on planbench-tui's own mystery blocksworld, instance 2 (zero-shot generation)**"
    assert "\n2. pick up" in text and "fails at step 1: the hand is not holding" in text
    assert "pain" not in text and "succumb" not in text


def test_a_character_that_latex_cannot_set_is_given_by_its_code():
    assert latex_text("é → 积") == r"é $\rightarrow$ {[}U+79EF{]}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_an_example_compiles_with_no_package(cli):
    ask(cli, "blocksworld", AWKWARD)
    cli("sessions", "--note", AWKWARD, "--example", "one.tex")
    every_character = latex_text(" ".join(map(chr, range(32, 0x2300))))
    body = Path("one.tex").read_text() + every_character.replace(" ", "\n")
    assert body.count("textbackslash{}input") == 2
    Path("paper.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper"], capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
