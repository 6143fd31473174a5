"""What the `hard` bot notices about the table that a move would leave."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from games.bots.card_sets import ANY_CARD, BIT, DRAW_TWOS, OF_COLOR, SKIPS, WILDS, CardSet, answers_to, matches
from games.bots.memory import Memory, leaning_of
from games.bots.normal import SUSPICIOUS_HAND
from games.bots.odds import Odds
from games.bots.standing import standing_of
from games.engine import COLOR_OF, FACE_OF, Card, Cards, Color, SeatMove, SeatView, is_wild, next_seat, points, without
from games.engine.rule_of_thumb import cards_swapped_away, is_bluff

LONGEST_RUN = 4


class Outlook(NamedTuple):
    # The move itself
    wild: float
    draw4: float
    draw2: float
    skip: float
    reverse: float
    pips: float  # a number card's value, in tens
    twin: float  # a second copy follows it by jumping in
    copied: float  # a second copy is unseen, and may jump in
    holds_back: float  # it draws or passes to keep a wild card
    waits: float  # it keeps a wild card that could jump in
    bluff: float
    suspect_bluff: float  # from a hand so large that it invites a challenge
    bait: float  # an honest Wild Draw Four from such a hand
    answered: float  # the chance that the victim can answer
    hits: float  # 1 / the cards of the seat that it makes draw
    hits_rival: float  # that seat is the one to beat in the match
    swapped: float  # the cards that a 7 or 0 takes off the side
    # If another seat moves next. These are negative for a partner
    threat: float  # 1 / its number of cards
    rival_moves: float  # the same, if it can play and is the one to beat
    stuck: float  # the chance that it cannot play
    needs_wild: float  # the chance that it has no coloured card to play
    lets_out: float  # the chance that it plays its last card
    named: float  # it named this colour, and may still hold it
    shunned: float  # it turned away from this colour
    # The leader: the shortest hand of another side
    leader_lacks: float  # the chance that it has none of the colour
    leader_named: float
    leader_shunned: float
    leader_soon: float  # 1 / the turns until its own
    # The bot's next turn
    can_reply: float  # the chance that it has a coloured card for what the next seat leaves
    follows: float  # it moves again, and has a coloured card to go on with
    goes_out: float  # the chance that it plays the whole hand without losing the turn
    color_unseen: float  # the colour's share of the unseen cards, where 1 is a quarter
    in_color: float  # the square root of its number of cards in the colour
    has_color: float
    color_points: float  # of its dearest card in the colour, in twenties
    color_lasts: float  # it has the colour, and the seat that moves before it can follow that
    attacked: float  # the chance that this seat has a Skip or Draw Two of the colour
    # The hand that is left
    colors: float
    lopsided: float  # the length of a coloured card's colour, on average
    covers: float  # the share of the unseen cards that a coloured card of it can be played on
    links: float  # faces that it holds in a second colour
    pairs: float  # second copies, which can jump in
    holds_wild: float
    holds_draw2: float
    wild_finish: float  # wild cards, and at most one other
    one_run: float  # all of it could go in a single later turn


class _Kept(NamedTuple):
    """The hand that a card leaves, whatever colour or target goes with that card."""

    hand: Cards
    twin: bool
    held: CardSet
    covered: CardSet  # the cards on which one of its coloured cards can be played
    colors: list[Color]
    parts: tuple[float, ...]  # the end of an Outlook


def outlooks(view: SeatView, memory: Memory, moves: Sequence[SeatMove]) -> list[Outlook]:
    """For plays, and for a draw or pass, which is taken to leave the hand as it is."""
    odds = Odds(view, memory)
    kept = {card: _kept(view, odds, card) for card in {move.card for move in moves}}
    leader, rivalry = leader_of(view), standing_of(view).rivalry
    return [_outlook(view, memory, odds, move, kept[move.card], leader, rivalry) for move in moves]


def leader_of(view: SeatView) -> int:
    rivals = (seat for seat, count in enumerate(view.card_counts) if count and not view.is_ours(seat))
    return min(rivals, key=view.card_counts.__getitem__)


def _outlook(
    view: SeatView, memory: Memory, odds: Odds, move: SeatMove, kept: _Kept, leader: int, rivalry: dict[int, float]
) -> Outlook:
    seat, card = view.seat, move.card
    face = FACE_OF[card] if card else ""
    color = view.color if card is None else move.color or COLOR_OF[card]
    assert seat is not None
    assert view.turn is not None
    assert color is not None
    again = card is not None and moves_again(view, card)
    waits = card is None and seat != view.turn
    playable = matches(card or view.top, color)
    coloured = playable & ~WILDS
    victim = next_seat(view.playing, seat, view.direction)
    mover = view.turn if waits else _next_mover(view, seat, face)
    rival = 0 if again else -1 if view.is_ours(mover) else 1
    stuck, needs_wild = (0, 0) if again else (odds.lacks(mover, playable), odds.lacks(mover, coloured))
    answers = answers_to(view.rules, card, color)
    answered = 1 - odds.lacks(victim, answers) if answers else 0
    bluff = is_bluff(view, move)
    suspect = face == "draw4" and view.rules.draw4 == "challenge" and len(kept.hand) >= SUSPICIOUS_HAND
    leaning, leader_lacks = leaning_of(memory, mover), odds.lacks(leader, OF_COLOR[color])
    direction = -view.direction if face == "reverse" else view.direction
    behind = next_seat(view.playing, seat, -direction)
    in_color = kept.colors.count(color)
    return Outlook(
        face == "wild",
        face == "draw4",
        face == "draw2",
        face == "skip" or (again and face == "reverse"),
        face == "reverse" and not again,
        int(face) / 10 if face.isdigit() else 0,
        kept.twin,
        bool(card and view.rules.jump_in and not is_wild(card) and odds.unseen(BIT[card])),
        card is None and not waits,
        waits,
        bluff,
        suspect and bluff,
        suspect and not bluff,
        answered,
        (-1 if view.is_ours(victim) else 1) / view.card_counts[victim] if face in ("draw2", "draw4") else 0,
        ((face == "draw2") + 2 * (face == "draw4")) * rivalry.get(victim, 0),
        cards_swapped_away(view, move),
        rival / view.card_counts[mover],
        0 if again else rivalry.get(mover, 0) * (1 - stuck) / view.card_counts[mover],
        rival * stuck,
        rival * needs_wild,
        rival * (1 - stuck) * (view.card_counts[mover] == 1),
        rival * (1 - needs_wild) * (leaning.named == color),
        rival * (1 - needs_wild) * (leaning.shunned == color),
        leader_lacks,
        (1 - leader_lacks) * (leaning_of(memory, leader).named == color),
        (1 - leader_lacks) * (leaning_of(memory, leader).shunned == color),
        1 / (1 + (leader - mover) * direction % len(view.playing)),
        0 if again else _can_reply(odds, mover, kept, coloured, needs_wild),
        again and bool(kept.held & coloured),
        (1 - answered) * (not kept.hand or (again and _runs_out(view, kept.hand, playable))),
        4 * odds.unseen(OF_COLOR[color]) / (odds.unseen(ANY_CARD) or 1),
        sqrt(in_color),
        in_color > 0,
        max((points(each) for each in kept.hand if COLOR_OF[each] == color), default=0) / 20,
        1 - odds.lacks(behind, OF_COLOR[color]) if in_color and not again else 0,
        0 if again else 1 - odds.lacks(behind, OF_COLOR[color] & (SKIPS | DRAW_TWOS)),
        *kept.parts,
    )


def _kept(view: SeatView, odds: Odds, card: Card | None) -> _Kept:
    hand = view.hand if card is None else without(view.hand, card)
    twin = card is not None and card in hand and has_twin_jump(view, card)
    if card is not None and twin:
        hand = without(hand, card)
    held = covered = 0
    colors, faces = [], set()
    for each in hand:
        held |= BIT[each]
        if color := COLOR_OF[each]:
            covered |= matches(each, color)
            colors.append(color)
            faces.add(FACE_OF[each])
    names = (held & ~WILDS).bit_count()
    lengths = [colors.count(color) for color in set(colors)]
    parts = (
        len(lengths),
        sum(length * length for length in lengths) / (len(colors) or 1),
        odds.unseen(covered) / (odds.unseen(ANY_CARD) or 1),
        names - len(faces),
        view.rules.jump_in * (len(colors) - names),
        bool(held & WILDS),
        bool(held & DRAW_TWOS) and view.rules.draw_answer != "none",
        bool(held & WILDS) and len(colors) <= 1,
        _runs_out(view, hand, ANY_CARD),
    )
    return _Kept(hand, twin, held, covered, colors, parts)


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


def _can_reply(odds: Odds, mover: int, kept: _Kept, coloured: CardSet, top_stays: float) -> float:
    theirs = coloured & odds.may_hold(mover)
    after_their_play = odds.unseen(theirs & kept.covered) / (odds.unseen(theirs) or 1)
    return top_stays * bool(kept.held & coloured) + (1 - top_stays) * after_their_play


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
