import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from players.accounts import admission
from players.models import Player, SignUpLink
from tests.support.api import Caller, guest, registered

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "newcomer", "password": "four red sevens"}


@pytest.fixture
def member(settings):
    member = registered("member")
    settings.UNO13_SIGN_UP = "invitation"
    return member


def invite(member, **body):
    return member.post("/me/sign-up-links", body, 201)


def test_guests_can_be_turned_off(settings):
    assert Caller().get("/sign-up-policy") == {"guests": True, "invitation_required": False}
    settings.UNO13_GUESTS = False
    assert Caller().post("/guests", {}, 403)["code"] == "guests_not_allowed"
    assert not Caller().get("/sign-up-policy")["guests"]


@pytest.mark.parametrize("way", ["password", "guest", "provider", "guest by provider", "guest links"])
def test_every_way_of_becoming_an_account_uses_an_invitation_up(member, provider, way):
    def join(**more):
        caller = guest() if "guest" in way else Caller()
        if way in ("password", "guest"):
            return caller.call(*(("PATCH", "/me") if caller.token else ("POST", "/players")), ACCOUNT | more)
        return caller.call("POST", "/me/identities" if "links" in way else "/tokens/oidc", provider.signed() | more)

    link = invite(member)
    for more in ({}, {"invitation": "nonsense"}, {"invitation": link["id"].replace("-", "") + "0" * 20}):
        assert join(**more).json()["code"] == "invitation_required"
    assert Player.objects.exclude(username=None).count() == 1

    assert join(invitation=f" {link['url']} ").status_code < 300

    assert SignUpLink.objects.get().joined.get().username
    Caller().post("/players", {**ACCOUNT, "username": "late", "invitation": link["code"]}, 403)


def test_a_refused_sign_up_uses_nothing_up_and_a_member_signs_in_without_a_link(member, provider):
    code = invite(member)["code"]
    Caller().post("/players", {**ACCOUNT, "username": "member", "invitation": code}, 409)
    Caller().post("/tokens/oidc", provider.signed() | {"invitation": code}, 201)
    Caller().post("/tokens/oidc", provider.signed(), 201)


@pytest.mark.parametrize("end", ["withdrawn", "expired", "suspended", "deleted"])
def test_a_link_ends(member, end):
    link = invite(member, uses=5)
    assert member.get("/me/data")["account"]["sign_up_links"][0]["id"] == link["id"]
    if end == "expired":
        SignUpLink.objects.update(expires_at=timezone.now())
    elif end == "suspended":
        Player.objects.update(suspended=True)
    else:
        member.delete("/me" if end == "deleted" else f"/me/sign-up-links/{link['id']}")
    Caller().post("/players", ACCOUNT | {"invitation": link["code"]}, 403)


def test_only_members_invite_within_a_limit_and_a_repeat_makes_no_second_link(member, monkeypatch):
    monkeypatch.setattr(admission, "MAX_OPEN_LINKS", 1)
    guest().post("/me/sign-up-links", {}, 403)
    first, again = (member.post("/me/sign-up-links", {}, 201, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert member.get("/me/sign-up-links")["results"] == [first] == [again]
    member.post("/me/sign-up-links", {}, 409)
    guest().delete(f"/me/sign-up-links/{first['id']}", 404)


def test_staff_invite_from_the_admin(member, client):
    client.force_login(Player.objects.create_superuser("boss"))
    form = {"uses": 2, "expires_at_0": "2099-01-01", "expires_at_1": "00:00"}
    page = client.post("/admin/players/signuplink/add/", form, follow=True).text
    Caller().post("/players", ACCOUNT | {"invitation": re.search(r"invitation=(\w+)", page)[1]}, 201)
    assert "newcomer" in client.get(f"/admin/players/signuplink/{SignUpLink.objects.get().id}/change/").text
    assert (
        invite(member)["code"]
        not in client.get(f"/admin/players/signuplink/{member.player.sign_up_links.get().id}/change/").text
    )


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_the_last_use_one_gets_in(member):
    code = invite(member)["code"]

    def join(name):
        try:
            return Caller().call("POST", "/players", ACCOUNT | {"username": name, "invitation": code}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(join, ["anna", "boris", "cilda", "dace"])) == [201, 403, 403, 403]
