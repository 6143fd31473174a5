"""How a handler describes itself for the OpenAPI schema."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from uno13_api.http.problems import CODES
from uno13_api.http.validation import Body, SerializerClass

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Events:
    """A reply of Server-Sent Events with this name, whose data is this Struct."""

    name: str
    data: Any
    others: Mapping[str, Any] = field(default_factory=dict)  # further names, and the data of each


@dataclass(frozen=True)
class Download:
    """A reply that is a file of text."""

    content_type: str


@dataclass(frozen=True)
class Operation:
    id: str
    summary: str
    tag: str
    body: Body | None
    query: SerializerClass | None
    replies: Mapping[int, Any]
    errors: Sequence[str]
    headers: Mapping[str, str]
    examples: Mapping[str, Any]


def operation(
    operation_id: str,
    *,
    summary: str,
    tag: str,
    replies: Mapping[int, Any],
    body: Body | None = None,
    query: SerializerClass | None = None,
    errors: Sequence[str] = (),
    idempotent: bool = False,
    headers: Mapping[str, str] | None = None,
    examples: Mapping[str, Any] | None = None,
) -> Callable[[Handler], Handler]:
    """The handler's docstring becomes the description.

    `replies` maps a status to a type that msgspec knows, to Events, to a Download, or to None. `errors` are the codes
    beyond those that any call can meet. `headers` describes optional request headers.
    A 304 among the replies implies ETags.
    """
    if unknown := set(errors) - set(CODES):
        raise ValueError(f"{operation_id} lists unknown error codes: {sorted(unknown)}")
    headers = dict(headers or {})
    if idempotent:
        headers["Idempotency-Key"] = "Any unique text. A repeat with the same key changes nothing."
        errors = [*errors, "idempotency_mismatch"]
    if 304 in replies:
        headers["If-None-Match"] = "The ETag of the copy that you hold."
    described = Operation(operation_id, summary, tag, body, query, replies, errors, headers, examples or {})

    def decorate(handler: Handler) -> Handler:
        vars(handler)["operation"] = described
        return handler

    return decorate
