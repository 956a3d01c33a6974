from planbench_tui.base.cancel import Cancel
from planbench_tui.core.attempt import Attempt
from planbench_tui.explorer import commands
from planbench_tui.explorer.attempt_list import AttemptList
from planbench_tui.explorer.samples import Samples
from tests.support.front import PlainFront
from tests.support.recorded import run_t1


def test_samples_are_grouped_and_listed_above_recordings_and_any_two_compared(cli, workspace):
    run_t1(cli, workspace, "baseline:sloppy")
    front = PlainFront("--workspace", workspace, "--instance", 2, "--engine", "baseline:optimal")
    context, compared = front.context, []
    question = context.ask(context.place, Cancel())
    samples = Samples(front, [Attempt(question, context.setup(watched=False)).run for _ in range(6)])
    samples.begin()
    front.settle()
    assert list(map(len, samples.groups)) == [6]

    listed = AttemptList(front, context.key_of(question), "t1", context.home_of(question))
    front.offer(listed.handlers(lambda *two: compared.extend(two)))
    listed.refresh()
    front.settle()
    assert [each.recorded for each in listed.attempts] == [False] * 6 + [True]
    front.do(commands.COMPARE)
    listed.go_to(6)
    front.do(commands.COMPARE)
    assert [each.correct for each in compared] == [True, False] and listed.marked is None
    front.do(commands.NEXT_INSTANCE)
    assert (context.instance_id, len(listed.attempts), listed.position) == (3, 1, 0)
