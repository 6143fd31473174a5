"""The plain WSGI entry (`uno13 rest`): all but streams. docs/operations.md says what its proxy must do."""

import io
import os
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from uno13_api.serving.bridge import call_wsgi

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")

django_application = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    if "HTTP_TRANSFER_ENCODING" in environ:
        # Django takes a body without a length for an empty one. One byte past the limit is enough to refuse it.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(len(body)), io.BytesIO(body)
    status, headers, content = call_wsgi(django_application, environ)
    start_response(status, headers)
    return [content]  # granian sends a list in one piece, and anything else in chunks
