"""Standings as a file that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable

from django.utils import formats
from django.utils.translation import gettext as _

from games.tournaments.replies import TournamentStanding

_DATE = re.compile(r"(jan|feb|mar|apr|ma[iy]|j[uū][nl]|aug|sep|o[ck]t|nov|dec)[^\W\d]*\W*\d[\d\W]*", re.IGNORECASE)


def as_csv(lines: Iterable[TournamentStanding]) -> bytes:
    """In the reader's language: where numbers have a decimal comma, spreadsheets expect semicolons between fields."""
    point = formats.get_format("DECIMAL_SEPARATOR")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",")
    writer.writerow([_("Rank"), _("Name"), _("Username"), _("Points"), _("Tiebreak"), _("Played"), _("Withdrawn")])
    for line in lines:
        names = (line.player.display_name, line.player.username or "") if line.player else ("", "")
        numbers = (f"{number:g}".replace(".", point) for number in (line.points, line.tiebreak))
        writer.writerow([line.rank, *map(_as_text, names), *numbers, line.played, int(line.withdrawn)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for the local code page


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number, a date or a truth value."""
    could_be_a_value = not name[:1].isalpha() or name.lower() in ("true", "false") or _DATE.fullmatch(name)
    return f"'{name}" if name and could_be_a_value else name
