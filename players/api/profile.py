"""The caller's own profile."""

from datetime import time
from typing import cast

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from players.accounts import devices, profiles
from players.accounts.replies import Profile
from players.api.auth import PlayerView
from players.api.fields import DisplayName, Email, Invitation, Password, TimeOfDay, TimeZone, Username
from players.api.orders import OrderFlagsSerializer
from players.models.player import INVITATIONS_FROM
from uno13_api.http.fields import StrictSerializer, Word
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation

MAX_QUIET_HOURS = 12


class QuietHoursChangeSerializer(StrictSerializer):
    start = TimeOfDay()
    end = TimeOfDay()

    def validate(self, attrs: dict[str, time]) -> dict[str, time]:
        start, end = attrs["start"], attrs["end"]
        minutes = ((end.hour - start.hour) * 60 + end.minute - start.minute) % (24 * 60)
        if not 0 < minutes <= MAX_QUIET_HOURS * 60:
            raise ValidationError(_("Quiet hours last from a minute to %(limit)d hours.") % {"limit": MAX_QUIET_HOURS})
        return attrs


class ProfileChangeSerializer(StrictSerializer):
    """Only what is sent changes. A guest that sends a username and a password becomes an account."""

    username = Username(required=False)
    password = Password(new=True, required=False)
    invitation = Invitation()
    display_name = DisplayName(required=False)
    email = Email(required=False, allow_null=True, allow_blank=True)
    current_password = Password(
        new=False, required=False, help_text="An account with a password needs it to change `email`."
    )
    language = Word([code for code, _name in settings.LANGUAGES], required=False, allow_null=True)
    time_zone = TimeZone(required=False)
    quiet_hours = QuietHoursChangeSerializer(required=False, allow_null=True)
    invitations = Word(INVITATIONS_FROM, required=False, help_text="Who may invite you to a match.")
    orders = OrderFlagsSerializer(required=False)


class ProfileView(PlayerView):
    @operation("getProfile", summary="Read your profile", tag="Players", replies={200: Profile})
    def get(self, request: Request) -> HttpResponse:
        return reply(Profile.of(self.player))

    @operation(
        "updateProfile",
        summary="Change your profile",
        tag="Players",
        body=ProfileChangeSerializer,
        replies={200: Profile},
        errors=["username_taken", "bad_credentials", "proof_required", "invitation_required"],
        examples={
            "Sleep undisturbed": {"time_zone": "Europe/Riga", "quiet_hours": {"start": "23:00", "end": "07:00"}},
            "Keep a guest": {"username": "anna", "password": "four red sevens"},
        },
    )
    def patch(self, request: Request) -> HttpResponse:
        changes = cast("profiles.Changes", self.read(ProfileChangeSerializer))
        if "password" in changes:
            spend("signup", client_address(request))
        player = profiles.update(self.token, changes)
        response = reply(Profile.of(player))
        if "password" in changes:
            devices.remember(response, player)
        return response
