"""What a client is told about each kind of exception."""

import logging
import math

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, UnreadablePostError
from django.utils.translation import gettext as _
from rest_framework import exceptions

from uno13_api.http.problems import CODES, Problem, invalid
from uno13_api.http.validation import as_problem

log = logging.getLogger(__name__)


def problem_for(error: BaseException | None) -> Problem | None:
    """None means a fault of ours."""
    match error:
        case Problem():
            return error
        case exceptions.ValidationError():
            return as_problem(error)
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            return Problem("unauthenticated")
        case exceptions.PermissionDenied():
            # A permission class names its refusal with `code`. Without one, what may not be seen is not there.
            code = str(error.get_codes())
            return Problem(code if code in CODES else "not_found")
        case exceptions.Throttled():
            return Problem("rate_limited", headers={"Retry-After": str(math.ceil(getattr(error, "wait", 0) or 1))})
        case Http404() | exceptions.NotFound():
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
