"""Card counting: how likely another seat is to hold a kind of card."""

from games.bots.card_sets import ACTIONS, ANY_CARD, BIT, NUMBERS, WILDS, CardSet
from games.bots.memory import Memory, guesses_for
from games.engine import CARD_NAMES, COPIES, SeatView

# Four card sets side by side in one integer, so that every copy of a card has a bit.
_LAYERS = [1 << layer * len(CARD_NAMES) for layer in range(max(COPIES.values()))]
_EVERY_LAYER = sum(_LAYERS)
_COPIES = {card: BIT[card] * sum(_LAYERS[: COPIES[card]]) for card in CARD_NAMES}
_WHOLE_DECK = sum(_COPIES.values())


class Odds:
    """Takes each held card for an independent draw from the unseen cards that it can still be."""

    def __init__(self, view: SeatView, memory: Memory) -> None:
        self._unseen = _WHOLE_DECK
        for card in view.hand + (memory.discards or (view.top,)):
            copies = self._unseen & _COPIES[card]
            self._unseen ^= copies & -copies  # the lowest of them
        self._counts, self._memory = view.card_counts, memory
        self._hands: dict[int, list[tuple[CardSet, int, int, int]]] = {}
        self._lacks: dict[tuple[int, CardSet], float] = {}

    def unseen(self, cards: CardSet) -> int:
        return (self._unseen & cards * _EVERY_LAYER).bit_count()

    def share(self, cards: CardSet, among: CardSet = ANY_CARD) -> float:
        return self.unseen(cards & among) / (self.unseen(among) or 1)

    def lacks(self, seat: int, cards: CardSet) -> float:
        """The chance that the seat holds none of these cards."""
        if (chance := self._lacks.get((seat, cards))) is None:
            chance, copies = 1.0, cards * _EVERY_LAYER
            for _, count, fitting, candidates in self._hand(seat):
                if found := fitting & copies:
                    chance *= (1 - found.bit_count() / candidates) ** count
            self._lacks[seat, cards] = chance
        return chance

    def expects(self, seat: int, cards: CardSet) -> float:
        """How many of these cards the seat holds, on average."""
        expected, copies = 0.0, cards * _EVERY_LAYER
        for _, count, fitting, candidates in self._hand(seat):
            expected += count * (fitting & copies).bit_count() / candidates
        return expected

    def expected_points(self, seat: int) -> float:
        return 4.5 * self.expects(seat, NUMBERS) + 20 * self.expects(seat, ACTIONS) + 50 * self.expects(seat, WILDS)

    def may_hold(self, seat: int) -> CardSet:
        cards = 0
        for guess, _, _, _ in self._hand(seat):
            cards |= guess
        return cards

    def _hand(self, seat: int) -> list[tuple[CardSet, int, int, int]]:
        """Each guess, how many held cards it stands for, the unseen copies that fit it, and their number."""
        if seat not in self._hands:
            count = self._counts[seat]
            guesses = ((ANY_CARD,) * count + guesses_for(self._memory, seat))[-count:] if count else ()
            self._hands[seat] = [
                (each, guesses.count(each), self._unseen & each * _EVERY_LAYER, self.unseen(each) or 1)
                for each in dict.fromkeys(guesses)
            ]
        return self._hands[seat]
