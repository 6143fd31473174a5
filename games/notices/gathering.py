"""One mail for all the matches that wait for a player, and none while they are at the table."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.models import Match, Notice
from games.notices.relevance import why_outdated
from players.delivery.courier import Postpone

GATHERED_KINDS = ("your_turn", "time_low", "new_deal")
URGENT_KINDS = ("time_low",)
AT_THE_TABLE_FOR = timedelta(minutes=5)
BETWEEN_MAILS = timedelta(hours=4)  # while the player has not answered the last one


def hold_message_mail(notice: Notice) -> None:
    """Somebody who is at the table reads the message there, and the notice is then dropped."""
    if (until := notice.created_at + AT_THE_TABLE_FOR) > timezone.now():
        raise Postpone(until)


@dataclass(frozen=True)
class Gathered:
    others: list[Notice]  # one for each further match that waits
    covered: list[UUID]  # the unsent notices for which this mail speaks too

    def settle(self) -> None:
        unsent = Notice.objects.filter(id__in=self.covered, status=Notice.Status.PENDING)
        unsent.update(status=Notice.Status.SENT, due_at=None, last_error="")


def gather(notice: Notice) -> Gathered:
    """What goes into this notice's mail. Raises Postpone if it is too soon for one."""
    # Held back rather than dropped: a player who has just walked away from the table still hears of the turn.
    if left := _still_at_the_table(notice):
        raise Postpone(timezone.now() + left)
    waiting = _waiting_beside(notice)
    for other in waiting:
        # Only an older one is waited for, so that two never wait for each other.
        if other.due_at and other.attempts and (other.created_at, other.id) < (notice.created_at, notice.id):
            raise Postpone(max(other.due_at, timezone.now()) + timedelta(seconds=1))
    if notice.kind not in URGENT_KINDS and any(other.status == Notice.Status.SENT for other in waiting):
        until = notice.created_at + _patience(notice)
        if until > timezone.now():
            raise Postpone(until)
    latest = {other.match_id: other for other in waiting if other.match_id != notice.match_id}
    return Gathered(list(latest.values()), [other.id for other in waiting if other.due_at])


def _waiting_beside(notice: Notice) -> list[Notice]:
    """The channel's other gathered notices that still hold, sent or not, oldest first."""
    rows = Notice.objects.filter(
        player=notice.player_id,
        channel_id=notice.channel_id,
        kind__in=GATHERED_KINDS,
        status__in=(Notice.Status.PENDING, Notice.Status.SENT),
        match__status="active",
    )
    latest = {(each.match_id, each.kind): each for each in rows.exclude(id=notice.id).order_by("created_at", "version")}
    matches = Match.objects.in_bulk({match_id for match_id, _ in latest})
    waiting = []
    for other in sorted(latest.values(), key=lambda each: each.created_at):
        other.match = matches.get(other.match_id)
        if not why_outdated(other) and not _still_at_the_table(other):
            waiting.append(other)
    return waiting


def _still_at_the_table(notice: Notice) -> timedelta:
    assert notice.match
    seat = notice.match.table.occupant_of(notice.player_id)
    if not seat or not seat.last_moved_at:
        return timedelta()
    return max(timedelta(), seat.last_moved_at + AT_THE_TABLE_FOR - notice.match.now())


def _patience(notice: Notice) -> timedelta:
    """Waiting for company costs a player a quarter of their time at most."""
    match = notice.match
    if match is None or match.deadline is None:
        return BETWEEN_MAILS
    deadline = match.deadline - timedelta(seconds=match.table.time_offset)
    return min(BETWEEN_MAILS, (deadline - notice.created_at) / 4)
