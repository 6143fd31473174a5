"""How many moves a match may make with nobody at the table.

It goes only by the count of moves made, which every seat can see, and never by whether another one is ready.
"""

from datetime import datetime, timedelta
from functools import cached_property
from uuid import UUID

from django.db.models import F, Value
from django.db.models.functions import Greatest

from games.change.change import Change
from games.models import Allowance
from games.table import clocks

FREE_MOVES = 30  # after each act in person: a round of bots, at no cost in statements
ALLOWANCE = 5000  # of an account, for all its matches: some fifty partijas
GROWS_BACK_IN = timedelta(seconds=4)  # each move, so all of it between two looks a day
REST = timedelta(minutes=5)


class Pace:
    """Moves past the free ones are paid for by whichever player at the table has most left."""

    def __init__(self, change: Change) -> None:
        self._change = change

    def allows_a_move(self) -> bool:
        change, table = self._change, self._change.table
        if table.unattended < FREE_MOVES or change.match.sandbox:
            return True
        if table.resting_until and table.resting_until > change.now:
            return False
        left = ALLOWANCE - (self._payer[0] - change.now) // GROWS_BACK_IN - self._owed()
        # Waking for a move or two would write more entries about the clock than about the cards.
        return left >= (FREE_MOVES if table.resting_until else 1)

    def rest(self) -> None:
        """The clock stops too, or a seat would run out of time for a move that its orders were kept from making."""
        table, now = self._change.table, self._change.now
        if table.resting_until is None or table.resting_until <= now:
            table.resting_until = now + REST
        clocks.stop(table, now)

    def go_on(self) -> None:
        self._change.table.resting_until = None
        clocks.restart(self._change.table, self._change.now)

    def pay(self) -> None:
        if (owed := self._owed()) <= 0 or self._change.match.sandbox or self._change.match.status != "active":
            return
        now, player_id = self._change.now, self._payer[1]
        Allowance.objects.bulk_create([Allowance(player_id=player_id, whole_at=now)], ignore_conflicts=True)
        Allowance.objects.filter(pk=player_id).update(
            whole_at=Greatest(F("whole_at"), Value(now)) + owed * GROWS_BACK_IN
        )

    def _owed(self) -> int:
        made = sum(entry.move is not None and entry.by != "player" for entry in self._change.entries)
        return min(made, self._change.table.unattended - FREE_MOVES)

    @cached_property
    def _payer(self) -> tuple[datetime, UUID]:
        now, players = self._change.now, self._change.table.seated
        whole_at = dict(Allowance.objects.filter(pk__in=players).values_list("pk", "whole_at"))
        return min((max(now, whole_at.get(player_id, now)), player_id) for player_id in players)
