"""What a play gives away about the rest of a hand, if its seat goes by the rule of thumb as most players do."""

from games.bots.card_sets import ANY_CARD, BIT, OF_COLOR, WILDS, CardSet, card_set
from games.engine import CARD_NAMES, FACE_OF, Color, Played, Rules, is_wild

# The order in which faces are saved: of two that match, the later is played first.
_RANK = {**{str(number): number for number in range(10)}, "reverse": 10, "skip": 11, "draw2": 11}
_PLAYED_BEFORE = {
    face: card_set(card for card in CARD_NAMES if _RANK.get(FACE_OF[card], 0) > rank) for face, rank in _RANK.items()
}


def passed_over(
    rules: Rules, played: Played, on: Color | None, choices: CardSet, *, one_left: bool, alarmed: bool
) -> CardSet:
    """The cards that the seat cannot hold, or it would have played otherwise.

    `choices` were playable on the colour `on`: none for an answer, a jump or a card just drawn. A seat is `alarmed`,
    and sheds points, when another is nearly out.
    """
    coloured, face = choices & ~WILDS, FACE_OF[played.card]
    if not is_wild(played.card):
        # With more cards left, the length of a colour may have decided.
        dearer = _PLAYED_BEFORE[face] & coloured & (ANY_CARD if one_left else OF_COLOR[played.color])
        return dearer | (choices & BIT["wild"] if alarmed and rules.scoring == "penalty" and face.isdigit() else 0)
    unnamed = ANY_CARD & ~WILDS & ~OF_COLOR[played.color] if one_left else 0
    if not alarmed:
        return unnamed | coloured
    return unnamed | (choices & OF_COLOR[on] if face == "draw4" and rules.draw4 != "free" and on else 0)
