"""Plain-text mail, through whichever backend Django is set to."""

import logging
import smtplib
from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from players.delivery import Refused, SendError, links
from players.delivery.message import Message
from players.models import Channel

logger = logging.getLogger(__name__)


def prepare(channel: Channel, message: Message) -> Callable[[], None]:
    player = channel.player
    if not player.email_confirmed:
        raise SendError(_("The email address is not confirmed."))
    unsubscribe = f"{settings.UNO13_PUBLIC_URL}/unsubscribe/{links.UNSUBSCRIBE.make(player)}"
    paragraphs = [
        _("Hello, %(name)s!") % {"name": player.display_name},
        *map(str, message.paragraphs),
        _("To stop these mails, open %(link)s") % {"link": unsubscribe},
    ]
    subject = f"UNO13: {message.title}"
    return partial(
        send, compose(id=message.id, to=player.email, subject=subject, paragraphs=paragraphs, unsubscribe=unsubscribe)
    )


def compose(*, id: UUID, to: str, subject: str, paragraphs: Sequence[str], unsubscribe: str = "") -> EmailMessage:
    headers = {
        # The same on every try, so that mail programs can drop a repeat.
        "Message-ID": f"<{id}@{urlsplit(settings.UNO13_PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
        "Content-Language": get_language() or settings.LANGUAGE_CODE,
    }
    if unsubscribe:
        headers |= {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(subject=subject, body="\n\n".join(paragraphs) + "\n", to=[to], headers=headers)


def send(message: EmailMessage) -> None:
    if not settings.UNO13_SENDS_MAIL:
        raise Refused(_("This server is not set up to send mail."))
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = next(iter(error.recipients.values()))[0]
        raise _failure(code)(_("The mail server refused the address ({status})."), status=code) from error
    except smtplib.SMTPResponseException as error:
        logger.warning("The mail server refused a message", extra={"smtp_code": error.smtp_code})
        # A refused password or sender is for the operator to mend, and the message waits for that.
        failure = _failure(error.smtp_code) if isinstance(error, smtplib.SMTPDataError) else SendError
        raise failure(_("The mail server refused the message ({status})."), status=error.smtp_code) from error
    except OSError as error:
        logger.warning("The mail server could not be reached", exc_info=True)
        raise SendError(_("The mail server could not be reached.")) from error


def _failure(code: int) -> type[SendError]:
    return Refused if code >= 500 else SendError
