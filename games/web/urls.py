from django.urls import re_path

from games.web import views

# The client's router (static/web/js/app.js) knows the same addresses. Any other path stays a real 404.
PAGES = (
    "j/[^/]+",
    "m/[^/]+",
    "p/[^/]+",
    "[tc]/[^/]+(?:/[^/]+)?",
    "tournaments",
    "tournaments/new",
    "clubs",
    "friends",
    "new",
    "play",
    "lobby",
    "leaderboard",
    "settings",
    "sign-in",
    "sign-in/callback",
    "sign-up",
    "confirm-email",
    "reset-password",
)

urlpatterns = [
    re_path(r"^$", views.page, name="web-table"),
    *(re_path(rf"^{pattern}/?$", views.page) for pattern in PAGES),
    re_path(r"^service-worker\.js$", views.service_worker),
]
