"""What one viewer may see of a match, built field by field for REST and streams alike. Cards: `engine.visibility`."""

from collections.abc import Iterable, Mapping
from typing import cast, get_args
from uuid import UUID

from msgspec import UNSET

from games import engine, match_events, shapes
from games.match_events import PERSONAL, RecordedEvent
from games.models import By, Match, Move, Partija
from games.table import Place
from players.models import Player
from players.shapes import PlayerRef

People = Mapping[UUID, Player]

HOST_SEAT = 0  # the host sits down first, and cannot leave without cancelling

_PUBLIC = frozenset(get_args(match_events.PublicEvent))


def match_view(match: Match, people: People, viewer: UUID) -> shapes.MatchView:
    table, state = match.table, match.state
    seat = table.number_of(viewer)
    view = engine.seat_view(state if match.is_open else engine.halt(state), seat) if state else None
    return shapes.MatchView(
        id=match.id,
        status=cast("shapes.MatchStatus", match.status),
        version=match.version,
        server_time=match.now(),
        visibility=cast("shapes.Visibility", match.visibility),
        join_code=match.join_code if seat is not None and match.status == "waiting" else None,
        host=HOST_SEAT,
        size=match.size,
        preset=cast("engine.Preset", match.preset),
        rules=table.rules,
        clock=table.clock,
        seed_hash=engine.seed_hash(match.seed),
        invited=[player for each in table.invited if match.is_open and (player := player_ref(people, each))],
        rematch=match.rematch_id,
        seats=[_seat(number, place, people, view) for number, place in enumerate(table.places)],
        partija=_partija(match, view) if view else None,
        you=None if seat is None else _you(seat, table.places[seat], view),
        result=state.result if state else None,
    )


def entry_views(match: Match, moves: Iterable[Move], people: People, viewer: UUID) -> list[shapes.Entry]:
    seat = match.table.number_of(viewer)
    return [
        shapes.Entry(
            version=move.version,
            partija=move.partija,
            seat=move.seat,
            type=cast("shapes.EntryType", move.type),
            by=mover(move, seat),
            at=move.at,
            events=[event_view(event, people, viewer, seat) for event in move.events],
        )
        for move in moves
    ]


def mover(move: Move, seat: int | None) -> By:
    """Standing orders are private: to the others, their moves are the player's."""
    return "player" if move.by == "order" and move.seat != seat else cast("By", move.by)


def event_view(event: RecordedEvent, people: People, viewer: UUID | None, seat: int | None) -> shapes.ShownEvent:
    if type(event) in _PUBLIC:
        return cast("match_events.PublicEvent", event)
    if type(event) not in PERSONAL:
        return engine.see(cast("engine.Event", event), seat)
    event = cast("match_events.PersonalEvent", event)
    player = player_ref(people, event.player_id)
    match event:
        case match_events.SeatTaken():
            return shapes.Joined(event.seat, player, event.bot, event.bank_seconds, event.invitation)
        case match_events.InvitationMade():
            return shapes.Invited(player)
        case match_events.InvitationDropped():
            return shapes.Declined(player, event.invitation)
        case match_events.ProfileFollowed():
            return shapes.PlayerChanged(event.seat, event.invitation, player)
        case match_events.LuckGiven():
            # By player, not by seat: seats are renumbered when somebody leaves the lobby.
            return shapes.LuckSet(event.luck if event.player_id == viewer else UNSET)


def named_in(moves: Iterable[Move]) -> set[UUID]:
    """The players that these entries mention, some of whom may have left since."""
    personal = (event for move in moves for event in move.events if type(event) in PERSONAL)
    return {player_id for event in personal if (player_id := cast("match_events.PersonalEvent", event).player_id)}


def player_ref(people: People, player_id: UUID | None) -> PlayerRef | None:
    player = people.get(player_id) if player_id else None
    return PlayerRef.of(player) if player and player.deleted_at is None else None


def preview(match: Match) -> shapes.Preview:
    return shapes.Preview(
        host_name=None if match.host.deleted_at else match.host.display_name,
        size=match.size,
        taken=match.table.taken,
        preset=cast("engine.Preset", match.preset),
        rules=match.table.rules,
        clock=match.table.clock,
        status=cast("shapes.MatchStatus", match.status),
        seed_hash=engine.seed_hash(match.seed),
    )


def summary(match: Match, viewer: UUID, *, member: bool) -> shapes.MatchSummary:
    status, deadline = cast("shapes.MatchStatus", match.status), match.deadline if member else None
    return shapes.MatchSummary(match.id, match.version, status, match.turn_player_id == viewer, deadline, member)


def partija_record(partija: Partija) -> shapes.PartijaRecord:
    status = cast("shapes.PartijaStatus", partija.status)
    return shapes.PartijaRecord(partija.number, partija.dealer, status, partija.winner, partija.points, partija.hands)


def _seat(number: int, place: Place, people: People, view: engine.SeatView | None) -> shapes.SeatInfo:
    resigned = view is not None and not view.playing[number]
    return shapes.SeatInfo(
        seat=number,
        player=player_ref(people, place.player_id),
        bot=place.bot,
        status="resigned" if resigned else "absent" if place.absent else "playing",
        score=view.scores[number] if view else 0,
        card_count=view.card_counts[number] if view else 0,
        bank_seconds=place.bank,
        paused=place.paused,
    )


def _partija(match: Match, view: engine.SeatView) -> shapes.PartijaView:
    return shapes.PartijaView(
        number=view.number,
        dealer=view.dealer,
        turn=view.turn,
        phase=view.phase,
        direction=view.direction,
        top=view.top,
        color=view.color,
        pending=view.pending,
        exposed=view.exposed,
        draw_count=view.draw_count,
        discard_count=view.discard_count,
        deadline=match.deadline,
    )


def _you(seat: int, place: Place, view: engine.SeatView | None) -> shapes.You:
    if view is None:
        return shapes.You(seat, (), None, place.luck or None, ())
    return shapes.You(seat, view.hand, view.drawn, place.luck or None, view.legal_moves)
