"""The end of a partija, and of the match."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.cards import points
from games.engine.dealing import deal
from games.engine.events import Event, MatchEnded, PartijaEnded
from games.engine.sides import sides_of
from games.engine.state import EndReason, Result, State, halt, next_seat


def end_partija(state: State, winner: int | None, events: list[Event]) -> State:
    """Score the hands, then finish the match or deal again. A blocked partija has no winner."""
    gains = _gains(state, winner)
    scores = tuple(score + gain for score, gain in zip(state.scores, gains, strict=True))
    state = replace(state, scores=scores)
    events.append(PartijaEnded(state.number, winner, state.hands, gains, scores))

    rules = state.rules
    seats = [seat for seat, playing in enumerate(state.playing) if playing]
    below = [seat for seat in seats if scores[seat] < rules.target]
    if len(below) < len(seats):
        winners = below if rules.scoring == "penalty" and below else _leaders(state, seats)
        return finish(state, winners, "target", events)
    if state.number == rules.max_partijas:
        return finish(state, _leaders(state, seats), "max_partijas", events)
    dealer = next_seat(state.playing, state.dealer, 1)
    return deal(
        rules,
        state.chance,
        playing=state.playing,
        scores=scores,
        number=state.number + 1,
        dealer=dealer,
        rules_version=state.rules_version,
        events=events,
    )


def finish(state: State, winners: Sequence[int], reason: EndReason, events: list[Event]) -> State:
    losers = tuple(seat for seat in range(len(state.playing)) if seat not in winners)
    result = Result(tuple(winners), losers, reason)
    events.append(MatchEnded("finished", result))
    return replace(halt(state), result=result)


def concede(state: State, people: Sequence[bool]) -> tuple[State, list[Event]]:
    """Nobody is left at the table after a resignation. The absent people share the win; with none, the bots do."""
    sides = sides_of(state.rules, len(state.playing))
    seats = [seat for seat, playing in enumerate(state.playing) if playing]
    broken = {side for side, playing in zip(sides, state.playing, strict=True) if not playing}
    seats = [seat for seat in seats if sides[seat] not in broken] or seats  # resigning must not win for a partner
    with_people = {sides[seat] for seat in seats if people[seat]}
    events: list[Event] = []
    return finish(state, [seat for seat in seats if sides[seat] in with_people] or seats, "conceded", events), events


def call_time(state: State) -> tuple[State, list[Event]]:
    """The match ends on its scores so far. The partija in hand counts for nothing."""
    events: list[Event] = []
    seats = [seat for seat, playing in enumerate(state.playing) if playing]
    return finish(state, _leaders(state, seats), "time", events), events


def _gains(state: State, winner: int | None) -> tuple[int, ...]:
    """Each seat shows what its side gains."""
    sides = sides_of(state.rules, len(state.hands))
    out = None if winner is None else sides[winner]
    held = dict.fromkeys(sides, 0)
    for side, hand in zip(sides, state.hands, strict=True):
        held[side] += 0 if side == out else sum(map(points, hand))
    if state.rules.scoring == "penalty":
        return tuple(held[side] for side in sides)
    return tuple(sum(held.values()) if side == out else 0 for side in sides)


def _leaders(state: State, seats: Sequence[int]) -> list[int]:
    scores = [state.scores[seat] for seat in seats]
    best = min(scores) if state.rules.scoring == "penalty" else max(scores)
    return [seat for seat in seats if state.scores[seat] == best]
