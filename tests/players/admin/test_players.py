import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client

from players.admin.players import PlayerAdmin
from players.models import Channel, Player
from tests.support.api import Caller, guest, registered
from tests.support.staff import Staff, staff_log

pytestmark = pytest.mark.django_db


def permission(codename):
    return Permission.objects.get(codename=codename).pk


def test_a_player_who_is_not_staff_is_sent_to_sign_in():
    client = Client()
    client.force_login(registered().player)

    for path in ("", "players/player/", f"players/player/{guest().id}/do/suspend/"):
        assert client.get(f"/admin/{path}")["Location"].startswith("/admin/login/")


def test_players_are_found_by_name_address_or_id():
    staff, anna, visitor = Staff("view_player"), registered("Ānna"), guest()
    anna.patch("/me", {"email": "anna@example.org", "current_password": "four red sevens"})

    for term in ("āNN", "A\u0304nna", "ANNA@example", anna.id, anna.id[:8]):
        assert staff.get("players/player/", q=term).ids == [anna.id], term
    assert staff.get("players/player/", kind="guest").ids == [visitor.id]


def test_a_players_page_shows_no_credential():
    anna = registered()
    Channel.objects.create(
        player=anna.player, type="webhook", url="https://hooks.example/T0K3N", secret="whsec_1", last_error="Gone."
    )

    page = Staff().get(f"players/player/{anna.id}/change/")
    assert "webhook: on. Gone." in page.text
    for secret in ("T0K3N", "whsec_1", anna.player.password, anna.player.tokens.get().digest):
        assert secret not in page.html


def test_a_suspended_player_is_refused_until_reinstated():
    staff, anna = Staff("view_player", "suspend_player"), registered()
    Staff("view_player").get(f"players/player/{anna.id}/do/suspend/", expect=403)

    staff.do(f"players/player/{anna.id}", "suspend", reason="spam")
    assert anna.get("/me", 403)["code"] == "suspended"
    staff.do(f"players/player/{anna.id}", "reinstate")
    anna.get("/me")
    assert staff_log() == ["Suspended the player. Reason: spam", "Reinstated the player."]


def test_only_a_superuser_suspends_staff_and_nobody_themselves():
    root, staff = Staff(), Staff("view_player", "suspend_player")
    both = [root.player.pk, staff.player.pk]

    refused = staff.submit(staff.select("players/player/", "suspend", both))
    assert "Only a superuser can do this to staff." in refused.text
    assert not Player.objects.filter(suspended=True).exists()
    assert "You cannot do this to yourself." in root.submit(root.select("players/player/", "suspend", both)).text
    assert staff.get("").url.startswith("/admin/login/")


def test_a_superuser_makes_staff_with_permissions_of_their_own_or_of_a_group():
    root, anna = Staff(), registered("anna")
    root.post("auth/group/add/", {"name": "Support", "permissions": [permission("view_match")]})
    rights = {"is_staff": "on", "groups": [Group.objects.get().pk], "user_permissions": [permission("see_secrets")]}

    root.post(f"players/player/{anna.id}/change/", rights)
    assert Player.objects.get(pk=anna.id).get_all_permissions() == {"games.view_match", "games.see_secrets"}
    signed_in = Client().post("/admin/login/?next=/admin/", {"username": " ANNA ", "password": "four red sevens"})
    assert signed_in["Location"] == "/admin/"
    assert staff_log() == [
        "Set name to Support; permissions to view_match.",
        "Set is_staff to True; groups to Support; user_permissions to see_secrets.",
    ]


def test_only_permissions_that_mean_something_are_offered():
    text = Staff().get(f"players/player/{registered().id}/change/").text

    for offered in ("Can view move", "Can force a timeout", "Can retry a notice", "Can suspend", "Can view log entry"):
        assert offered in text
    assert not any(word in text for word in ("Can delete", "Can change", "Can add", "Can view token"))


def test_saving_rights_leaves_the_rest_of_the_row_alone(monkeypatch):
    anna, read = registered(), PlayerAdmin.get_object

    def read_then_rate(*arguments):
        player = read(*arguments)
        Player.objects.filter(pk=anna.id).update(rating=1234)
        return player

    monkeypatch.setattr(PlayerAdmin, "get_object", read_then_rate)
    Staff().post(f"players/player/{anna.id}/change/", {"is_staff": "on", "username": "other"})

    saved = Player.objects.get(pk=anna.id)
    assert (saved.is_staff, saved.rating, saved.username) == (True, 1234, anna.player.username)


def test_nobody_else_gives_rights_and_a_superuser_cannot_drop_their_own():
    root = Staff()
    staff = Staff("view_player", "change_player", "view_group", "add_group", "change_group")

    for target in (staff.player.pk, registered().id):
        staff.post(f"players/player/{target}/change/", {"is_staff": "on", "is_superuser": "on"}, expect=403)
    staff.get("auth/group/", expect=403)
    staff.post("auth/group/add/", {"name": "Mine"}, expect=403)
    root.post(f"players/player/{root.player.pk}/change/", {}, expect=403)
    root.post(f"players/player/{guest().id}/change/", {"is_staff": "on"}, expect=403)
    assert Player.objects.get(is_superuser=True) == root.player


def test_a_password_is_changed_where_that_also_ends_the_tokens():
    assert Staff().client.get("/admin/password_change/")["Location"] == "/settings"


def reset_with(page, expect):
    token = re.search(r"/reset-password#token=([^<]+)", page.html)[1]
    return Caller().post("/password-resets/confirm", {"token": token, "password": "two wild cards"}, expect)


def test_staff_make_a_reset_link_that_works_once_and_is_not_logged():
    staff, anna = Staff("view_player", "reset_player"), registered()
    Staff("view_player", "suspend_player").get(f"players/player/{anna.id}/do/reset/", expect=403)

    page = staff.do(f"players/player/{anna.id}", "reset", reason="asked at the club")

    assert "no-store" in page.response["Cache-Control"]
    assert staff_log() == ["Made a link that resets the password. Reason: asked at the club"]
    assert reset_with(page, 201)["player"]["id"] == anna.id
    reset_with(page, 400)
    anna.get("/me", 401)


def test_only_a_superusers_reset_link_opens_a_staff_account():
    staff, colleague, anna = Staff("view_player", "reset_player"), Staff("view_match").player, registered()

    assert "Only a superuser can do this" in staff.get(f"players/player/{colleague.id}/do/reset/").text
    assert "A guest has no password." in staff.get(f"players/player/{guest().id}/do/reset/").text
    reset_with(Staff().do(f"players/player/{colleague.id}", "reset"), 201)
    made_before = staff.do(f"players/player/{anna.id}", "reset")
    Player.objects.filter(id=anna.id).update(is_staff=True)
    reset_with(made_before, 400)


def test_a_repeated_parameter_is_refused_by_name():
    assert "Give “kind” only once." in Staff().get("players/player/?kind=guest&kind=staff", expect=400).text
