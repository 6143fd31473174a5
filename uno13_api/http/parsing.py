"""The readers of a request: its query, and its body of UTF-8 JSON, bounded in size and depth."""

import codecs
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.http import HttpRequest
from django.utils.translation import gettext as _

from uno13_api.http.fields import QueryText
from uno13_api.http.problems import Problem, invalid

MAX_DEPTH = 16


def read_query(parameters: Mapping[str, Sequence[str]]) -> dict[str, QueryText]:
    """An empty parameter counts as absent. A repeated one is refused, since any choice among its values is a guess."""
    given = {name: [value for value in values if value] for name, values in parameters.items()}
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise invalid({name: [_("Give this parameter only once.")] for name in repeated})
    return {name: QueryText(values[0]) for name, values in given.items() if values}


def read_json(request: HttpRequest) -> dict[str, Any]:
    body = request.body.removeprefix(codecs.BOM_UTF8)
    if not body.strip():
        return {}
    content_type = (request.content_type or "").lower()
    if content_type != "application/json" and not content_type.endswith("+json"):
        raise Problem("unsupported_media_type")
    try:
        data = msgspec.json.decode(body)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Problem("malformed_json", _("The body is not valid JSON: %(reason)s") % {"reason": error}) from None
    # Counting brackets spares nearly every body the walk.
    if body.count(b"{") + body.count(b"[") > MAX_DEPTH and _deeper_than(MAX_DEPTH, data):
        raise _too_deep()
    if not isinstance(data, dict):
        raise invalid({"": [_("The body must be a JSON object.")]})
    return data


def _deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, child) for child in children)


def _too_deep() -> Problem:
    return Problem("malformed_json", _("The body is nested more than %(limit)d levels deep.") % {"limit": MAX_DEPTH})
