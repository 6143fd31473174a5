"""Dealing a tournament's tables, and taking out of them those who no longer play."""

import time
from uuid import UUID

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from games import engine
from games.actions import hostless, lobby
from games.change import endings, placing, play
from games.change.transaction import changing
from games.engine.orders import Orders
from games.models import Entrant, Pairing, Seat, Tournament
from games.notices import outbox
from games.table import Clock
from games.table.points import WIN


def deal(tournament: Tournament, pairing: Pairing) -> None:
    """Under the tournament's lock. The limit on a player's open matches held when they joined, and does not here."""
    entrants = tournament.entrants.filter(player__in=pairing.players, withdrawn=False).select_related("player")
    seated = sorted(entrants, key=lambda entrant: pairing.players.index(str(entrant.player_id)))
    pairing.players = [str(entrant.player_id) for entrant in seated]
    if len(seated) < engine.MIN_SEATS:
        pairing.points = [WIN] * len(seated)
    else:
        setup = lobby.Setup(
            size=len(seated),
            preset=tournament.preset,
            rules=msgspec.convert(tournament.rules, engine.Rules),
            clock=msgspec.convert(tournament.clock, Clock),
            name=tournament.name,
            rated=tournament.rated,
            visibility=tournament.visibility,
            club_id=tournament.club_id,
            tournament_id=tournament.id,
            seconds_allowed=tournament.round_seconds,
        )
        seats = [
            hostless.Entrant(each.player_id, msgspec.convert(each.orders, Orders | None), each.luck) for each in seated
        ]
        pairing.match = match = hostless.start_match(setup=setup, entrants=seats)
        # Orders can play a short match out as it is dealt, before this row could be found by it.
        pairing.points = None if match.is_open else placing.points_at(match)
    pairing.save(update_fields=["players", "match", "points"])
    if pairing.announces:
        outbox.tell("round_started", [each.player for each in seated], tournament_id=tournament.id)


def left_to_clear(tournament: Tournament) -> bool:
    return _seats_to_clear(tournament.id, cancelled=tournament.status == "cancelled").exists()


def clear(tournament_id: UUID, stop_at: float) -> bool:
    """Cancel the tables of a cancelled tournament, and resign the seats of withdrawn players. False if time ran out.

    Each match has a transaction of its own, with no lock on the tournament.
    """
    cancelled = Tournament.objects.filter(pk=tournament_id, status="cancelled").exists()
    for match_id, seat in list(_seats_to_clear(tournament_id, cancelled=cancelled).values_list("match", "number")):
        if time.monotonic() >= stop_at:
            return False
        with changing(match_id) as change:
            if change.match.status == "active" and cancelled:
                endings.give_up(change, "tournament_cancelled", by="system")
            elif change.match.status == "active" and seat is not None and change.match.dealt.playing[seat]:
                play.make_move(change, seat, engine.SeatMove("resign"), by="system")
    return True


def _seats_to_clear(tournament_id: UUID, *, cancelled: bool) -> QuerySet[Seat]:
    seats = Seat.objects.filter(match__tournament=tournament_id, match__status="active")
    if cancelled:
        return seats.filter(number=0)
    withdrawn = Entrant.objects.filter(tournament=tournament_id, player=OuterRef("player"), withdrawn=True)
    return seats.filter(Exists(withdrawn), status="joined")
