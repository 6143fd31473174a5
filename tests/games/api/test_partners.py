"""Partners over HTTP: choosing sides, the start, ratings and exports."""

import json
from functools import reduce

import pytest

from games.fairplay.cli import main as verify
from games.models import Match
from tests.games import reducer
from tests.games.queries.test_events import derivable
from tests.support.api import Caller, Table, guest, registered, sandbox

pytestmark = pytest.mark.django_db

PARTNERS = {"partners": True, "max_partijas": 1}


def gathered(people, sides, **body):
    host, *others = people
    match = host.create(rules=PARTNERS, visibility="public", side=sides[0], **body)
    for other, side in zip(others, sides[1:], strict=True):
        other.post(f"/matches/{match['id']}/join", {"side": side})
    return match["id"]


def table_of(match_id, people):
    by_id = {each.id: each for each in people}
    return Table(match_id, [by_id[seat["player"]["id"]] for seat in people[0].view(match_id)["seats"]])


def test_those_who_choose_one_side_sit_opposite_and_the_log_leads_there(tmp_path):
    people = anna, bruno, cesis, dita = [guest() for _ in range(4)]
    match_id = gathered([anna, bruno], [1, 0])
    before = anna.view(match_id)
    assert [seat["side"] for seat in before["seats"]] == [1, 0]
    bruno.post(f"/matches/{match_id}/join", {"side": 1, "luck": "x7Tq"})
    assert cesis.post(f"/matches/{match_id}/join", {"side": 1}, 409)["code"] == "match_full"
    for late in (cesis, dita):
        late.post(f"/matches/{match_id}/join")

    view, table = anna.view(match_id), table_of(match_id, people)
    assert (table.seats, [seat["side"] for seat in view["seats"]]) == ([cesis, anna, dita, bruno], [0, 1, 0, 1])
    assert (view["host"], view["you"]["seat"]) == (1, 1)
    assert derivable(reduce(reducer.reduce, anna.log(match_id, before["version"]), before)) == derivable(view)

    assert table.play_on()["result"]["winners"] in ([0, 2], [1, 3])
    assert sum(seat.partijas_won for seat in Match.objects.get().seats.all()) == 2
    (tmp_path / "match.json").write_text(json.dumps(anna.get(f"/matches/{match_id}/export")))
    assert verify([str(tmp_path / "match.json"), "--luck", "x7Tq"]) == 0


def test_without_the_option_no_seat_has_a_side():
    assert {seat["side"] for seat in guest().create(bots=["easy"])["seats"]} == {None}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"rules": PARTNERS, "size": 5}, "size"),
        ({"rules": PARTNERS, "size": 2}, "size"),
        ({"side": 0}, "side"),
        ({"rules": PARTNERS, "side": 2}, "side"),
    ],
)
def test_an_impossible_table_is_refused_by_name(body, field):
    assert list(guest().post("/matches", body, 400)["errors"]) == [field]


def test_it_starts_early_only_with_an_even_number_from_four():
    people = [guest() for _ in range(5)]
    path = f"/matches/{gathered(people, [2, None, 2, 0, None], size=6)}"
    assert people[0].post(f"{path}/start", expect=409)["code"] == "too_few_players"
    people[4].post(f"{path}/leave", expect=204)
    sides = {seat["player"]["id"]: seat["side"] for seat in people[0].post(f"{path}/start")["seats"]}
    assert sides[people[0].id] == sides[people[2].id] != sides[people[1].id] == sides[people[3].id]


def test_a_rematch_keeps_the_sides():
    people = [guest() for _ in range(4)]
    old = table_of(gathered(people, [0, 0, 1, 1]), people)
    for seat in (1, 3):
        old.move(seat, "resign")
    for caller in reversed(people):
        new = caller.post(f"/matches/{old.id}/rematch")
    sides = {seat["player"]["id"]: seat["side"] for seat in new["seats"]}
    assert [sides[each.id] for each in people] == [0, 0, 1, 1]


def test_partners_are_rated_as_a_team():
    people = [registered() for _ in range(4)]
    match_id = gathered(people[:3], [0, 1, 0])
    Match.objects.filter(id=match_id).update(seed="13" * 32)
    people[3].post(f"/matches/{match_id}/join")
    standings = table_of(match_id, people).play_on()["standings"]
    first, second, third, fourth = (each["rating_change"] for each in standings)
    assert ([each["rank"] for each in standings], first == second > 0 >= third == fourth) == ([1, 1, 3, 3], True)


def test_bots_play_a_whole_match_beside_a_person():
    host = guest()
    match = host.create(rules=PARTNERS, bots=["easy", "normal", "hard"])
    assert Table(match["id"], [host]).play_on()["status"] == "finished"


def test_the_sandbox_takes_partners_and_refuses_what_cannot_be():
    hands = ("red-1", "blue-1", "blue-2", "blue-3")
    assert [seat["side"] for seat in sandbox(*hands, rules=PARTNERS).view()["seats"]] == [0, 1, 0, 1]
    body = {"hands": [[card] for card in hands], "top": "red-5", "rules": PARTNERS}
    for wrong in ({"scores": [1, 2, 3, 4]}, {"scores": [200, 0, 200, 0]}, {"hands": body["hands"][:3]}):
        assert Caller().post("/sandbox/matches", body | wrong, 400)["errors"].keys() == wrong.keys()
