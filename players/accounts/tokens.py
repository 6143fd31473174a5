"""Bearer tokens: issued once, stored hashed, and checked with one indexed statement."""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import OperationalError
from django.utils import timezone

from players.accounts import seeds
from players.models import Player, Token
from players.models.token import MAX_DEVICE
from uno13_api.http.problems import Problem
from uno13_api.lib.prepared import Named, Prepared, columns, loaded

MAX_TOKENS = 50
USE_NOTED_EVERY = timedelta(days=1)

_TOKEN_COLUMNS, _PLAYER_COLUMNS = columns(Token), columns(Player)
_COLUMNS = [*_TOKEN_COLUMNS, *(f"player__{column}" for column in _PLAYER_COLUMNS)]
_BY_DIGEST = Prepared(lambda: Token.objects.filter(digest=Named("digest")).values_list(*_COLUMNS))
_BY_ID = Prepared(lambda: Token.objects.filter(id=Named("id")).values_list(*_COLUMNS))


def issue(player: Player, *, device: str = "") -> str:
    """Past the limit the longest unused token ends, so that signing in always works."""
    raw = f"uno13_{secrets.token_urlsafe(32)}"
    printable = "".join(filter(str.isprintable, device))
    Token.objects.create(player=player, digest=_digest(raw), device=printable[:MAX_DEVICE])
    seeds.provide(player)
    if surplus := list(player.tokens.order_by("-last_used_at").values_list("id", flat=True)[MAX_TOKENS:]):
        Token.objects.filter(id__in=surplus).delete()
    return raw


def authenticate(raw: str) -> Token:
    """The token with its player attached, or `unauthenticated` or `suspended`."""
    return admit(look_up([raw]).get(raw))


def look_up(raws: Sequence[str]) -> dict[str, Token]:
    """Those that exist, in one round trip. None of them counts before `admit`."""
    found = _BY_DIGEST.rows_for_each([{"digest": _digest(raw)} for raw in raws])
    return {raw: _token_in(rows[0]) for raw, rows in zip(raws, found, strict=True) if rows}


def authenticate_by_id(token_id: UUID) -> Token:
    """Likewise, for a caller who has proved in another way that the token is theirs."""
    row = _BY_ID.first(id=token_id)
    return admit(_token_in(row) if row else None)


def admit(token: Token | None) -> Token:
    if token is None or token.player.deleted_at is not None:
        raise Problem("unauthenticated")
    if token.player.suspended:
        raise Problem("suspended")
    now = timezone.now()
    if now - token.last_used_at > USE_NOTED_EVERY:
        token.last_used_at = now
        with suppress(OperationalError):  # a read must work on a full disk, and the next call tries again
            Token.objects.filter(id=token.id).update(last_used_at=now)
    return token


def _digest(raw: str) -> str:
    # A token holds 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(raw.encode(errors="replace")).hexdigest()


def _token_in(row: list[Any]) -> Token:
    token = loaded(Token, row[: len(_TOKEN_COLUMNS)])
    Token.player.field.set_cached_value(token, loaded(Player, row[len(_TOKEN_COLUMNS) :]))
    return token
