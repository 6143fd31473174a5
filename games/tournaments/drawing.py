"""Pairing a locked tournament's next round, from what is stored."""

from itertools import combinations

from django.db.models import F

from games.models import Pairing, Tournament
from games.tournaments import pairing
from games.tournaments.standings import standings
from players.social import blocks

Tables = list[list[str]]


def pair_next_round(tournament: Tournament) -> None:
    playing = tournament.entrants.filter(withdrawn=False)
    by_rating = playing.order_by(F("player__rating").desc(nulls_last=True), "pk").values_list("player", flat=True)
    ids = [str(player_id) for player_id in by_rating]
    blocked = [[str(one), str(other)] for one, other in blocks.among(playing.values("player"))]
    tables = (
        _league_round(tournament, ids, blocked)
        if tournament.format == "league"
        else _swiss_round(tournament, ids, blocked)
    )
    with_an_earlier = tournament.format == "league" and tournament.round and not tournament.round_every
    tournament.round += 1
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament, round=tournament.round, number=number, players=players, announces=not with_an_earlier
        )
        for number, players in enumerate(tables, 1)
    )


def _swiss_round(tournament: Tournament, ids: list[str], blocked: Tables) -> Tables:
    ranks = {str(line.player_id): line.rank for line in standings(tournament)}
    return _afresh(tournament, sorted(ids, key=ranks.__getitem__), blocked)


def _league_round(tournament: Tournament, ids: list[str], blocked: Tables) -> Tables:
    if not tournament.round:
        rounds = pairing.league(len(ids), tournament.table_size, tournament.rounds, blocked=_pairs(blocked, ids))
        tournament.schedule = [[[ids[at] for at in table] for table in tables] for tables in rounds]
        tournament.save(update_fields=["schedule"])
    scheduled: Tables = tournament.schedule[tournament.round]
    if sum(map(len, scheduled)) == len(ids):
        return scheduled
    # Somebody has withdrawn, and gaps would leave the tables uneven.
    return _afresh(tournament, ids, blocked)


def _afresh(tournament: Tournament, ids: list[str], blocked: Tables) -> Tables:
    earlier = list(tournament.pairings.values_list("players", flat=True))
    number = {player: at for at, player in enumerate(ids)}
    byes = [number[table[0]] for table in earlier if len(table) == 1 and table[0] in number]
    met = _pairs(earlier, ids)
    tables = pairing.swiss_round(len(ids), tournament.table_size, met=met, byes=byes, blocked=_pairs(blocked, ids))
    return [[ids[at] for at in table] for table in tables]


def _pairs(tables: Tables, ids: list[str]) -> list[pairing.Pair]:
    """Of those who are still playing, by their positions in `ids`."""
    number = {player: at for at, player in enumerate(ids)}
    return [pair for table in tables for pair in combinations([number[each] for each in table if each in number], 2)]
