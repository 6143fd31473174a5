"""The options of a match, and the presets that fill them in."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from games.engine.errors import Malformed

# Raise this with any change that makes a recorded match replay differently.
RULES_VERSION = 1
MIN_SEATS, MAX_SEATS = 2, 10

Preset = Literal["uno13", "classic", "party"]


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Every option of a match, resolved."""

    scoring: Literal["penalty", "winner_collects"]
    target: Annotated[int, Meta(ge=1, le=10_000)]
    max_partijas: Annotated[int, Meta(ge=1, le=500)] | None
    hand_size: Annotated[int, Meta(ge=2, le=10)]
    opening_acts: bool
    skip_answer: bool
    draw_answer: Literal["none", "pass_on", "stack"]
    draw4: Literal["challenge", "strict", "free"]
    jump_in: bool
    two_player_reverse_skips: bool
    uno_penalty: Annotated[int, Meta(ge=0, le=4)]
    seven_zero: bool
    draw_until_playable: bool
    force_play: bool


_UNO13 = Rules(
    scoring="penalty",
    target=200,
    max_partijas=None,
    hand_size=7,
    opening_acts=False,
    skip_answer=True,
    draw_answer="pass_on",
    draw4="challenge",
    jump_in=True,
    two_player_reverse_skips=False,
    uno_penalty=2,
    seven_zero=False,
    draw_until_playable=False,
    force_play=False,
)
_CLASSIC = replace(
    _UNO13,
    scoring="winner_collects",
    target=500,
    opening_acts=True,
    skip_answer=False,
    draw_answer="none",
    jump_in=False,
    two_player_reverse_skips=True,
)
_PARTY = replace(_CLASSIC, skip_answer=True, draw_answer="stack", draw4="free", jump_in=True, seven_zero=True)

PRESETS: dict[str, Rules] = {"uno13": _UNO13, "classic": _CLASSIC, "party": _PARTY}
_TARGET_UNDER_OTHER_SCORING = {"uno13": 5000, "classic": 200, "party": 200}


def resolve_rules(preset: str, overrides: Mapping[str, object]) -> Rules:
    """A preset with overrides. Changing the scoring alone also brings the target that suits it."""
    if preset not in PRESETS:
        raise Malformed("preset", "unknown_value")
    rules = PRESETS[preset]
    if overrides.get("scoring", rules.scoring) != rules.scoring:
        rules = replace(rules, target=_TARGET_UNDER_OTHER_SCORING[preset])
    for option, value in overrides.items():
        try:
            rules = msgspec.convert({**asdict(rules), option: value}, Rules)
        except msgspec.ValidationError:
            raise Malformed(f"rules.{option}", "unknown_value") from None
    return rules
