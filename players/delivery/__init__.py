"""Getting a message out: `courier` empties outboxes, through `email`, `webhook` and `webpush`."""

from django.utils.text import format_lazy
from django_stubs_ext import StrOrPromise

# Receivers that all players share. Every other receiver is one player's channel, named by its id.
MAIL_SERVER = "mail"
OPERATOR_WEBHOOK = "operator"


class SendError(Exception):
    """A try failed. Its text is shown to the channel's owner, so it says nothing of this server's network."""

    def __init__(self, message: StrOrPromise, **facts: int) -> None:
        super().__init__(format_lazy(message, **facts))  # worded later, in the reader's language


class Gone(SendError):
    """The receiver says that the address is dead for good."""
