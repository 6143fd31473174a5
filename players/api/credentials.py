"""Confirming an address, and changing or resetting a password."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from players.accounts import credentials, devices, mails
from players.accounts.replies import PlayerRef, SignedIn
from players.api.auth import PlayerView
from players.api.fields import Email, Password
from players.api.sign_in import signed_in
from players.delivery import require_mail
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.problems import invalid
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation


class PasswordChangeSerializer(StrictSerializer):
    current_password = Password(new=False, required=False, help_text="Needed if the account has one.")
    password = Password(new=True)


class PasswordView(PlayerView):
    @operation(
        "changePassword",
        summary="Change your password, and sign every other device out",
        tag="Players",
        body=PasswordChangeSerializer,
        replies={204: None},
        errors=["bad_credentials", "proof_required"],
        examples={"Anna": {"current_password": "four red sevens", "password": "two wild cards"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(PasswordChangeSerializer)
        credentials.change_password(token=self.token, **body)
        response = reply(None, status=204)
        devices.remember(response, self.player)
        return response


class ResendConfirmationView(PlayerView):
    @operation(
        "resendConfirmation",
        summary="Have the confirmation mail sent again",
        tag="Players",
        replies={202: None},
        errors=["mail_not_set_up"],
    )
    def post(self, request: Request) -> HttpResponse:
        self.read(StrictSerializer)
        require_mail()
        if not self.player.email:
            raise invalid({"email": [_("Add an email address to your profile first.")]})
        if not self.player.email_confirmed:
            mails.ask_to_confirm(self.player)
        return reply(None, status=202)


class LinkSerializer(StrictSerializer):
    token = Text(max_length=200, help_text="What follows `#token=` in the mailed link.")


class EmailConfirmationsView(PublicView):
    @operation(
        "confirmEmail",
        summary="Confirm an email address",
        tag="Players",
        body=LinkSerializer,
        replies={204: None},
        examples={"From the mail": {"token": "0b6f1c.9f2c41.1vYk3Q.x7Tq"}},
    )
    def post(self, request: Request) -> HttpResponse:
        credentials.confirm_email(link_token=self.read(LinkSerializer)["token"])
        return reply(None, status=204)


class ResetOfferSerializer(StrictSerializer):
    email = Email()


class PasswordResetsView(PublicView):
    @operation(
        "requestPasswordReset",
        summary="Have a reset link mailed, if an account has confirmed the address",
        tag="Players",
        body=ResetOfferSerializer,
        replies={202: None},
        errors=["mail_not_set_up"],
        examples={"Anna": {"email": "anna@example.com"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(ResetOfferSerializer)
        spend("signin_address", client_address(request))
        mails.offer_reset(address=body["email"])
        return reply(None, status=202)


class ResetLinkView(PublicView):
    @operation(
        "checkResetLink",
        summary="Ask whether a reset link still works, and for whom",
        tag="Players",
        body=LinkSerializer,
        replies={200: PlayerRef},
        errors=["suspended"],
        examples={"From the mail": {"token": "0b6f1c.9f2c41.1vYk3Q.x7Tq"}},
    )
    def post(self, request: Request) -> HttpResponse:
        """It does not use the link up."""
        return reply(PlayerRef.of(credentials.holder_of_reset_link(self.read(LinkSerializer)["token"])))


class NewPasswordSerializer(LinkSerializer):
    password = Password(new=True)


class PasswordResetView(PublicView):
    @operation(
        "resetPassword",
        summary="Choose a new password by a mailed link, and sign every other device out",
        tag="Players",
        body=NewPasswordSerializer,
        replies={201: SignedIn},
        errors=["suspended"],
        examples={"From the mail": {"token": "0b6f1c.9f2c41.1vYk3Q.x7Tq", "password": "two wild cards"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(NewPasswordSerializer)
        return signed_in(request, credentials.reset_password(link_token=body["token"], password=body["password"]))
