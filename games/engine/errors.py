"""The two ways the engine says no. Both carry stable keys; the caller words them."""

from typing import Literal

MalformedReason = Literal[
    "unknown_value",
    "card_missing",
    "color_missing",
    "target_missing",
    "card_stray",
    "color_stray",
    "target_stray",
    "uno_stray",
    "target_impossible",
    "color_impossible",
    "seat_count",
    "seats_in_pairs",
    "one_score_per_side",
    "no_such_seat",
    "empty_hand",
    "too_many_copies",
    "one_score_per_seat",
    "no_opening_card",
]
RefusalCode = Literal[
    "match_not_active", "not_seated", "not_your_turn", "move_not_allowed", "card_not_in_hand", "card_not_playable"
]
RefusalReason = Literal[
    "match_over",
    "resigned",
    "not_your_turn",
    "wrong_phase",
    "must_play",
    "no_challenge",
    "nothing_to_call",
    "nobody_to_catch",
    "own_partner",
    "not_in_hand",
    "no_match",
    "not_the_drawn_card",
    "no_answer",
    "dishonest_draw4",
    "finish_on_a_number",
]
# Every other reason is about the card.
_CODES: dict[RefusalReason, RefusalCode] = {
    "match_over": "match_not_active",
    "resigned": "not_seated",
    "not_your_turn": "not_your_turn",
    "wrong_phase": "move_not_allowed",
    "must_play": "move_not_allowed",
    "no_challenge": "move_not_allowed",
    "nothing_to_call": "move_not_allowed",
    "nobody_to_catch": "move_not_allowed",
    "own_partner": "move_not_allowed",
    "not_in_hand": "card_not_in_hand",
}


class Malformed(Exception):
    """A move, position or option that is wrong whatever the cards are. `field` is a dotted path."""

    def __init__(self, field: str, reason: MalformedReason, *, card: str | None = None) -> None:
        super().__init__(f"{field}: {reason.replace('_', ' ')}" + (f" ({card})" if card else ""))
        self.field = field
        self.reason = reason
        self.card = card  # set for too_many_copies


class Refusal(Exception):
    """A well-formed move that the rules do not allow now."""

    def __init__(self, reason: RefusalReason) -> None:
        self.code = _CODES.get(reason, "card_not_playable")
        super().__init__(self.code.replace("_", " "))
        self.reason = reason
