"""Many ids as one parameter: the ORM takes far longer to bind a thousand than the database to look them up."""

from collections.abc import Iterable
from uuid import UUID

from django.db import connection
from django.db.models.expressions import RawSQL

from uno13_api.lib.prepared import Named


def packed(ids: Iterable[UUID]) -> str:
    listed = ",".join([f'"{each.hex}"' for each in ids])
    return f"{{{listed}}}" if connection.vendor == "postgresql" else f"[{listed}]"


def unpacked(ids: str | Named) -> RawSQL:
    """The right side of an `__in`, for ids that are `packed`."""
    if connection.vendor != "postgresql":
        return RawSQL("SELECT value FROM json_each(%s)", [ids])
    # Hidden in a subquery, a list of any length gets the same plan, which looks each id up.
    array = "(SELECT %s::uuid[])" if isinstance(ids, Named) else "%s::uuid[]"
    return RawSQL(f"SELECT unnest({array})", [ids])
