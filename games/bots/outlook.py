"""What the `hard` bot notices about the table that a move would leave. Each part is scaled to be about 1 at most."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from games.bots.card_sets import (
    ANY_CARD,
    BIT,
    DRAW_TWOS,
    OF_COLOR,
    REVERSES,
    SKIPS,
    WILDS,
    CardSet,
    answers_to,
    matches,
)
from games.bots.memory import leaning_of
from games.bots.normal import SUSPICIOUS_HAND
from games.bots.odds import Odds
from games.bots.situation import Reading, neighbours
from games.engine import COLOR_OF, FACE_OF, Card, Cards, Color, SeatMove, SeatView, is_wild, next_seat, points, without
from games.engine.rule_of_thumb import is_bluff

LONGEST_RUN = 4


class Effect(NamedTuple):
    # The move itself
    wild: float
    draw4: float
    draw2: float
    skip: float
    reverse: float
    pips: float  # a number card's value
    twin: float  # a second copy can follow it by jumping in
    draws: float
    declines: float  # it passes or accepts
    waits: float  # it does not jump in
    bluff: float
    suspect_bluff: float  # from a hand so large that it invites a challenge
    bait: float  # an honest Wild Draw Four from such a hand
    answered: float  # the chance that the victim can answer
    hits: float  # 1 / the cards of the seat that it makes draw
    hits_rival: float  # that seat is the one to beat in the match
    # If another seat moves next
    threat: float  # 1 / its number of cards
    rival_moves: float  # the same, if it can play and is the one to beat
    stuck: float  # the chance that it cannot play
    needs_wild: float  # the chance that it has no coloured card to play
    lets_out: float  # the chance that it plays its last card
    # The leader
    leader_lacks: float  # the chance that it has none of the colour
    leader_soon: float  # 1 / the turns until its own
    # The bot's next turn
    can_reply: float  # the chance that it has a coloured card for what the next seat leaves
    follows: float  # it moves again, and has a coloured card to go on with
    goes_out: float  # the chance that it plays the whole hand without losing the turn
    color_unseen: float  # the colour's share of the unseen cards, where 0 is a quarter
    in_color: float  # its cards in the colour
    has_color: float
    color_points: float  # of its dearest card in the colour
    color_skips: float
    color_draw2s: float
    color_reverses: float
    keeps_color: float


class Remainder(NamedTuple):
    """The hand that is left."""

    haste: float
    one_left: float
    burden: float  # its points
    dearest: float  # those of its dearest coloured card
    colors: float
    longest: float
    covers: float  # the share of the unseen cards that a coloured card of it can be played on
    links: float  # faces that it holds in a second colour
    pairs: float  # second copies, which can jump in
    copies: float  # unseen cards on which it can jump in
    wilds: float
    draw4s: float
    draw2s: float
    skips: float
    reverses: float
    wild_finish: float  # wild cards, and at most one other
    one_run: float  # all of it could go in a single later turn


class Reply(NamedTuple):
    """What a neighbour is likely to hold for the card and colour that the move leaves."""

    haste: float
    last_card: float  # its only card is of the colour
    rivalry: float
    lacks_color: float
    switches: float  # the same face in another colour
    attacks: float  # a Skip or Draw Two
    reverses: float
    jumps: float
    named: float  # it named this colour, and may still hold it
    shunned: float  # it turned away from this colour
    suits: float  # the share of its cards that are in the bot's colours


class _Kept(NamedTuple):
    """The hand that a card leaves, whatever colour or target goes with that card."""

    hand: Cards
    twin: bool
    held: CardSet
    covered: CardSet  # the cards on which one of its coloured cards can be played
    in_its_colors: CardSet
    colors: list[Color]
    remainder: Remainder


def outlooks(reading: Reading, moves: Sequence[SeatMove]) -> list[list[float]]:
    """For each move its Effect, its Remainder, and the Reply of each neighbour in the direction that it leaves.

    A move that plays no card is taken to leave the hand as it is.
    """
    kept = {card: _kept(reading.view, reading.odds, card) for card in {move.card for move in moves}}
    return [_outlook(reading, move, kept[move.card]) for move in moves]


def _outlook(reading: Reading, move: SeatMove, kept: _Kept) -> list[float]:
    view, card = reading.view, move.card
    color = view.color if card is None else move.color or COLOR_OF[card]
    assert color is not None
    direction = -view.direction if card and FACE_OF[card] == "reverse" else view.direction
    first, second, last = seats = neighbours(view, direction)
    replies = {seat: _reply(reading, seat, card, kept, color) for seat in set(seats)}
    effect = _effect(reading, move, kept, color, direction)
    return [*effect, *kept.remainder, *replies[first], *replies[second], *replies[last]]


def _effect(reading: Reading, move: SeatMove, kept: _Kept, color: Color, direction: int) -> Effect:
    view, _, odds, standing, counts, leader = reading
    seat, card = view.seat, move.card
    assert seat is not None
    assert view.turn is not None
    face = FACE_OF[card] if card else ""
    again = card is not None and _moves_again(view, card)
    waits = card is None and seat != view.turn
    playable = matches(card or view.top, color)
    coloured, in_color = playable & ~WILDS, kept.held & OF_COLOR[color]
    victim = next_seat(view.playing, seat, view.direction)
    mover = view.turn if waits else _next_mover(view, seat, face)
    stuck, needs_wild = (0, 0) if again else (odds.lacks(mover, playable), odds.lacks(mover, coloured))
    answers = answers_to(view.rules, card, color)
    answered = 1 - odds.lacks(victim, answers) if answers else 0
    bluff = is_bluff(view, move)
    suspect = face == "draw4" and view.rules.draw4 == "challenge" and len(kept.hand) >= SUSPICIOUS_HAND
    return Effect(
        face == "wild",
        face == "draw4",
        face == "draw2",
        face == "skip" or (again and face == "reverse"),
        face == "reverse" and not again,
        int(face) / 10 if face.isdigit() else 0,
        kept.twin,
        move.type == "draw",
        move.type in ("pass", "accept") and not waits,
        waits,
        bluff,
        suspect and bluff,
        suspect and not bluff,
        answered,
        1 / counts[victim] if face in ("draw2", "draw4") else 0,
        ((face == "draw2") + 2 * (face == "draw4")) * standing.rivalry.get(victim, 0),
        0 if again else 1 / counts[mover],
        0 if again else standing.rivalry.get(mover, 0) * (1 - stuck) / counts[mover],
        stuck,
        needs_wild,
        0 if again else (1 - stuck) * (counts[mover] == 1),
        odds.lacks(leader, OF_COLOR[color]),
        1 / (1 + (leader - mover) * direction % len(view.playing)),
        0 if again else _can_reply(odds, mover, kept, coloured, needs_wild),
        again and bool(kept.held & coloured),
        (1 - answered) * (not kept.hand or (again and _runs_out(view, kept.hand, playable))),
        4 * odds.share(OF_COLOR[color]) - 1,
        sqrt(kept.colors.count(color)),
        bool(in_color),
        max((points(each) for each in kept.hand if COLOR_OF[each] == color), default=0) / 20,
        bool(in_color & SKIPS),
        bool(in_color & DRAW_TWOS),
        bool(in_color & REVERSES),
        color == view.color,
    )


def _reply(reading: Reading, seat: int, card: Card | None, kept: _Kept, color: Color) -> Reply:
    view, memory, odds, standing, counts, _ = reading
    coloured, leaning = matches(card or view.top, color) & ~WILDS, leaning_of(memory, seat)
    has_color = 1 - odds.lacks(seat, OF_COLOR[color])
    return Reply(
        1 / counts[seat],
        has_color * (counts[seat] == 1),
        standing.rivalry.get(seat, 0),
        1 - has_color,
        1 - odds.lacks(seat, coloured & ~OF_COLOR[color]),
        2 * (1 - odds.lacks(seat, coloured & (SKIPS | DRAW_TWOS))),
        2 * (1 - odds.lacks(seat, coloured & REVERSES)),
        4 * (1 - odds.lacks(seat, BIT[card])) if card and card != "wild-draw4" and view.rules.jump_in else 0,
        has_color * (leaning.named == color),
        has_color * (leaning.shunned == color),
        odds.expects(seat, kept.in_its_colors) / view.card_counts[seat],
    )


def _kept(view: SeatView, odds: Odds, card: Card | None) -> _Kept:
    hand = view.hand if card is None else without(view.hand, card)
    twin = card is not None and card in hand and _has_twin_jump(view, card)
    if card is not None and twin:
        hand = without(hand, card)
    held = covered = in_its_colors = 0
    colors, faces, values = [], [], []
    for each in hand:
        held |= BIT[each]
        if color := COLOR_OF[each]:
            covered |= matches(each, color)
            in_its_colors |= OF_COLOR[color]
            colors.append(color)
            faces.append(FACE_OF[each])
            values.append(points(each))
    names = held & ~WILDS
    remainder = Remainder(
        2 / (1 + len(hand)),
        len(hand) == 1,
        min(sum(map(points, hand)), 200) / 50,
        max(values, default=0) / 20,
        len(set(colors)) / 2,
        sqrt(max(map(colors.count, set(colors)), default=0)) / 2,
        odds.share(covered),
        sqrt(names.bit_count() - len(set(faces))),
        view.rules.jump_in * sqrt(len(colors) - names.bit_count()),
        view.rules.jump_in * sqrt(odds.unseen(names)) / 2,
        hand.count("wild"),
        hand.count("wild-draw4"),
        sqrt(faces.count("draw2")),
        sqrt(faces.count("skip")),
        sqrt(faces.count("reverse")),
        bool(held & WILDS) and len(colors) <= 1,
        _runs_out(view, hand, ANY_CARD),
    )
    return _Kept(hand, twin, held, covered, in_its_colors, colors, remainder)


def _moves_again(view: SeatView, card: Card) -> bool:
    """Whether the turn comes straight back, if nobody answers."""
    face = FACE_OF[card]
    skips = face in ("skip", "draw2", "draw4") or (face == "reverse" and view.rules.two_player_reverse_skips)
    return skips and sum(view.playing) == 2


def _has_twin_jump(view: SeatView, card: Card) -> bool:
    """Whether a second copy is best spent at once, by jumping in. One that wins a turn anyway gains nothing by it."""
    return view.rules.jump_in and not is_wild(card) and not _moves_again(view, card)


def _next_mover(view: SeatView, seat: int, face: str | None) -> int:
    following = next_seat(view.playing, seat, -view.direction if face == "reverse" else view.direction)
    return next_seat(view.playing, following, view.direction) if face in ("skip", "draw2", "draw4") else following


def _can_reply(odds: Odds, mover: int, kept: _Kept, coloured: CardSet, top_stays: float) -> float:
    after_their_play = odds.share(kept.covered, coloured & odds.may_hold(mover))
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
            if _moves_again(view, card) and _runs_out(view, rest, following):
                return True
    return False
