"""Sharing items among workers."""

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.parallel import _Backlog, in_processes


def test_workers_keep_to_their_groups_and_share_only_the_last():
    backlog = _Backlog([[0, 1, 2, 3], [4, 5], [6]])
    assert [backlog.take(worker) for worker in (1, 2, 2, 1, 2, 2, 1)] == [0, 4, 5, 1, 6, 2, 3]


def test_grouped_items_come_back_in_the_order_given():
    groups = [[8, 2, 5], [0, 3, 6], [1, 4, 7]]
    assert list(in_processes(abs, range(-9, 0), 2, Cancel(), groups)) == list(range(9, 0, -1))
