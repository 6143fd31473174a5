"""Reading the request for a stream: who asks, and for what."""

from typing import NamedTuple
from urllib.parse import parse_qs
from uuid import UUID

from django.utils import translation
from rest_framework.exceptions import ValidationError

from games.streams import tickets
from games.streams.stream import MatchStream, PlayerStream, Stream
from players.accounts import tokens
from players.api.authentication import bearer_token
from players.models import Token
from uno13_api.http.fields import Integer, QueryText, StrictSerializer, Text
from uno13_api.http.language import accepted_language
from uno13_api.http.parsing import read_query
from uno13_api.http.rates import spend
from uno13_api.http.raw_asgi import Scope, header
from uno13_api.http.validation import as_problem, validate


class StreamQuery(StrictSerializer):
    ticket = Text(max_length=200, required=False, help_text="From `POST /stream-tickets`, in place of the token.")


class MatchStreamQuery(StreamQuery):
    after = Integer(0, required=False, help_text="Begin with the entries after this version.")


class Caller(NamedTuple):
    player_id: UUID
    token_id: UUID
    language: str


def identify(scope: Scope) -> Caller:
    token = _token(header(scope, b"authorization") or "", _query(scope).get("ticket"))
    language = token.player.language or accepted_language(header(scope, b"accept-language") or "")
    with translation.override(language):
        spend("streams", token.player_id)
    return Caller(token.player_id, token.id, language)


def stream_for(scope: Scope, caller: Caller, match_id: UUID | None) -> Stream:
    with translation.override(caller.language):
        if match_id is None:
            validate(StreamQuery, _query(scope))
            return PlayerStream(caller.player_id, caller.token_id)
        after = validate(MatchStreamQuery, _query(scope)).get("after")
        # On a reconnect the address still has its first `after`, so the header counts for more.
        if last_id := header(scope, b"last-event-id"):
            try:
                after = Integer(0).run_validation(QueryText(last_id))
            except ValidationError as error:
                raise as_problem(ValidationError({"Last-Event-ID": error.detail})) from None
        return MatchStream(caller.player_id, caller.token_id, match_id=match_id, after=after)


def _token(authorization: str, ticket: str | None) -> Token:
    # A ticket goes first: a proxy with a password of its own makes browsers add an Authorization header.
    return tickets.redeem(ticket.strip()) if ticket else tokens.authenticate(bearer_token(authorization))


def _query(scope: Scope) -> dict[str, QueryText]:
    return read_query(parse_qs(scope["query_string"].decode("latin-1")))
