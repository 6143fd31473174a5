"""How a match ends: finished by the rules, abandoned or cancelled."""

from typing import Literal

from games.change import ratings
from games.change.change import Change
from games.engine import MatchEnded
from games.models import By, Partija, Seat
from games.notices.outbox import Happening


def close(change: Change, status: Literal["finished", "abandoned", "cancelled"]) -> None:
    """End the match with the entry about to be recorded."""
    match, table = change.match, change.table
    change.happenings += [Happening("match_over", player_id, match.version + 1) for player_id in table.seated]
    match.status, match.ended_at, match.deadline = status, change.now, None
    table.turn = table.automatic_at = table.resting_until = None
    for occupant in table.occupants:
        occupant.paused = occupant.memory = None
    if match.state is None:
        # The invitations lapse, but `table.invited` stays, so that their links still show what became of the match.
        Seat.objects.filter(match=match, status="invited").delete()
        return
    Partija.objects.filter(match=match, status="active").update(status="unfinished", ended_at=change.now)
    _write_seats(change)


def give_up(change: Change, status: Literal["abandoned", "cancelled"], *, by: By, seat: int | None = None) -> None:
    close(change, status)
    change.record("abandon" if status == "abandoned" else "cancel", [MatchEnded(status, None)], by=by, seat=seat)


def abandon_if_deserted(change: Change) -> None:
    if change.match.status == "active" and not any(
        playing and occupant.player_id and not occupant.absent
        for occupant, playing in zip(change.table.occupants, change.match.dealt.playing, strict=True)
    ):
        give_up(change, "abandoned", by="system")


def _write_seats(change: Change) -> None:
    table, state = change.table, change.match.dealt
    new_ratings = ratings.rate(table.seated, state) if table.rated and state.result else {}
    seats = list(Seat.objects.filter(match=change.match).order_by("number"))
    for number, seat in enumerate(seats):
        seat.score, seat.partijas_won = state.scores[number], table.occupants[number].partijas_won
        seat.rating_after = new_ratings.get(number)
        if state.result:
            seat.outcome = "won" if number in state.result.winners else "lost"
    Seat.objects.bulk_update(seats, ["score", "partijas_won", "rating_after", "outcome"])
