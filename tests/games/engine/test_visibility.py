import msgspec
import pytest

from games import engine
from tests.games.engine.tables import Table


def cards_shown(events, seat):
    text = msgspec.json.encode(engine.seen(events, seat)).decode()
    return {card for card in engine.CARD_NAMES if f'"{card}"' in text}


def test_a_deal_shows_each_seat_the_top_card_and_its_own_hand():
    events = Table("red-1 red-2", "blue-1").events
    assert [cards_shown(events, seat) - {"red-5"} for seat in (0, 1, None)] == [{"red-1", "red-2"}, {"blue-1"}, set()]


def test_a_drawn_card_is_for_the_drawer_alone():
    events = Table("red-1 red-2", "blue-1", pile="green-9").move(0, "draw").events
    assert [cards_shown(events, seat) for seat in (0, 1, None)] == [{"green-9"}, set(), set()]
    assert msgspec.to_builtins(engine.see(events[0], 1)) == {"type": "drew", "seat": 0, "count": 1}


def test_a_challenged_hand_is_for_the_challenger_alone():
    table = Table("wild-draw4 red-1 red-2", "blue-1", "blue-2", pile="green-1 green-1 green-2 green-2")
    events = table.move(0, "wild-draw4 red").move(1, "challenge").events
    shown = [cards_shown(events, seat) for seat in (0, 1, 2, None)]
    assert shown == [{"green-1", "green-2"}, {"red-1", "red-2"}, set(), set()]


def test_moved_hands_show_each_seat_only_its_new_one():
    events = Table("red-0 red-1", "blue-1", "blue-2", seven_zero=True).move(0, "red-0").events
    shown = [cards_shown(events, seat) - {"red-0"} for seat in (0, 1, 2, None)]
    assert shown == [{"blue-2"}, {"red-1"}, {"blue-1"}, set()]


def test_an_event_with_no_rule_is_shown_to_nobody():
    class Peeked(engine.Tagged, frozen=True, tag="peeked"):
        card: str

    with pytest.raises(TypeError):
        engine.seen([Peeked("wild")], 0)
