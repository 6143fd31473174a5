"""Who may join this server, and the links by which members invite."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from players.accounts import admission
from players.accounts.admission import SignUpLinkInfo, SignUpPolicy
from players.api.auth import PlayerView
from players.models.sign_up_link import MAX_USES
from uno13_api.http.fields import Integer, StrictSerializer
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation


class NewLinkSerializer(StrictSerializer):
    uses = Integer(1, MAX_USES, required=False, help_text="How many can sign up by it. At first, one.")


class PolicyView(PublicView):
    @operation("getSignUpPolicy", summary="Ask who may join this server", tag="Players", replies={200: SignUpPolicy})
    def get(self, request: Request) -> HttpResponse:
        return reply(admission.policy())


class LinksView(PlayerView):
    rates = {"POST": "sign_up_links"}

    @operation(
        "listSignUpLinks",
        summary="List your sign-up links that still work",
        tag="Players",
        query=PageQuery,
        replies={200: Page[SignUpLinkInfo]},
    )
    def get(self, request: Request) -> HttpResponse:
        links = admission.open_links().filter(inviter=self.player)
        rows, next_url = paginate(request, links, ordering=("created_at", "id"), query=self.query(PageQuery))
        return reply(Page([SignUpLinkInfo.of(row) for row in rows], next_url), headers={"Cache-Control": "no-store"})

    @operation(
        "createSignUpLink",
        summary="Invite someone to this server",
        tag="Players",
        body=NewLinkSerializer,
        replies={201: SignUpLinkInfo},
        errors=["invitation_required", "limit_reached"],
        idempotent=True,
        examples={"For a family": {"uses": 4}},
    )
    def post(self, request: Request) -> HttpResponse:
        uses = self.read(NewLinkSerializer).get("uses", 1)
        link = admission.make_link(player=self.player, uses=uses, key=self.idempotency_key())
        return reply(SignUpLinkInfo.of(link), status=201, headers={"Cache-Control": "no-store"})


class LinkView(PlayerView):
    @operation("withdrawSignUpLink", summary="Withdraw a sign-up link", tag="Players", replies={204: None})
    def delete(self, request: Request, link_id: UUID) -> HttpResponse:
        admission.withdraw_link(player=self.player, link_id=link_id)
        return reply(None, status=204)
