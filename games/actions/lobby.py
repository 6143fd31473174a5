"""What players do before the cards are dealt: create, join, start, leave, and ask for a rematch."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from games import engine
from games.actions import codes
from games.actions.idempotency import Attempt
from games.bots import Level
from games.change import invitations, partnering, play, seating
from games.change.change import Change
from games.change.transaction import changing, creating
from games.engine.orders import NO_ORDERS, Orders
from games.engine.sides import can_be_seated
from games.models import Match
from games.queries import access, belonging, lists
from games.table import Clock, Table
from games.table.events import LuckGiven, RecordedEvent, RematchMade
from players.accounts import seeds
from players.models import Player
from players.models.locks import lock
from players.social import blocks
from uno13_api.http.problems import Problem

MOST_OPEN_MATCHES = 500
MOST_MISSED = 2  # matches in a row, after which a rematch still invites a player


class Setup(Struct, frozen=True, kw_only=True):
    size: int
    preset: str
    rules: engine.Rules
    clock: Clock
    first_turn_seconds: int | None = None
    name: str = ""
    rated: bool = True
    visibility: str = "private"
    bots: Sequence[Level] = ()
    chat: str | None = None  # None gives text to a private match with a host, and phrases to any other
    sandbox: bool = False
    seated: bool = True  # whether the host takes a seat
    club_id: UUID | None = None
    tournament_id: UUID | None = None
    seconds_allowed: int | None = None
    kept_orders: dict[UUID, Orders] = {}
    kept_sides: dict[UUID, int] = {}
    missed: dict[UUID, int] = {}  # regulars, for whom the table grows if they can be invited


def new_match(host: Player | None, setup: Setup, *, seed: str | None = None) -> Match:
    now = timezone.now()
    return Match(
        host=host,
        name=setup.name,
        size=setup.size,
        preset=setup.preset,
        visibility=setup.visibility,
        chat=setup.chat or ("text" if host and setup.visibility == "private" else "phrases"),
        sandbox=setup.sandbox,
        club_id=setup.club_id,
        tournament_id=setup.tournament_id,
        join_code=codes.new_code(),
        seed=seed or secrets.token_hex(32),
        table=Table(
            rules=setup.rules,
            clock=setup.clock,
            first_turn_seconds=setup.first_turn_seconds,
            friendly=not setup.rated,
            active_at=now,
            ends_by=now + timedelta(seconds=setup.seconds_allowed) if setup.seconds_allowed else None,
            kept_orders=setup.kept_orders,
            missed=setup.missed,
            kept_sides=dict(setup.kept_sides),
        ),
        created_at=now,
    )


def created_before(host: Player, attempt: Attempt | None) -> Match | None:
    match = Match.objects.filter(host=host, idempotency_key=attempt.key).first() if attempt else None
    if match and attempt:
        attempt.require_same(match.body_hash)
    return match


def create_match(
    *,
    host: Player,
    setup: Setup,
    invite: Sequence[Player] = (),
    orders: Orders | None = None,
    luck: str | None = None,
    side: int | None = None,
    attempt: Attempt | None = None,
) -> Match:
    try:
        with transaction.atomic():
            host = _with_room(host) if setup.seated else lock(host)
            match = new_match(host, setup, seed=seeds.take(host))
            if attempt:
                match.idempotency_key, match.body_hash = attempt
            with creating(match) as change:
                events = seating.seat_player(change, host, orders=orders, luck=luck, side=side) if setup.seated else []
                events += [seating.seat_bot(change, level) for level in setup.bots]
                events += [seating.invite(change, player) for player in invite]
                events += _invite_regulars(change)
                change.record("create", events, by="player", seat=change.table.number_of(host.id))
                for player_id in change.table.invited:
                    invitations.tell(change, player_id)
                _start_if_full(change)
    except IntegrityError:
        # A simultaneous repeat waits for the host's lock, and then meets the first one's key.
        if first := created_before(host, attempt):
            return first
        raise
    return match


def find_by_code(code: str) -> Match:
    match = Match.objects.filter(join_code=codes.as_stored(code)).first()
    if match is None:
        raise Problem("not_found", _("No match has this code."))
    return match


def join_match(
    *,
    match_id: UUID,
    player: Player,
    orders: Orders | None = None,
    luck: str | None = None,
    side: int | None = None,
    admitted: bool = False,
) -> Match:
    """`admitted` lets someone into a private match without an invitation, as its join code does."""
    with changing(match_id) as change:
        match, table = change.match, change.table
        if not admitted:
            access.require_sight(match, player.id)
        if (seat := table.number_of(player.id)) is not None:
            _join_again(change, seat, player, orders, luck, side)
            return match
        access.require_waiting(match)
        if match.host_id in change.people and change.people[match.host_id].suspended:
            raise Problem("not_found", _("This match is not available."))
        seating.free_lost_seats(change)
        invitations.require_no_block(change, player.id)
        belonging.require_member(match.club_id, player.id)
        if player.id not in table.invited and table.taken >= match.size:
            raise Problem("match_full")
        events = seating.seat_player(change, _with_room(player), orders=orders, luck=luck, side=side)
        change.record("join", events, by="player", seat=len(table.occupants) - 1)
        _start_if_full(change)
    return match


def start_match(*, match_id: UUID, player: Player) -> Match:
    with changing(match_id) as change:
        match = change.match
        access.require_host(match, player.id)
        access.require_waiting(match)
        seating.free_lost_seats(change)
        if len(change.table.occupants) < engine.MIN_SEATS or not change.table.seated:
            raise Problem("too_few_players")
        if not can_be_seated(change.table.rules, len(change.table.occupants)):
            raise Problem("too_few_players", _("With partners, a match has 4, 6, 8 or 10 seats."))
        play.deal(change, by="player", seat=change.table.number_of(player.id))
    return match


def leave_match(*, match_id: UUID, player: Player) -> None:
    with changing(match_id) as change:
        match = change.match
        if player.id not in (*change.table.invited, match.host_id):
            access.require_seat(match, player.id)
        if match.started_at:
            raise Problem("match_started", _("The match has started. To leave it, resign."))
        if match.status == "waiting":
            seating.withdraw(change, player.id, by="player")


def rematch(*, match_id: UUID, player: Player, orders: Orders | None = None, luck: str | None = None) -> Match:
    # The old match's lock makes everyone who asks at once agree on one new match.
    with changing(match_id) as change:
        old, table = change.match, change.table
        seat = access.require_seat(old, player.id)
        if old.is_open:
            raise Problem("match_not_ended")
        if old.rematch_id is None or Match.objects.filter(pk=old.rematch_id, status="cancelled").exists():
            others = [change.people.get(each) for each in table.members if each != player.id]
            invite = invitations.for_a_rematch(player, [each for each in others if each and each.deleted_at is None])
            levels = [occupant.bot for occupant in table.occupants if occupant.bot]
            setup = Setup(
                size=old.size
                if table.rules.partners
                else max(engine.MIN_SEATS, old.size - (len(others) - len(invite))),
                preset=old.preset,
                rules=table.rules,
                clock=table.clock,
                name="" if old.tournament_id else old.name,
                rated=not table.friendly,
                visibility=old.visibility,
                bots=levels,
                chat=old.chat,
                sandbox=old.sandbox,
                club_id=old.club_id if _all_belong(old, [player, *invite]) else None,
                missed={each: count for each, count in table.missed.items() if count <= MOST_MISSED},
                kept_sides={
                    each.player_id: each.side for each in table.occupants if each.player_id and each.side is not None
                },
                kept_orders={
                    each.player_id: replace(each.orders or NO_ORDERS, premoves=())
                    for each in table.occupants
                    if each.player_id
                },
            )
            new = create_match(host=player, setup=setup, invite=invite, orders=orders, luck=luck)
            old.rematch_id = new.id
            change.record("rematch", [RematchMade(new.id)], by="player", seat=seat)
            return new
        rematch_id, change.read_only = old.rematch_id, True
    return join_match(match_id=rematch_id, player=player, orders=orders, luck=luck, admitted=True)


def _invite_regulars(change: Change) -> list[RecordedEvent]:
    match, table, events = change.match, change.table, []
    for player in Player.objects.filter(pk__in=table.missed.keys() - set(table.members)).order_by("pk"):
        if player.is_active and table.taken < engine.MAX_SEATS and not blocks.of_any(player.id, table.members):
            with suppress(Problem):  # one who takes no invitation must not keep the others from playing
                events.append(seating.invite(change, player))
    while match.size < table.taken or not can_be_seated(table.rules, match.size):
        match.size += 1
    return events


def _all_belong(match: Match, players: Sequence[Player]) -> bool:
    """Whether a rematch among them is still the club's. That of a tournament's table is their own affair."""
    club_id = None if match.tournament_id else match.club_id
    return club_id is not None and all(belonging.role_in(club_id, player.id) for player in players)


def _join_again(
    change: Change, seat: int, player: Player, orders: Orders | None, luck: str | None, side: int | None
) -> None:
    if change.match.status != "waiting":
        change.read_only = True
        return
    occupant = change.table.occupants[seat]
    if orders is not None:
        occupant.orders = orders
    if luck and luck != occupant.luck:
        occupant.luck = luck
        change.record("luck", [LuckGiven(player.id, luck)], by="player", seat=seat)
    if chosen := partnering.choose_side(change, seat, side):
        change.record("side", chosen, by="player", seat=seat)


def _start_if_full(change: Change) -> None:
    if len(change.table.occupants) == change.match.size:
        play.deal(change, by="system")


def _with_room(player: Player) -> Player:
    """The player as stored now, locked so that requests at once can't pass the limit, or a deletion, together."""
    player = lock(player)
    require_room(player)
    return player


def without_room(player_ids: Sequence[UUID]) -> set[UUID]:
    """Those who are in as many open matches as a player can be."""
    seats = lists.open_seats().filter(player__in=player_ids, status="joined")
    held = dict(seats.values_list("player").annotate(Count("pk")))
    return {each for each in player_ids if held.get(each, 0) >= MOST_OPEN_MATCHES}


def has_room(player: Player) -> bool:
    return not without_room([player.id])


def require_room(player: Player) -> None:
    if not has_room(player):
        raise Problem("limit_reached", _("A player can be in %(most)d open matches.") % {"most": MOST_OPEN_MATCHES})
