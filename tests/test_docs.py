"""Every command in the docs works, or where it needs a network or a terminal, at least is understood."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from planbench_tui.base.files import write_text
from planbench_tui.cli import main as entry
from tests.support.server import model_server
from tests.support.tools import crossing_files

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*/*.md"))]
OUTSIDE = re.compile(r" (fetch|serve)\b|--base-url|--suite leaderboard|llm_planning_analysis:")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


def reply_to(request):
    return "actions:\n  sail: sail the ferry from {a} to {b}" if "YAML" in request.prompt else "OK"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands(cli, page, tmp_path, monkeypatch):
    crossing_files(tmp_path, 2)
    write_text(tmp_path / "plan.txt", cli("solve", "domain.pddl", "problem.pddl").out)
    shutil.copy(ROOT / "tests/formats/playbook-1/playbook.json", tmp_path)
    with model_server(reply_to) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        for line in "".join(blocks(page, "sh")).splitlines():
            program, *arguments = shlex.split(line, comments=True)
            assert program == entry.PROGRAM
            if OUTSIDE.search(line):
                entry.parse(arguments)
            else:
                done = cli(*arguments)
                assert done.code == 0 or "needs a terminal" in done.err, f"{line}\n{done.err}"


@pytest.mark.parametrize("example", blocks(ROOT / "docs/reference/api.md", "python"), ids=lambda _: "api.md")
def test_the_api_examples(example):
    assert "assert" in example
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        text = (page.parent / target if target else page).read_text()
        titles = (re.sub(r"[^\w -]", "", title) for title in re.findall(r"(?m)^#+ (.*)", text))
        assert not anchor or anchor in [title.lower().replace(" ", "-") for title in titles], f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[^)#]*\.md)", (ROOT / "README.md").read_text()))
    assert linked == {page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")}
