"""The one way in which a match changes: for requests, timeouts, bots, orders and the admin alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from games.change import autoplay, planning, profile_changes, store
from games.change.announcements import announce
from games.change.change import Change
from games.change.parcels import Changed
from games.models import Match
from games.notices import outbox
from games.queries.rows import read_people
from games.table import clocks
from uno13_api.http.problems import Problem
from uno13_api.lib import metrics


@contextmanager
def changing(match_id: UUID, *, savepoint: bool = True) -> Iterator[Change]:
    """Lock the match and yield it. What the block did is durable once it ends; if it raises, nothing is."""
    with transaction.atomic(savepoint=savepoint):
        locked = store.lock_with_members(match_id)
        if locked is None:
            raise Problem("not_found")
        change = Change(*locked)
        yield change
        if not change.read_only:
            _conclude(change)


@contextmanager
def creating(match: Match) -> Iterator[Change]:
    """Like `changing`, for a match that is not stored yet."""
    with transaction.atomic():
        match.due_at = match.created_at
        match.save(force_insert=True)
        change = Change(match, read_people(match.table.members))
        yield change
        _conclude(change)


def _conclude(change: Change) -> None:
    match, table = change.match, change.table
    profile_changes.follow_players(change)
    autoplay.carry_on(change)

    on_turn = match.dealt.turn if match.status == "active" and not planning.takes_the_turn(match) else None
    occupant = None if on_turn is None else table.occupants[on_turn]
    waited_for = match.turn_player_id
    match.turn_player_id = occupant.player_id if occupant and not occupant.played_by else None
    if match.turn_player_id and (match.turn_version > change.version_before or waited_for is None):
        change.notify("your_turn", match.turn_player_id)

    offset = timedelta(seconds=table.time_offset)
    due = clocks.next_due(match, change.now)
    match.due_at = due - offset if due else None
    match.free_seats = match.size - table.taken if match.status == "waiting" else 0
    match.failures, match.last_error = 0, ""

    change.note_latest()
    store.write(match, change.entries)
    outbox.queue(match=match, happenings=change.happenings, people=change.people, now=change.now - offset)
    if change.entries:
        transaction.on_commit(lambda: _committed(change), robust=True)  # a partial would break Django's log line


def _committed(change: Change) -> None:
    announce(Changed(change.projection, change.entries))
    for entry in change.entries:
        if entry.move:
            metrics.MOVES.labels(by=entry.by).inc()
