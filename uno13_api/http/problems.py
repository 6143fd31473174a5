"""Every refusal is a Problem: a stable code, sent as RFC 9457 application/problem+json."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

CONTENT_TYPE = "application/problem+json"

CODES: dict[str, tuple[int, StrOrPromise]] = {
    "malformed_json": (400, _("The body is not valid JSON.")),
    "invalid": (400, _("The request is not valid.")),
    "unauthenticated": (401, _("Send a valid token as Authorization: Bearer <token>.")),
    "bad_credentials": (403, _("The username or password is wrong.")),
    "suspended": (403, _("This account is suspended.")),
    "proof_required": (403, _("First show that it is you: sign in again, or confirm by a linked provider.")),
    "guests_not_allowed": (403, _("This server has no guests. Sign in, or sign up.")),
    "invitation_required": (403, _("Signing up here needs an invitation link from a member.")),
    "not_host": (403, _("Only the host can do this.")),
    "not_accepting": (403, _("This player is not accepting your invitations.")),
    "not_member": (403, _("This is for the club's members.")),
    "not_seated": (403, _("You are not playing in this match.")),
    "chat_not_allowed": (403, _("This match has no chat.")),
    "muted": (403, _("Staff have muted you for a time.")),
    "not_found": (404, _("There is nothing at this address.")),
    "method_not_allowed": (405, _("This address does not take that method.")),
    "request_timeout": (408, _("The body did not arrive in time.")),
    "match_not_active": (409, _("The match is not being played.")),
    "stale_version": (409, _("The match has moved on since that version.")),
    "not_your_turn": (409, _("It is not your turn.")),
    "move_not_allowed": (409, _("That move is not allowed now.")),
    "card_not_in_hand": (409, _("You do not hold that card.")),
    "card_not_playable": (409, _("That card cannot be played now.")),
    "username_taken": (409, _("That username is taken.")),
    "identity_taken": (409, _("That identity belongs to another account.")),
    "last_way_in": (409, _("This is your only way to sign in. Set a password, or link another provider first.")),
    "match_full": (409, _("The match has no free seat.")),
    "match_started": (409, _("The match has already started.")),
    "match_not_ended": (409, _("The match has not ended.")),
    "too_few_players": (409, _("A match needs at least two players.")),
    "last_organiser": (409, _("A club needs an organiser. Appoint another first.")),
    "limit_reached": (409, _("You have reached a limit.")),
    "mail_not_set_up": (409, _("This server is not set up to send mail.")),
    "too_large": (413, _("The body is larger than 64 KB.")),
    "unsupported_media_type": (415, _("Send the body as Content-Type: application/json.")),
    "idempotency_mismatch": (422, _("This Idempotency-Key was used with a different request.")),
    "rate_limited": (429, _("Too many requests. Try again later.")),
    "server_error": (500, _("Something went wrong on the server.")),
    "unavailable": (503, _("The service is unavailable. Try again shortly.")),
}

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


class Problem(Exception):
    """Raised by services and views. `extra` adds members to the body, such as a match's `version`."""

    def __init__(
        self, code: str, detail: StrOrPromise | None = None, *, headers: Mapping[str, str] | None = None, **extra: Any
    ) -> None:
        super().__init__(code)
        self.code = code
        self.status, usual_detail = CODES[code]
        self.detail = usual_detail if detail is None else detail
        self.headers = {**_HEADERS.get(self.status, {}), **(headers or {})}
        self.extra = extra


def invalid(errors: Mapping[str, Sequence[StrOrPromise]]) -> Problem:
    """`errors` maps dotted paths to messages; the empty path is the body as a whole."""
    listed = {_printable(path): [_printable(message) for message in messages] for path, messages in errors.items()}
    causes = [f"{path}: {messages[0]}" if path else messages[0] for path, messages in listed.items() if messages]
    return Problem("invalid", " ".join(causes[:3]) or None, errors=listed)


def problem_body(problem: Problem) -> bytes:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": _printable(problem.detail),
        **problem.extra,
    }
    return msgspec.json.encode(body, enc_hook=plain_text)


def problem_response(problem: Problem) -> HttpResponse:
    return HttpResponse(problem_body(problem), CONTENT_TYPE, problem.status, headers=problem.headers)


def plain_text(value: object) -> str:
    """Lets msgspec encode lazy translations and subclasses of str."""
    if isinstance(value, Promise | str):
        return _printable(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be sent as JSON")


def _printable(text: object) -> str:
    # A message may quote input, and a lone surrogate cannot be encoded.
    return str(text).encode(errors="replace").decode()
