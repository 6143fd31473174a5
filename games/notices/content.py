"""What a notice says. It names a match and never describes one, so no card can leak through it."""

from uuid import UUID

import msgspec
from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Notice
from players.accounts import links
from players.delivery.transports import email


class NoticePayload(msgspec.Struct):
    """The body of a webhook call or a Web Push message."""

    id: UUID
    kind: str
    player_id: UUID
    match_id: UUID
    version: int
    url: str


_WORDS = {
    "invited": (
        gettext_lazy("You are invited to a match"),
        gettext_lazy("A seat is being held for you. Join or decline here:"),
    ),
    "your_turn": (gettext_lazy("It is your turn"), gettext_lazy("The table is waiting for your move:")),
    "time_low": (
        gettext_lazy("Your time is running low"),
        gettext_lazy("Move soon, or your turn will pass without you:"),
    ),
    "timed_out": (
        gettext_lazy("Your time ran out"),
        gettext_lazy("Your turn passed without you. See what happened:"),
    ),
    "replaced": (
        gettext_lazy("You have been marked absent"),
        gettext_lazy("The match went on without you. If your seat is still in play, a move takes it back:"),
    ),
    "match_over": (gettext_lazy("Your match is over"), gettext_lazy("See how it ended:")),
}


def payload(notice: Notice) -> bytes:
    return msgspec.json.encode(
        NoticePayload(notice.id, notice.kind, notice.player_id, notice.match_id, notice.version, _match_url(notice))
    )


def topic(notice: Notice) -> str:
    """A device that comes back online gets only the latest notice of each match."""
    return notice.match_id.hex


def mail(notice: Notice, *, language: str) -> EmailMessage:
    subject, lead = _WORDS[notice.kind]
    unsubscribe = f"{settings.UNO13_PUBLIC_URL}/unsubscribe/{links.UNSUBSCRIBE.make(notice.player)}"
    with translation.override(language):
        return email.compose(
            id=notice.id,
            to=notice.player.email,
            subject=f"UNO13: {subject}",
            paragraphs=[
                _("Hello, %(name)s!") % {"name": notice.player.display_name},
                f"{lead}\n{_match_url(notice)}",
                _("To stop these mails, open %(link)s") % {"link": unsubscribe},
            ],
            unsubscribe=unsubscribe,
        )


def _match_url(notice: Notice) -> str:
    return f"{settings.UNO13_PUBLIC_URL}/m/{notice.match_id}"
