import hashlib
from datetime import timedelta

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.utils import timezone

from games.notices.delivery import deliver_due
from players.accounts import links, providers, tokens
from players.models import Identity, Player, Revocation, Token
from tests.games.notices.push_services import pem
from tests.support.api import Caller, guest, registered, started
from tests.support.services import free_port

pytestmark = pytest.mark.django_db

PASSWORD = "four red sevens"


def enter(body, caller=None):
    made = (caller or Caller()).post("/tokens/oidc", body, 201)
    entered = Caller(made["token"], tokens.authenticate(made["token"]).player)
    entered.created = made["created"]
    return entered


def an_hour_passes():
    Token.objects.update(created_at=timezone.now() - timedelta(hours=1), proved_at=None)


def test_an_identity_makes_one_account_and_an_address_links_nothing(provider):
    namesake = registered("jānis")
    Player.objects.update(email="janis@example.com", email_confirmed=True)
    claims = {"given_name": "Jānis", "email": "janis@example.com", "email_verified": True}

    first, again = enter(provider.proof("1", **claims)), enter(provider.proof("1"))

    me = first.get("/me")
    assert (first.created, again.created, again.id) == (True, False, first.id)
    assert (me["display_name"], me["guest"], me["has_password"], me["email"]) == ("Jānis", False, False, None)
    assert (first.id != namesake.id, me["username"][:5]) == (True, "jānis")
    assert Caller().get("/sign-in-providers")["results"] == [{"provider": "club", "name": "Club"}]
    assert first.get("/me/data")["account"]["identities"][0]["subject"] == "1"
    Player.objects.update(suspended=True)
    assert Caller().post("/tokens/oidc", provider.proof("1"), 403)["code"] == "suspended"


@pytest.mark.parametrize(
    "fault",
    [
        {"iss": "https://other.example"},
        {"aud": "another app"},
        {"aud": ["app", "another app"], "azp": "another app"},
        {"nonce": "another"},
        {"nonce": None},
        {"sub": ""},
        {"exp": 1_000_000},
        {"exp": None},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "secret" * 8},
        {"algorithm": "ES256", "key": ec.generate_private_key(ec.SECP256R1())},
        {"key": rsa.generate_private_key(65537, 2048)},
    ],
)
def test_a_token_with_one_fault_is_refused(provider, fault):
    assert Caller().post("/tokens/oidc", provider.signed(**fault), 403)["code"] == "bad_credentials"
    assert not Player.objects.exists()
    assert enter(provider.signed()).created


def test_a_token_works_once_and_its_nonce_may_be_hashed(provider):
    body = provider.signed(nonce=hashlib.sha256(b"n").hexdigest())
    anna = enter(body)
    assert "replayed" in Caller().post("/tokens/oidc", body, 403)["detail"]
    anna.post("/me/identities", body, 403)


def test_a_rotated_key_is_accepted(provider, monkeypatch):
    monkeypatch.setattr(providers, "KEYS_COOLDOWN_SECONDS", 0)
    providers._key_client.cache_clear()
    anna, old = enter(provider.proof("anna")), provider.signed()
    provider.rotate_key()
    assert enter(provider.proof("anna")).id == anna.id
    Caller().post("/tokens/oidc", old, 403)


def test_a_provider_that_is_down_or_unknown_is_named_as_the_cause(provider, settings):
    settings.UNO13_OIDC_PROVIDERS = {"club": provider.setting(issuer=f"http://127.0.0.1:{free_port()}")}
    assert "Club is not answering" in Caller().post("/tokens/oidc", provider.signed(), 503)["detail"]
    assert "provider" in Caller().post("/tokens/oidc", provider.signed() | {"provider": "x"}, 400)["errors"]


def test_a_guest_keeps_their_id_and_matches_and_is_then_rated_and_listed(provider):
    visitor, boris = guest(), registered()
    match = visitor.create(size=2)
    anna = enter(provider.signed() | {"display_name": "Anna Z"}, visitor)
    assert (anna.id, anna.created, anna.player.username) == (visitor.id, True, "anna.z")
    assert anna.view(match["id"])["you"]

    Player.objects.update(rated_matches=4)
    table = started(anna, boris)
    table.play_enough_to_be_rated()
    table.move(1, "resign")
    assert anna.get("/leaderboard")["results"][0]["id"] == anna.id


def test_with_no_password_the_address_and_a_first_password_need_a_recent_sign_in(provider):
    anna = enter(provider.signed())
    anna.patch("/me", {"email": "anna@example.com"})
    an_hour_passes()
    assert anna.patch("/me", {"email": "other@example.com"}, 403)["code"] == "proof_required"
    assert anna.post("/me/password", {"password": PASSWORD}, 403)["code"] == "proof_required"
    assert anna.post("/me/identities", provider.signed(sub="other"), 403)["code"] == "proof_required"
    assert anna.delete("/me/identities/club", 409)["code"] == "last_way_in"

    anna.post("/me/identities", provider.signed(), 201)

    anna.patch("/me", {"email": "new@example.com"})
    anna.post("/me/password", {"password": PASSWORD}, 204)
    assert "current_password" in anna.post("/me/password", {"password": "two wild cards"}, 400)["errors"]
    anna.delete("/me/identities/club")
    Caller().post("/tokens", {"username": anna.player.username, "password": PASSWORD}, 201)


def test_a_provider_that_is_no_longer_set_is_no_way_in(provider):
    anna = enter(provider.signed())
    Identity.objects.create(player=anna.player, provider="old", issuer="https://old.example", subject="1")
    anna.delete("/me/identities/club", 409)
    anna.delete("/me/identities/old")


def test_linking_needs_the_owner_and_a_reset_undoes_what_the_old_password_linked(provider):
    anna, boris = registered(), registered()
    boris.post("/me/identities", provider.signed(sub="boris"), 201)
    assert anna.post("/me/identities", provider.signed(sub="boris"), 409)["code"] == "identity_taken"
    an_hour_passes()
    anna.post("/me/identities", provider.signed(), 403)
    anna.post("/tokens/current/proof", {"current_password": "wrong"}, 403)
    anna.post("/me/identities", provider.signed(), 403)
    anna.post("/tokens/current/proof", {"current_password": PASSWORD}, 204)
    anna.post("/me/identities", provider.signed(), 201)
    assert enter(provider.signed()).id == anna.id

    reset = {"token": links.RESET_PASSWORD.make(anna.player), "password": "two wild cards"}
    Caller().post("/password-resets/confirm", reset, 201)
    assert not anna.player.identities.exists()


def test_deleting_the_account_frees_the_identity_and_revokes_apples_token(provider, settings):
    key = ec.generate_private_key(ec.SECP256R1())
    settings.UNO13_OIDC_PROVIDERS = {"club": provider.setting(key=pem(key), key_id="KEY", team_id="TEAM")}
    begun = Caller().post("/oidc-redirects", {"provider": "club"})
    anna = enter({"provider": "club", "nonce": begun["nonce"], "code": provider.code("anna", begun["url"])})
    kept = Identity.objects.get().refresh_token
    assert kept not in str(anna.get("/me/data"))

    anna.delete("/me")

    assert (deliver_due(), Revocation.objects.count()) == (1, 0)
    form, secret = provider.revoked.pop()
    assert form["token"] == kept
    assert jwt.decode(secret, key.public_key(), ["ES256"], audience=provider.url, issuer="TEAM")["sub"] == "web"
    assert enter(provider.signed()).created


def test_an_apps_code_buys_apples_token_only_for_the_same_identity(provider, settings):
    key = pem(ec.generate_private_key(ec.SECP256R1()))
    settings.UNO13_OIDC_PROVIDERS = {"club": provider.setting(key=key, key_id="KEY", team_id="TEAM")}
    Caller().post("/tokens/oidc", provider.signed() | {"code": provider.apps_code("boris")}, 403)
    enter(provider.signed() | {"code": provider.apps_code("anna")})
    assert Identity.objects.exclude(refresh_token="").get().client_id == "app"


def test_a_code_is_of_no_use_without_the_nonce_of_its_browser(provider):
    mine, theirs = (Caller().post("/oidc-redirects", {"provider": "club"}) for _ in range(2))
    body = {"provider": "club", "nonce": mine["nonce"], "code": provider.code("anna", theirs["url"])}
    Caller().post("/tokens/oidc", body, 403)
