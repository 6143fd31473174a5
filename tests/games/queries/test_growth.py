"""A page reads about as many rows as it shows, however many there are."""

from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.db import connection

from games.actions import lobby
from games.change import endings
from games.change.transaction import changing
from games.models import Match, Seat
from games.queries import catching_up, lists
from games.queries.opponents import HeadToHead, head_to_head
from games.streams import loading
from players.models import NameWord, Player
from tests.support.api import guest, started
from tests.support.query_work import rows_read

pytestmark = pytest.mark.django_db

MANY = 600
FEW = 60
HOUR = timedelta(hours=1)


def read_for(call, without=("seqscan", "mergejoin")):
    """Those two ways suit only tables as small as these."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE games_match, games_seat, players_player, players_nameword, players_block")
        for way in without:
            cursor.execute(f"SET LOCAL enable_{way} = off")
    return rows_read(call)


def pages(caller, url):
    while url:
        page = caller.get(url)
        yield url, page["results"]
        url = page["next"]


def copies_of(match_id, player, count=MANY):
    """Each newer than the last, with that player's seat alone."""
    row = Match.objects.filter(pk=match_id).values().get()
    seat = Seat.objects.filter(match=match_id, player=player.id).values("player_id", "status", "ending").get()
    matches = Match.objects.bulk_create(
        Match(**row | {"id": uuid4(), "join_code": uuid4().hex[:8], "created_at": row["created_at"] + HOUR * number})
        for number in range(count)
    )
    return Seat.objects.bulk_create(Seat(match=match, **seat) for match in matches)


def hand_out(seats):
    """To a player each: among a handful of players, PostgreSQL expects any of them to sit everywhere."""
    for seat, player in zip(seats, ranked_annas([1000] * len(seats)), strict=True):
        seat.player = player
    Seat.objects.bulk_update(seats, ["player"])


def one_of_each(player):
    """A match's id for each status."""
    made = {status: started(player, guest()) for status in ("abandoned", "finished", "active")}
    made["finished"].move(0, "resign")
    with changing(made["abandoned"].id) as change:
        endings.give_up(change, "idle", by="system")
    ids = {status: player.create()["id"] for status in ("cancelled", "waiting")}
    player.post(f"/matches/{ids['cancelled']}/leave", expect=204)
    return ids | {status: table.id for status, table in made.items()}


def ranked_annas(ratings):
    players = Player.objects.bulk_create(
        Player(username=f"p{number}", username_key=f"p{number}", on_leaderboard=True, rating=rating)
        for number, rating in enumerate(ratings)
    )
    NameWord.objects.bulk_create(NameWord(player=each, word=word) for each in players for word in ("anna", "anna b"))
    return players


def test_each_match_is_listed_under_its_status_alone():
    anna = guest()
    made = one_of_each(anna)
    listed = {status: [view["id"] for view in anna.get(f"/matches?status={status}")["results"]] for status in made}
    assert listed == {status: [match_id] for status, match_id in made.items()}
    assert [str(each.id) for each in loading.summaries(anna.player.id)] == [made["active"], made["waiting"]]


@pytest.mark.services
@pytest.mark.parametrize("many", ["finished", "cancelled", "abandoned", "active"])
def test_a_players_lists_pass_over_their_other_matches(many):
    anna = guest()
    copies_of(one_of_each(anna)[many], anna)

    calls = {"/invitations", "/matches?limit=5", anna.get("/matches?limit=300")["next"].replace("=300", "=5")}
    calls |= {f"/matches?status={status}&limit=5" for status in ("finished", "cancelled", "abandoned", "active")}
    read = {path: read_for(lambda path=path: anna.get(path)) for path in calls}
    if many != "active":
        read["open"] = read_for(lambda: lists.open_matches_of(anna.player.id))
        read["room"] = read_for(lambda: lobby.has_room(anna.player))
    assert {path: rows for path, rows in read.items() if rows > FEW} == {}


@pytest.mark.services
def test_a_players_open_matches_are_read_without_everybody_elses():
    anna, other, running = guest(), guest(), 40
    made = one_of_each(anna)
    copies_of(made["active"], anna, running - 2)
    copies_of(made["finished"], anna)
    hand_out(copies_of(started(other, guest()).id, other))
    # Left to itself, PostgreSQL may read through so few seats, but it must not read through the matches too.
    assert read_for(lambda: loading.summaries(anna.player.id), without=()) <= Seat.objects.count() + running
    assert read_for(lambda: loading.summaries(anna.player.id)) == 2 * running
    assert read_for(lambda: loading.open_versions([anna.player.id])) == 2 * running


@pytest.mark.services
def test_catching_up_reads_no_ended_match_and_each_open_one_twice_at_most(monkeypatch):
    monkeypatch.setattr(catching_up, "MOST_VIEWS", 10)
    anna, known, running = guest(), {}, 30
    made = one_of_each(anna)
    copies_of(made["active"], anna, running - 2)
    copies_of(made["cancelled"], anna)

    def page():
        known.update((view["id"], view["tag"]) for view in anna.post("/me/sync", {"known": known})["matches"])

    read = [read_for(page) for _ in range(3)]
    assert len(known) == running
    for rows, matches in zip(read, (10, 10, running), strict=True):
        assert 0 < rows - running - matches <= 10  # the token, and the players


@pytest.mark.services
def test_a_head_to_head_reads_the_shorter_history():
    anna, bruno = guest(), guest()
    copies_of(one_of_each(anna)["finished"], anna)
    started(anna, bruno).move(1, "resign")
    for one, other, record in ((anna, bruno, HeadToHead(1, 1, 0)), (bruno, anna, HeadToHead(1, 0, 1))):
        assert head_to_head(one.player, other.player) == record
        assert read_for(partial(head_to_head, one.player, other.player)) <= FEW


@pytest.mark.services
@pytest.mark.parametrize("status", ["waiting", "active"])
def test_the_lobby_looks_for_blocked_players_only_at_the_tables_that_it_shows(status):
    anna, host = guest(), guest()
    anna.put(f"/me/blocks/{guest().id}", expect=204)
    match_id = host.create(visibility="public", bots=["easy"] * (status == "active"))["id"]
    hand_out(copies_of(match_id, host))
    assert len(anna.get(f"/lobby?status={status}&limit=5")["results"]) == 5
    assert read_for(lambda: anna.get(f"/lobby?status={status}&limit=5")) <= FEW


def test_a_list_goes_by_when_the_match_was_made_not_by_when_the_player_came(time):
    anna, host, made = guest(), guest(), []
    for size in (2, 3, 2):
        made.append(host.create(size=size, visibility="public")["id"])
        time.passes(minutes=1)
    for match_id in reversed(made):
        anna.post(f"/matches/{match_id}/join")
        time.passes(minutes=1)
    assert [page[0]["id"] for _, page in pages(anna, "/matches?limit=1")] == made[::-1]


@pytest.mark.services
@pytest.mark.parametrize("path", ["/leaderboard?", "/players?q=an&"])
def test_no_page_of_players_reads_those_on_other_pages_even_if_all_tie(path):
    ranked_annas([1000] * MANY)
    Player.objects.bulk_create(Player(username=f"a{number}", username_key=f"a{number}") for number in range(MANY))
    anna = guest()
    urls = [url.replace("limit=200", "limit=5") for url, _ in pages(anna, f"{path}limit=200")]
    read = [read_for(lambda url=url: anna.get(url)) for url in urls]
    assert len(read) == 3
    assert max(read) <= FEW


@pytest.mark.parametrize("limit", [1, 2, 4])
def test_the_leaderboard_gives_each_player_once_through_ties(limit):
    players = sorted(ranked_annas([900, 1000, 1000, 1000, 1100, 1100, 800]), key=lambda each: (-each.rating, each.id))
    listed = [each["id"] for _, page in pages(guest(), f"/leaderboard?limit={limit}") for each in page]
    assert listed == [str(each.id) for each in players]
