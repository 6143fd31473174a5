"""What clients may send about matches and moves."""

from typing import Any, TypeAlias, get_args

import msgspec
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from games import bots, engine
from games.engine.orders import Orders
from games.engine.plans import AgainstDraw4
from games.models.match import LONGEST_NAME
from games.queries.replies import ChatMode, Visibility
from games.table import Clock, OnAbsence, resolve_clock
from players import names, words
from players.api.orders import OrderFlagsSerializer
from uno13_api.http.fields import Flag, Id, Integer, StrictSerializer, Text, Word
from uno13_api.http.validation import SerializerClass

DAY = 86400
MOST_PREMOVES = 20

AnyField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"


class Card(Word):
    default_error_messages = {
        "not_a_choice": _("Unknown card. Cards are named like red-7, blue-skip, green-draw2, wild and wild-draw4.")
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(engine.CARD_NAMES, **kwargs)


class Name(Text):
    """Of a match. Strangers read it, so it is held to what a player's name may be."""

    def __init__(self, **kwargs: Any) -> None:
        # It is measured once it is tidy: typed with combining marks, it is longer.
        super().__init__(max_length=3 * LONGEST_NAME, help_text=f"Up to {LONGEST_NAME} characters.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        name = names.tidy_display_name(super().to_internal_value(data))
        names.validate_display_name(name, LONGEST_NAME)
        words.validate_words(name)
        return name


def list_of(child: AnyField, *, most: int, **kwargs: Any) -> serializers.ListField:
    return _ShortList(child=child, max_length=most, **kwargs)


class _ShortList(serializers.ListField):
    """Counts before it validates, so that a list of thousands gets one quick error."""

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)


class RuleOverridesSerializer(StrictSerializer):
    """Options that differ from the preset."""

    def get_fields(self) -> dict[str, AnyField]:
        return {name: _field_for(option) for name, option in engine.OPTIONS.items()}


def _field_for(option: engine.Option) -> AnyField:
    shared: dict[str, Any] = {"required": False, "allow_null": option.nullable, "help_text": option.description}
    if option.values:
        return Word(option.values, **shared)
    return Integer(*option.bounds, **shared) if option.bounds else Flag(**shared)


class ClockSettingsSerializer(StrictSerializer):
    turn_seconds = Integer(2, 14 * DAY, required=False, allow_null=True, help_text="Default 86400; null for no clock.")
    bank_seconds = Integer(0, 60 * DAY, required=False, help_text="Each seat's reserve for turns that run over.")
    max_timeouts = Integer(1, 100, required=False, help_text="In a row, after which a seat is absent. Default 3.")
    on_absence = Word(get_args(OnAbsence), required=False)
    pauses = Flag(required=False, help_text="Vacations and quiet hours stop the clock. Default: from an hour a turn.")
    bot_seconds = Integer(0, 10, required=False, help_text="How long bots wait before they move. Default 0.")


class RulesSettingsSerializer(StrictSerializer):
    preset = Word(engine.PRESETS, required=False)
    rules = RuleOverridesSerializer(required=False)


class GameSettingsSerializer(RulesSettingsSerializer):
    clock = ClockSettingsSerializer(required=False)


class JoinSerializer(StrictSerializer):
    orders = OrderFlagsSerializer(required=False, help_text="Default: those of the profile.")
    luck = Text(
        max_length=128,
        required=False,
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        help_text="A random text, mixed into the shuffles.",
    )


class JoinSideSerializer(JoinSerializer):
    side = Integer(
        0,
        engine.MAX_SEATS // 2 - 1,
        required=False,
        allow_null=True,
        help_text="With `partners`: two who name the same one sit opposite.",
    )


class JoinByCodeSerializer(JoinSideSerializer):
    code = Text(max_length=64)


class NewMatchSerializer(GameSettingsSerializer, JoinSideSerializer):
    name = Name(required=False, allow_null=True, allow_blank=True)
    rated = Flag(required=False, help_text="False for a friendly game. Default true.")
    club = Id(required=False, allow_null=True, help_text="A club of yours: only members can join, and all may watch.")
    seated = Flag(required=False, help_text="False lets a club's organiser set it up for those in `invite`.")
    size = Integer(engine.MIN_SEATS, engine.MAX_SEATS, required=False)
    visibility = Word(get_args(Visibility), required=False)
    chat = Word(get_args(ChatMode), required=False, help_text="Default: text if private, phrases if public.")
    invite = list_of(Text(max_length=150), most=engine.MAX_SEATS - 1, required=False, help_text="Usernames or ids.")
    bots = list_of(Word(bots.LEVELS), most=engine.MAX_SEATS - 1, required=False)


class PlainMoveSerializer(StrictSerializer):
    version = Integer(0, required=False, allow_null=True, help_text="The version that you last saw.")


class RankedCardSerializer(StrictSerializer):
    card = Card()
    color = Word(engine.COLORS, required=False, allow_null=True, help_text="With a wild card.")
    target = Integer(0, engine.MAX_SEATS - 1, required=False, allow_null=True, help_text="With a 7 that swaps hands.")


class PlanSerializer(StrictSerializer):
    """Takes all of your turns until it stops. With no fields it is the suggested plan."""

    cards = list_of(
        RankedCardSerializer(),
        most=len(engine.DECK),
        required=False,
        help_text="Best first; the rest follow as suggested.",
    )
    keep = list_of(
        Card(), most=len(engine.DECK), required=False, help_text="Played only to go out, or if the rules force it."
    )
    turns = Integer(1, 100, required=False, allow_null=True, help_text="Stop after this many turns.")
    wake_at = Integer(0, 10, required=False, help_text="Stop when another hand gets down to this. Default 1; 0 never.")
    draw4 = Word(get_args(AgainstDraw4), required=False, help_text="Against a Wild Draw Four. Default accept.")


class PlannedMoveSerializer(PlainMoveSerializer):
    plan = PlanSerializer(
        required=False, allow_null=True, help_text="Stored with the move; begins with your next turn."
    )


class CardPlaySerializer(RankedCardSerializer):
    uno = Flag(required=False, help_text="Call UNO with this play.")


class PlayMoveSerializer(CardPlaySerializer, PlannedMoveSerializer):
    pass


class ColorMoveSerializer(PlannedMoveSerializer):
    color = Word(engine.COLORS)


MOVES: dict[str, SerializerClass] = {
    "play": PlayMoveSerializer,
    "choose_color": ColorMoveSerializer,
    **dict.fromkeys(("draw", "pass", "accept", "challenge", "call_uno", "catch"), PlannedMoveSerializer),
    "resign": PlainMoveSerializer,
}


class PremoveSerializer(CardPlaySerializer):
    type = Word(("play",), default="play")


class OrdersChangeSerializer(OrderFlagsSerializer, PlainMoveSerializer):
    """Replaces all of the seat's orders: what is left out is off. `premoves` needs `version`."""

    premoves = list_of(PremoveSerializer(), most=MOST_PREMOVES, required=False, help_text="Plays, best first.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("premoves") and attrs.get("version") is None:
            raise serializers.ValidationError({"version": _("Premoves need the version that you last saw.")})
        return attrs


def settings_in(body: dict[str, Any]) -> tuple[str, engine.Rules, Clock]:
    preset = body.get("preset", "uno13")
    return preset, engine.resolve_rules(preset, body.get("rules", {})), resolve_clock(**body.get("clock", {}))


def orders_in(body: dict[str, Any]) -> Orders | None:
    return msgspec.convert(body["orders"], Orders) if "orders" in body else None
