"""Getting a message out: `courier` empties outboxes, `routing` finds a notice its way, and `transports` send."""

from datetime import timedelta

from django.conf import settings
from django.utils.text import format_lazy
from django_stubs_ext import StrOrPromise

from uno13_api.http.problems import Problem

# Receivers that all players share. Every other receiver is one player's channel, named by its id.
MAIL_SERVER = "mail"
OPERATOR_WEBHOOK = "operator"


class SendError(Exception):
    """A try failed. Its text is shown to the channel's owner, so it says nothing of this server's network."""

    def __init__(self, message: StrOrPromise, *, retry_after: timedelta | None = None, **facts: int) -> None:
        super().__init__(format_lazy(message, **facts))  # worded later, in the reader's language
        self.retry_after = retry_after  # how long the receiver asked to be left alone


class Refused(SendError):
    """No later try of this message would do better."""


class Gone(Refused):
    """The receiver says that the address is dead for good."""


def require_mail() -> None:
    if not settings.UNO13_SENDS_MAIL:
        raise Problem("mail_not_set_up")
