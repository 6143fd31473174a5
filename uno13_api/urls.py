from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("", include("players.unsubscribe")),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
]

handler400 = "uno13_api.http.middleware.bad_request"
handler404 = "uno13_api.http.middleware.not_found"
handler500 = "uno13_api.http.middleware.server_error"
