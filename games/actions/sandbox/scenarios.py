"""Named positions: one for each phase, each ending, each option and each fate of a plan. Seat 0 is the one to watch."""

from typing import Any

from msgspec import Struct

from games.engine import SeatMove
from games.engine.plans import Plan, RankedCard


class Step(Struct, frozen=True):
    seat: int
    move: SeatMove


class Scenario(Struct, frozen=True):
    """`position` is a body for creating a sandbox match; seat 0 then gets `plan`, and `moves` are made at once."""

    name: str
    description: str
    position: dict[str, Any]
    moves: tuple[Step, ...] = ()
    plan: Plan | None = None


_OTHERS = ("green-3 yellow-4 blue-6", "yellow-7 yellow-8 green-2")


def _at(
    name: str,
    description: str,
    hand: str,
    *others: str,
    moves: tuple[Step, ...] = (),
    plan: Plan | None = None,
    **more: Any,
) -> Scenario:
    hands = [each.split() for each in (hand, *(others or _OTHERS))]
    return Scenario(name, description, {"hands": hands, "top": "red-5", **more}, moves, plan)


def _facing(name: str, description: str, hand: str, move: SeatMove, *, beside: str = "blue-1", **more: Any) -> Scenario:
    """Seat 2 has just made that play."""
    last = f"{move.card} {beside} yellow-9"
    return _at(name, description, hand, _OTHERS[0], last, turn=2, moves=(Step(2, move),), **more)


_DRAW2 = SeatMove("play", "red-draw2")
_DRAW4 = SeatMove("play", "wild-draw4", "green")

SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        _at("play", "Phase play: match by colour or number, play a wild, or draw.", "red-1 green-5 blue-7 wild"),
        _at(
            "drawn",
            "Phase drawn: the card just drawn can be played or kept.",
            "blue-7 blue-8",
            draw_pile=["red-9"],
            moves=(Step(0, SeatMove("draw")),),
        ),
        _facing("respond", "Phase respond: answer a Draw Two, or accept it.", "blue-draw2 red-1 green-7", _DRAW2),
        _at("color", "Phase color: a wild card opened the partija.", "red-1 blue-7 blue-8", top="wild", opening=True),
        _at("partija_won", "The last card wins the partija, and the next is dealt.", "red-1"),
        _at("partija_blocked", "Nothing to draw: a round of passes ends the partija.", "blue-1 blue-2", rest="out"),
        _at("reshuffle", "The next draw shuffles the discards.", "blue-1 blue-2", rest="discard_pile"),
        _at("target", "The last card takes seat 1 past the target.", "red-1", scores=[120, 195, 60]),
        _at("max_partijas", "The last card ends the only partija.", "red-1", rules={"max_partijas": 1}),
        _at("last_seat", "Two seats: when one resigns, the other wins.", "red-1 blue-2", _OTHERS[0]),
        _at(
            "abandoned",
            "Advance 120 seconds: both players are absent, and the match is abandoned.",
            "red-1 blue-2",
            _OTHERS[0],
            clock={"turn_seconds": 60, "max_timeouts": 1, "on_absence": "keep_passing"},
        ),
        _at(
            "absence",
            "Advance 60 seconds: a bot stands in for seat 0, which can reclaim its seat.",
            "red-1 blue-2 blue-3",
            clock={"turn_seconds": 60, "max_timeouts": 1},
        ),
        _at(
            "bank",
            "Advance 90 seconds and move: 30 come out of the bank.",
            "red-1 blue-2 blue-3",
            clock={"turn_seconds": 60, "bank_seconds": 300},
        ),
        _at("scoring", "The winner collects the others' points.", "red-1", rules={"scoring": "winner_collects"}),
        _at("hand_size", "After the last card, ten are dealt to each seat.", "red-1", rules={"hand_size": 10}),
        _at(
            "opening_acts",
            "The opening Draw Two faces the first seat.",
            "blue-draw2 red-1 green-7",
            top="red-draw2",
            opening=True,
            rules={"opening_acts": True},
        ),
        _facing(
            "skip_answer",
            "The identical Skip passes a Skip on.",
            "red-skip blue-2 blue-3",
            SeatMove("play", "red-skip"),
        ),
        _facing(
            "draw_answer", "Draw Twos stack up.", "blue-draw2 red-1 green-7", _DRAW2, rules={"draw_answer": "stack"}
        ),
        _facing("draw4", "A bluffed Wild Draw Four: a challenge wins.", "blue-2 blue-3", _DRAW4, beside="red-2"),
        _facing("draw4_honest", "An honest Wild Draw Four: a challenge costs six.", "blue-2 blue-3", _DRAW4),
        _at(
            "draw4_strict", "A red card bars the Wild Draw Four.", "wild-draw4 red-1 blue-2", rules={"draw4": "strict"}
        ),
        _at(
            "jump_in",
            "Seat 2 is on turn, but seat 0 holds the card just played.",
            "red-3 blue-2 blue-3",
            "red-3 yellow-4 blue-6",
            _OTHERS[1],
            turn=1,
            moves=(Step(1, SeatMove("play", "red-3")),),
        ),
        _at(
            "two_player_reverse_skips",
            "With two seats, a Reverse gives another turn.",
            "red-reverse red-1 blue-2",
            _OTHERS[0],
            rules={"two_player_reverse_skips": True},
        ),
        _at("uno_penalty", "Playing the red card leaves one: call UNO, or be caught.", "red-1 blue-2"),
        _at(
            "catch",
            "Seat 1 did not call UNO.",
            "green-7 blue-2 blue-3",
            "red-3 yellow-4",
            _OTHERS[1],
            turn=1,
            moves=(Step(1, SeatMove("play", "red-3")),),
        ),
        _at("seven_zero", "A 7 swaps hands, and a 0 passes them on.", "red-7 red-0 blue-2", rules={"seven_zero": True}),
        _at(
            "draw_until_playable",
            "One draw takes three cards.",
            "blue-1 blue-2",
            draw_pile=["green-1", "yellow-1", "red-9"],
            rules={"draw_until_playable": True},
        ),
        _at("force_play", "A card matches, so drawing is refused.", "red-1 blue-2 blue-3", rules={"force_play": True}),
        _at("finish_on_action", "A Skip cannot be the last card.", "red-skip", rules={"finish_on_action": False}),
        _at(
            "partners",
            "The last card wins for seats 0 and 2.",
            "red-1",
            *_OTHERS,
            "blue-1 blue-9",
            rules={"partners": True},
        ),
        _at(
            "plan_running",
            "Seat 0 has a plan, and keeps its wild: it moves as soon as seat 2 has.",
            "red-1 red-8 yellow-2 wild",
            turn=2,
            plan=Plan(cards=(RankedCard("red-1"),), keep=("wild",)),
        ),
        _at(
            "plan_wake_at",
            "Seat 2 is down to one card, which has stopped the plan of seat 0.",
            "red-1 red-8 yellow-2",
            _OTHERS[0],
            "red-7 yellow-8",
            turn=2,
            moves=(Step(2, SeatMove("play", "red-7", uno=True)),),
            plan=Plan(),
        ),
        _facing(
            "plan_draw4",
            "The plan has stopped to ask about a challenge.",
            "blue-2 blue-3",
            _DRAW4,
            plan=Plan(draw4="ask"),
        ),
        _at("plan_turns", "The plan has taken its one turn.", "red-1 blue-2 blue-3", plan=Plan(turns=1)),
        _at("plan_new_deal", "The plan has gone out, and ended with the new deal.", "red-1", plan=Plan()),
    )
}
