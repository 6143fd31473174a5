"""Plans, and how long a match that is played by them takes."""

from functools import partial
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from games import engine
from games.actions import plans
from games.api import bodies
from games.api.moves import SEAT_ERRORS
from games.bots.simulation.estimate import estimate_days
from games.engine.plans import Plan
from games.engine.sides import can_be_seated
from games.queries import access
from games.queries.plans import PlanStatus, plan_status
from players.api.auth import PlayerView
from uno13_api.http.fields import Integer
from uno13_api.http.problems import invalid
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation


class PlanChangeSerializer(bodies.PlanSerializer):
    version = Integer(0, help_text="The version that you last saw. It goes stale as it does with a turn move.")


class PlanView(PlayerView):
    rates = {"PUT": "moves", "DELETE": "moves"}

    @operation(
        "getPlan",
        summary="Read your plan, and a suggested ranking",
        tag="Play",
        replies={200: PlanStatus},
        errors=["not_found", "not_seated"],
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        match = access.visible_match(match_id, self.player.id)
        return reply(plan_status(match, access.require_seat(match, self.player.id)))

    @operation(
        "setPlan",
        summary="Leave a plan that takes your turns",
        tag="Play",
        body=PlanChangeSerializer,
        replies={200: PlanStatus},
        errors=[*SEAT_ERRORS, "stale_version"],
        examples={
            "The suggested plan": {"version": 42},
            "Ranked by hand": {"cards": [{"card": "red-skip"}, {"card": "red-7"}], "keep": ["wild"], "version": 42},
        },
    )
    def put(self, request: Request, match_id: UUID) -> HttpResponse:
        """On your own turn it moves at once. The reply is what stands afterwards."""
        body = self.read(PlanChangeSerializer)
        plan = msgspec.convert(body, Plan)
        match = plans.set_plan(match_id=match_id, player=self.player, plan=plan, version=body["version"])
        return reply(plan_status(match, access.require_seat(match, self.player.id)))

    @operation(
        "deletePlan", summary="Take your plan back", tag="Play", replies={204: None}, errors=["not_found", "not_seated"]
    )
    def delete(self, request: Request, match_id: UUID) -> HttpResponse:
        plans.withdraw_plan(match_id=match_id, player=self.player)
        return reply(None, 204)


class PaceEstimate(msgspec.Struct):
    """About how many days the match takes, if its people look in twice a day and leave plans."""

    days: float


class PaceQuestionSerializer(bodies.RulesSettingsSerializer):
    size = Integer(engine.MIN_SEATS, engine.MAX_SEATS)
    people = Integer(1, engine.MAX_SEATS, required=False, help_text="The seats that are no bot's. Default: all.")


class PaceEstimatesView(PublicView):
    @operation(
        "estimatePace",
        summary="Estimate how many days a correspondence match takes",
        tag="Matches",
        body=PaceQuestionSerializer,
        replies={200: PaceEstimate},
        examples={"Four people": {"size": 4, "preset": "classic"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(PaceQuestionSerializer)
        if (people := body.get("people", body["size"])) > body["size"]:
            raise invalid({"people": [_("There cannot be more people than seats.")]})
        _preset, rules, _clock = bodies.settings_in(body)
        if not can_be_seated(rules, body["size"]):
            raise invalid({"size": [_("With partners, a match has 4, 6, 8 or 10 seats.")]})
        pay = partial(spend, "estimates", client_address(request))
        return reply(
            PaceEstimate(round(estimate_days(rules, seats=body["size"], people=people, before_sampling=pay), 1))
        )
