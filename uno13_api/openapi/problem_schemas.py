"""How refusals appear in the OpenAPI schema: each status of a call admits only the codes that the call can give."""

from collections.abc import Collection
from typing import Any

import msgspec

from uno13_api.http import problems
from uno13_api.openapi.reply_schemas import REFERENCE

Json = dict[str, Any]

OF_ANY_CALL = ("invalid", "rate_limited", "server_error", "unavailable")
OF_A_BODY = ("malformed_json", "request_timeout", "too_large", "unsupported_media_type")
OF_A_TOKEN = ("unauthenticated", "suspended")

PROBLEM: Json = {
    "type": "object",
    "description": "An RFC 9457 problem. Act on `code`; `detail` is for people, in their language.",
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "enum": list(problems.CODES)},
        "detail": {"type": "string"},
        "errors": {
            "type": "object",
            "description": "With `invalid`: messages by the dotted path of the field. The empty path is the body.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
        "version": {"type": "integer", "description": "With a refused move: the match's current version."},
    },
    "required": ["type", "title", "status", "code", "detail"],
}


def refusals(codes: Collection[str]) -> Json:
    """The responses for these codes, by status."""
    return {
        status: {"$ref": f"#/components/responses/{_name(group)}"} if group in _COMMON else _response(group)
        for status, group in _by_status(codes).items()
    }


def common_responses() -> Json:
    return {_name(group): _response(group) for group in _COMMON}


def _by_status(codes: Collection[str]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    for code, (status, _) in problems.CODES.items():
        if code in codes:
            groups[str(status)] = (*groups.get(str(status), ()), code)
    return groups


def _name(codes: tuple[str, ...]) -> str:
    return "Or".join(code.title().replace("_", "") for code in codes)


def _response(codes: tuple[str, ...]) -> Json:
    example = problems.Problem(codes[0])
    if example.code == "invalid":
        example = problems.invalid({"rules.targte": ["Unknown field."]})
    narrowed = {"type": "object", "properties": {"code": {"type": "string", "enum": list(codes)}}}
    content = {
        "schema": {"allOf": [{"$ref": REFERENCE.format(name="Problem")}, narrowed]},
        "example": msgspec.json.decode(problems.problem_body(example)),
    }
    response: Json = {
        "description": "\n".join(f"- `{code}`: {problems.CODES[code][1]}" for code in codes),
        "content": {problems.CONTENT_TYPE: content},
    }
    if "Retry-After" in example.headers:
        response["headers"] = {
            "Retry-After": {"description": "Seconds.", "required": True, "schema": {"type": "integer"}}
        }
    return response


_COMMON = [("invalid",), *_by_status([*OF_ANY_CALL, *OF_A_BODY, *OF_A_TOKEN, "not_found"]).values()]
