"""Serializer fields that take what people mean and refuse the rest, where DRF's own would coerce or ignore."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,19}\s*")
_Aware = Annotated[datetime, msgspec.Meta(tz=True)]
_LARGEST = 2**31 - 1  # what an integer column holds
LARGEST_EXACT = 2**53 - 1  # in JavaScript

# In a reply: a number for which a generated client needs 64 bits.
Long = Annotated[int, msgspec.Meta(extra_json_schema={"format": "int64"})]


class QueryText(str):
    """A value from a query string, where numbers and flags can only arrive as text."""


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses unknown fields. One instance serves every request, so keep no state on it, nor mutable defaults."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError({"": [_("Must be a JSON object.")]})
        errors: dict[str, Any] = {name: [_("Unknown field.")] for name in data if name not in self.fields}
        try:
            value = super().to_internal_value(data)
        except serializers.ValidationError as error:
            raise serializers.ValidationError(errors | serializers.as_serializer_error(error)) from None
        if errors:
            raise serializers.ValidationError(errors)
        return value


class Word(serializers.ChoiceField):
    """One of a set of names, in any letter case and with spaces around it."""

    default_error_messages = {"not_a_choice": _("Must be one of: %(choices)s.")}

    def __init__(self, choices: Iterable[str], **kwargs: Any) -> None:
        self._by_spelling = {word.lower(): word for word in choices}
        super().__init__(list(self._by_spelling.values()), **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (word := self._by_spelling.get(data.strip().lower())) is not None:
            return word
        choices = ", ".join(self._by_spelling.values())
        raise serializers.ValidationError(self.error_messages["not_a_choice"] % {"choices": choices})


class Text(serializers.CharField):
    """One line of text."""

    default_error_messages = {
        "invalid": _("Must be text."),
        "unprintable": _("Must not contain control characters."),
        "max_length": _("Must be at most {max_length} characters long."),
        "min_length": _("Must be at least {min_length} characters long."),
    }

    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        text = super().to_internal_value(data)
        if _UNPRINTABLE.search(text):
            self.fail("unprintable")
        return text


class Integer(serializers.IntegerField):
    default_error_messages = {"invalid": _("Must be a whole number.")}

    def __init__(self, min_value: int = -_LARGEST, max_value: int = _LARGEST, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        whole = type(data) is int or (type(data) is float and data.is_integer())
        if not (whole or (isinstance(data, QueryText) and _WHOLE_NUMBER.fullmatch(data))):
            self.fail("invalid")
        return int(data)


class Moment(serializers.DateTimeField):
    default_error_messages = {"not_a_moment": _("Must be a time with its offset, such as 2027-07-01T00:00:00+03:00.")}

    def to_internal_value(self, value: Any) -> datetime:
        try:
            moment: datetime = msgspec.convert(value.strip() if isinstance(value, str) else value, _Aware)
            return moment.astimezone(UTC)  # PostgreSQL refuses offsets past 16 hours
        except (msgspec.ValidationError, OverflowError):
            self.fail("not_a_moment")


class DayOrMoment(Moment):
    """A day is taken in UTC: from its beginning or, with `whole_day`, to its end."""

    default_error_messages = {"not_a_moment": _("Must be a day, such as 2027-07-01, or a time with its offset.")}

    def __init__(self, *, whole_day: bool = False, **kwargs: Any) -> None:
        self._into_the_day = timedelta(days=whole_day)
        super().__init__(**kwargs)

    def to_internal_value(self, value: Any) -> datetime:
        try:
            return datetime.combine(date.fromisoformat(value.strip()), time(), UTC) + self._into_the_day
        except (ValueError, OverflowError):
            # In an address, a plus that was not escaped arrives as a space.
            return super().to_internal_value(re.sub(r" (\d\d:\d\d)$", r"+\1", value))


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data.strip())


class Flag(serializers.BooleanField):
    default_error_messages = {"invalid": _("Must be true or false.")}

    def to_internal_value(self, data: Any) -> bool:
        if isinstance(data, QueryText):
            data = {"true": True, "1": True, "false": False, "0": False}.get(data.strip().lower())
        if not isinstance(data, bool):
            self.fail("invalid")
        return data
