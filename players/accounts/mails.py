"""Account mails. A request only writes a row: it neither waits for SMTP nor looks for an account."""

from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models.functions import Lower
from django.utils import translation
from django.utils.translation import gettext as _

from players.accounts import links
from players.delivery import MAIL_SERVER
from players.delivery.courier import Drop, Outbox, Parcel
from players.delivery.transports import email
from players.models import AccountMail, Player
from uno13_api.http.rates import spend

MAX_ACCOUNTS_IN_A_RESET = 10


def ask_to_confirm(player: Player) -> None:
    _queue(AccountMail.Purpose.CONFIRM_EMAIL, player.email, player)


def offer_reset(*, address: str) -> None:
    _queue(AccountMail.Purpose.RESET_PASSWORD, address, None)


def _queue(purpose: str, address: str, player: Player | None) -> None:
    spend("mail", f"to:{address.lower()}")
    if player:
        spend("mail", f"for:{player.id}")
    language = translation.get_language() or settings.LANGUAGE_CODE
    AccountMail.objects.create(purpose=purpose, address=address, player=player, language=language, receiver=MAIL_SERVER)


def _pack(mail: AccountMail) -> Parcel:
    write = _confirmation if mail.purpose == AccountMail.Purpose.CONFIRM_EMAIL else _reset
    return Parcel(partial(email.send, write(mail)))


def _confirmation(mail: AccountMail) -> EmailMessage:
    player = mail.player
    if player is None or player.email.lower() != mail.address.lower() or player.email_confirmed:
        raise Drop("The address has been confirmed or changed.")
    # No name in this one: a stranger can have it sent, and could make the name say anything.
    with translation.override(player.language or mail.language):
        return email.compose(
            id=mail.id,
            to=player.email,
            subject=_("Confirm your address for UNO13"),
            paragraphs=[
                _("Open this link within 7 days to confirm that this address is yours:"),
                f"{settings.UNO13_PUBLIC_URL}/confirm-email#token={links.CONFIRM_EMAIL.make(player)}",
                _("If you did not ask for this, you can ignore this mail."),
            ],
        )


def _reset(mail: AccountMail) -> EmailMessage:
    players = list(
        Player.objects.alias(key=Lower("email"))
        .filter(key=mail.address.lower(), username__isnull=False, suspended=False)
        .order_by("-email_confirmed", "created_at")[:MAX_ACCOUNTS_IN_A_RESET]
    )
    if not players:
        raise Drop("No account has this address.")
    with translation.override(players[0].language or mail.language):
        paragraphs = []
        for player in players:
            paragraphs += [
                _("Open this link within 2 hours to choose a new password for %(username)s:")
                % {"username": player.username},
                f"{settings.UNO13_PUBLIC_URL}/reset-password#token={links.RESET_PASSWORD.make(player)}",
            ]
        paragraphs.append(_("If you did not ask for this, you can ignore this mail."))
        return email.compose(
            id=mail.id, to=players[0].email, subject=_("Reset your UNO13 password"), paragraphs=paragraphs
        )


OUTBOX = Outbox(AccountMail, _pack)
