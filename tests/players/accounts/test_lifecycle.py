import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import time

import msgspec
import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.forms import model_to_dict
from django.utils import timezone

from players.accounts import lifecycle, own_data, tokens
from players.models import AccountMail, Channel, Player, Token
from tests.players.people import PASSWORD, Device, refusal, sign_up
from uno13_api.http.problems import Problem

pytestmark = pytest.mark.django_db


def well_used_account():
    anna = sign_up("Jānis", email="janis@example.com")
    anna.patch("/me", time_zone="Europe/Riga", quiet_hours={"start": "23:00", "end": "07:00"}, orders={"catch": True})
    secret = anna.post("/me/channels", type="webhook", url="https://hooks.example/").json()["secret"]
    Device().post("/password-resets", email="JANIS@example.com")
    return anna, secret


def test_authentication_is_one_statement_and_loads_what_the_orm_would(django_assert_num_queries):
    anna, _ = well_used_account()

    with django_assert_num_queries(1):
        token = tokens.authenticate(anna.token)
        loaded = vars(token.player) | {"_state": None}

    assert loaded == vars(Player.objects.get()) | {"_state": None}
    assert model_to_dict(token) == model_to_dict(Token.objects.get())


def test_anonymizing_leaves_nothing_that_names_or_reaches_the_person():
    anna, _ = well_used_account()
    player = Player.objects.get()
    revision = player.revision

    lifecycle.anonymize(player)

    assert not any(word in str(Player.objects.values().get()).lower() for word in ("jānis", "janis", "riga"))
    assert Token.objects.count() == Channel.objects.count() == AccountMail.objects.count() == 0
    assert (player.revision, player.matches_stale, player.is_guest) == (revision + 1, True, False)
    assert refusal(anna.get("/tokens")) == (401, "unauthenticated")
    assert lifecycle.find_player(anna.player["id"]) is None
    assert sign_up("Jānis").player["id"] != anna.player["id"]


def test_a_sign_in_that_a_change_of_password_overtakes_gets_no_token():
    anna = sign_up()
    checked = lifecycle.sign_in(username="anna", password=PASSWORD, address="")
    anna.post("/me/password", current_password=PASSWORD, password="a brand new one")

    with pytest.raises(Problem, match="bad_credentials"):
        lifecycle.admit(checked, device="")


def test_ones_own_data_holds_the_account_and_no_secret():
    anna, secret = well_used_account()
    player = Player.objects.get()

    data = msgspec.json.encode(own_data.account_data(player)).decode()

    assert all(fact in data for fact in ("Jānis", "janis@example.com", "Europe/Riga", "https://hooks.example/"))
    assert not any(each in data for each in (secret, anna.token, player.password, Token.objects.get().digest))


@pytest.mark.parametrize("text", ["", "nobody", "a\0b", "\ud800", "0" * 32])
def test_any_text_can_be_looked_up(text):
    sign_up()

    assert lifecycle.find_player(text) is None


def test_staff_are_created_and_signed_in_under_the_same_rules_for_names(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username=unicodedata.normalize("NFD", "Māra"), verbosity=0)

    staff = authenticate(username="MĀRA", password=PASSWORD)

    assert (staff.username, staff.is_staff) == ("Māra", True)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", interactive=False, username="māra")
    with pytest.raises(CommandError, match="only letters"):
        call_command("createsuperuser", interactive=False, username="a/b")
    lifecycle.set_suspended(staff, True)
    assert authenticate(username="Māra", password=PASSWORD) is None


@pytest.mark.parametrize(
    "values",
    [
        {"username_key": None},
        {"email_confirmed": True},
        {"deleted_at": timezone.now()},
        {"quiet_start": time(23)},
        {"vacation_end": timezone.now()},
    ],
)
def test_the_database_refuses_a_player_that_makes_no_sense(values):
    sign_up()

    with pytest.raises(IntegrityError):
        Player.objects.update(**values)


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_sign_ups_for_one_name_one_wins():
    def attempt(username):
        try:
            return Device().post("/players", username=username, password=PASSWORD).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(attempt, ["anna", "Anna", "ANNA", "annA"])) == [201, 409, 409, 409]
