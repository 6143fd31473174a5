"""Tickets stand in for a token where no header can be sent. Nothing is stored: one dies with its token."""

from datetime import timedelta
from uuid import UUID

from django.core import signing
from django.utils.translation import gettext_lazy as _

from players.accounts import tokens
from players.models import Token
from uno13_api.http.problems import Problem

# Short, because proxies log addresses with their errors. Not for one use, because EventSource retries its address.
LIFETIME = timedelta(minutes=2)


def issue(token: Token) -> str:
    return _signer().sign(token.id.hex)


def redeem(ticket: str) -> Token:
    """The token with its player attached, or `unauthenticated` or `suspended`."""
    try:
        token_id = _signer().unsign(ticket, max_age=LIFETIME)
    except signing.BadSignature:
        raise Problem("unauthenticated", _("This ticket is not valid. Get a new one.")) from None
    return tokens.authenticate_by_id(UUID(token_id))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="stream ticket", sep=".")
