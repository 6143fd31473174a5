"""The faults. Each is a context manager: it lasts while that is open, and yields the sign that it has bitten."""

import signal
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from functools import partial

from tests.faults.installations import OnPostgres
from tests.faults.wire import CUTS, SHORT_PATIENCE

MOVES_MEANWHILE = 3  # through each web process that should be working
OUTAGE_SECONDS = 30  # from which time is given back to the clocks
HURRIED_OUTAGE_SECONDS = 2  # a turn


class Faults:
    def __init__(self, installation, wire, rng):
        self.installation, self.database, self.wire, self.rng = installation, installation.database, wire, rng
        self.downtimes = []

    def of_a_round(self, *, outlasting):
        """`outlasting` keeps whatever hangs hanging until the service gives up on it. Otherwise it may end sooner."""
        installation = self.installation
        victims = [name for name in installation.processes if not (installation.hurried and name.endswith(" 2"))]
        faults = {f"kill -9 {name}": partial(self._killed, name) for name in victims}
        faults["cut connections"] = self._connections_cut
        if isinstance(installation, OnPostgres):
            faults["kill -9 in pairing"] = self._killed_while_pairing
            faults["kill -9 PostgreSQL"] = self._postgres_killed
            faults["kill -9 Redis"] = self._redis_killed
            faults["freeze Redis"] = self._redis_frozen
            faults["freeze PostgreSQL"] = partial(self._postgres_frozen, outlasting)
            faults["silent connections"] = partial(self._connections_silent, outlasting)
            for name in (f"{kind} {self.rng.randint(1, 2)}" for kind in ("web", "worker")):
                faults[f"freeze {name}"] = partial(self._frozen, name, outlasting)
            if installation.hurried:  # starting six processes again takes too long
                return faults
        else:
            faults["freeze server"] = self._server_frozen
            faults["full disk"] = self._disk_full
        return faults | ({"whole outage": self._everything_down} if outlasting else {})

    def moves_succeed(self, since, *, but=None, at_least=MOVES_MEANWHILE):
        made = Counter(each.web for each in self.wire.begun_since(since) if each.is_move and each.status == 201)
        return all(made[web] >= at_least for web in self.wire.webs if web != but)

    def timeout_from_now(self):
        return self.database.watch("games_move", "type = 'timeout'")

    @contextmanager
    def _killed(self, name):
        installation, process = self.installation, self.installation.processes[name]
        with installation.webhook.stalling() if name == installation.sender else nullcontext():
            if name not in ("beat", "notices"):
                installation.freeze_in_mid_move(name)
            process.kill()
        yield self._others_carry_on(name)
        process.start(wait=False)

    @contextmanager
    def _frozen(self, name, outlasting):
        """Clients soon take a request elsewhere, so that the process wakes to requests that have been made since."""
        self.wire.distrusted = name
        self.installation.freeze_in_mid_move(name)
        if outlasting:
            carry_on = self._others_carry_on(name)
            yield lambda since: not self.installation.moves_in_hand(name) and carry_on(since)
        else:
            yield _at_once
        self.installation.processes[name].signal_group(signal.SIGCONT)
        self.wire.distrusted = None

    @contextmanager
    def _server_frozen(self):
        self.wire.distrusted = "server"
        self.installation.freeze_in_mid_move("server")
        yield lambda since: time.time() > since + SHORT_PATIENCE
        self.installation.processes["server"].signal_group(signal.SIGCONT)
        self.wire.distrusted = None

    @contextmanager
    def _killed_while_pairing(self):
        process = self.installation.kill_while_pairing()
        rounds = partial(self.database.count, "games_pairing WHERE round > 1")
        before = rounds()
        yield lambda since: rounds() > before  # by the other worker
        process.start(wait=False)

    @contextmanager
    def _postgres_killed(self):
        self.installation.postgres.kill()
        yield self._all_refuse
        self.installation.postgres.start()

    @contextmanager
    def _postgres_frozen(self, outlasting):
        for _ in range(2):  # the second finds what was forked during the first
            self.installation.postgres.freeze()
        yield self._all_refuse if outlasting else _at_once
        self.installation.postgres.thaw()

    @contextmanager
    def _connections_silent(self, outlasting):
        """Afterwards what was sent arrives late, or else the connections that were open are never heard again."""
        relay = self.installation.relay
        relay.freeze()
        yield self._all_refuse if outlasting else _at_once
        if outlasting:
            relay.forget()
        relay.thaw()

    @contextmanager
    def _redis_killed(self):
        self.installation.redis.kill()
        yield self.moves_succeed
        self.installation.redis.start()

    @contextmanager
    def _redis_frozen(self):
        self.installation.redis.freeze()
        yield self.moves_succeed
        self.installation.redis.thaw()

    @contextmanager
    def _disk_full(self):
        """The limit falls anywhere in a page, so that a write may be torn. The metrics' files stay below it."""
        self.installation.limit_files(self.rng.randrange(600_000, 1_000_000))
        yield lambda since: sum(each.status == 503 for each in self.wire.ended_since(since)) >= 10
        self.installation.limit_files()

    @contextmanager
    def _everything_down(self):
        installation = self.installation
        installation.stop_everything()
        began, lasting = datetime.now(UTC), HURRIED_OUTAGE_SECONDS if installation.hurried else OUTAGE_SECONDS
        if installation.hurried:  # the rest of its length is made up
            with self.database.connect() as connection:
                connection.execute(f"UPDATE games_pulse SET at = datetime(at, '-{OUTAGE_SECONDS} seconds')")
        yield lambda since: time.time() > since + lasting
        self.downtimes.append((began, datetime.now(UTC)))
        installation.start_everything()

    @contextmanager
    def _connections_cut(self):
        before, self.wire.cutting = len(self.wire.cuts), True
        yield lambda since: all(Counter(where for where, _ in self.wire.cuts[before:])[each] >= 3 for each in CUTS)
        self.wire.cutting = False

    def _others_carry_on(self, name):
        signs = [partial(self.moves_succeed, but=name)]
        if name in self.wire.webs:
            signs.append(self._went_unanswered)
        if name.startswith("worker"):
            signs.append(self.timeout_from_now())  # by the other one
        return lambda since: all(sign(since) for sign in signs)

    def _all_refuse(self, since):
        return {each.web for each in self.wire.ended_since(since) if each.status == 503} == set(self.wire.webs)

    def _went_unanswered(self, since):
        return any(each.status is None for each in self.wire.ended_since(since))


def _at_once(since):
    return True
