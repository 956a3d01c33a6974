import tempfile

import pytest


@pytest.fixture(autouse=True)
def empty_plan_cache(scratch_home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def run_folders(tmp_path, monkeypatch):
    """Where the tools' temporary folders go."""
    folder = tmp_path / "runs"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
