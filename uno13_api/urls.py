from django.contrib import admin
from django.urls import include, path

from uno13_api import probes
from uno13_api.http.routes import route
from uno13_api.openapi.views import DocsView, ExactSchemaView, SchemaView

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("", include("players.api.unsubscribe")),
    route("api/schema", SchemaView, name="schema"),
    route("api/schema/exact", ExactSchemaView),
    route("api/docs", DocsView),
    route("healthz", probes.Alive),
    route("readyz", probes.Ready),
    route("metrics", probes.Metrics),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
]

handler400 = "uno13_api.http.middleware.bad_request"
handler404 = "games.web.views.not_found"
handler500 = "uno13_api.http.middleware.server_error"
