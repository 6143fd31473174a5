"""The seed that the server commits to before it sees the luck with which a player creates a match."""

import hashlib
import secrets

from players.models import NextSeed, Player


def next_hash(player: Player) -> str:
    row, _ = NextSeed.objects.get_or_create(player=player, defaults={"seed": _new()})
    return hashlib.sha256(bytes.fromhex(row.seed)).hexdigest()


def take(locked: Player) -> str:
    """Use the seed up, in the transaction that stores its match. The player's lock keeps two from sharing it."""
    seed = NextSeed.objects.filter(player=locked).values_list("seed", flat=True).first()
    if seed is None:
        return _new()
    discard(locked)
    return seed


def discard(player: Player) -> None:
    NextSeed.objects.filter(player=player).delete()


def _new() -> str:
    return secrets.token_hex(32)
