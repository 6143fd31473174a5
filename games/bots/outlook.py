"""What the `hard` bot notices about the table that a move would leave."""

from math import sqrt
from typing import NamedTuple

from games.bots.card_sets import ANY_CARD, BIT, DRAW_TWOS, OF_COLOR, WILDS, CardSet, card_set, matches
from games.bots.odds import Odds
from games.engine import COLOR_OF, FACE_OF, Card, Cards, Color, SeatMove, SeatView, is_wild, next_seat, points, without

LONGEST_RUN = 4


class Outlook(NamedTuple):
    # The move itself
    wild: float
    draw4: float
    draw2: float
    skip: float
    twin: float  # a second copy follows it by jumping in
    holds_back: float  # it draws or passes to keep a wild card
    answered: float  # the chance that the victim can answer
    penalty_points: float  # the points shed, in twenties, if they would count against the bot
    collected_points: float  # likewise, if they would count for the winner
    # If another seat moves next
    threat: float  # 1 / its number of cards
    stuck: float  # the chance that it cannot play
    needs_wild: float  # the chance that it has no coloured card to play
    can_reply: float  # the chance that the bot has a coloured card for what comes back
    # If the bot moves again
    follows: float  # it has a coloured card to go on with
    goes_out: float  # it can play the whole hand without losing the turn
    # The hand that is left
    in_color: float  # the square root of its number of cards in the active colour
    colors: float
    holds_wild: float
    one_run: float  # all of it could go in a single later turn


def outlook(view: SeatView, odds: Odds, seat: int, move: SeatMove) -> Outlook:
    """For a play, or for a draw or pass, which is taken to leave the hand as it is."""
    card = move.card
    hand = view.hand if card is None else without(view.hand, card)
    face = FACE_OF[card] if card else None
    color = view.color if card is None else move.color or COLOR_OF[card]
    assert color is not None
    again = card is not None and moves_again(view, card)
    twin = card is not None and card in hand and has_twin_jump(view, card)
    if card is not None and twin:
        hand = without(hand, card)
    held, playable = card_set(hand), matches(card or view.top, color)
    coloured = playable & ~WILDS
    mover = _next_mover(view, seat, face)
    needs_wild = 0 if again else odds.lacks(mover, coloured)
    colors = [COLOR_OF[kept] for kept in hand]
    # In a match of one partija, only going out first wins.
    shed = 0 if card is None or view.rules.max_partijas == 1 else points(card) / 20
    return Outlook(
        wild=face == "wild",
        draw4=face == "draw4",
        draw2=face == "draw2",
        skip=face == "skip" or (again and face == "reverse"),
        twin=twin,
        holds_back=card is None,
        answered=1 - odds.lacks(next_seat(view.playing, seat, view.direction), _answers(view, card, color)),
        penalty_points=shed if view.rules.scoring == "penalty" else 0,
        collected_points=shed if view.rules.scoring == "winner_collects" else 0,
        threat=0 if again else 1 / view.card_counts[mover],
        stuck=0 if again else odds.lacks(mover, playable),
        needs_wild=needs_wild,
        can_reply=0 if again else _can_reply(odds, mover, hand, coloured, needs_wild),
        follows=again and bool(held & coloured),
        goes_out=not hand or (again and _runs_out(view, hand, playable)),
        in_color=sqrt(colors.count(color)),
        colors=len(set(colors) - {None}),
        holds_wild=bool(held & WILDS),
        one_run=_runs_out(view, hand, ANY_CARD),
    )


def moves_again(view: SeatView, card: Card) -> bool:
    """Whether the turn comes straight back, if nobody answers."""
    face = FACE_OF[card]
    skips = face in ("skip", "draw2", "draw4") or (face == "reverse" and view.rules.two_player_reverse_skips)
    return skips and sum(view.playing) == 2


def has_twin_jump(view: SeatView, card: Card) -> bool:
    """Whether a second copy is best spent at once, by jumping in. One that wins a turn anyway gains nothing by it."""
    return view.rules.jump_in and not is_wild(card) and not moves_again(view, card)


def _next_mover(view: SeatView, seat: int, face: str | None) -> int:
    following = next_seat(view.playing, seat, -view.direction if face == "reverse" else view.direction)
    return next_seat(view.playing, following, view.direction) if face in ("skip", "draw2", "draw4") else following


def _answers(view: SeatView, card: Card | None, color: Color) -> CardSet:
    match card and FACE_OF[card], view.rules.draw_answer:
        case "skip", _ if card and view.rules.skip_answer:
            return BIT[card]
        case "draw2", "pass_on" | "stack":
            return DRAW_TWOS
        case "draw4", "pass_on":
            return DRAW_TWOS & OF_COLOR[color]
        case "draw4", "stack":
            return BIT["wild-draw4"]
    return 0


def _can_reply(odds: Odds, mover: int, hand: Cards, coloured: CardSet, top_stays: float) -> float:
    covered = 0  # the coloured cards on which some coloured card of the hand can be played
    for card in hand:
        if not is_wild(card):
            covered |= matches(card, COLOR_OF[card])
    theirs = coloured & odds.may_hold(mover)
    after_their_play = odds.unseen(theirs & covered) / (odds.unseen(theirs) or 1)
    return top_stays * bool(card_set(hand) & coloured) + (1 - top_stays) * after_their_play


def _runs_out(view: SeatView, hand: Cards, playable: CardSet) -> bool:
    if len(hand) > LONGEST_RUN:
        return False
    for card in hand:
        if BIT[card] & playable:
            rest = without(hand, card)
            if not rest or (rest == (card,) and view.rules.jump_in):
                return True
            following = ANY_CARD if is_wild(card) else matches(card, COLOR_OF[card])
            if moves_again(view, card) and _runs_out(view, rest, following):
                return True
    return False
