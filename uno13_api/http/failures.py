"""What a client is told about each kind of exception."""

import logging

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, UnreadablePostError
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from uno13_api.http.problems import Problem, invalid
from uno13_api.http.validation import as_problem

log = logging.getLogger(__name__)


def problem_for(error: BaseException | None) -> Problem | None:
    """None means a fault of ours."""
    match error:
        case Problem():
            return error
        case ValidationError():
            return as_problem(error)
        case Http404():
            return Problem("not_found")
        case RequestDataTooBig():
            return Problem("too_large")
        case DisallowedHost():
            return invalid({"Host": [_("This server does not answer to that host name.")]})
        case SuspiciousOperation() | BadRequest() | UnreadablePostError():
            return invalid({"": [_("The request cannot be read.")]})
        case OperationalError() | InterfaceError():
            log.warning("The database is unavailable", extra={"error": type(error.__cause__ or error).__name__})
            return Problem("unavailable")
    return None
