"""Account mails. A request only writes a row: it neither waits for SMTP nor looks for an account."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import translation
from django.utils.translation import gettext as _

from players.accounts import addresses, links
from players.delivery import MAIL_SERVER, require_mail
from players.delivery.courier import Drop, Outbox, Parcel
from players.delivery.transports import email
from players.models import AccountMail, Player
from uno13_api.http.rates import spend


def ask_to_confirm(player: Player) -> None:
    if settings.UNO13_SENDS_MAIL:
        spend("mail", f"to:{player.email.lower()}")
        spend("mail", f"for:{player.id}")
        _queue(AccountMail.Purpose.CONFIRM_EMAIL, player.email, player)


def offer_reset(*, address: str) -> None:
    require_mail()
    spend("mail", f"reset:{address.lower()}")  # counted apart, or signing up with it could keep its owner from a reset
    _queue(AccountMail.Purpose.RESET_PASSWORD, address, None)


def tell_of_change(*, old_address: str) -> None:
    """It has no rate that a thief could use up first: setting the old address has already spent one."""
    if settings.UNO13_SENDS_MAIL:
        # With no player, so that deleting the account next does not take the warning with it.
        _queue(AccountMail.Purpose.ADDRESS_CHANGED, old_address, None)


def _queue(purpose: str, address: str, player: Player | None) -> None:
    language = translation.get_language() or settings.LANGUAGE_CODE
    AccountMail.objects.create(purpose=purpose, address=address, player=player, language=language, receiver=MAIL_SERVER)


def _pack(mail: AccountMail) -> Parcel:
    return Parcel(partial(email.send, _WRITERS[mail.purpose](mail)))


def _change(mail: AccountMail) -> EmailMessage:
    with translation.override(mail.language):
        return email.compose(
            id=mail.id,
            to=mail.address,
            subject=_("The address of your UNO13 account has changed"),
            paragraphs=[
                _("A UNO13 account that had this address no longer has it, and its mail will not come here."),
                _("If the account is yours and you did not do this, change its password at once: %(link)s")
                % {"link": f"{settings.UNO13_PUBLIC_URL}/settings"},
                _("If you can no longer sign in, ask those who run the server for a reset link."),
            ],
        )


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
    players = [player for player in addresses.owners(mail.address) if not player.suspended]
    if not players:
        raise Drop("No account has confirmed this address.")
    with translation.override(players[0].language or mail.language):
        paragraphs = []
        for player in players:
            paragraphs += [
                _("Open this link within 2 hours to choose a new password for %(username)s:")
                % {"username": player.username},
                links.reset_url(player),
            ]
        paragraphs.append(_("If you did not ask for this, you can ignore this mail."))
        return email.compose(
            id=mail.id, to=players[0].email, subject=_("Reset your UNO13 password"), paragraphs=paragraphs
        )


_WRITERS: dict[str, Callable[[AccountMail], EmailMessage]] = {
    AccountMail.Purpose.CONFIRM_EMAIL: _confirmation,
    AccountMail.Purpose.RESET_PASSWORD: _reset,
    AccountMail.Purpose.ADDRESS_CHANGED: _change,
}
OUTBOX = Outbox(AccountMail, _pack)
