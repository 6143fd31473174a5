import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from players.delivery import MAIL_SERVER, SendError, courier
from players.models import AccountMail

pytestmark = pytest.mark.django_db


def write(*receivers):
    return [AccountMail.objects.create(receiver=receiver) for receiver in receivers]


def courier_of(send):
    return courier.Courier([courier.Outbox(AccountMail, lambda row: courier.Parcel(partial(send, row)))])


def deliver(send):
    return courier_of(send).deliver()


def refuse(row):
    raise SendError("No.")


def test_a_failing_message_backs_off_and_is_given_up_in_the_end():
    (row,) = write("a")
    waits = []
    while row.status == "pending":
        AccountMail.objects.update(due_at=timezone.now())
        before = timezone.now()
        assert deliver(refuse) == 0
        row.refresh_from_db()
        if row.due_at:
            waits.append(courier.BACK_OFF[len(waits)] <= row.due_at - before)

    assert waits == [True] * 9
    assert (row.status, row.attempts, row.last_error) == ("failed", 10, "No.")


def test_a_message_whose_worker_died_is_sent_when_the_lease_ends(monkeypatch):
    def die(row):
        raise KeyboardInterrupt

    (row,) = write("a")
    sent = []
    with pytest.raises(KeyboardInterrupt):
        courier.Courier([courier.Outbox(AccountMail, die)]).deliver()
    assert deliver(sent.append) == 0

    later = timezone.now() + courier.LEASE + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)

    assert deliver(sent.append) == 1
    assert sent == [row]


@pytest.mark.parametrize("failing_write", [1, 2], ids=["the lease", "the result"])
def test_a_failure_of_the_database_does_not_keep_the_receivers_next_message_waiting(failing_write):
    updates, sent = [], []

    def fail_once(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            updates.append(sql)
            if len(updates) == failing_write:
                raise OperationalError
        return execute(sql, *rest)

    _, second = write("a", "a")
    worker = courier_of(sent.append)

    with connection.execute_wrapper(fail_once), pytest.raises(OperationalError):
        worker.deliver()
    connection.needs_rollback = False  # a worker is in no transaction, as this test is

    worker.deliver()

    assert second in sent


def test_a_row_that_cannot_be_packed_stops_no_other_and_shows_nothing_of_the_cause():
    def pack(row):
        return courier.Parcel({"good": lambda: None}[row.receiver])

    write("secret", "good")

    assert courier.Courier([courier.Outbox(AccountMail, pack)]).deliver() == 1
    assert AccountMail.objects.get(status="pending").last_error == "The server could not prepare this message."


def test_a_stalled_receiver_with_a_long_queue_holds_up_no_other():
    write(*["stalled"] * (courier.THREADS + 5), "quick")
    order, quick_arrived = [], threading.Event()

    def send(row):
        if row.receiver == "quick":
            order.append("quick")
            quick_arrived.set()
        else:
            quick_arrived.wait(10)
            order.append("stalled")

    assert deliver(send) == courier.THREADS + 6
    assert order[0] == "quick"


def test_receivers_that_were_slow_leave_half_the_threads_to_the_others(monkeypatch):
    monkeypatch.setattr(courier, "THREADS", 2)
    monkeypatch.setattr(courier, "SLOW_SECONDS", 0)
    write("a", "b", "a", "b", "quick")
    first_tries, quick_arrived, seen, waited_out = threading.Barrier(2), threading.Event(), set(), []

    def send(row):
        if row.receiver == "quick":
            quick_arrived.set()
        elif row.receiver not in seen:
            seen.add(row.receiver)
            first_tries.wait(10)
        elif not quick_arrived.wait(10):
            waited_out.append(row)

    assert deliver(send) == 5
    assert waited_out == []


@pytest.mark.django_db(transaction=True)
def test_workers_side_by_side_send_each_message_once():
    rows, sent = write(*map(str, range(40))), []

    def work(_):
        try:
            return deliver(sent.append)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as workers:
        assert sum(workers.map(work, range(3))) == 40

    assert sorted(row.id for row in sent) == sorted(row.id for row in rows)


def test_the_caps_and_a_pause_hold_for_all_processes_together(monkeypatch):
    def busy(row):
        raise SendError("Busy.", retry_after=timedelta(hours=1))

    write("paused")
    deliver(busy)
    monkeypatch.setattr(courier, "RUN_SECONDS", 0)
    write(*[MAIL_SERVER] * 9, "a", "a", "paused")
    release = threading.Event()

    for _ in range(3):
        courier_of(lambda row: release.wait(20)).deliver()
    release.set()

    in_hand = AccountMail.objects.filter(attempts=1, last_error="").values_list("receiver", flat=True)
    assert sorted(in_hand) == ["a", *[MAIL_SERVER] * 4]


def test_a_send_that_outlasts_a_run_still_counts_against_the_caps_of_the_next(monkeypatch):
    monkeypatch.setattr(courier, "RUN_SECONDS", 0)
    write(*[MAIL_SERVER] * 9)
    release = threading.Event()
    carrier = courier_of(lambda row: release.wait(20))

    assert [carrier.deliver() for _ in range(3)] == [0, 0, 0]
    assert AccountMail.objects.filter(attempts=1).count() == courier.SHARED_RECEIVERS[MAIL_SERVER]

    release.set()
    monkeypatch.setattr(courier, "RUN_SECONDS", 20)
    assert carrier.deliver() == 9


@pytest.mark.parametrize(("asked", "granted"), [(timedelta(hours=1),) * 2, (timedelta(days=900), timedelta(hours=12))])
def test_a_receiver_that_asks_for_a_pause_gets_nothing_until_then(asked, granted):
    def send(row):
        tried.append(row)
        raise SendError("Busy.", retry_after=asked)

    write("a", "a", "a")
    tried = []

    assert (deliver(send), len(tried)) == (0, 1)
    for row in AccountMail.objects.all():
        assert granted - timedelta(minutes=1) < row.due_at - timezone.now() <= granted
