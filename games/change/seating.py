"""Taking, giving up and handing over seats in a locked match."""

from uuid import UUID

import msgspec

from games.bots import Level
from games.change import endings, invitations, partnering, unread
from games.change.change import Change
from games.engine.orders import NO_ORDERS, Orders
from games.models import By, Match, Seat
from games.table import Occupant, clocks
from games.table.events import (
    InvitationDropped,
    InvitationMade,
    Left,
    LuckGiven,
    ProfileFollowed,
    RecordedEvent,
    SeatTaken,
)
from players.models import Player, Token


def seat_player(
    change: Change, player: Player, *, orders: Orders | None, luck: str | None, side: int | None = None
) -> list[RecordedEvent]:
    table = change.table
    seat = len(table.occupants)
    invitation = table.invited.index(player.id) if player.id in table.invited else None
    if invitation is None:
        Seat.objects.create(match=change.match, player=player)
    else:
        del table.invited[invitation]
        Seat.objects.filter(match=change.match, player=player).update(status="joined")
    if orders is None:
        orders = table.kept_orders.get(player.id) or msgspec.convert(player.default_orders, Orders)
    standing = None if orders == NO_ORDERS else orders  # most seats have none, and every move rewrites the table
    table.occupants.append(Occupant(player.id, luck=luck or "", bank=table.clock.bank_seconds, orders=standing))
    clocks.follow_availability(table, seat, player.availability, change.now)
    _admit(change, player)
    unread.recount(change.match, player.id)
    taken = SeatTaken(seat, player.id, None, table.clock.bank_seconds, invitation)
    return [taken, *([LuckGiven(player.id, luck)] if luck else []), *partnering.choose_side(change, seat, side)]


def seat_bot(change: Change, level: Level) -> RecordedEvent:
    table = change.table
    table.occupants.append(Occupant(bot=level, bank=table.clock.bank_seconds))
    Seat.objects.create(match=change.match, bot=level)
    return SeatTaken(len(table.occupants) - 1, None, level, table.clock.bank_seconds, None)


def invite(change: Change, player: Player) -> RecordedEvent:
    invitations.require_accepting(change, player)
    change.table.invited.append(player.id)
    Seat.objects.create(match=change.match, player=player, status="invited")
    _admit(change, player)
    return InvitationMade(player.id)


def withdraw(change: Change, player_id: UUID, *, by: By) -> None:
    """Free the seat or decline the invitation; the host's leaving cancels the match."""
    table, seat = change.table, change.table.number_of(player_id)
    if player_id == change.match.host_id:
        invitations.note_untaken(change, table.invited)
        endings.give_up(change, "host_left", by=by, seat=seat)
        return
    change.record("decline" if seat is None else "leave", [_vacate(change, player_id)], by=by, seat=seat)
    is_rematch = Match.objects.filter(rematch=change.match).exists()
    if is_rematch and player_id not in table.onlookers:
        table.onlookers.append(player_id)
    if is_rematch and table.taken == 1:
        endings.give_up(change, "declined", by="system")
    elif seat is None:
        change.notify("declined", change.match.host_id)


def remove(change: Change, player_id: UUID, *, by: By, seat: int | None = None) -> None:
    """Free the seat or withdraw the invitation of somebody who did not ask for that. `seat` is the one who did."""
    change.record("remove", [_vacate(change, player_id)], by=by, seat=seat)


def free_lost_seats(change: Change) -> None:
    """Those that nobody can come to: a suspended player's, and that of a guest who has no token left."""
    others = [change.people[each] for each in change.table.seated if each != change.match.host_id]
    guests = {each.id for each in others if each.is_guest}
    tokenless = guests - set(Token.objects.filter(player__in=guests).values_list("player", flat=True))
    for player in others:
        if player.suspended or player.id in tokenless:
            remove(change, player.id, by="system")


def hand_over(change: Change, guest_id: UUID, player: Player) -> None:
    """The player takes the guest's seat or invitation as it stands, also after the deal."""
    match, table = change.match, change.table
    seat, invitation = table.number_of(guest_id), None
    if seat is None:
        invitation = table.invited.index(guest_id)
        table.invited[invitation] = player.id
    else:
        table.occupants[seat].player_id = player.id
        clocks.follow_availability(table, seat, player.availability, change.now)
    Seat.objects.filter(match=match, player=guest_id).update(player=player)
    if match.host_id == guest_id:
        match.host = player
        Match.objects.filter(pk=match.pk).update(host=player, idempotency_key=None)  # the key was the guest's
    del table.revisions[guest_id]
    _admit(change, player)
    unread.recount(match, player.id)
    change.record("handover", [ProfileFollowed(player.id, seat, invitation)], by="player", seat=seat)


def _vacate(change: Change, player_id: UUID) -> RecordedEvent:
    table, seat = change.table, change.table.number_of(player_id)
    Seat.objects.filter(match=change.match, player_id=player_id).delete()
    del table.revisions[player_id]
    if seat is not None:
        del table.occupants[seat]
        return Left(seat)
    invitation = table.invited.index(player_id)
    del table.invited[invitation]
    invitations.note_untaken(change, [player_id])
    return InvitationDropped(player_id, invitation)


def _admit(change: Change, player: Player) -> None:
    change.people[player.id] = player
    change.table.revisions[player.id] = player.revision
