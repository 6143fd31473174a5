"""Writing down how an ended match went for each seat: its score, rank, outcome and rating."""

from collections import Counter
from typing import Literal

from django.db.models import Count

from games import engine
from games.change import ratings
from games.change.change import Change
from games.engine.sides import sides_of
from games.models import Move, Seat
from games.table import standings
from games.table.events import SeatsRanked
from games.table.standings import Standing

REAL_PART = 2  # turn moves of one's own


def settle(change: Change) -> list[SeatsRanked]:
    table, state = change.table, change.match.dealt
    seats = list(Seat.objects.filter(match=change.match).order_by("number"))
    for number, seat in enumerate(seats):
        seat.score, seat.partijas_won = state.scores[number], table.occupants[number].partijas_won
        seat.outcome = "" if state.playing[number] else "lost"  # whatever became of the match afterwards
    events = [_rank(change, seats)] if state.result else []
    Seat.objects.bulk_update(seats, ["score", "partijas_won", "rank", "rating_after", "outcome"])
    return events


def _rank(change: Change, seats: list[Seat]) -> SeatsRanked:
    table, state = change.table, change.match.dealt
    absent = [occupant.absent for occupant in table.occupants]
    ranks, parts = standings.ranks(state, absent), _real_parts(change)
    sides = sides_of(table.rules, len(seats))
    taking_part = {sides[number] for number in parts}
    entrants = [
        ratings.Entrant(
            occupant.player_id,
            ranks[number],
            may_gain=parts.get(number, False) and state.playing[number] and not absent[number],
            side=sides[number],
            counts=number in parts,
        )
        for number, occupant in enumerate(table.occupants)
        if occupant.player_id and sides[number] in taking_part
    ]
    table.rated = table.rated and len(taking_part) > 1
    rated = ratings.rate(entrants, change.now) if table.rated else {}
    table.standings = []
    undecided = state.result is not None and state.result.reason == "time" and max(ranks) == 1
    for number, seat in enumerate(seats):
        outcome: Literal["won", "lost"] | None = "lost"
        if ranks[number] == 1:
            outcome = None if undecided or (absent[number] and number not in parts) else "won"
        seat.rank, seat.outcome = ranks[number], outcome or ""
        seat.rating_after, rating_change = rated.get(seat.player_id, (None, None)) if seat.player_id else (None, None)
        table.standings.append(Standing(number, ranks[number], outcome, rating_change))
    table.standings.sort(key=lambda standing: standing.rank)
    return SeatsRanked(table.standings, table.rated)


def _real_parts(change: Change) -> dict[int, bool]:
    """The seats whose players had a real part, and whether they made most of the seat's moves.

    The moves of orders are the player's own, once the player has acted in person after the deal.
    """
    turns = (*engine.TURN_MOVES, "timeout")
    stored = Move.objects.filter(match=change.match, type__in=turns).values_list("seat", "by").annotate(Count("pk"))
    made = Counter({(seat, by): count for seat, by, count in stored})
    made.update((entry.seat, entry.by) for entry in change.entries if entry.type in turns)
    parts = {}
    for seat, occupant in enumerate(change.table.occupants):
        own = made[seat, "player"] + made[seat, "order"]
        if own >= REAL_PART and (occupant.last_moved_at or occupant.gave_orders):
            parts[seat] = own >= made[seat, "bot"]
    return parts
