"""Finding the changes to the rules under which wrong plans would be valid."""

import itertools
import statistics
import time
from dataclasses import replace

from benchmarks.fixtures import PUBLISHED
from planbench_tui.base.cancel import Cancel
from planbench_tui.cli.main import collect_rarely
from planbench_tui.results.causes import run_causes
from planbench_tui.results.summary import summarise
from planbench_tui.runs.planbench.reading import ResultsReader
from planbench_tui.tasks.planbench.scoring.causes import causes_of
from planbench_tui.workspace.workspace import open_workspace

# Logistics has no file of 500, so three of GPT-4's are joined. Nearly all their answers are wrong.
FILES = {
    "blocksworld": ["gpt-4_chat/task_1_plan_generation"],
    "logistics": [
        "gpt-4_chat/task_1_plan_generation",
        "gpt-4_chat/task_1_plan_generation_pddl",
        "gpt-4_chat/task_1_zero_shot_plan_generation",
    ],
}


def cpu_time(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def read(domain):
    """With a new reader, whose domain is new to every cache of the search."""
    reader = ResultsReader(open_workspace(PUBLISHED), None)
    runs = [reader.read(PUBLISHED / f"results/{domain}/{name}.json") for name in FILES[domain]]
    answers = itertools.islice((answer for run in runs for answer in run.answers), 500)
    return replace(runs[0], answers=[answer._replace(position=place) for place, answer in enumerate(answers)])


def ranked(domain):
    run = read(domain)
    return run_causes(run, summarise(PUBLISHED, run, "planbench"), Cancel()).ranking


def causes(_):
    collect_rarely()
    for domain in FILES if PUBLISHED.is_dir() else ():
        yield f"Ranking 500 answers in {domain}, reading and scoring included, CPU", f"{cpu_time(ranked, domain):.2f} s"
        scores = [(asked := each.question()).task.score(asked, each.reply) for each in read(domain).answers]
        times = [1000 * cpu_time(causes_of, score) for score in scores if score.has_faulty_plan]
        figures = (statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times))
        what = f"One of its {len(times)} faulty plans: median, 99th percentile and slowest, CPU"
        yield what, "{:.1f}, {:.1f} and {:.1f} ms".format(*figures)
