"""A small API built from the HTTP layer alone. Tests mount it with `pytest.mark.urls`."""

import msgspec
from django.contrib.auth.models import Group
from django.db import connection
from django.db.models.functions import Length
from rest_framework import serializers
from rest_framework.permissions import BasePermission
from rest_framework.throttling import BaseThrottle

from uno13_api.http.fields import Flag, Integer, StrictSerializer, Text, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.rates import client_address, spend
from uno13_api.http.routes import route
from uno13_api.http.views import ApiView, PublicView, reply
from uno13_api.openapi.operation import operation
from uno13_api.urls import handler400, handler404, handler500  # noqa: F401

SECRET = "a-hidden-card"


class Inner(StrictSerializer):
    size = Integer(2, 10)


class Thing(StrictSerializer):
    name = Text(max_length=5, required=False)
    color = Word(["red", "blue"], required=False)
    count = Integer(0, 9, required=False)
    on = Flag(required=False)
    inner = Inner(required=False)
    many = serializers.ListField(child=Inner(), required=False)


class Nothing(StrictSerializer):
    pass


class Filters(PageQuery):
    on = Flag(required=False)


class Named(msgspec.Struct):
    name: str
    note: str | None = None


class Sparse(msgspec.Struct, omit_defaults=True):
    name: str
    note: str | None = None


TAGGED = {"grow": Inner, "wait": Nothing}


class Echo(PublicView):
    @operation("ask", summary="Ask", tag="sample", query=Filters, replies={200: Sparse})
    def get(self, request):
        return reply(self.query(Filters))

    @operation("tell", summary="Tell", tag="sample", body=Thing, replies={201: Named}, idempotent=True)
    def post(self, request):
        self.idempotency_key()
        return reply(self.read(Thing), 201)

    @operation("act", summary="Act", tag="sample", body=TAGGED, replies={204: None}, errors=["stale_version"])
    def put(self, request):
        return reply(self.read(TAGGED))


class Groups(PublicView):
    @operation("listGroups", summary="List", tag="sample", query=PageQuery, replies={200: Page[Named]})
    def get(self, request):
        groups = Group.objects.annotate(length=Length("name"))
        rows, next_url = paginate(request, groups, ordering=("-length", "id"), query=self.query(PageQuery))
        return reply(Page([Named(row.name) for row in rows], next_url))


class Limited(PublicView):
    schema = None

    def post(self, request):
        spend("guests", client_address(request))
        return reply(None, 204)


class Nobody(BasePermission):
    code = "not_host"

    def has_permission(self, request, view):
        return False


class Never(BaseThrottle):
    def allow_request(self, request, view):
        return False

    def wait(self):
        return 6.5


class Plain(ApiView):
    schema = None

    def get(self, request):
        return reply(None, 204)

    post = get


class Forbidden(Plain):
    permission_classes = (Nobody,)


class Throttled(Plain):
    throttle_classes = (Never,)


class Broken(PublicView):
    schema = None

    def get(self, request, word):
        raise KeyError(SECRET)

    def post(self, request, word):
        with connection.cursor() as cursor:
            for _ in range(2):
                cursor.execute("INSERT INTO auth_group (name) VALUES (%s)", [SECRET])


urlpatterns = [
    route("api/v1/echo", Echo),
    route("api/v1/groups", Groups),
    route("api/v1/limited", Limited),
    route("api/v1/plain", Plain),
    route("api/v1/forbidden", Forbidden),
    route("api/v1/throttled", Throttled),
    route("api/v1/broken/<str:word>", Broken),
    route("page/<str:word>", Broken),
]
