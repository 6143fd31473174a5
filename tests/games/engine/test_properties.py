"""What holds in every match, checked on seeded random ones."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import asdict, replace

from games import engine
from games.engine import CARD_NAMES, COLORS, DECK, Event, Malformed, Refusal, SeatMove, State
from tests.games.engine.tables import random_match, twin


@pytest.fixture(scope="module")
def matches():
    return [random_match(seed) for seed in range(120)]


@pytest.fixture(scope="module")
def steps(matches):
    return [step for match in matches for step in match]


def test_the_random_matches_reach_every_move_event_and_ending(steps):
    assert {step.move.type for step in steps if step.move} == set(get_args(engine.MoveType))
    assert {type(event) for step in steps for event in step.events} == set(get_args(Event))
    assert {step.after.result.reason for step in steps if step.after.result} == {"target", "max_partijas", "last_seat"}


def test_the_108_cards_are_conserved(steps):
    deck = sorted(DECK)
    for _, _, _, state, _ in steps:
        held = [card for hand in state.hands for card in hand]
        assert sorted([*held, *state.draw_pile, *state.discards, state.top]) == deck


def test_the_seat_on_turn_always_has_a_turn_move(steps):
    for _, _, _, state, _ in steps:
        assert (state.turn is None) == (state.result is not None)
        if state.turn is not None:
            assert any(move.type in engine.TURN_MOVES for move in engine.legal_moves(state, state.turn))


def test_a_move_is_accepted_exactly_when_it_is_listed(steps):
    plain = [SeatMove(kind) for kind in ("draw", "pass", "accept", "challenge", "call_uno", "catch")]
    plain += [SeatMove("choose_color", color=color) for color in COLORS]
    rng = Random(0)
    for _, _, _, state, _ in steps[::9]:
        seats = range(len(state.hands))
        for seat in {state.turn or 0, state.exposed or 0, rng.choice(seats)}:
            cards = {*state.hands[seat], state.top, rng.choice(CARD_NAMES)}
            tried = plain + [SeatMove("play", card) for card in cards]
            tried += [SeatMove("play", card, color) for card in cards if "wild" in card for color in COLORS]
            tried += [SeatMove("play", card, target=target) for card in cards if "7" in card for target in seats]
            accepted = []
            for move in tried:
                with suppress(Malformed, Refusal):
                    engine.apply(state, seat, move)
                    accepted.append(move)
            assert Counter(accepted) == Counter(engine.legal_moves(state, seat))


def test_a_replay_through_stored_snapshots_gives_the_same_states_and_events(matches):
    for deal, *moves in matches[:40]:
        state = deal.after
        for step in moves:
            state = msgspec.json.decode(msgspec.json.encode(state), type=State)
            state, events = engine.apply(state, step.seat, step.move)
            assert state == step.after
            assert msgspec.json.decode(msgspec.json.encode(events), type=list[Event]) == step.events


def reveals(step, viewer):
    """Whether the rules themselves show this viewer something that was hidden."""
    counts_show = step.before.rules.draw_until_playable and step.move.type == "draw"
    return counts_show or any(
        isinstance(event, engine.PartijaEnded | engine.Challenged)
        or (isinstance(event, engine.Drew) and event.seat == viewer)
        or (isinstance(event, engine.HandsMoved) and viewer is not None)
        for event in step.events
    )


def test_a_view_and_its_events_never_depend_on_what_the_viewer_may_not_see(steps):
    rng, compared = Random(0), Counter()
    for step in (step for step in steps[::2] if step.before):
        viewer = rng.choice([None, *range(len(step.before.hands))])
        other = twin(step.before, viewer, rng)
        assert engine.seat_view(other, viewer) == engine.seat_view(step.before, viewer)
        if not reveals(step, viewer):
            with suppress(Refusal):  # in the twin, the mover may hold other cards
                after, events = engine.apply(other, step.seat, step.move)
                assert engine.seen(events, viewer) == engine.seen(step.events, viewer)
                assert engine.seat_view(after, viewer) == engine.seat_view(step.after, viewer)
                compared[step.move.type] += 1
    assert set(compared) == set(get_args(engine.MoveType)) - {"challenge"}


def reduce(view, event):
    """A client's table after one event. It knows no rule."""
    seat, own = event.get("seat"), event.get("seat") == view["seat"]
    match event["type"]:
        case "dealt":
            view.update({key: event[key] for key in event if key in view}, number=event["partija"])
        case "turned_over" | "reversed" | "hands_moved":
            view.update({key: event[key] for key in event if key in view})
        case "played":
            view.update(top=event["card"], color=event["color"], discard_count=view["discard_count"] + 1)
            view["card_counts"][seat] -= 1
            if own:
                view["hand"].remove(event["card"])
        case "drew":
            view["card_counts"][seat] += event["count"]
            view["draw_count"] -= event["count"]
            view["hand"] += event.get("cards", [])
        case "reshuffled":
            view["draw_count"] += event["count"]
            view["discard_count"] -= event["count"]
        case "color_chosen":
            view["color"] = event["color"]
        case "resigned":
            view["playing"][seat], view["card_counts"][seat] = False, 0
            view["draw_count"] += event["count"]
            view["hand"] = [] if own else view["hand"]
        case "partija_ended":
            view["scores"] = event["scores"]
        case "turn":
            view.update({key: event.get(key) for key in ("phase", "pending", "exposed", "drawn")}, turn=seat)
        case "match_ended":
            view.update(turn=None, phase=None, pending=None, exposed=None, drawn=None)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def shown(state, viewer):
    return as_json(asdict(replace(engine.seat_view(state, viewer), rules=None, legal_moves=None)))


def test_the_seen_events_alone_rebuild_every_view(matches):
    for match in matches:
        seats = len(match[0].after.hands)
        for viewer in (None, *range(seats)):
            view = dict.fromkeys(engine.SeatView.__struct_fields__)
            view.update(seat=viewer, playing=[True] * seats, hand=[])
            for step in match:
                for event in as_json(engine.seen(step.events, viewer)):
                    reduce(view, event)
                assert view == shown(step.after, viewer)
