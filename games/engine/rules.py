"""The options of a match, and the presets that fill them in.

An option is declared here and nowhere else: the API, its schema, `simulate`, the admin and the web form follow.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from games.engine.errors import Malformed

# Raise this with any change that makes a recorded match replay differently, and keep the old behaviour for states
# whose `rules_version` is lower.
RULES_VERSION = 1
MIN_SEATS, MAX_SEATS = 2, 10

Preset = Literal["uno13", "classic", "party"]


# The defaults are the preset `uno13`. A match stored before an option existed gets its default, so none may change.
class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Every option of a match, resolved."""

    scoring: Annotated[
        Literal["penalty", "winner_collects"],
        Meta(description="Each seat adds its own hand, or the seat that went out adds all the others."),
    ] = "penalty"
    target: Annotated[int, Meta(ge=1, le=10_000, description="The score that ends the match.")] = 200
    max_partijas: Annotated[
        Annotated[int, Meta(ge=1, le=500)] | None, Meta(description="End after this many partijas.")
    ] = None
    hand_size: Annotated[int, Meta(ge=2, le=10, description="Cards dealt to each seat.")] = 7
    opening_acts: Annotated[bool, Meta(description="An action card that opens takes effect.")] = False
    skip_answer: Annotated[bool, Meta(description="The identical Skip passes a Skip on.")] = True
    draw_answer: Annotated[
        Literal["none", "pass_on", "stack"], Meta(description="How a Draw Two or Wild Draw Four may be answered.")
    ] = "pass_on"
    draw4: Annotated[
        Literal["challenge", "strict", "free"],
        Meta(description="A dishonest Wild Draw Four risks a challenge, is refused, or is free."),
    ] = "challenge"
    jump_in: Annotated[bool, Meta(description="The identical card may be played out of turn.")] = True
    two_player_reverse_skips: Annotated[bool, Meta(description="Between two seats, a Reverse gives another move.")] = (
        False
    )
    uno_penalty: Annotated[int, Meta(ge=0, le=4, description="Cards drawn when caught; with 0 nobody calls.")] = 2
    seven_zero: Annotated[bool, Meta(description="A 7 swaps two hands, and a 0 passes all hands on.")] = False
    draw_until_playable: Annotated[bool, Meta(description="A draw goes on until a card matches.")] = False
    force_play: Annotated[bool, Meta(description="No drawing or passing while a card can be played.")] = False
    finish_on_action: Annotated[bool, Meta(description="A seat's last play may be any card, not only a number.")] = True
    partners: Annotated[bool, Meta(description="Seats that sit opposite play as a side. Needs 4, 6, 8 or 10.")] = False


_CLASSIC = Rules(
    scoring="winner_collects",
    target=500,
    opening_acts=True,
    skip_answer=False,
    draw_answer="none",
    jump_in=False,
    two_player_reverse_skips=True,
)
_PARTY = replace(_CLASSIC, skip_answer=True, draw_answer="stack", draw4="free", jump_in=True, seven_zero=True)

PRESETS: dict[str, Rules] = {"uno13": Rules(), "classic": _CLASSIC, "party": _PARTY}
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
