"""Getting a token, listing tokens, and giving one up."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.accounts import addresses, devices, lifecycle
from players.accounts.replies import Profile, SignedIn, TokenInfo
from players.api.auth import PlayerView
from players.api.authentication import held_token
from players.api.fields import DisplayName, Email, Invitation, Password, Username
from players.delivery import channels
from players.models import Player
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import Problem
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation

_ANNA = {"Anna": {"username": "anna", "password": "four red sevens"}}


def signed_in(request: Request, player: Player, *, shape: Callable[[Profile, str], object] = SignedIn) -> HttpResponse:
    token = lifecycle.admit(player, device=request.META.get("HTTP_USER_AGENT", ""))
    with suppress(Problem):
        if (held := held_token(request)) and held.player != player:
            channels.end_pushes(held)
    response = reply(shape(Profile.of(player), token), status=201, headers={"Cache-Control": "no-store"})
    if not player.is_guest:
        devices.remember(response, player)
    return response


class SignUpSerializer(StrictSerializer):
    username = Username()
    password = Password(new=True)
    email = Email(required=False, allow_null=True, allow_blank=True)
    invitation = Invitation()


class SignUpView(PublicView):
    @operation(
        "signUp",
        summary="Create an account",
        tag="Players",
        body=SignUpSerializer,
        replies={201: SignedIn},
        errors=["username_taken", "invitation_required"],
        examples=_ANNA,
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(SignUpSerializer)
        spend("signup", client_address(request))
        return signed_in(request, lifecycle.sign_up(**body))


class GuestSerializer(StrictSerializer):
    display_name = DisplayName(required=False, allow_null=True, allow_blank=True)


class GuestsView(PublicView):
    @operation(
        "createGuest",
        summary="Play as a guest",
        tag="Players",
        body=GuestSerializer,
        replies={201: SignedIn},
        errors=["guests_not_allowed"],
        examples={"Anna": {"display_name": "Anna"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(GuestSerializer)
        spend("guests", client_address(request))
        return signed_in(request, lifecycle.create_guest(**body))


class SignInSerializer(StrictSerializer):
    username = Text(max_length=addresses.MAX_LENGTH, help_text="Or a confirmed email address.")
    password = Password(new=False)


class TokensView(PlayerView):
    """Signing in is as open as a PublicView; the list is not."""

    def get_authenticators(self) -> list[BaseAuthentication]:
        return [] if self.request and self.request.method == "POST" else super().get_authenticators()

    def get_permissions(self) -> Sequence[Any]:
        return [] if self.request.method == "POST" else super().get_permissions()

    @operation(
        "signIn",
        summary="Sign in",
        tag="Players",
        body=SignInSerializer,
        replies={201: SignedIn},
        errors=["bad_credentials", "suspended"],
        examples=_ANNA,
    )
    def post(self, request: Request) -> HttpResponse:
        body, proof = self.read(SignInSerializer), devices.proof_in(request)
        return signed_in(request, lifecycle.sign_in(**body, address=client_address(request), device_proof=proof))

    @operation(
        "listTokens",
        summary="List your signed-in devices",
        tag="Players",
        query=PageQuery,
        replies={200: Page[TokenInfo]},
    )
    def get(self, request: Request) -> HttpResponse:
        rows, next_url = paginate(
            request, self.player.tokens.all(), ordering=("-created_at", "id"), query=self.query(PageQuery)
        )
        return reply(Page([TokenInfo.of(row, current=row.id == self.token.id) for row in rows], next_url))


class CurrentTokenView(PlayerView):
    @operation("signOut", summary="Sign out", tag="Players", replies={204: None})
    def delete(self, request: Request) -> HttpResponse:
        with suppress(Problem):  # it has been ended meanwhile
            channels.end_token(asking=self.token, token_id=self.token.id)
        return reply(None, status=204)


class TokenView(PlayerView):
    @operation("revokeToken", summary="Sign a device out", tag="Players", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, token_id: UUID) -> HttpResponse:
        channels.end_token(asking=self.token, token_id=token_id)
        return reply(None, status=204)
