"""A change packed for the streams of other processes, which then need not read it back from the database.

It holds every hand and crosses Redis, so it is sealed with a key that only this installation's processes have.
"""

from collections.abc import Sequence
from datetime import datetime, time
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.db import models
from django.utils.crypto import salted_hmac

from games.models import Match, Move
from games.models.fields import StructField
from games.queries.projection import Projection
from games.queries.rows import PERSON
from players.models import Player
from uno13_api.lib.prepared import columns, loaded

_MATCH = columns(Match)
_MOVE = ("version", "partija", "seat", "type", "by", "at", "events")
_match_row, _move_row, _person_row = attrgetter(*_MATCH), attrgetter(*_MOVE), attrgetter(*PERSON)
_NOT_NATIVE_TO_JSON = {"UUIDField": UUID, "ForeignKey": UUID, "DateTimeField": datetime, "TimeField": time}


class Changed(NamedTuple):
    """A match after a committed change, and the entries that this made. Threads share it, so nobody alters it."""

    projection: Projection
    moves: list[Move]


def pack(changed: Changed) -> bytes:
    match, people = changed.projection.match, changed.projection.people.values()
    rows = _match_row(match), list(map(_move_row, changed.moves)), list(map(_person_row, people))
    return _seal().encrypt(msgspec.json.encode(rows), None)


def unpack(parcel: bytes | None) -> Changed | None:
    """None also for one that was sealed with another secret, or by a release whose rows differ."""
    if parcel is None:
        return None
    try:
        match, moves, people = _decoder().decode(_seal().decrypt(parcel, None))
    except (InvalidTag, msgspec.ValidationError):
        return None
    players = [loaded(Player, row, PERSON) for row in people]
    projection = Projection(loaded(Match, match), {each.id: each for each in players})
    return Changed(projection, [loaded(Move, row, _MOVE) for row in moves])


@cache
def _seal() -> AESSIV:
    # SIV needs no nonce, so one key lasts for any number of parcels.
    return AESSIV(salted_hmac("games.parcels", repr((_MATCH, _MOVE, PERSON)), algorithm="sha256").digest())


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    match, move, person = _row_type(Match, _MATCH), _row_type(Move, _MOVE), _row_type(Player, PERSON)
    return msgspec.json.Decoder(tuple[match, list[move], list[person]])  # type: ignore[valid-type]


def _row_type(model: type[models.Model], names: Sequence[str]) -> Any:
    fields = {field.attname: field for field in model._meta.concrete_fields}

    def type_of(field: "models.Field[Any, Any]") -> Any:
        if isinstance(field, StructField):
            return field.decoder.type | None
        known = _NOT_NATIVE_TO_JSON.get(field.get_internal_type())
        return known | None if known else Any

    return tuple[*(type_of(fields[name]) for name in names)]  # type: ignore[misc]
