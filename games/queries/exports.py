"""A match's whole record: for its export, and for checking it by replay."""

from collections.abc import Sequence
from typing import Any, cast
from uuid import UUID

import msgspec

from games import engine, fairplay
from games.models import Match, Move
from games.queries import projection, viewing
from games.queries.projection import People
from games.queries.rows import read_moves
from games.table.events import PERSONAL, RecordedEvent
from uno13_api.http.problems import Problem


def export_of(match: Match, viewer: UUID | None = None) -> fairplay.Export:
    """An ended match with its seed and every hand. Others' standing orders stay private even here."""
    if match.is_open:
        raise Problem("match_not_ended")
    table, state = match.table, match.state
    moves = read_moves(match.id, after=0, until=match.version)
    people = viewing.people_for(match, moves)
    return fairplay.Export(
        format=fairplay.FORMAT,
        format_version=match.format_version,
        rules_version=match.rules_version,
        id=match.id,
        status=cast("Any", match.status),
        preset=match.preset,
        rules=table.rules,
        clock=msgspec.to_builtins(table.clock),
        created_at=match.created_at,
        ended_at=match.ended_at,
        seed=match.seed,
        seed_hash=engine.seed_hash(match.seed),
        position=match.position,
        seats=[
            fairplay.ExportedSeat(
                seat=seat,
                player=_player(people, occupant.player_id),
                bot=occupant.bot,
                luck=occupant.luck or None,
                score=state.scores[seat] if state else 0,
            )
            for seat, occupant in enumerate(table.occupants)
        ],
        result=state.result if state else None,
        moves=_entries(moves, people, table.number_of(viewer)),
    )


def check_by_replay(match: Match) -> None:
    """Raise `fairplay.Mismatch` unless the log, replayed from the seed, gives the stored snapshot."""
    moves = read_moves(match.id, after=0, until=match.version)
    replayed = fairplay.replay(
        rules=match.table.rules,
        rules_version=match.rules_version,
        seed=match.seed,
        lucks=[occupant.luck for occupant in match.table.occupants],
        people=[occupant.bot is None for occupant in match.table.occupants],
        position=match.position,
        entries=_entries(moves, {}, None),
    )
    if len(moves) != match.version:
        raise fairplay.Mismatch(len(moves) + 1, "it is missing")
    if replayed != (engine.halt(match.state) if match.state and not match.is_open else match.state):
        raise fairplay.Mismatch(None, "the log does not lead to the stored snapshot")


def _entries(moves: Sequence[Move], people: People, seat: int | None) -> list[fairplay.ExportedEntry]:
    return [
        fairplay.ExportedEntry(
            version=move.version,
            partija=move.partija,
            seat=move.seat,
            type=move.type,
            by=projection.mover(move, seat),
            at=move.at,
            move=move.move,
            events=msgspec.json.decode(msgspec.json.encode([_event(event, people) for event in move.events])),
        )
        for move in moves
    ]


def _event(event: RecordedEvent, people: People) -> object:
    # Stored player ids become players, so that a deleted account is anonymous here too.
    return projection.event_view(event, people, None, None) if type(event) in PERSONAL else event


def _player(people: People, player_id: UUID | None) -> fairplay.ExportedPlayer | None:
    player = projection.player_ref(people, player_id)
    return fairplay.ExportedPlayer(player.id, player.username, player.display_name) if player else None
