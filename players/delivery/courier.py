"""Empties outboxes at least once: lease a row, send it outside any transaction, record the result.

Sends run on threads that never touch the database. A receiver gets only so many sends at once, from all processes
together. Those that have been slow get half of the threads between them, so that the rest are free for the others.
"""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.delivery import Refused, SendError, slots
from players.delivery.slots import SHARED_RECEIVERS, Slots
from players.models import Outgoing, SendSlot
from uno13_api.lib.metrics import NOTICES

logger = logging.getLogger(__name__)

THREADS = 32
SLOW_SECONDS = 1.0
RUN_SECONDS = 20.0
LOOK_AGAIN_SECONDS = 0.25
LEASE = timedelta(minutes=2)
BACK_OFF = tuple(timedelta(seconds=seconds) for seconds in (5, 30, 120, 600, 1800, 3600, 7200, 21600, 43200))

Row = TypeVar("Row", bound=Outgoing)


class Drop(Exception):
    """Raised while packing: there is no longer a reason to send this."""


class Postpone(Exception):
    """Raised while packing: decide again later."""

    def __init__(self, until: datetime) -> None:
        self.until = until


@dataclass(frozen=True)
class Parcel:
    send: Callable[[], None]  # runs on another thread, and raises SendError
    on_result: Callable[[SendError | None], None] | None = None
    on_sent: Callable[[], None] | None = None


@dataclass(frozen=True)
class Outbox(Generic[Row]):
    model: type[Row]
    pack: Callable[[Row], Parcel]


@dataclass(frozen=True)
class _Flight:
    row: Outgoing
    parcel: Parcel
    slot: SendSlot
    began: float


class Courier:
    """A process has one. It is for one thread at a time."""

    def __init__(self, outboxes: Sequence[Outbox[Any]]) -> None:
        self._outboxes = outboxes
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="courier")
        self._flights: dict[Future[None], _Flight] = {}
        self._slow: set[str] = set()
        self._idle: list[SendSlot] = []  # held by no flight. One stays here if the database fails before it is freed

    def deliver(self) -> int:
        """Sends what is due, and what falls due meanwhile. Returns how many were accepted.

        Sends that outlast the run are left to the next one, so that nothing waits for the slowest.
        """
        accepted = 0
        stop_at = time.monotonic() + RUN_SECONDS
        while self._idle:
            self._idle[-1].delete()
            self._idle.pop()
        while True:
            held = Slots()
            more = sum(self._start_due(outbox, held) for outbox in self._outboxes) > 0
            if not more and not self._flights:
                self._slow.clear()
                return accepted
            landed = wait(self._flights, timeout=0 if more else LOOK_AGAIN_SECONDS, return_when=FIRST_COMPLETED).done
            accepted += sum(self._land(future) for future in landed)
            if time.monotonic() >= stop_at:
                return accepted

    def _start_due(self, outbox: Outbox[Any], held: Slots) -> int:
        due = outbox.model._default_manager.filter(due_at__lte=timezone.now()).exclude(receiver__in=self._busy(held))
        handled = 0
        for row in due.order_by("due_at")[: THREADS - len(self._flights)]:
            if row.receiver in self._busy(held) or not (slot := held.take(row.receiver, until=timezone.now() + LEASE)):
                continue
            handled += 1
            self._idle.append(slot)
            if _lease(row) and (parcel := _packed(outbox, row)):
                self._flights[self._threads.submit(parcel.send)] = _Flight(row, parcel, slot, time.monotonic())
            else:
                held.give_back(slot)
            self._idle.pop()
        return handled

    def _busy(self, held: Slots) -> set[str]:
        slow_are_full = sum(flight.row.receiver in self._slow for flight in self._flights.values()) >= THREADS // 2
        return held.full() | self._slow if slow_are_full else held.full()

    def _land(self, future: Future[None]) -> bool:
        flight = self._flights.pop(future)
        self._idle.append(flight.slot)
        if time.monotonic() - flight.began > SLOW_SECONDS and flight.row.receiver not in SHARED_RECEIVERS:
            self._slow.add(flight.row.receiver)
        raised = future.exception()
        error = _explained(flight.row, raised) if raised else None
        if error:
            _record_failure(flight.row, error)
            if error.retry_after:
                slots.pause(flight.row.receiver, until=timezone.now() + _asked_pause(error))
        else:
            NOTICES.labels("sent").inc()
            _record(flight.row, status=Outgoing.Status.SENT, due_at=None, last_error="")
            if flight.parcel.on_sent:
                flight.parcel.on_sent()
        if flight.parcel.on_result:
            flight.parcel.on_result(error)
        flight.slot.delete()
        self._idle.pop()
        return error is None


def _packed(outbox: Outbox[Any], row: Outgoing) -> Parcel | None:
    """None when there is nothing to send now, and the row says why."""
    try:
        if until := slots.paused_until(row.receiver):
            raise Postpone(until)
        return outbox.pack(row)
    except Drop as reason:
        NOTICES.labels("dropped").inc()
        _record(row, status=Outgoing.Status.DROPPED, due_at=None, attempts=row.attempts - 1, last_error=str(reason))
    except Postpone as later:
        _record(row, due_at=later.until, attempts=row.attempts - 1)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:  # one bad row must not stop the others
        _record_failure(row, _explained(row, error))
    return None


def _lease(row: Outgoing) -> bool:
    """If this worker dies, the row falls due again when the lease ends."""
    until = timezone.now() + LEASE
    if not _record(row, due_at=until, attempts=row.attempts + 1):
        return False
    row.due_at, row.attempts = until, row.attempts + 1
    return True


def _record(row: Outgoing, **values: Any) -> bool:
    """Writes only if `due_at` is as it was read: of two workers that read one row, one gets it."""
    return type(row)._default_manager.filter(id=row.id, due_at=row.due_at).update(**values) == 1


def _record_failure(row: Outgoing, error: SendError) -> None:
    NOTICES.labels("failed").inc()
    if isinstance(error, Refused) or row.attempts > len(BACK_OFF):
        _record(row, status=Outgoing.Status.FAILED, due_at=None, last_error=str(error))
    else:
        pause = max(BACK_OFF[row.attempts - 1], _asked_pause(error))
        _record(row, due_at=timezone.now() + pause, last_error=str(error))


def _asked_pause(error: SendError) -> timedelta:
    return min(error.retry_after or timedelta(), BACK_OFF[-1])


def _explained(row: Outgoing, error: BaseException) -> SendError:
    if isinstance(error, SendError):
        return error
    logger.error("A message could not be prepared", extra={"message_id": row.id}, exc_info=error)
    return SendError(_("The server could not prepare this message."))
