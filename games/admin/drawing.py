"""A table, ready for its template. It holds a hidden card only if the viewer's `Sight` does."""

from typing import NamedTuple

from django.utils.html import format_html

from games import engine
from games.admin import cards, words
from games.admin.names import Names
from games.admin.secrecy import Sight
from games.models import Match
from games.queries import stored

_PHASES = {
    "play": "is to play or draw",
    "drawn": "has drawn, and may play that card or pass",
    "respond": "is to answer",
    "color": "is to name the colour",
}
_PENDING = {"skip": "a Skip", "draw2": "a Draw Two", "draw4": "a Wild Draw Four"}


class DrawnSeat(NamedTuple):
    number: int
    name: str
    score: int
    notes: list[str]
    on_turn: bool
    card_count: int
    hand: str | None

    @property
    def backs(self) -> range:
        return range(self.card_count)


class Drawing(NamedTuple):
    partija: int
    situation: str
    top: str
    color: str | None
    direction: str
    draw_count: int
    discard_count: int
    seats: list[DrawnSeat]
    draw_pile: str | None


def draw(state: engine.State, names: Names, sight: Sight) -> Drawing:
    public = engine.seat_view(state, None)
    seats = [
        DrawnSeat(
            number=seat,
            name=names.seat(seat),
            score=public.scores[seat],
            notes=_notes(public, seat),
            on_turn=seat == public.turn,
            card_count=count,
            hand=cards.hand(state.hands[seat]) if sight.everything else None,
        )
        for seat, count in enumerate(public.card_counts)
    ]
    situation = words.outcome(state.result, names) if state.result else _situation(public, names)
    if sight.everything and state.drawn:
        situation = format_html("{} The card is {}.", situation, cards.card(state.drawn))
    return Drawing(
        partija=public.number,
        situation=situation,
        top=cards.card(public.top),
        color=cards.color(public.color) if public.color else None,
        direction=words.direction(public.direction),
        draw_count=public.draw_count,
        discard_count=public.discard_count,
        seats=seats,
        draw_pile=cards.cards(state.draw_pile) if sight.everything else None,
    )


def draw_at(match: Match, version: int, names: Names, sight: Sight) -> Drawing | str:
    """The table after that entry, or why there is none."""
    try:
        state = stored.state_at(match.pk, version)
    except stored.Unreadable:
        return "The log cannot be replayed to this entry."
    return draw(state, names, sight) if state else "No cards have been dealt."


def _situation(public: engine.SeatView, names: Names) -> str:
    if public.turn is None or public.phase is None:
        return "The match was stopped here."
    faces: str = ""
    if pending := public.pending:
        cost = f" ({words.counted(pending.count, 'card')})" if pending.count else ""
        faces = format_html(" {}{} from {}", _PENDING[pending.kind], cost, names.seat(pending.by))
    return format_html("{} {}{}.", names.seat(public.turn), _PHASES[public.phase], faces)


def _notes(public: engine.SeatView, seat: int) -> list[str]:
    notes = {
        "on turn": seat == public.turn,
        "dealer": seat == public.dealer,
        "can be caught": seat == public.exposed,
        "resigned": not public.playing[seat],
    }
    return [note for note, holds in notes.items() if holds]
