from collections import Counter

import pytest
from msgspec.structs import astuple

from games.engine import DECK, PRESETS, Malformed, points, resolve_rules


def test_the_deck_has_108_cards_worth_1240_points():
    copies = Counter(DECK)
    assert (len(DECK), len(copies), sum(map(points, DECK))) == (108, 54, 1240)
    assert [copies[card] for card in ("red-0", "blue-9", "green-skip", "wild", "wild-draw4")] == [1, 2, 2, 4, 4]


def test_the_presets_are_as_published():
    assert {name: " ".join(map(str, astuple(rules))) for name, rules in PRESETS.items()} == {
        "uno13": "penalty 200 None 7 False True pass_on challenge True False 2 False False False",
        "classic": "winner_collects 500 None 7 True False none challenge False True 2 False False False",
        "party": "winner_collects 500 None 7 True True stack free True True 2 True False False",
    }


@pytest.mark.parametrize(
    ("preset", "overrides", "target"),
    [
        ("uno13", {"scoring": "penalty"}, 200),
        ("uno13", {"scoring": "winner_collects"}, 5000),
        ("classic", {"scoring": "winner_collects"}, 500),
        ("classic", {"scoring": "penalty"}, 200),
        ("party", {"scoring": "penalty"}, 200),
        ("uno13", {"target": 42, "scoring": "winner_collects"}, 42),
    ],
)
def test_the_target_follows_the_scoring_unless_it_is_given(preset, overrides, target):
    assert resolve_rules(preset, overrides).target == target


@pytest.mark.parametrize(
    ("option", "value"),
    [("target", 0), ("target", True), ("hand_size", 11), ("max_partijas", 501), ("draw4", "x"), ("jumpin", True)],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(Malformed) as refused:
        resolve_rules("uno13", {option: value})
    assert refused.value.field == f"rules.{option}"
