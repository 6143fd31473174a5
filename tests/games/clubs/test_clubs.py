"""A club's season, as its organiser would run it."""

import pytest

from games.clubs import members
from games.fairplay.cli import main as verify
from games.tournaments.rounds import tend_due
from tests.games.clubs.club import Club
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered
from tests.support.staff import Staff

pytestmark = pytest.mark.django_db


def test_a_private_club_is_reached_by_its_code_and_a_public_ones_inside_by_joining():
    private, public, stranger = Club(), Club(visibility="public"), guest()
    assert (private.made["role"], private.roles(private.members[0])) == ("organiser", ["organiser", "member", "member"])
    assert [(each["id"], each["role"], each["join_code"]) for each in stranger.get("/clubs")["results"]] == [
        (public.id, None, None)
    ]
    stranger.post(f"{private.path}/join", expect=404)
    assert stranger.get(f"{private.path}?code={private.made['join_code']}")["members"] == 3
    for rest in ("members", "matches", "standings"):
        stranger.get(f"{private.path}/{rest}", 404)
        assert stranger.get(f"{public.path}/{rest}", 403)["code"] == "not_member"
    assert stranger.post(f"{public.path}/join")["role"] == "member"


def test_an_organiser_sets_up_a_match_without_a_seat_and_members_watch_it(tmp_path):
    club = Club(3)
    anna, bruno, watcher = club.members
    match_id = club.match(anna, bruno)
    view = watcher.view(match_id)
    assert (view["status"], view["size"], view["host"], view["you"], view["club"]) == ("active", 2, None, None, club.id)
    guest().get(f"/matches/{match_id}", 404)
    assert [each["id"] for each in watcher.get(f"{club.path}/matches?status=active")["results"]] == [match_id]
    bruno.move(match_id, "resign")
    (tmp_path / "match.json").write_bytes(watcher.call("GET", f"/matches/{match_id}/export").content)
    assert verify([str(tmp_path / "match.json")]) == 0


def test_an_organiser_with_no_seat_can_start_or_cancel_the_match():
    club = Club(3)
    body = {"club": club.id, "seated": False, "invite": [each.id for each in club.members], "bots": ["easy"] * 2}
    paths = [f"/matches/{club.organiser.create(**body)['id']}" for _ in range(2)]
    assert club.organiser.post(f"{paths[0]}/start", expect=409)["code"] == "too_few_players"
    club.members[0].post(f"{paths[0]}/join")
    assert club.organiser.post(f"{paths[0]}/start")["size"] == 3
    club.organiser.post(f"{paths[1]}/leave", expect=204)
    assert club.organiser.get(paths[1])["status"] == "cancelled"


def test_only_members_sit_in_its_matches_and_only_organisers_stand_aside():
    club, stranger = Club(), guest()
    anna, bruno = club.members
    made = anna.create(club=club.id, visibility="public", size=3)
    assert stranger.post("/join", {"code": made["join_code"]}, 403)["code"] == "not_member"
    assert stranger.get("/lobby")["results"] == []
    assert anna.post(f"/matches/{made['id']}/invitations", {"player": stranger.id}, 403)["code"] == "not_member"
    assert anna.post("/matches", {"club": club.id, "invite": [stranger.id]}, 403)["code"] == "not_member"
    assert anna.post("/matches", {"club": club.id, "seated": False, "invite": [bruno.id]}, 403)["code"] == "not_host"
    assert list(anna.post("/matches", {"seated": False, "invite": [bruno.id]}, 400)["errors"]) == ["seated"]
    assert list(stranger.post("/matches", {"club": club.id}, 400)["errors"]) == ["club"]
    assert bruno.post(f"/matches/{anna.create(club=club.id)['id']}/join")["status"] == "active"


def test_the_seasons_table_counts_the_matches_that_ended_in_it(time):
    club = Club()
    anna, bruno = club.members
    for loser in (bruno, bruno, anna):
        loser.move(club.match(anna, bruno), "resign")
        time.passes(days=1)
    club.match(anna, bruno)
    assert club.season() == [(1, anna.id, 12, 3), (2, bruno.id, 6, 3)]
    assert club.season("from=2027-01-13") == [(1, bruno.id, 6, 1), (2, anna.id, 0, 1)]
    assert (
        club.season("to=2027-01-12")
        == club.season("to=2027-01-13T13:00:00%2B02:00")
        == club.season("to=2027-01-14T07:48:00%2B20:48")
        == [(1, anna.id, 12, 2), (2, bruno.id, 0, 2)]
    )
    assert list(anna.get(f"{club.path}/standings?from=0001-01-01T00:00:00%2B05:00", 400)["errors"]) == ["from"]


def test_a_clubs_tournament_is_for_its_members_and_any_organiser_runs_it():
    club = Club(3)
    anna, bruno, deputy = club.members
    body = {"name": "Cup", "format": "swiss", "table_size": 2, "rounds": 1, "club": club.id}
    assert anna.post("/tournaments", body, 403)["code"] == "not_host"
    cup = Event([anna, bruno], organiser=club.organiser, club=club.id, start=False, rounds=1)
    cup.join(guest(), 404)
    club.organiser.put(f"{club.path}/members/{deputy.id}", {"role": "organiser"})
    deputy.post(f"{cup.path}/start")
    cup.decide()
    assert [line[2] for line in club.season()] == [6, 0]


def test_a_removed_member_sees_no_more_than_the_matches_that_they_sat_in():
    club = Club(3)
    anna, bruno, gone = club.members
    sat_in, watched = club.match(anna, gone), club.match(anna, bruno)
    invited = anna.create(club=club.id, invite=[gone.id])["id"]
    cup = Event(club.members, organiser=club.organiser, club=club.id, table_size=3)
    assert anna.delete(f"{club.path}/members/{gone.id}", 403)["code"] == "not_host"
    club.organiser.delete(f"{club.path}/members/{gone.id}")
    tend_due()

    assert gone.view(sat_in)["you"]["hand"]
    for path in (club.path, f"{club.path}/matches", cup.path, f"/matches/{watched}", f"/matches/{invited}"):
        gone.get(path, 404)
    assert (cup.standings()[gone.id]["withdrawn"], club.join(gone, 403)["code"]) == (True, "not_accepting")
    gone.move(sat_in, "resign")
    assert gone.post(f"/matches/{sat_in}/rematch")["club"] is None
    club.organiser.put(f"{club.path}/members/{gone.id}", {"role": "member"})
    assert gone.get(club.path)["members"] == 4


def test_a_club_always_has_an_organiser():
    club = Club()
    anna, bruno = club.members
    assert (
        club.organiser.put(f"{club.path}/members/{club.organiser.id}", {"role": "member"}, 409)["code"]
        == "last_organiser"
    )
    club.organiser.post(f"{club.path}/leave", expect=204)
    assert (club.roles(anna), anna.get("/me/data")["clubs"][0]["role"]) == (["organiser", "member"], "organiser")
    anna.delete("/me")
    assert club.roles(bruno) == ["organiser"]
    bruno.post(f"{club.path}/leave", expect=204)
    club.join(bruno, 404)


def test_its_limits(monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    monkeypatch.setattr(members, "MOST_CLUBS", 1)
    club = Club(1)
    assert (
        club.join(guest(), 409)["code"]
        == club.members[0].post("/clubs", {"name": "Another"}, 409)["code"]
        == "limit_reached"
    )


def test_staff_appoint_an_organiser_and_close_it():
    club, staff = Club(), Staff()
    cup = Event(0, organiser=club.organiser, club=club.id, start=False, visibility="public")
    assert staff.get("games/club/", q="thurs").ids == [club.id]
    latvian = Club(0, name="Rīgas UNO klubs")
    assert staff.get("games/club/", q="RI\u0304GAS uno").ids == [latvian.id]
    staff.do(f"games/club/{club.id}", "appoint", player=club.members[1].id)
    assert club.roles(club.organiser) == ["organiser", "member", "organiser"]
    assert "Thursdays" in staff.get(f"games/club/{club.id}/change/").text
    staff.do(f"games/club/{club.id}", "close")
    club.organiser.get(club.path, 404)
    assert cup.view()["status"] == "cancelled"


def test_a_guests_seat_passes_only_to_a_member_and_never_in_a_tournament():
    club, account = Club(), guest()
    visitor = club.members[0]
    match_id = club.match(*club.members)
    Event(club.members)
    assert account.post("/me/seats", {"guest_token": visitor.token})["matches"] == []
    club.join(account)
    assert [each["id"] for each in account.post("/me/seats", {"guest_token": visitor.token})["matches"]] == [match_id]


def test_only_the_organiser_who_set_a_match_up_is_hosting_it():
    club = Club()
    match_id = club.organiser.create(club=club.id, seated=False, invite=[each.id for each in club.members])["id"]
    assert [each.view(match_id)["hosting"] for each in (club.organiser, *club.members)] == [True, False, False]


def test_a_match_alone_against_bots_is_not_in_the_seasons_table():
    club = Club()
    anna = club.members[0]
    anna.move(anna.create(club=club.id, bots=["easy"])["id"], "resign")
    assert club.season() == []


def test_a_member_is_named_as_pages_show_them():
    club, anna = Club(0), registered("annabella")
    club.join(anna)
    assert club.organiser.put(f"{club.path}/members/@Annabella", {"role": "organiser"})["player"]["id"] == anna.id
