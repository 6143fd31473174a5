"""How Django, DRF and the schema are put together."""

from typing import Any

ROOT_URLCONF = "uno13_api.urls"
MIDDLEWARE = [
    "uno13_api.http.middleware.observe",
    "uno13_api.http.middleware.answer_api_calls",  # /api/v1 goes no further down this list
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "players.admin.sign_in.limit_attempts",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

INSTALLED_APPS = [
    "uno13_api",
    "players",
    "games",
    "games.web",
    "games.admin.apps.PagesConfig",
    "games.admin.apps.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # files are served from the packages, so there is no collectstatic step

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["uno13_api.http.policies.RouteRate"],
    "DEFAULT_PARSER_CLASSES": ["uno13_api.http.policies.BoundedJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "uno13_api.http.policies.NoNegotiation",
    "EXCEPTION_HANDLER": "uno13_api.http.policies.answer_with_problem",
    "DEFAULT_SCHEMA_CLASS": "uno13_api.openapi.generator.OperationSchema",
    "NON_FIELD_ERRORS_KEY": "",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "UNO13",
    "DESCRIPTION": "Live and correspondence UNO. Ignore unknown fields, event types, enum values and error codes.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "uno13_api.openapi.generator.add_replies",
        "games.api.export_schema.apply",
        "games.api.schema_names.apply",
        "uno13_api.openapi.generator.open_replies",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
