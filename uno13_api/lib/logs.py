"""One JSON object a line on stderr, with the id of the request in hand.

An exception is logged by its type and frames, without its message: messages quote data (PostgreSQL's DETAIL rows,
a KeyError's key), and data here means hands, seeds and tokens.
"""

import logging
import re
import secrets
import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.conf import settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_USABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
# What every record has, and what Django and Celery attach: whole requests and tasks' arguments.
_NOT_EXTRA = {*logging.makeLogRecord({}).__dict__, "message", "asctime", "request", "data"}


def choose_request_id(offered: str | None) -> str:
    """Keeps a proxy's or client's X-Request-ID, so that their logs and ours can be joined."""
    return offered if offered and _USABLE_ID.fullmatch(offered) else secrets.token_hex(8)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            # Libraries put the exception, or the path, into the message of such a record.
            "message": str(record.msg) if error else record.getMessage(),
        }
        if current := request_id.get():
            line["request_id"] = current
        line.update((key, value) for key, value in record.__dict__.items() if key not in _NOT_EXTRA)
        if error:
            line["exception"] = _described(error)
        line["message"] = line["message"].encode(errors="replace").decode()
        return msgspec.json.encode(line, enc_hook=str).decode()


def _described(error: BaseException, depth: int = 5) -> dict[str, Any]:
    described: dict[str, Any] = {
        "type": f"{type(error).__module__}.{type(error).__qualname__}",
        "frames": [f"{f.filename}:{f.lineno} in {f.name}" for f in traceback.extract_tb(error.__traceback__)],
    }
    if settings.DEBUG:
        described["message"] = ascii(error)
    if constraint := getattr(getattr(error, "diag", None), "constraint_name", None):
        described["constraint"] = constraint
    if depth and (cause := error.__cause__ or error.__context__):
        described["cause"] = _described(cause, depth - 1)
    return described


def configure(options: Mapping[str, str]) -> None:
    """Django's LOGGING_CONFIG."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # What no line shows need not be collected; these are the switches of the logging manual's "Optimization".
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    # Libraries stay at WARNING whatever the level: below it they log SQL parameters and URLs.
    for ours in ("uno13_api", "games", "players"):
        logging.getLogger(ours).setLevel(options["level"])
    logging.getLogger("django").handlers.clear()
    logging.getLogger("django").setLevel(logging.WARNING)
    # These two write paths, which may hold a token; our own line for each request names the route instead.
    for name in ("django.request", "django.security.csrf"):
        logging.getLogger(name).filters = [lambda record: bool(record.exc_info)]
