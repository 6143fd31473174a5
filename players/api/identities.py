"""Signing in with an OpenID Connect provider, and the caller's identities."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.request import Request

from players.accounts import id_tokens, identities, passwords, providers
from players.accounts.replies import IdentityInfo, Profile
from players.api.auth import PlayerView
from players.api.authentication import held_token
from players.api.fields import DisplayName, Invitation, Password
from players.api.sign_in import signed_in
from players.models.identity import MAX_PROVIDER
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import invalid
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation

_FROM_AN_APP = {
    "From an app": {"provider": "google", "id_token": "eyJhbGciOi.eyJpc3MiOi.c2lnbmVk", "nonce": "x7Tq9f2c"}
}


class SignInProvider(Struct):
    provider: str
    name: str


class SignedInByProvider(Struct):
    """`created` is true when this call has made the account, of a guest too."""

    player: Profile
    token: str
    created: bool


class _ProviderSerializer(StrictSerializer):
    provider = Text(max_length=MAX_PROVIDER, help_text="From GET /sign-in-providers.")


class _ProofSerializer(_ProviderSerializer):
    id_token = Text(max_length=16_000, required=False, help_text="It works once.")
    nonce = Text(max_length=255, help_text="The token's `nonce` is this, or its SHA-256 in hexadecimal.")
    code = Text(
        max_length=4000,
        required=False,
        help_text="Alone, from a redirect. Beside `id_token`, Apple's authorization code, so that it can be revoked.",
    )
    invitation = Invitation()


class ProviderSignInSerializer(_ProofSerializer):
    display_name = DisplayName(required=False, allow_null=True, allow_blank=True)


class PasswordProofSerializer(StrictSerializer):
    current_password = Password(new=False)


class ProvidersView(PublicView):
    @operation(
        "listSignInProviders", summary="List the sign-in providers", tag="Players", replies={200: Page[SignInProvider]}
    )
    def get(self, request: Request) -> HttpResponse:
        return reply(Page([SignInProvider(each.id, each.name) for each in providers.configured().values()], None))


class AuthorizationsView(PublicView):
    @operation(
        "beginRedirect",
        summary="Begin a sign-in by redirect, which returns to the web table",
        tag="Players",
        body=_ProviderSerializer,
        replies={200: id_tokens.Authorization},
        examples={"Google": {"provider": "google"}},
    )
    def post(self, request: Request) -> HttpResponse:
        begun = id_tokens.authorization(_provider(self.read(_ProviderSerializer)))
        return reply(begun, headers={"Cache-Control": "no-store"})


class ProviderTokensView(PublicView):
    @operation(
        "signInByProvider",
        summary="Sign in, or sign up, with a provider",
        tag="Players",
        body=ProviderSignInSerializer,
        replies={201: SignedInByProvider},
        errors=["bad_credentials", "suspended", "invitation_required", "username_taken"],
        examples=_FROM_AN_APP,
    )
    def post(self, request: Request) -> HttpResponse:
        """Sent with a guest's token, a new identity keeps that guest's id and matches."""
        body = self.read(ProviderSignInSerializer)
        player, created = identities.sign_in(
            _proof(request, body),
            held=held_token(request),
            address=client_address(request),
            display_name=body.get("display_name"),
            invitation=body.get("invitation"),
        )
        return signed_in(request, player, shape=lambda profile, token: SignedInByProvider(profile, token, created))


class IdentitiesView(PlayerView):
    @operation(
        "listIdentities",
        summary="List your identities",
        tag="Players",
        query=PageQuery,
        replies={200: Page[IdentityInfo]},
    )
    def get(self, request: Request) -> HttpResponse:
        rows, next_url = paginate(request, self.player.identities.all(), ordering=("id",), query=self.query(PageQuery))
        return reply(Page([IdentityInfo.of(row) for row in rows], next_url))

    @operation(
        "linkIdentity",
        summary="Link an identity, or show by a linked one that it is you",
        tag="Players",
        body=_ProofSerializer,
        replies={201: IdentityInfo},
        errors=["bad_credentials", "proof_required", "invitation_required", "identity_taken", "username_taken"],
        examples=_FROM_AN_APP,
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(_ProofSerializer)
        identity = identities.link(
            _proof(request, body),
            token=self.token,
            address=client_address(request),
            invitation=body.get("invitation"),
        )
        return reply(IdentityInfo.of(identity), status=201)


class PasswordProofView(PlayerView):
    @operation(
        "provePassword",
        summary="Show by your password that it is you, so as to link an identity within 10 minutes",
        tag="Players",
        body=PasswordProofSerializer,
        replies={204: None},
        errors=["bad_credentials"],
        examples={"Anna": {"current_password": "four red sevens"}},
    )
    def post(self, request: Request) -> HttpResponse:
        passwords.prove(self.token, self.read(PasswordProofSerializer)["current_password"])
        return reply(None, status=204)


class IdentityView(PlayerView):
    @operation(
        "unlinkIdentity", summary="Unlink an identity", tag="Players", replies={204: None}, errors=["last_way_in"]
    )
    def delete(self, request: Request, provider: str) -> HttpResponse:
        identities.unlink(token=self.token, provider=provider.lower())
        return reply(None, status=204)


def _provider(body: dict[str, Any]) -> providers.Provider:
    if provider := providers.configured().get(body["provider"].lower()):
        return provider
    raise invalid({"provider": [_("This server has no such sign-in provider.")]})


def _proof(request: Request, body: dict[str, Any]) -> id_tokens.Proof:
    provider = _provider(body)
    if "id_token" not in body and "code" not in body:
        raise invalid({"id_token": [_("Send an ID token, or the code from a redirect.")]})
    spend("signin_address", client_address(request))
    return id_tokens.prove(provider, nonce=body["nonce"], id_token=body.get("id_token", ""), code=body.get("code", ""))
