"""A sweep's own work."""

import resource
import statistics
import subprocess
import sys


def cpu_seconds(arguments):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run([sys.executable, "-m", "planbench_tui", *map(str, arguments)], check=True, capture_output=True)
    return spent() - before


def sweep(scratch):
    """Each run has a seed of its own, so that nothing is cached."""
    flags = ("--config", "blocksworld", "--engine", "baseline:optimal", "--sizes", 100, "--count", 10)
    times = [cpu_seconds(("sweep", *flags, "--seed", seed, "--out", scratch / "out")) for seed in range(3)]
    yield "10 problems of 100 blocks, drawn, asked, scored and stored", f"{statistics.median(times):.1f} s of CPU"
