"""What each pace means, for a seek and at its table."""

from datetime import timedelta
from typing import NamedTuple

from games.table import Clock, resolve_clock

HOUR = 3600


class Terms(NamedTuple):
    most_waiting: int  # seeks of one player
    lifetime: timedelta
    gap_doubles_every: float  # seconds
    clock: Clock
    first_turn_seconds: int  # for a player who has yet to show up


TERMS = {
    "live": Terms(1, timedelta(seconds=30), 5, resolve_clock(turn_seconds=60, bot_seconds=2), 20),
    # No shorter than any other turn: someone who looks in once a day has not stayed away.
    "daily": Terms(10, timedelta(days=7), HOUR / 2, resolve_clock(turn_seconds=24 * HOUR), 24 * HOUR),
}
