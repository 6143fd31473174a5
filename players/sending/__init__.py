"""Getting a message out: `courier` empties outboxes, through `email`, `webhook` and `webpush`."""

# Receivers that all players share. Every other receiver is one player's channel, named by its id.
MAIL_SERVER = "mail"
OPERATOR_WEBHOOK = "operator"


class SendError(Exception):
    """A try failed. Its text is shown to the channel's owner, so it says nothing of this server's network."""


class Gone(SendError):
    """The receiver says that the address is dead for good."""
