"""The sandbox's routes. They exist only with UNO13_SANDBOX=1, and need no token."""

from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from games import engine
from games.actions import refusals
from games.actions.sandbox import matches
from games.actions.sandbox.scenarios import SCENARIOS, Scenario
from games.api import bodies
from uno13_api.http.fields import Flag, Integer, StrictSerializer, Word
from uno13_api.http.paging import Page
from uno13_api.http.validation import validate
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation

_CARDS = len(engine.DECK)


class SandboxMatch(msgspec.Struct):
    """One token for each seat, in order."""

    match_id: UUID
    tokens: list[str]


class Advanced(msgspec.Struct):
    """The match's version and time afterwards."""

    version: int
    server_time: datetime


class SandboxPositionSerializer(bodies.GameSettingsSerializer):
    """Either `scenario` alone, or a position with at least `hands` and `top`."""

    scenario = Word(SCENARIOS, required=False)
    hands = bodies.list_of(bodies.list_of(bodies.Card(), most=_CARDS), most=engine.MAX_SEATS, required=False)
    top = bodies.Card(required=False)
    color = Word(engine.COLORS, required=False, allow_null=True, help_text="Needed with a wild `top`.")
    turn = Integer(0, engine.MAX_SEATS - 1, required=False)
    direction = Integer(-1, 1, required=False)
    dealer = Integer(0, engine.MAX_SEATS - 1, required=False, help_text="Default: the last seat.")
    scores = bodies.list_of(Integer(0, 100_000), most=engine.MAX_SEATS, required=False)
    draw_pile = bodies.list_of(bodies.Card(), most=_CARDS, required=False, help_text="The next cards, first first.")
    rest = Word(("draw_pile", "discard_pile", "out"), required=False, help_text="Where the cards not named go.")
    opening = Flag(required=False, help_text="The dealer has just turned `top` over.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "scenario" in attrs:
            errors = {name: _("A scenario takes no other field.") for name in attrs if name != "scenario"}
        else:
            errors = {name: _("A position needs this field.") for name in ("hands", "top") if name not in attrs}
        if errors:
            raise serializers.ValidationError(errors)
        return attrs


class AdvanceSerializer(StrictSerializer):
    seconds = Integer(0, 400 * bodies.DAY)


class SandboxIsOn(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return bool(settings.UNO13_SANDBOX)


class SandboxView(PublicView):
    permission_classes = (SandboxIsOn,)
    rates = {"GET": "sandbox", "POST": "sandbox"}


class SandboxMatchesView(SandboxView):
    @operation(
        "createSandboxMatch",
        summary="Start a match from a position",
        tag="Sandbox",
        body=SandboxPositionSerializer,
        replies={201: SandboxMatch},
        errors=["not_found"],
        examples={
            "A scenario": {"scenario": "respond"},
            "A position": {"hands": [["red-1", "wild"], ["blue-2", "blue-3"]], "top": "red-5"},
        },
    )
    def post(self, request: Request) -> HttpResponse:
        body, moves, plan = self.read(SandboxPositionSerializer), [], None
        if "scenario" in body:
            scenario = SCENARIOS[body["scenario"]]
            body = validate(SandboxPositionSerializer, scenario.position)
            moves, plan = [(step.seat, step.move) for step in scenario.moves], scenario.plan
        preset, rules, clock = bodies.settings_in(body)
        position = msgspec.convert(body, engine.Position)
        with refusals.as_problems():
            match, tokens = matches.create_match(
                position=position, preset=preset, rules=rules, clock=clock, moves=moves, plan=plan
            )
        return reply(SandboxMatch(match.id, tokens), 201)


class ScenariosView(SandboxView):
    @operation(
        "listScenarios",
        summary="List the named positions",
        tag="Sandbox",
        replies={200: Page[Scenario]},
        errors=["not_found"],
    )
    def get(self, request: Request) -> HttpResponse:
        return reply(Page(list(SCENARIOS.values()), None))


class AdvanceView(SandboxView):
    @operation(
        "advanceSandboxMatch",
        summary="Make time pass in a sandbox match",
        tag="Sandbox",
        body=AdvanceSerializer,
        replies={200: Advanced},
        errors=["not_found", "limit_reached"],
        examples={"A day": {"seconds": 86400}},
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """Whatever falls due happens, in order. The match's `server_time` runs ahead from then on."""
        match = matches.advance(match_id=match_id, seconds=self.read(AdvanceSerializer)["seconds"])
        return reply(Advanced(match.version, match.now()))
