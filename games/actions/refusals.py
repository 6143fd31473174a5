"""The engine's refusals, put into words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import engine
from uno13_api.http.problems import Problem, invalid

MALFORMED: dict[engine.MalformedReason, StrOrPromise] = {
    "unknown_value": _("This is not a possible value."),
    "card_missing": _("Say which card to play."),
    "color_missing": _("A wild card needs a colour: red, yellow, green or blue."),
    "target_missing": _("Say which seat to swap hands with."),
    "card_stray": _("This move takes no card."),
    "color_stray": _("Only a wild card takes a colour."),
    "target_stray": _("Only a 7 takes a target, and only with the seven_zero option."),
    "uno_stray": _("UNO can ride only on a play."),
    "target_impossible": _("The target must be another seat that is still in the match."),
    "color_impossible": _("The colour must be that of the top card."),
    "seat_count": _("A match has 2 to 10 seats."),
    "seats_in_pairs": _("With partners, a match has 4, 6, 8 or 10 seats."),
    "one_score_per_side": _("Partners have the same score."),
    "no_such_seat": _("There is no such seat."),
    "empty_hand": _("A hand cannot be empty."),
    "too_many_copies": _("The deck does not have that many copies of %(card)s."),
    "one_score_per_seat": _("Give one score for each seat."),
    "no_opening_card": _("No card is left that could open the partija."),
}

REFUSED: dict[engine.RefusalReason, StrOrPromise] = {
    "match_over": _("The match is not being played."),
    "resigned": _("You are not playing in this match."),
    "not_your_turn": _("It is not your turn."),
    "wrong_phase": _("That move is not allowed in this phase of the turn."),
    "must_play": _("You hold a card that can be played, and these rules make you play."),
    "no_challenge": _("There is nothing that can be challenged."),
    "nothing_to_call": _("You have no UNO to call."),
    "nobody_to_catch": _("Nobody can be caught now."),
    "own_partner": _("You cannot catch your partner."),
    "not_in_hand": _("You do not hold that card."),
    "no_match": _("That card matches neither the colour nor the top card."),
    "not_the_drawn_card": _("After drawing, only the drawn card can be played."),
    "no_answer": _("That card is no answer to what is pending."),
    "dishonest_draw4": _("These rules allow a Wild Draw Four only when you hold no card of the active colour."),
    "finish_on_a_number": _("These rules allow only a number card as your last."),
}


@contextmanager
def as_problems(*, version: int | None = None, within: str = "") -> Iterator[None]:
    """Turn what the engine raises into problems, each carrying the match's version. `within` prefixes field paths."""
    extra = {} if version is None else {"version": version}
    try:
        yield
    except engine.Malformed as error:
        problem = invalid({within + error.field: [str(MALFORMED[error.reason]) % {"card": error.card}]})
        problem.extra |= extra
        raise problem from None
    except engine.Refusal as refusal:
        raise Problem(refusal.code, REFUSED[refusal.reason], headers=None, **extra) from None
    except Problem as problem:
        problem.extra |= extra
        raise
