"""What one viewer may see of a match, built field by field for REST and streams alike. Cards: `engine.visibility`."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, cast, get_args
from uuid import UUID

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from games import engine
from games.models import By, Match, Move, Partija
from games.queries import replies
from games.table import Occupant, events
from games.table.events import PERSONAL, RecordedEvent
from games.table.stored import LastMove
from players.accounts.replies import PlayerRef
from players.models import Player

People = Mapping[UUID, Player]

_PUBLIC = frozenset(get_args(events.PublicEvent))


class _Shared(NamedTuple):
    state: engine.State | None
    public: replies.MatchView
    public_hash: hashlib.blake2b


class Projection:
    """A match as it stands. What every viewer sees of it is built once, and each one's own part is added to that."""

    def __init__(self, match: Match, people: People) -> None:
        self.match, self.people = match, people
        self._shared: _Shared | None = None

    def view(self, viewer: UUID) -> replies.MatchView:
        match, table = self.match, self.match.table
        state, public, public_hash = self._shared = self._shared or _shared(match, self.people)
        seat = table.number_of(viewer)
        own: dict[str, Any] = {
            "join_code": match.join_code if seat is not None and match.status == "waiting" else None,
            "hosting": viewer == match.host_id,
            "you": None if seat is None else _you(seat, table.occupants[seat], state, match.unread.get(viewer, 0)),
            "last_move": table.last_move and _entry(table.last_move, self.people, viewer, seat),
        }
        # A hash of the view itself, so it follows every field that is given, and tells nothing that they don't.
        tag = public_hash.copy()
        tag.update(msgspec.json.encode(own))
        return replace(public, **own, tag=tag.hexdigest(), server_time=match.now())


def match_view(match: Match, people: People, viewer: UUID) -> replies.MatchView:
    return Projection(match, people).view(viewer)


def entry_views(match: Match, moves: Iterable[Move | LastMove], people: People, viewer: UUID) -> list[replies.Entry]:
    seat = match.table.number_of(viewer)
    return [_entry(move, people, viewer, seat) for move in moves]


def mover(move: Move | LastMove, seat: int | None) -> By:
    """Standing orders are private: to the others, their moves are the player's."""
    return "player" if move.by == "order" and move.seat != seat else cast("By", move.by)


def event_view(event: RecordedEvent, people: People, viewer: UUID | None, seat: int | None) -> replies.ShownEvent:
    if type(event) in _PUBLIC:
        return cast("events.PublicEvent", event)
    if type(event) not in PERSONAL:
        return engine.see(cast("engine.Event", event), seat)
    event = cast("events.PersonalEvent", event)
    player = player_ref(people, event.player_id)
    match event:
        case events.SeatTaken():
            return replies.Joined(event.seat, player, event.bot, event.bank_seconds, event.invitation)
        case events.InvitationMade():
            return replies.Invited(player)
        case events.InvitationDropped():
            return replies.Declined(player, event.invitation)
        case events.ProfileFollowed():
            return replies.PlayerChanged(event.seat, event.invitation, player)
        case events.LuckGiven():
            # By player, not by seat: seats are renumbered when somebody leaves the lobby.
            return replies.LuckSet(event.luck if event.player_id == viewer else UNSET)


def named_in(moves: Iterable[Move]) -> set[UUID]:
    """The players that these entries mention, some of whom may have left since."""
    personal = (event for move in moves for event in move.events if type(event) in PERSONAL)
    return {player_id for event in personal if (player_id := cast("events.PersonalEvent", event).player_id)}


def player_ref(people: People, player_id: UUID | None) -> PlayerRef | None:
    player = people.get(player_id) if player_id else None
    return PlayerRef.of(player) if player and player.deleted_at is None else None


def preview(match: Match) -> replies.Preview:
    return replies.Preview(
        host_name=match.host.display_name if match.host and not match.host.deleted_at else None,
        size=match.size,
        taken=match.table.taken,
        preset=cast("engine.Preset", match.preset),
        rules=match.table.rules,
        clock=match.table.clock,
        status=cast("replies.MatchStatus", match.status),
        seed_hash=engine.seed_hash(match.seed),
    )


def summary(match: Match, viewer: UUID, *, member: bool) -> replies.MatchSummary:
    status, deadline = cast("replies.MatchStatus", match.status), match.deadline if member else None
    return replies.MatchSummary(match.id, match.version, status, match.turn_player_id == viewer, deadline, member)


def partija_record(partija: Partija) -> replies.PartijaRecord:
    status = cast("replies.PartijaStatus", partija.status)
    return replies.PartijaRecord(partija.number, partija.dealer, status, partija.winner, partija.points, partija.hands)


def _shared(match: Match, people: People) -> _Shared:
    state = match.state if match.is_open else match.state and engine.halt(match.state)
    public = _public_view(match, people, state)
    return _Shared(state, public, hashlib.blake2b(msgspec.json.encode(public), digest_size=8))


def _public_view(match: Match, people: People, state: engine.State | None) -> replies.MatchView:
    table, view = match.table, engine.seat_view(state, None) if state else None
    return replies.MatchView(
        id=match.id,
        tag="",
        name=match.name or None,
        status=cast("replies.MatchStatus", match.status),
        version=match.version,
        server_time=match.created_at,
        created_at=match.created_at,
        updated_at=table.updated_at or match.created_at,
        ended_at=match.ended_at,
        visibility=cast("replies.Visibility", match.visibility),
        chat=cast("replies.ChatMode", match.chat),
        join_code=None,
        host=table.number_of(match.host_id),
        hosting=False,
        size=match.size,
        preset=cast("engine.Preset", match.preset),
        rules=table.rules,
        clock=table.clock,
        seed_hash=engine.seed_hash(match.seed),
        invited=[player for each in table.invited if match.is_open and (player := player_ref(people, each))],
        rematch=match.rematch_id,
        club=match.club_id,
        tournament=match.tournament_id,
        ends_by=table.ends_by,
        seats=[_seat(number, occupant, people, view) for number, occupant in enumerate(table.occupants)],
        partija=_partija(match, view) if view else None,
        you=None,
        result=match.state.result if match.state else None,
        rated=_is_rated(match),
        standings=table.standings,
        end_reason=table.end_reason,
        last_move=None,
    )


def _entry(move: Move | LastMove, people: People, viewer: UUID, seat: int | None) -> replies.Entry:
    return replies.Entry(
        version=move.version,
        partija=move.partija,
        seat=move.seat,
        type=cast("replies.EntryType", move.type),
        by=mover(move, seat),
        at=move.at,
        events=[event_view(event, people, viewer, seat) for event in move.events],
    )


def _is_rated(match: Match) -> bool:
    if match.status == "waiting":  # a guest can still register
        return not (match.sandbox or match.table.friendly or match.table.has_bots)
    return match.table.rated and match.status in ("active", "finished")


def _seat(number: int, occupant: Occupant, people: People, view: engine.SeatView | None) -> replies.PublicSeat:
    resigned = view is not None and not view.playing[number]
    return replies.PublicSeat(
        seat=number,
        player=player_ref(people, occupant.player_id),
        bot=occupant.bot,
        side=occupant.side,
        status="resigned" if resigned else "absent" if occupant.absent else "playing",
        score=view.scores[number] if view else 0,
        card_count=view.card_counts[number] if view else 0,
        bank_seconds=occupant.bank,
        paused=occupant.paused,
    )


def _partija(match: Match, view: engine.SeatView) -> replies.PartijaView:
    return replies.PartijaView(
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


def _you(seat: int, occupant: Occupant, state: engine.State | None, unread: int) -> replies.You:
    if state is None:
        return replies.You(seat, (), None, occupant.luck or None, (), False, 0, unread)
    view = engine.seat_view(state, seat)
    return replies.You(
        seat,
        view.hand,
        view.drawn,
        occupant.luck or None,
        view.legal_moves,
        occupant.plan is not None,
        occupant.since,
        unread,
    )
