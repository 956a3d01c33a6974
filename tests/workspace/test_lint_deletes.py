from tests.support.bundled import bundled, edit


def test_a_configs_lint_finds_a_forgotten_delete(cli, workspace):
    domain = workspace / bundled().domain_path.relative_to(bundled().root)
    edit(domain, "(not (on ?upper ?lower))", "")
    rows = cli("lint", "--workspace", workspace, "--config", "blocksworld", "--json").rows
    assert any("does not delete (on ?upper ?lower)" in row["message"] for row in rows)
