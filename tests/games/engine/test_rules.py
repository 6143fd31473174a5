from collections import Counter

import pytest
from msgspec.structs import astuple

from games.engine import DECK, OPTIONS, PRESETS, Malformed, Option, Rules, points, resolve_rules
from tests.support.server import ROOT


def test_the_deck_has_108_cards_worth_1240_points():
    copies = Counter(DECK)
    assert (len(DECK), len(copies), sum(map(points, DECK))) == (108, 54, 1240)
    assert [copies[card] for card in ("red-0", "blue-9", "green-skip", "wild", "wild-draw4")] == [1, 2, 2, 4, 4]


def test_the_presets_are_as_published():
    assert {name: " ".join(map(str, astuple(rules))) for name, rules in PRESETS.items()} == {
        "uno13": "penalty 200 None 7 False True pass_on challenge True False 2 False False False True False",
        "classic": "winner_collects 500 None 7 True False none challenge False True 2 False False False True False",
        "party": "winner_collects 500 None 7 True True stack free True True 2 True False False True False",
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


def test_the_options_are_read_from_their_declarations():
    assert list(OPTIONS) == list(Rules.__struct_fields__)
    assert OPTIONS["draw4"].values == ("challenge", "strict", "free")
    assert (OPTIONS["max_partijas"].bounds, OPTIONS["max_partijas"].nullable) == ((1, 500), True)
    assert OPTIONS["jump_in"] == Option("The identical card may be played out of turn.")


def test_the_manual_gives_every_option_with_its_value_in_each_preset():
    rows = [line.strip("| ").replace("`", "").split(" | ") for line in (ROOT / "docs/rules.md").read_text().split("\n")]
    written = {row[0]: row[2:] for row in rows if row[0] in OPTIONS and len(row) == 5}
    words = {"True": "yes", "False": "no", "None": "null"}
    values = {name: [str(getattr(rules, name)) for rules in PRESETS.values()] for name in OPTIONS}
    assert written == {name: [words.get(each, each) for each in values[name]] for name in OPTIONS}
