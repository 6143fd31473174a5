import unicodedata
from datetime import timedelta

import limits
import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from players.accounts import lifecycle, tokens
from players.lookalikes import looks_of
from players.models import Player, Token
from tests.players.people import PASSWORD, Device, guest, refusal, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def test_signing_up_gives_a_profile_and_a_token_that_works():
    anna = sign_up(" Anna ")

    assert anna.player == {
        "id": anna.player["id"],
        "username": "Anna",
        "display_name": "Anna",
        "guest": False,
        "has_password": True,
        "email": None,
        "email_confirmed": False,
        "language": None,
        "time_zone": "UTC",
        "quiet_hours": None,
        "orders": dict.fromkeys(["forced", "play_drawn", "only_card", "call_uno", "catch", "jump_in"], False)
        | {"draw4": "ask"},
        "invitations": "anyone",
        "muted_until": None,
        "rating": None,
        "next_seed_hash": anna.player["next_seed_hash"],
    }
    assert anna.get("/me").json() == anna.player


def test_neither_the_token_nor_the_password_is_stored():
    anna = sign_up()

    stored = str([*Token.objects.values(), *Player.objects.values()])
    assert anna.token.removeprefix("uno13_") not in stored
    assert PASSWORD not in stored


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Jānis", "JĀNIS"),
        ("Jānis", unicodedata.normalize("NFD", "jānis")),
        (unicodedata.normalize("NFD", "Ģirts"), " ģirts "),
        ("anna", "ａｎｎａ"),
        ("Straße", "STRASSE"),
        ("Олег", "олег"),
        ("अनिल", "अनिल"),
    ],
)
def test_names_that_differ_only_in_case_or_unicode_form_are_one_name(first, second):
    player = sign_up(first).player

    assert refusal(Device().post("/players", username=second, password=PASSWORD)) == (409, "username_taken")
    assert sign_in(second).json()["player"] == player
    assert str(lifecycle.find_player(second).id) == player["id"]


def test_a_diacritic_makes_a_different_name():
    assert sign_up("Jānis").player["id"] != sign_up("Janis").player["id"]


@pytest.mark.parametrize(
    "username",
    ["", " ", "a b", "a/b", "..", "<b>", "a" * 31, "an\u200bna", "anna\ufe0f", "\u3164", "a\0", 7, None, "ﷺ"],
)
def test_an_impossible_username_is_refused_by_name(username):
    assert refusal(Device().post("/players", username=username, password=PASSWORD)) == ["username"]


@pytest.mark.parametrize("password", ["", "seven77", "x" * 257, 12345678])
def test_an_impossible_password_is_refused_by_name(password):
    assert refusal(Device().post("/players", username="anna", password=password)) == ["password"]


def test_a_password_keeps_its_spaces_and_case_but_not_its_unicode_form():
    Device().post("/players", username="anna", password=" Zaļā kārts ")

    assert sign_in(password=unicodedata.normalize("NFD", " Zaļā kārts ")).status_code == 201
    assert refusal(sign_in(password="Zaļā kārts")) == (403, "bad_credentials")
    assert refusal(sign_in(password=" zaļā kārts ")) == (403, "bad_credentials")


def test_an_unknown_name_and_a_wrong_password_get_the_same_reply():
    sign_up()

    unknown, wrong = sign_in("nobody"), sign_in(password="wrong")

    assert refusal(unknown) == (403, "bad_credentials")
    assert unknown.content == wrong.content


def test_a_guest_gets_a_name_unless_it_brings_one():
    assert guest().player["display_name"].startswith("Guest ")
    assert guest(display_name=" ").player["display_name"].startswith("Guest ")
    named = guest(display_name="  Līga   <3 ").player
    assert (named["display_name"], named["username"], named["guest"]) == ("Līga <3", None, True)


@pytest.mark.parametrize("name", ["x" * 41, "\u200b", "\u202eanna", "a\nb"])
def test_an_impossible_display_name_is_refused(name):
    assert refusal(Device().post("/guests", display_name=name)) == ["display_name"]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nonsense", "Basic YTpi", "Bearer ÿþ"])
def test_a_missing_or_unknown_token_is_unauthenticated(header):
    assert refusal(Device(Authorization=header).get("/tokens")) == (401, "unauthenticated")


def test_the_scheme_is_read_in_any_case():
    assert Device(Authorization=f"bearer  {sign_up().token} ").get("/tokens").status_code == 200


def test_a_dead_token_does_not_stand_in_the_way_of_signing_in():
    sign_up()

    assert Device("dead").post("/tokens", username="anna", password=PASSWORD).status_code == 201


def test_a_player_sees_and_ends_their_own_tokens_only():
    laptop, other = sign_up(), sign_up("bruno")
    phone = signed_in(Device(**{"User-Agent": "Phone\0/1"}).post("/tokens", username="anna", password=PASSWORD))

    listed = laptop.get("/tokens").json()["results"]
    assert [(each["device"], each["current"]) for each in listed] == [("Phone/1", False), ("", True)]
    assert [each["device_name"] for each in listed] == ["Phone/1", ""]
    assert refusal(other.delete(f"/tokens/{listed[0]['id']}")) == (404, "not_found")
    assert laptop.delete(f"/tokens/{listed[0]['id']}").status_code == 204
    assert phone.get("/tokens").status_code == 401
    assert laptop.delete("/tokens/current").status_code == 204
    assert laptop.get("/tokens").status_code == 401


def test_signing_in_past_the_token_limit_ends_the_longest_unused_token(monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 2)
    oldest, idle = sign_up(), signed_in(sign_in())
    Token.objects.update(last_used_at=timezone.now() - timedelta(days=3))
    oldest.get("/tokens")

    newest = signed_in(sign_in())

    assert [device.get("/tokens").status_code for device in (oldest, idle, newest)] == [200, 401, 200]


def test_a_suspended_player_is_told_so_until_it_is_lifted():
    anna = sign_up()

    lifecycle.set_suspended(Player.objects.get(), True)
    assert refusal(anna.get("/tokens")) == refusal(sign_in()) == (403, "suspended")
    assert refusal(sign_in(password="wrong")) == (403, "bad_credentials")

    lifecycle.set_suspended(Player.objects.get(), False)
    assert anna.get("/tokens").status_code == 200


def test_sign_ups_and_guests_are_limited_by_address(rate_limits):
    rate_limits(signup="1/hour", guests="1/hour")
    sign_up()
    visitor = guest()

    assert refusal(Device().post("/players", username="bruno", password=PASSWORD)) == (429, "rate_limited")
    assert refusal(visitor.patch("/me", username="bruno", password=PASSWORD)) == (429, "rate_limited")
    assert refusal(Device().post("/guests")) == (429, "rate_limited")


def test_sign_ins_are_limited_by_account_however_it_is_spelt_and_by_address(rate_limits):
    rate_limits(signin_account="2/hour", signin_address="4/hour")

    statuses = [sign_in(name).status_code for name in ("anna", "ANNA", " Anna", "bruno", "cilda")]

    assert statuses == [403, 403, 429, 403, 429]


def try_from(client, address, password):
    body = {"username": "anna", "password": password}
    return client.post("/api/v1/tokens", body, "application/json", REMOTE_ADDR=address).status_code


def test_guessers_are_slowed_everywhere_and_the_owner_still_gets_in(rate_limits):
    sign_up()
    rate_limits(signin_account="3/hour", signin_anywhere="5/hour", signin_besieged="1/hour")

    judged = [[try_from(Client(), f"192.0.2.{n}", "guess") for _ in range(5)].count(403) for n in range(4)]

    assert judged == [3, 3, 1, 1]
    assert try_from(Client(), "198.51.100.7", PASSWORD) == 201


def test_a_device_that_has_signed_in_before_gets_in_beside_a_guesser(rate_limits):
    sign_up()
    laptop, guesser = Client(), Client()
    try_from(laptop, "192.0.2.1", PASSWORD)
    guesser.post("/api/v1/players", {"username": "bruno", "password": PASSWORD}, "application/json")
    rate_limits(signin_account="2/hour", signin_address="2/hour")

    assert [try_from(guesser, "192.0.2.1", "guess") for _ in range(3)] == [403, 403, 429]
    assert try_from(Client(), "192.0.2.1", PASSWORD) == 429
    assert try_from(laptop, "192.0.2.1", PASSWORD) == 201
    assert laptop.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("rate", "each"), [("signup", 2), ("guests", 2), ("signin_address", 2), ("join_codes", 4), ("anonymous", 10)]
)
def test_the_rates_by_address_hold_a_room_of_300(settings, rate, each):
    assert limits.parse(settings.UNO13_RATES[rate]).amount >= 300 * each


TWINS = [
    ("oskars", "оskars"),
    ("toms", "tοms"),
    ("coca", "соса"),
    ("BOB", "ВОВ"),
    ("paypal", "paypaI"),
    ("anna", "Аnna"),
]


@pytest.mark.parametrize(("first", "second"), [*TWINS, ("соса", "coca")])
def test_a_twin_of_a_username_is_taken_at_every_door(first, second):
    owner, taken = sign_up(first), (409, "username_taken")

    assert refusal(Device().post("/players", username=second, password=PASSWORD)) == taken
    assert refusal(guest().patch("/me", username=second, password=PASSWORD)) == taken
    assert refusal(sign_up("other").patch("/me", username=second)) == taken
    with pytest.raises(ValidationError):
        Player.objects.create_superuser(second, PASSWORD)
    assert owner.patch("/me", username=second).status_code == 200
    owner.delete("/me")
    sign_up(first)


def test_the_database_decides_between_twins_that_come_at_once(monkeypatch):
    monkeypatch.setattr(Player, "has_twin", lambda player: False)
    sign_up("oskars")
    assert refusal(Device().post("/players", username="оskars", password=PASSWORD)) == (409, "username_taken")


def test_names_that_people_can_tell_apart_are_welcome():
    for name in ("Janis", "Jānis", "Борис", "Boris", "山田たろう", "Ieva", "Leva", "Ģirts", "Girts", "محمد", "Νίκος"):
        assert sign_up(name).player["username"] == name


def test_the_stored_digest_of_a_name_never_changes():
    assert looks_of("Ōskars_m1") == ("ecff41f5dc61aafc3543644961bf5eb3", "ecff41f5dc61aafc3543644961bf5eb3")


@pytest.mark.parametrize("hidden", ["\u17b4", "\u200b", "\u200d", "\u00ad", "\u3164", "\ufe0f", "\U000e0061", "\u2800"])
def test_no_name_holds_an_invisible_character(hidden):
    assert refusal(Device().post("/players", username=f"an{hidden}na", password=PASSWORD)) == ["username"]
    assert refusal(Device().post("/guests", display_name=f"an{hidden}na")) == ["display_name"]


@pytest.mark.parametrize(
    "name",
    ["Anna ❤\ufe0f", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "علی\u200cرضا", "ශ්\u200dරී", "葛\U000e0100城"],
)
def test_joiners_and_selectors_stay_where_they_show(name):
    assert guest(display_name=name).player["display_name"] == name
