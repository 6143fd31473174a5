"""The seed that the server commits to before it sees the luck with which a player creates a match."""

import hashlib
import hmac
import secrets

from django.db import connection

from players.models import NextSeed, Player


def provide(player: Player) -> NextSeed:
    """Whoever gets a token gets a seed, and always has one from then on, so that reading a profile writes nothing."""
    return NextSeed.objects.get_or_create(player=player, defaults={"seed": new()})[0]


def next_hash(player: Player) -> str:
    return hashlib.sha256(bytes.fromhex(_here(provide(player).seed))).hexdigest()


def take(locked: Player) -> str:
    """Use the seed up, in the transaction that stores its match. The player's lock keeps two from sharing it."""
    row = NextSeed.objects.filter(player=locked)
    seed = row.values_list("seed", flat=True).first()
    if seed is None:
        return new()
    row.update(seed=new())
    return _here(seed)


def discard(player: Player) -> None:
    NextSeed.objects.filter(player=player).delete()


def _here(stored: str) -> str:
    """What a stored secret gives in this database. A restored copy must give another: its match may have been played.

    No command of ours restores PostgreSQL, but a dump makes a new table, and a copy of the files needs a new start.
    On SQLite, `uno13 restore` replaces the secrets.
    """
    place = ""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            sql = "SELECT %s::regclass::oid || ' ' || extract(epoch FROM pg_postmaster_start_time())"
            cursor.execute(sql, [NextSeed._meta.db_table])
            place = cursor.fetchone()[0]
    return hmac.new(bytes.fromhex(stored), place.encode(), "sha256").hexdigest()


def new() -> str:
    return secrets.token_hex(32)
