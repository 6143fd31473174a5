"""The values of an account, read as people really type them."""

import re
from datetime import time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from players import names, words
from players.accounts import addresses
from uno13_api.http.fields import Text

MIN_PASSWORD, MAX_PASSWORD = 8, 256
# A name is measured once it is tidy: typed with combining marks, it is longer.
MAX_TYPED_NAME = 120


class Username(Text):
    def __init__(self, **options: Any) -> None:
        help_text = f"Up to {names.MAX_USERNAME} letters, digits, dots, dashes and underscores, in any script."
        super().__init__(max_length=MAX_TYPED_NAME, help_text=help_text, **options)

    def to_internal_value(self, data: Any) -> str:
        name = names.tidy_username(super().to_internal_value(data))
        names.validate_username(name)
        words.validate_words(name)
        return name


class DisplayName(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_TYPED_NAME, help_text=f"Up to {names.MAX_DISPLAY_NAME} characters.", **options)

    def to_internal_value(self, data: Any) -> str:
        name = names.tidy_display_name(super().to_internal_value(data))
        names.validate_display_name(name)
        words.validate_words(name)
        return name


class Paragraphs(Text):
    """Text as it is typed or pasted into a box of several lines."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        lines = [Text.to_internal_value(self, line) for line in names.tidy_prose(data).split("\n")]
        text = "\n".join(lines).strip()
        if not (self.allow_blank or names.INVISIBLE.sub("", text).strip()):
            self.fail("blank")
        return text


class Password(Text):
    def __init__(self, *, new: bool, **options: Any) -> None:
        super().__init__(
            max_length=MAX_PASSWORD, min_length=MIN_PASSWORD if new else 1, trim_whitespace=False, **options
        )


class Invitation(Text):
    def __init__(self) -> None:
        help_text = "A sign-up link or its code, where the server asks for one."
        super().__init__(max_length=500, required=False, allow_null=True, allow_blank=True, help_text=help_text)


class Email(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=addresses.MAX_LENGTH, **options)

    def to_internal_value(self, data: Any) -> str:
        if address := addresses.tidy(super().to_internal_value(data)):
            return address
        raise ValidationError(_("Enter an email address, such as anna@example.com."))


class TimeZone(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=64, help_text="An IANA name, such as Europe/Riga.", **options)

    def to_internal_value(self, data: Any) -> str:
        if zone := _zones().get(super().to_internal_value(data).lower().replace(" ", "_")):
            return zone
        raise ValidationError(_("Unknown time zone. Use a name such as Europe/Riga."))


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


class TimeOfDay(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=8, help_text="HH:MM, on a 24-hour clock.", **options)

    def run_validation(self, *args: Any, **kwargs: Any) -> Any:
        written = re.fullmatch(
            r"([01]?[0-9]|2[0-3]|24(?=.00))[:.]([0-5][0-9])(:00)?", super().run_validation(*args, **kwargs)
        )
        if not written:
            raise ValidationError(_("Write a time of day as HH:MM, such as 23:00."))
        return time(int(written[1]) % 24, int(written[2]))
