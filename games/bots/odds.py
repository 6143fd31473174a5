"""Card counting: how likely another seat is to hold a kind of card."""

from collections import Counter

from games.bots.card_sets import ANY_CARD, BIT, CardSet
from games.bots.memory import Memory, guesses_for
from games.engine import CARD_NAMES, COPIES, SeatView

# Four card sets side by side in one integer, the nth holding the names of which n or more copies are unseen.
_LAYERS = [1 << layer * len(CARD_NAMES) for layer in range(max(COPIES.values()))]
_EVERY_LAYER = sum(_LAYERS)
_COPIES = {(card, count): BIT[card] * sum(_LAYERS[:count]) for card in CARD_NAMES for count in range(COPIES[card] + 1)}
_WHOLE_DECK = sum(_COPIES[card, COPIES[card]] for card in CARD_NAMES)


class Odds:
    """Takes each held card for an independent draw from the unseen cards that it can still be."""

    def __init__(self, view: SeatView, memory: Memory) -> None:
        seen = Counter(view.hand + (memory.discards or (view.top,)))
        self._unseen = _WHOLE_DECK - sum(_COPIES[card, min(count, COPIES[card])] for card, count in seen.items())
        self._counts, self._memory = view.card_counts, memory
        self._hands: dict[int, list[tuple[CardSet, int, int]]] = {}

    def unseen(self, cards: CardSet) -> int:
        return (self._unseen & cards * _EVERY_LAYER).bit_count()

    def lacks(self, seat: int, cards: CardSet) -> float:
        """The chance that the seat holds none of these cards."""
        chance = 1.0
        for guess, count, candidates in self._hand(seat):
            chance *= (1 - self.unseen(guess & cards) / candidates) ** count
        return chance

    def may_hold(self, seat: int) -> CardSet:
        cards = 0
        for guess, _, _ in self._hand(seat):
            cards |= guess
        return cards

    def _hand(self, seat: int) -> list[tuple[CardSet, int, int]]:
        """Each guess, how many held cards it stands for, and how many unseen cards fit it."""
        if seat not in self._hands:
            count = self._counts[seat]
            guesses = ((ANY_CARD,) * count + guesses_for(self._memory, seat))[-count:] if count else ()
            self._hands[seat] = [(each, guesses.count(each), self.unseen(each) or 1) for each in dict.fromkeys(guesses)]
        return self._hands[seat]
