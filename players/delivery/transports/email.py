"""Plain-text mail, through whichever backend Django is set to."""

import logging
import smtplib
from collections.abc import Sequence
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from players.delivery import SendError

logger = logging.getLogger(__name__)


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
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = next(iter(error.recipients.values()))[0]
        raise SendError(_("The mail server refused the address ({status})."), status=code) from error
    except smtplib.SMTPResponseException as error:
        logger.warning("The mail server refused a message", extra={"smtp_code": error.smtp_code})
        raise SendError(_("The mail server refused the message ({status})."), status=error.smtp_code) from error
    except OSError as error:
        logger.warning("The mail server could not be reached", exc_info=True)
        raise SendError(_("The mail server could not be reached.")) from error
