"""The paired difference, and its interval."""

import csv
import itertools
import math

import pytest

from planbench_tui.results.stats import PairCounts


@pytest.mark.parametrize("shares", [(0.05, 0.25, 0.4, 0.3), (0.1, 0.1, 0.1, 0.7), (0.02, 0.1, 0.85, 0.03)])
def test_the_interval_covers_the_true_difference_about_19_times_in_20(shares):
    total, covered = 30, 0.0
    for first_three in itertools.product(range(total + 1), repeat=3):
        if sum(first_three) <= total:
            counts = PairCounts(*first_three, total - sum(first_three))
            low, high = counts.interval
            assert -1 - 1e-9 <= low <= counts.difference <= high <= 1 + 1e-9 and low < high
            chance = math.prod(share**n / math.factorial(n) for share, n in zip(shares, counts, strict=True))
            covered += math.factorial(total) * chance * (low <= shares[1] - shares[0] <= high)
    assert 0.94 < covered < 0.995


def test_changing_places_mirrors_it():
    low, high = PairCounts(2, 12, 20, 16).interval
    assert PairCounts(12, 2, 20, 16).interval == pytest.approx((-high, -low))


def test_every_format_gives_it(cli, workspace, tmp_path):
    flags = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--json")
    files = [row["file"] for row in cli("run", *flags, "--engine", "baseline:optimal", "baseline:sloppy").rows]
    outputs = {name: tmp_path / name for name in ("markdown", "latex", "html", "csv")}
    done = cli("report", "--compare", *files, *(word for name, path in outputs.items() for word in (f"--{name}", path)))
    row = next(csv.DictReader(outputs.pop("csv").open(encoding="utf-8-sig")))
    assert (row["difference"], row["difference_low"], row["second_file"]) == ("-1.0", "-1.0", files[1])
    for text in (done.out, *(path.read_text() for path in outputs.values())):
        assert "100.0 points" in text and f"{-100 * float(row['difference_high']):.1f}" in text


def test_models_are_compared_by_name_on_the_set_and_task_that_they_share(cli, workspace):
    flags = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances", 2, "--json")
    files = [row["file"] for row in cli("run", *flags, "--engine", "baseline:optimal", "baseline:sloppy").rows]
    compare = "report", "--compare", "--workspace", workspace, "baseline:optimal"
    assert [row["file"] for row in cli(*compare, "baseline:sloppy", "--json").rows[:2]] == files
    assert "Did you mean 'baseline_sloppy'" in cli(*compare, "baseline:slopy").err

    cli("run", *flags, "--task", "t2", "--engine", "baseline:optimal", "baseline:sloppy")
    done = cli(*compare, "baseline:sloppy")
    assert done.code == 2 and "--config blocksworld --task t1\n" in done.err and "--task t2" in done.err
    assert [row["file"] for row in cli(*compare, "baseline:sloppy", "--task", "t1", "--json").rows[:2]] == files
    assert [row["file"] for row in cli(*compare, files[1], "--json").rows[:2]] == files
    assert "has no results on depots" in cli(*compare, "baseline:sloppy", "--config", "depots").err
