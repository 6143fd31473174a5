"""Making, watching and giving up a seek."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import lobby
from games.actions.idempotency import Attempt
from games.matchmaking.paces import TERMS
from games.models import Seek
from players.models import Player
from players.models.locks import lock
from uno13_api.http.problems import Problem
from uno13_api.http.rates import spend


@transaction.atomic
def create_seek(
    *,
    player: Player,
    size: int,
    pace: str,
    preset: str = "uno13",
    bots_after: int | None = None,
    orders: dict[str, Any] | None = None,
    luck: str | None = None,
    attempt: Attempt | None = None,
) -> Seek:
    own = seeks_of(lock(player))  # so that requests at once can't pass a limit together
    if attempt and (first := own.filter(idempotency_key=attempt.key).first()):
        attempt.require_same(first.body_hash)
        return first
    lobby.require_room(player)
    terms, now = TERMS[pace], timezone.now()
    if own.filter(status="waiting", pace=pace).count() >= terms.most_waiting:
        if pace == "live":
            raise Problem("limit_reached", _("You are already looking for a live match."))
        message = _("A player can look for %(most)d daily matches at a time.")
        raise Problem("limit_reached", message % {"most": terms.most_waiting})
    spend("matches", str(player.id))
    seek = Seek(player=player, size=size, pace=pace, preset=preset, bots_after=bots_after, orders=orders)
    seek.luck, seek.created_at, seek.expires_at = luck or "", now, now + terms.lifetime
    if attempt:
        seek.idempotency_key, seek.body_hash = attempt
    seek.save(force_insert=True)
    return seek


def seeks_of(player: Player) -> QuerySet[Seek]:
    """Asking for them is the owner's sign of life."""
    own, now = Seek.objects.filter(player=player), timezone.now()
    waiting = own.filter(status="waiting")
    # Stored, and not only shown: these wait for a pairing under way, so a seek that was called expired stays so.
    for seek_id, pace, expires_at in list(waiting.order_by("pk").values_list("pk", "pace", "expires_at")):
        if expires_at <= now:
            waiting.filter(pk=seek_id, expires_at__lte=now).update(status="expired")
        elif pace == "live":
            waiting.filter(pk=seek_id).update(expires_at=now + TERMS["live"].lifetime)
    return own


def read_seek(*, seek_id: UUID, player: Player) -> Seek:
    seek = seeks_of(player).filter(pk=seek_id).first()
    if seek is None:
        raise Problem("not_found")
    return seek


def cancel_seek(*, seek_id: UUID, player: Player) -> None:
    Seek.objects.filter(pk=seek_id, player=player, status="waiting").update(status="cancelled")
    if read_seek(seek_id=seek_id, player=player).status == "matched":
        raise Problem("match_started")


def keep_alive(player_ids: Collection[UUID]) -> None:
    """For those who hold a stream."""
    now = timezone.now()
    live = Seek.objects.filter(status="waiting", pace="live", expires_at__gt=now)
    # Far fewer people seek than listen, so the ids are compared here.
    if held := [seek_id for seek_id, player_id in live.values_list("pk", "player") if player_id in player_ids]:
        update_free(live.filter(pk__in=held), expires_at=now + TERMS["live"].lifetime)


@transaction.atomic
def update_free(seeks: QuerySet[Seek], **values: Any) -> None:
    """Passes over those that are locked: two updates of many rows could each wait for the other."""
    Seek.objects.filter(pk__in=seeks.select_for_update(no_key=True, skip_locked=True).values("pk")).update(**values)
