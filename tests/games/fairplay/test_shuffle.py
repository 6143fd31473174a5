"""The manual's test vector, against the engine and against a second implementation made from the manual's words."""

import hashlib
import hmac
import itertools
import json
import re
import struct
from pathlib import Path

import pytest

from games import engine
from games.engine.chance import Chance

MANUAL = (Path(__file__).parents[3] / "docs" / "fair-play.md").read_text(encoding="utf-8")
VECTOR = json.loads(re.search(r"### Test vector.*?```json(.*?)```", MANUAL, re.DOTALL)[1])


def mac(key, message):
    return hmac.new(key, message, hashlib.sha256).digest()


def key_of(seed, lucks):
    return mac(bytes.fromhex(seed), b"".join(struct.pack(">I", len(luck.encode())) + luck.encode() for luck in lucks))


def stream(key, use):
    return (byte for block in itertools.count() for byte in mac(key, struct.pack(">II", use, block)))


def below(bound, source):
    return next(byte % bound for byte in source if byte < bound * (256 // bound))


def shuffled(cards, source):
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        j = below(i + 1, source)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def new_deck():
    faces = ["0", *(face for face in [*"123456789", "skip", "reverse", "draw2"] for _ in range(2))]
    coloured = [f"{color}-{face}" for color in ("red", "yellow", "green", "blue") for face in faces]
    return coloured + ["wild"] * 4 + ["wild-draw4"] * 4


def test_the_manuals_steps_give_its_vector():
    key = key_of(VECTOR["seed"], VECTOR["luck"])
    assert hashlib.sha256(bytes.fromhex(VECTOR["seed"])).hexdigest() == VECTOR["seed_hash"]
    assert key.hex() == VECTOR["key"]
    assert bytes(itertools.islice(stream(key, 0), 8)).hex() == VECTOR["stream_0_begins"]
    assert below(3, stream(key, 0)) == VECTOR["dealer"]
    dealt = " ".join([*VECTOR["hands"], VECTOR["top"], VECTOR["draw_pile_begins"]]).split()
    assert shuffled(new_deck(), stream(key, 1))[:27] == dealt


def test_the_engine_gives_the_manuals_vector():
    state, _ = engine.start(engine.PRESETS["uno13"], VECTOR["seed"], VECTOR["luck"])
    assert engine.seed_hash(VECTOR["seed"]) == VECTOR["seed_hash"]
    assert (state.dealer, state.top) == (VECTOR["dealer"], VECTOR["top"])
    assert [" ".join(hand) for hand in state.hands] == VECTOR["hands"]


@pytest.mark.parametrize("seats", [2, 3, 7])
def test_lots_reshuffles_and_later_deals_follow_the_manual(seats):
    seed, lucks = VECTOR["seed"], [str(seat) for seat in range(seats)]
    streams = (stream(key_of(seed, lucks), use) for use in itertools.count())
    state, _ = engine.start(engine.resolve_rules("uno13", {"target": 10_000}), seed, lucks)
    assert state.dealer == below(seats, next(streams))
    assert [*itertools.chain(*state.hands), state.top, *state.draw_pile] == shuffled(new_deck(), next(streams))
    deals = reshuffles = 0
    while not (deals and reshuffles):
        moves = engine.legal_moves(state, state.turn)
        # Hoard cards until the pile has run out, then play to win.
        hoard = not reshuffles and state.phase == "play" and state.turn_moves % 5
        before, (state, events) = state, engine.apply(state, state.turn, engine.SeatMove("draw") if hoard else moves[0])
        if isinstance(events[0], engine.Reshuffled):
            reshuffles += 1
            assert [*events[1].cards, *state.draw_pile] == [
                *before.draw_pile,
                *shuffled(before.discards, next(streams)),
            ]
        elif state.number > before.number:
            deals += 1
            assert [*itertools.chain(*state.hands), state.top, *state.draw_pile] == shuffled(new_deck(), next(streams))


def test_a_timeouts_colour_is_the_next_lot():
    state, _ = engine.start(engine.PRESETS["uno13"], VECTOR["seed"], VECTOR["luck"])
    state, _ = engine.apply(state, state.turn, engine.SeatMove("timeout"))
    assert state.color == ["red", "yellow", "green", "blue"][below(4, stream(bytes.fromhex(VECTOR["key"]), 2))]


def test_lucks_cannot_be_regrouped_into_the_same_key():
    groupings = [("ab", "c"), ("a", "bc"), ("abc", ""), ("", "abc"), ("abc", "", "")]
    assert len({Chance.from_seed(VECTOR["seed"], lucks) for lucks in groupings}) == len(groupings)
