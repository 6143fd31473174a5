import pytest

from players.accounts import lifecycle, tokens
from players.models import Player
from tests.players.people import PASSWORD, Device, guest, refusal, sign_in, sign_up

pytestmark = pytest.mark.django_db

NIGHT = {"start": "23:00", "end": "07:00"}


def test_a_guest_becomes_an_account_with_the_same_id_and_token():
    visitor = guest(display_name="Līga")

    profile = visitor.patch("/me", username="liga", password=PASSWORD).json()

    assert profile == visitor.player | {"username": "liga", "guest": False, "has_password": True}
    assert sign_in("liga").json()["player"] == visitor.get("/me").json() == profile


def test_a_guest_needs_both_a_username_and_a_password():
    assert refusal(guest().patch("/me", username="liga")) == ["password"]
    assert refusal(guest().patch("/me", password=PASSWORD)) == ["username"]


def test_a_sandbox_player_cannot_become_an_account():
    seat = Device(tokens.issue(lifecycle.create_guest(is_sandbox=True)))

    assert refusal(seat.patch("/me", username="liga", password=PASSWORD)) == ["username"]


def test_a_taken_name_changes_nothing():
    sign_up("anna")
    visitor = guest()

    assert refusal(visitor.patch("/me", username="ANNA", password=PASSWORD, language="lv")) == (409, "username_taken")
    assert visitor.get("/me").json() == visitor.player


def test_a_token_alone_cannot_change_a_password():
    assert refusal(sign_up().patch("/me", password="another password")) == ["password"]


def test_the_display_name_follows_the_username_until_one_is_chosen():
    anna = sign_up()

    assert anna.patch("/me", username="Anna").json()["display_name"] == "Anna"
    anna.patch("/me", display_name="Anniņa")
    assert anna.patch("/me", username="anna2").json()["display_name"] == "Anniņa"


@pytest.mark.parametrize(
    ("field", "typed", "kept"),
    [
        ("time_zone", " europe/riga ", "Europe/Riga"),
        ("time_zone", "America/New York", "America/New_York"),
        ("language", "LV", "lv"),
        ("email", " Anna+uno@Example.COM ", "Anna+uno@example.com"),
        ("email", "anna@rīga.example", "anna@xn--rga-uta.example"),
        ("email", "", None),
        ("quiet_hours", {"start": "24:00", "end": "7.30"}, {"start": "00:00", "end": "07:30"}),
        ("quiet_hours", {"start": "20:00:00", "end": "08:00"}, {"start": "20:00", "end": "08:00"}),
        ("quiet_hours", None, None),
    ],
)
def test_values_are_read_as_people_type_them(field, typed, kept):
    anna = sign_up()

    assert anna.patch("/me", current_password=PASSWORD, **{field: typed}).json()[field] == kept
    assert anna.get("/me").json()[field] == kept


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"time_zone": "../UTC"}, "time_zone"),
        ({"language": "xx"}, "language"),
        ({"email": "anna"}, "email"),
        ({"email": "anna@example.com, bruno@example.com"}, "email"),
        ({"email": "anna@example.com\nBcc: bruno@example.com"}, "email"),
        ({"email": "=?utf-8?q?bruno?=@example.com"}, "email"),
        ({"email": "anna@" + "ā." * 100 + "example"}, "email"),
        ({"display_name": ""}, "display_name"),
        ({"quiet_hours": {"start": "20:00", "end": "08:01"}}, "quiet_hours"),
        ({"quiet_hours": {"start": "20:00", "end": "20:00"}}, "quiet_hours"),
        ({"quiet_hours": {"start": "24:30", "end": "07:00"}}, "quiet_hours.start"),
        ({"quiet_hours": {"start": "23:00"}}, "quiet_hours.end"),
        ({"orders": {"forsed": True}}, "orders.forsed"),
        ({"rating": 3000}, "rating"),
    ],
)
def test_a_bad_value_is_refused_by_name(change, field):
    assert refusal(sign_up().patch("/me", **change)) == [field]


def test_default_orders_that_are_left_out_stay_as_they_were():
    anna = sign_up()
    anna.patch("/me", orders={"forced": True, "catch": True})

    orders = anna.patch("/me", orders={"draw4": "Accept", "catch": False}).json()["orders"]

    assert orders == anna.player["orders"] | {"forced": True, "draw4": "accept"}


@pytest.mark.parametrize(
    ("change", "revision"),
    [
        ({"username": "anna2"}, 1),
        ({"display_name": "Anniņa"}, 1),
        ({"time_zone": "Europe/Riga"}, 1),
        ({"quiet_hours": NIGHT}, 1),
        ({"display_name": "anna", "time_zone": "UTC", "quiet_hours": None}, 0),
        ({"language": "lv", "orders": {"forced": True}}, 0),
        ({}, 0),
    ],
)
def test_open_matches_are_asked_to_follow_only_the_changes_that_concern_them(change, revision):
    assert sign_up().patch("/me", **change).status_code == 200

    assert Player.objects.get().revision == revision


def test_new_quiet_hours_wait_their_turn_but_saving_the_same_ones_costs_nothing():
    anna = sign_up()
    anna.patch("/me", quiet_hours=NIGHT)
    first = Player.objects.get().quiet_from

    anna.patch("/me", quiet_hours=NIGHT, time_zone="UTC")
    assert Player.objects.get().quiet_from == first
    anna.patch("/me", time_zone="Asia/Tokyo")
    assert Player.objects.get().quiet_from > first


def test_errors_follow_the_profile_and_otherwise_the_header_while_codes_stay():
    anna = Device(sign_up().token, **{"Accept-Language": "lv-LV,en;q=0.5"})

    latvian = anna.patch("/me", time_zone="x").json()
    anna.patch("/me", language="en")
    english = anna.patch("/me", time_zone="x").json()

    assert latvian["errors"]["time_zone"][0].startswith("Nezināma laika josla")
    assert english["errors"]["time_zone"][0].startswith("Unknown time zone")
    assert latvian["code"] == english["code"] == "invalid"


def test_renames_have_a_rate_that_other_changes_do_not_spend(rate_limits):
    rate_limits(profile="2/hour")
    anna = sign_up()

    assert [anna.patch("/me", display_name=name).status_code for name in "AABC"] == [200, 200, 200, 429]
    assert anna.patch("/me", language="lv").json()["display_name"] == "B"
