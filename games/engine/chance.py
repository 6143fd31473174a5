"""All chance in a match, from its seed and the players' luck. docs/fair-play.md spells out the same steps."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

import msgspec

from games.engine.cards import Card, Cards


def seed_hash(seed_hex: str) -> str:
    """What the server publishes before the deal: SHA-256 of the seed's bytes."""
    return hashlib.sha256(bytes.fromhex(seed_hex)).hexdigest()


class Chance(msgspec.Struct, frozen=True):
    """A secret key, and how many lots and shuffles it has served. Each use returns the Chance for the next."""

    key: str
    uses: int = 0

    @classmethod
    def from_seed(cls, seed_hex: str, lucks: Sequence[str]) -> "Chance":
        # The lengths keep ("ab", "c") apart from ("a", "bc").
        message = b"".join(len(luck).to_bytes(4) + luck for luck in map(str.encode, lucks))
        return cls(hmac.digest(bytes.fromhex(seed_hex), message, "sha256").hex())

    def lot(self, choices: int) -> tuple[int, "Chance"]:
        """A number from 0 to `choices` - 1."""
        return _below(choices, self._bytes()), Chance(self.key, self.uses + 1)

    def shuffle(self, cards: Sequence[Card]) -> tuple[Cards, "Chance"]:
        """Fisher-Yates, from the last card down."""
        pile, stream = list(cards), self._bytes()
        for last in range(len(pile) - 1, 0, -1):
            other = _below(last + 1, stream)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile), Chance(self.key, self.uses + 1)

    def _bytes(self) -> Iterator[int]:
        key, use = bytes.fromhex(self.key), self.uses.to_bytes(4)
        for block in count():
            yield from hmac.digest(key, use + block.to_bytes(4), "sha256")


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of `bound` would favour the low numbers.
    limit = 256 - 256 % bound
    while (byte := next(stream)) >= limit:
        pass
    return byte % bound
