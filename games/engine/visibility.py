"""Who sees which card. Everything shown is built here from named fields; a spectator's seat is None."""

from collections.abc import Iterable
from typing import get_args

import msgspec
from msgspec import UNSET, UnsetType

from games.engine.cards import Card, Cards, Color
from games.engine.events import (
    Challenged,
    Dealt,
    Drew,
    Event,
    HandsMoved,
    PublicEvent,
    Tagged,
    Turn,
)
from games.engine.legality import legal_moves
from games.engine.moves import SeatMove
from games.engine.rules import Rules
from games.engine.sides import together
from games.engine.state import Pending, Phase, State


class SeenDealt(Tagged, frozen=True, tag="dealt"):
    """A new table, before the opening card acts. `hand` is the viewer's own."""

    partija: int
    dealer: int
    top: Card
    color: Color | None
    card_counts: tuple[int, ...]
    scores: tuple[int, ...]
    direction: int
    draw_count: int
    discard_count: int
    hand: Cards | UnsetType = UNSET


class SeenDrew(Tagged, frozen=True, tag="drew"):
    """The seat took cards from the draw pile. Only that seat gets `cards`, in the order drawn."""

    seat: int
    count: int
    cards: Cards | UnsetType = UNSET


class SeenChallenged(Tagged, frozen=True, tag="challenged"):
    """The seat challenged a Wild Draw Four. Only that seat gets the accused's `hand`, as it was after the play."""

    seat: int
    accused: int
    honest: bool
    hand: Cards | UnsetType = UNSET


class SeenHandsMoved(Tagged, frozen=True, tag="hands_moved"):
    """Seat i now holds the hand that seat `sources[i]` had. `hand` is the viewer's new one."""

    sources: tuple[int, ...]
    card_counts: tuple[int, ...]
    hand: Cards | UnsetType = UNSET


class SeenTurn(Tagged, frozen=True, tag="turn"):
    """Closes every step after which play goes on. Only the seat on turn gets the card that it has just `drawn`."""

    seat: int
    phase: Phase
    pending: Pending | None
    exposed: int | None
    drawn: Card | UnsetType = UNSET


SeenEvent = PublicEvent | SeenDealt | SeenDrew | SeenChallenged | SeenHandsMoved | SeenTurn
_PUBLIC = frozenset(get_args(PublicEvent))


class SeatView(msgspec.Struct, frozen=True):
    """All that one seat knows of the table. Bots and standing orders get nothing else."""

    rules: Rules
    seat: int | None
    scores: tuple[int, ...]
    playing: tuple[bool, ...]
    card_counts: tuple[int, ...]
    number: int
    dealer: int
    turn: int | None
    phase: Phase | None
    direction: int
    top: Card
    color: Color | None
    pending: Pending | None
    exposed: int | None
    draw_count: int
    discard_count: int
    hand: Cards
    drawn: Card | None
    legal_moves: tuple[SeatMove, ...]

    def is_ours(self, seat: int) -> bool:
        """Whether that seat is the viewer's own, or its partner's."""
        return self.seat is not None and together(self.rules, len(self.playing), self.seat, seat)


def seat_view(state: State, seat: int | None) -> SeatView:
    return SeatView(
        rules=state.rules,
        seat=seat,
        scores=state.scores,
        playing=state.playing,
        card_counts=tuple(map(len, state.hands)),
        number=state.number,
        dealer=state.dealer,
        turn=state.turn,
        phase=state.phase,
        direction=state.direction,
        top=state.top,
        color=state.color,
        pending=state.pending,
        exposed=state.exposed,
        draw_count=len(state.draw_pile),
        discard_count=len(state.discards) + 1,
        hand=() if seat is None else state.hands[seat],
        drawn=state.drawn if seat == state.turn else None,
        legal_moves=() if seat is None else legal_moves(state, seat),
    )


def seen(events: Iterable[Event], seat: int | None) -> list[SeenEvent]:
    return [see(event, seat) for event in events]


def see(event: Event, seat: int | None) -> SeenEvent:
    if isinstance(event, Turn):
        drawn = event.drawn if seat == event.seat else None
        return SeenTurn(event.seat, event.phase, event.pending, event.exposed, drawn or UNSET)
    if isinstance(event, Drew):
        return SeenDrew(event.seat, len(event.cards), event.cards if seat == event.seat else UNSET)
    if isinstance(event, Challenged):
        return SeenChallenged(event.seat, event.accused, event.honest, event.hand if seat == event.seat else UNSET)
    if isinstance(event, HandsMoved):
        return SeenHandsMoved(event.sources, tuple(map(len, event.hands)), _own(event.hands, seat))
    if isinstance(event, Dealt):
        return SeenDealt(
            partija=event.partija,
            dealer=event.dealer,
            top=event.top,
            color=event.color,
            card_counts=tuple(map(len, event.hands)),
            scores=event.scores,
            direction=event.direction,
            draw_count=event.draw_count,
            discard_count=event.discard_count,
            hand=_own(event.hands, seat),
        )
    if type(event) not in _PUBLIC:
        raise TypeError(f"No rule says who may see a {type(event).__name__}.")
    return event


def _own(hands: tuple[Cards, ...], seat: int | None) -> Cards | UnsetType:
    return UNSET if seat is None else hands[seat]
