"""The leaderboard (pages/leaderboard.js) and the search for players (people/search.js)."""

from django.core import signing

from games.queries.statistics import leaderboard
from tests.benchmarks import population, tenfold

PLAYERS = 100_000
SEARCHES = {
    "pl": "that fits everybody",
    "anna": "for a common first name",
    "zalitis": "for a common surname",
    "player9": "that fits the last ninth of the usernames",
    "player777": "that fits a thousandth of them",
    "nobody": "that fits nobody",
}


def run(stand):
    count = stand.scaled(PLAYERS)
    tenfold.compare(stand, f"{count:,} players, then {10 * count:,}", lambda times: _calls(count * times))


def _calls(count):
    population.add_players(1)
    population.add_crowd(count - 1, first=1)
    population.settle()
    call = tenfold.caller(0)
    searches = {f"a search {kind}": f"/players?q={typed}&limit=10" for typed, kind in SEARCHES.items()}
    paths = {
        "/leaderboard?limit=50": "/leaderboard?limit=50",
        "the same, halfway down": f"/leaderboard?limit=50&cursor={_halfway()}",
        "/players/{id}": f"/players/{population.player_id(0)}",
        **searches,
        "the second page of a search": call("GET", "/players?q=anna&limit=10")["next"],
    }
    return {name: tenfold.get(call, path) for name, path in paths.items()}


def _halfway():
    """The cursor that thousands of pages would lead to: late among those who share the commonest rating."""
    rating = leaderboard().order_by("rating").values_list("rating", flat=True)[leaderboard().count() // 2]
    last = leaderboard().filter(rating=rating).latest("id")
    return signing.Signer(salt="cursor players.Player -rating id").sign_object([rating, str(last.id)])
