import subprocess
from pathlib import Path

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.files import write_text
from planbench_tui.workspace.fetch import Fetching, fetch
from planbench_tui.workspace.workspace import fetched_dir, known_workspaces
from tests.support.bundled import workspace_with


def git(root, *arguments):
    subprocess.run(["git", "-C", root, "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments], check=True)


@pytest.fixture
def upstream(tmp_path):
    root = tmp_path / "upstream"
    workspace_with(root / "bench")
    write_text(root / "bench/results/a.json", "published")
    write_text(root / "bench/results/b.json", "published")
    (root / "bench/link").symlink_to(tmp_path)
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add"]):
        git(root, *arguments)
    return root


def test_a_second_fetch_keeps_the_users_work_and_takes_the_rest(cli, upstream):
    [row] = cli("fetch", "--from", upstream.as_uri(), "--json").rows
    home = Path(row["workspace"])
    assert home in [each.root for each in known_workspaces()] and not (home / "link").is_symlink()
    for name in ("a", "mine"):
        (home / f"results/{name}.json").write_text("mine")
    for name in "ab":
        (upstream / f"bench/results/{name}.json").write_text("newer")
    git(upstream, "commit", "-qam", "Change")
    assert cli("fetch", "--from", upstream).code == 0
    assert [(home / f"results/{name}.json").read_text() for name in ("a", "b", "mine")] == ["mine", "newer", "mine"]


def test_a_failed_or_interrupted_fetch_leaves_nothing(cli, upstream, tmp_path):
    assert cli("fetch", "--from", (tmp_path / "nowhere").as_uri()).code == 3
    steps = fetch(upstream.as_uri(), Cancel())
    assert isinstance(next(steps), Fetching)
    steps.close()
    assert not any(path.is_dir() for path in fetched_dir().iterdir())
