"""What the web table's home page calls when it opens (pages/home.js), and players' pages, with many matches."""

from functools import partial

from games.actions import interventions
from games.change import endings
from games.change.transaction import changing
from games.models import Match
from games.streams import loading
from tests.benchmarks import population, tenfold

OPEN, ENDED = 50, 2000
ENDINGS = {"finished": 0.96, "cancelled": 0.03, "abandoned": 0.01}
OTHERS_FOR_EACH = 2  # other people's matches, for each of the player's
LISTS = {"finished": 5, "cancelled": 3, "abandoned": 3}


def run(stand):
    running, ended = max(2, stand.scaled(OPEN)), stand.scaled(ENDED)
    title = f"{running:,} open and {ended:,} ended matches, then {10 * running:,} and {10 * ended:,}"
    tenfold.compare(stand, title, lambda times: _calls(running * times, ended * times))


def _calls(running, ended):
    _populate(running, ended)
    call, known = tenfold.caller(0), {}
    _catch_up(call, known)
    assert len(known) == running
    lists = [f"/matches?status={status}&limit={limit}" for status, limit in LISTS.items()]
    small = ["/me", "/me/friends?limit=49", "/seeks?status=waiting", "/tournaments?mine=true&limit=3"]
    small += ["/clubs?mine=true&limit=5"]
    return {
        **{path: tenfold.get(call, path) for path in (*small, *lists)},
        "/stream-tickets": (partial(call, "POST", "/stream-tickets", expect=201), tenfold.ONE_PAGE),
        "/me/stream, its first events": (partial(loading.summaries, population.player_id(0)), tenfold.EVERYTHING),
        "/me/stream, a check": (partial(loading.open_versions, [population.player_id(0)]), tenfold.EVERYTHING),
        "/me/sync, every page": (lambda: _catch_up(call, {}), tenfold.EVERYTHING),
        "/me/sync, nothing changed": (partial(_catch_up, call, known), tenfold.EVERYTHING),
        "the player's page, with stats": (partial(tenfold.caller(1), "GET", "/players/player0"), tenfold.EVERYTHING),
        "another's page, head to head": tenfold.get(call, "/players/player7"),
    }


def _catch_up(call, known):
    more = True
    while more:
        changes = call("POST", "/me/sync", {"known": known})
        known |= {view["id"]: view["tag"] for view in changes["matches"]}
        more = changes["more"]


def _populate(running, ended):
    """Other people's matches are the newest, then the player's open ones. Rare endings lie deepest, at worst."""
    players = max(8, ended // 4)
    population.add_players(players)
    others = [_template(range(1, 3), "finished"), _template(range(1, 4), "active")]
    own = {status: _template(range(2), status) for status in (*ENDINGS, "active")}
    population.add_copies(others, count=OTHERS_FOR_EACH * ended, players=players, first=1, logs=False)
    shares = {"active": running} | {status: max(1, round(share * ended)) for status, share in ENDINGS.items()}
    for status, count in shares.items():
        population.add_copies([own[status]], count=count - 1, players=players, first=1, kept=1, logs=False)
    population.settle()


def _template(numbers, status):
    if status == "finished":
        match = population.played_match(numbers, entries=1000, rules={"hand_size": 2, "max_partijas": 1})
    else:
        match = population.played_match(numbers, entries=6)
    if status == "cancelled":
        interventions.cancel_match(match_id=match.id)
    elif status == "abandoned":
        with changing(match.id) as change:
            endings.give_up(change, "idle", by="system")
    return Match.objects.get(pk=match.id, status=status)
