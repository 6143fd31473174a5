"""Runs serializers, and turns their errors into one `invalid` problem."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rest_framework.serializers import Serializer, ValidationError, as_serializer_error

from uno13_api.http.fields import Word
from uno13_api.http.problems import Problem, invalid

SerializerClass = type[Serializer[Any]]
Body = SerializerClass | Mapping[str, SerializerClass]  # the mapping is a union, tagged by the field "type"


def validate(body: Body, data: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(body, type):
        return _run(body, data)
    try:
        tag = _tag_field(tuple(body)).to_internal_value(data.get("type"))
    except ValidationError as error:
        raise as_problem(ValidationError({"type": error.detail})) from None
    if "type" not in _shared(body[tag]).fields:
        data = {name: value for name, value in data.items() if name != "type"}
    return {**_run(body[tag], data), "type": tag}


def as_problem(error: ValidationError) -> Problem:
    errors: dict[str, list[str]] = {}
    for path, message in _messages("", as_serializer_error(error)):
        errors.setdefault(path, []).append(message)
    return invalid(errors)


def _run(serializer: SerializerClass, data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(_shared(serializer).run_validation(data))
    except ValidationError:
        pass
    # DRF's validators keep the language of their first message, so errors are worded by a fresh instance.
    try:
        return dict(serializer().run_validation(data))
    except ValidationError as error:
        raise as_problem(error) from None


@cache
def _shared(serializer: SerializerClass) -> Serializer[Any]:
    """Building a serializer copies all its fields, which costs far more than validating with it."""
    return serializer()


@cache
def _tag_field(tags: tuple[str, ...]) -> Word:
    return Word(tags)


def _messages(path: str, detail: object) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(_joined(path, key), inner)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _messages(path if isinstance(inner, str) else _joined(path, index), inner)
    else:
        yield path, str(detail)


def _joined(path: str, key: object) -> str:
    return ".".join(part for part in (path, str(key)) if part)
