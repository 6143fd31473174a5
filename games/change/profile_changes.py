"""Open matches follow what happens to their players elsewhere: new names, pauses, suspension, deletion."""

from games import engine
from games.change import play, seating
from games.change.change import Change
from games.table import clocks
from games.table.events import ProfileFollowed
from players.models import Player


def follow_players(change: Change) -> None:
    for player_id, revision in list(change.table.revisions.items()):
        if change.match.is_open and (player := change.people[player_id]).revision != revision:
            _follow(change, player)
    change.record_clocks()


def _follow(change: Change, player: Player) -> None:
    match, table = change.match, change.table
    table.revisions[player.id] = player.revision
    seat = table.number_of(player.id)
    if seat is not None:
        clocks.follow_availability(table, seat, player.availability, change.now)
    invitation = table.invited.index(player.id) if seat is None else None
    change.record("profile", [ProfileFollowed(player.id, seat, invitation)], by="system", seat=seat)
    if match.status == "waiting" and not player.is_active:
        seating.withdraw(change, player.id, by="system")
    elif player.deleted_at and seat is not None and match.dealt.playing[seat]:
        play.make_move(change, seat, engine.SeatMove("resign"), by="system")
