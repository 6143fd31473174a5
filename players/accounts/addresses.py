"""Email addresses: the form in which one is kept, and whose it is."""

import re

import idna
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.db.models.functions import Lower

from players.models import Player

MAX_LENGTH = 254
MAX_ACCOUNTS = 10


def tidy(typed: str) -> str | None:
    """The address as mail servers take it, or None if it is none."""
    mailbox, at, domain = typed.strip().rpartition("@")
    try:
        # Python's own codec is IDNA 2003, which turns straße into strasse, another domain.
        address = f"{mailbox}{at}{domain.lower() if domain.isascii() else idna.encode(domain, uts46=True).decode()}"
        validate_email(address)
    except (UnicodeError, ValidationError):
        return None
    # Django allows quoted, encoded and bracketed forms, which a mail header would read as something else.
    if len(address) > MAX_LENGTH or not address.isascii() or re.search(r'["\[]|=\?', address):
        return None
    return address


def owners(address: str) -> QuerySet[Player]:
    """The accounts that have confirmed this address, oldest first."""
    confirmed = Player.objects.filter(email_confirmed=True, username__isnull=False)
    return confirmed.alias(key=Lower("email")).filter(key=address.lower()).order_by("created_at")[:MAX_ACCOUNTS]
