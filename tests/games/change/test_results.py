import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.actions import interventions
from games.change import ratings
from games.fairplay import cli
from games.models import Match
from games.queries.exports import check_by_replay
from players.models import Player
from tests.support.api import guest, registered, sandbox, started

pytestmark = pytest.mark.django_db

# Nobody can go out, or be skipped twice, before each has had two moves.
LONG = {"hand_size": 10}


def take_turns(table, *seats):
    """Everybody draws and passes, until these seats have. The others' turns time out."""
    waiting = set(seats)
    while waiting:
        partija = table.view()["partija"]
        seat = partija["turn"]
        if seat not in seats:
            interventions.force_timeout(match_id=table.id, turn_version=Match.objects.get(pk=table.id).turn_version)
        elif partija["phase"] == "color":
            table.move(seat, {"type": "choose_color", "color": "red"})
        else:
            table.move(seat, "draw")
            table.move(seat, "pass")
            waiting.discard(seat)


def win(winner, loser):
    table = started(winner, loser, rules=LONG)
    table.play_enough_to_be_rated()
    return table.move(1, "resign")["match"]


def profile(caller):
    return caller.get(f"/players/{caller.id}")


def by_seat(view, field):
    return [each[field] for each in sorted(view["standings"], key=lambda each: each["seat"])]


def verify(table, tmp_path, change=lambda export: None):
    export = table.seats[0].get(f"/matches/{table.id}/export")
    change(export)
    (tmp_path / "match.json").write_text(json.dumps(export))
    return cli.main([str(tmp_path / "match.json")])


def test_a_rated_match_shows_each_change_once():
    anna, bob = registered("anna"), registered()
    view = win(anna, bob)
    anna.post(f"/matches/{view['id']}/rematch")
    assert (view["rated"], by_seat(view, "rating_change"), by_seat(view, "rank")) == (True, [138, -73], [1, 2])
    assert [profile(each)["rating"] for each in (anna, bob)] == [1138, 927]
    assert anna.get("/players/ ANNA") == profile(anna)


def test_a_match_that_is_resigned_at_once_rates_nobody():
    anna, bob = registered(), registered()
    table = started(anna, bob)
    assert table.view()["rated"] is True
    view = table.move(1, "resign")["match"]
    assert (view["rated"], by_seat(view, "rating_change")) == (False, [None, None])
    assert (profile(anna)["rating"], profile(bob)["rating"], profile(bob)["stats"]["losses"]) == (None, None, 1)


def test_wins_over_one_person_count_for_less_and_less_and_the_fifth_match_lists_both(time):
    anna, bob = registered(), registered()
    gains, listed = [], []
    for _ in range(6):
        gains.append(by_seat(win(anna, bob), "rating_change")[0])
        listed.append(len(anna.get("/leaderboard")["results"]))
    assert all(later < 0.7 * earlier for earlier, later in pairwise(gains))
    assert listed == [0, 0, 0, 0, 2, 2]
    assert by_seat(win(bob, anna), "rating_change")[0] > 100
    time.passes(days=91)
    assert by_seat(win(anna, bob), "rating_change")[0] > 100


def test_only_the_seats_with_a_real_part_are_rated():
    table = started(registered(), registered(), registered(), rules=LONG)
    take_turns(table, 1, 2)
    table.move(0, "resign")
    view = table.move(2, "resign")["match"]
    assert by_seat(view, "rating_change") == [None, 138, -73]


@pytest.mark.parametrize("in_person", [True, False])
def test_orders_are_a_real_part_for_a_player_who_gave_them_at_the_table(in_person):
    orders = {"forced": True, "play_drawn": True, "only_card": True}
    table = started(registered(), registered(), rules={"target": 10000}, clock={"max_timeouts": 100}, orders=orders)
    if in_person:
        table.seats[0].put(f"/matches/{table.id}/orders", orders)
    match = Match.objects.get(pk=table.id)
    for version in (1001, 1002):  # what the deal would give only by chance
        match.moves.create(version=version, seat=0, type="draw", by="order", at=match.created_at, events=[])
        match.moves.create(version=version + 2, seat=1, type="draw", by="player", at=match.created_at, events=[])
    table.seats[1].post(f"/matches/{table.id}/reclaim")
    assert table.move(1, "resign")["match"]["rated"] is in_person


def test_a_seat_that_its_stand_in_takes_to_the_end_ranks_below_those_who_stayed():
    table = sandbox("red-1", "blue-1 blue-2", "blue-9 wild", rules={"max_partijas": 1})
    interventions.put_bot_in_seat(match_id=table.id, seat=0)
    view = table.view()
    assert view["result"]["winners"] == [0]
    assert [(each["seat"], each["outcome"]) for each in view["standings"]] == [(1, "won"), (2, "lost"), (0, "lost")]
    assert profile(table.seats[0])["stats"]["wins"] == 0


def test_resigning_against_bots_is_a_loss_that_is_counted_apart_and_verifies(tmp_path):
    table = started(guest(), bots=["easy", "easy"])
    view = table.move(0, "resign")["match"]
    assert (view["status"], view["result"]) == ("finished", {"winners": [1, 2], "losers": [0], "reason": "conceded"})
    stats = profile(table.seats[0])["stats"]
    assert (stats["matches"], stats["against_bots"]["losses"]) == (0, 1)
    check_by_replay(Match.objects.get(pk=table.id))
    assert verify(table, tmp_path) == 0

    def other_winner(export):
        export["result"]["winners"] = export["moves"][-1]["events"][0]["result"]["winners"] = [1]

    assert verify(table, tmp_path, other_winner) == 1


def test_resigning_leaves_the_win_to_an_absent_player_but_no_rating(tmp_path):
    table = started(registered(), registered(), registered(), rules=LONG, clock={"bot_seconds": 10})
    take_turns(table, 0, 1)
    for seat in (1, 2):
        interventions.put_bot_in_seat(match_id=table.id, seat=seat)
    view = table.move(0, "resign")["match"]
    assert (view["result"]["winners"], by_seat(view, "outcome")) == ([1, 2], ["lost", "won", None])
    assert by_seat(view, "rating_change") == [-73, 0, None]
    assert verify(table, tmp_path) == 0


def test_a_resignation_stays_a_loss_when_the_others_desert_the_match():
    table = sandbox("red-1 red-2", "blue-1 blue-2", "blue-8 blue-9", clock={"turn_seconds": None})
    table.move(0, "resign")
    table.advance(90 * 86400)
    assert (table.view()["status"], table.view()["end_reason"]) == ("abandoned", "idle")
    assert [profile(each)["stats"]["losses"] for each in table.seats] == [1, 0, 0]


@pytest.mark.parametrize("policy", ["bot", "keep_passing"])
def test_alone_against_bots_the_match_waits_for_its_player(time, policy):
    clock = {"turn_seconds": 60, "max_timeouts": 2, "on_absence": policy}
    table = started(guest(), bots=["easy", "easy"], rules={"target": 10000}, clock=clock)
    assert [time.passes_and_sweeps(minutes=5) for _ in range(4)] == [1, 1, 0, 0]
    view = table.view()
    assert (view["status"], view["partija"]["turn"], view["partija"]["deadline"]) == ("active", 0, None)
    while (view := table.view())["partija"]["deadline"] is None:
        table.move(0, view["you"]["legal_moves"][-1])
    assert view["partija"]["deadline"] == time.later(seconds=60)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(5, 60), st.floats(0.5, 8.3)), min_size=2, max_size=5))
def test_a_winner_never_falls_and_a_sole_loser_never_rises(skills):
    players = Player.objects.bulk_create(Player(rating_mu=mu, rating_sigma=sigma) for mu, sigma in skills)
    ranks = [1] * (len(players) - 1) + [len(players)]
    entrants = [
        ratings.Entrant(player.id, ranks[at], may_gain=True, side=at, counts=True) for at, player in enumerate(players)
    ]
    *winners, loser = (change for _, change in ratings.rate(entrants, players[0].created_at).values())
    assert min(winners) >= 0 >= loser
