"""One run: start everything, let the crowd play through rounds of faults, and gather the evidence."""

import time
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from tests.faults import checks, stored
from tests.faults.crowd import Crowd
from tests.faults.installations import PATIENCE, OnPostgres
from tests.faults.wire import CUTS, Wire
from tests.support.services import wait_until

MOVES_MEANWHILE = 3  # through each web process that should be working


@dataclass
class Outage:
    fault: str
    exchanges: list = field(default_factory=list)  # those that began and ended while it lasted
    recovery: dict = field(default_factory=dict)  # seconds from its end until each part was seen working


@dataclass
class Outcome:
    evidence: checks.Evidence
    outages: list
    exercised: dict  # how often each thing happened that a run is meant to bring about


def run(kind, *, seed, rounds, hurried=False, say=lambda text: None):
    """`hurried` ends each fault as soon as it has had its effect, and does not sit out the leases of notices."""
    with kind() as installation:
        trial = _Trial(installation, seed, hurried)
        try:
            trial.crowd.arrive()
            trial.await_recovery(since=time.time())
            for number in range(1, rounds + 1):
                faults = list(trial.faults().items())
                trial.rng.shuffle(faults)
                for name, fault in faults:
                    say(f"round {number}: {name}")
                    trial.suffer(name, fault)
            say("waiting for the last timeouts, notices and streams")
            return trial.conclude()
        except TimeoutError as error:
            raise TimeoutError(f"{error}\n{installation.last_words()}") from None
        finally:
            trial.wire.over.set()


class _Trial:
    def __init__(self, installation, seed, hurried):
        self.installation, self.database, self.hurried = installation, installation.database, hurried
        self.wire = Wire(installation.webs)
        self.crowd = Crowd(self.wire, seed)
        self.rng = self.crowd.chance("faults")
        self.outages = []

    def faults(self):
        """Each is a context manager: the fault lasts while it is open, and it yields the sign that it has bitten."""
        faults = {f"kill -9 {name}": partial(self._killed, name) for name in self.installation.processes}
        if isinstance(self.installation, OnPostgres):
            faults["kill -9 in pairing"] = self._killed_while_pairing
            faults["kill -9 PostgreSQL"] = self._postgres_killed
            faults["kill -9 Redis"] = self._redis_killed
            faults["freeze Redis"] = self._redis_frozen
        return faults | {"cut connections": self._connections_cut}

    def suffer(self, name, fault):
        outage, lasting = Outage(name), self.rng.uniform(1, 12)
        with fault() as has_bitten:
            began = time.time()
            self._wait(lambda: has_bitten(began), f"the effect of: {name}")
            if not self.hurried:
                time.sleep(lasting)
            outage.exchanges, ended = self._exchanges(began), time.time()
        outage.recovery = self.await_recovery(since=ended)
        self.outages.append(outage)

    @contextmanager
    def _killed(self, name):
        installation, process = self.installation, self.installation.processes[name]
        with installation.webhook.stalling() if name == installation.sender else nullcontext():
            if name in ("beat", "notices"):
                process.kill()
            else:
                installation.kill_in_mid_transaction(name)
        signs = [partial(self._moves_succeed, but=name)]
        if name in installation.webs:
            signs.append(self._went_unanswered)
        if name.startswith("worker"):
            signs.append(self._timeout_from_now())  # by the other one
        yield lambda since: all(sign(since) for sign in signs)
        process.start(wait=False)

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
        yield lambda since: {each.web for each in self._exchanges(since) if each.status == 503} == set(self.wire.webs)
        self.installation.postgres.start()

    @contextmanager
    def _redis_killed(self):
        self.installation.redis.kill()
        yield self._moves_succeed
        self.installation.redis.start()

    @contextmanager
    def _redis_frozen(self):
        self.installation.redis.freeze()
        yield self._moves_succeed
        self.installation.redis.thaw()

    @contextmanager
    def _connections_cut(self):
        before, self.wire.cutting = len(self.wire.cuts), True
        yield lambda since: all(Counter(where for where, _ in self.wire.cuts[before:])[each] >= 3 for each in CUTS)
        self.wire.cutting = False

    def await_recovery(self, *, since):
        """Nothing but what the fault itself stopped is ever started again."""
        installation = self.installation
        signs = {name: partial(installation.worked_since, name) for name in installation.background}
        signs |= {"moves": partial(self._moves_succeed, at_least=1), "timeouts": self._timeout_from_now()}
        seen = {}

        def all_seen():
            seen.update({name: time.time() - since for name, sign in signs.items() if name not in seen and sign(since)})
            installation.make_way(seen)
            return len(seen) == len(signs)

        try:
            self._wait(all_seen, "recovery")
        except TimeoutError as error:
            raise TimeoutError(f"{error} of: {', '.join(signs.keys() - seen.keys())}") from None
        return seen

    def conclude(self):
        crowd, webhook = self.crowd, self.installation.webhook
        if self.hurried:
            with self.database.connect() as connection:
                connection.execute("UPDATE games_notice SET due_at = created_at WHERE status = 'pending'")
        # Whatever does not come about in time is for the checks and the counts to name.
        with suppress(TimeoutError):
            self._wait(self._chance_has_done_its_part, "variety")
        crowd.leaving.set()
        with suppress(TimeoutError):
            self._wait(crowd.has_left, "the last matches")
        with suppress(TimeoutError):
            self._wait(lambda: not self.database.count("games_notice WHERE status = 'pending'"), "the last notices")
        told = crowd.created, crowd.tournaments, crowd.verdicts, self.wire.exchanges
        heard = crowd.match_streams, crowd.player_streams, webhook.accepted
        evidence = checks.Evidence(stored.read(self.database), *told, *heard)
        with suppress(TimeoutError):
            self._wait(lambda: not any(checks.streams(evidence)), "the streams")
        # Copies, since the listeners go on until their servers are gone.
        evidence.exchanges = list(evidence.exchanges)
        evidence.player_streams = [replace(each, versions=dict(each.versions)) for each in crowd.player_streams]
        return Outcome(evidence, self.outages, self._exercised(evidence))

    def _chance_has_done_its_part(self):
        """What no fault forces, a short run could otherwise miss."""
        rows = [
            "games_move WHERE \"by\" = 'bot'",
            "games_move WHERE \"by\" = 'order'",
            "games_notice WHERE status = 'dropped'",
        ]
        return any(stream.resumed for stream in self.crowd.match_streams) and all(map(self.database.count, rows))

    def _exercised(self, evidence):
        entries = [entry for match in evidence.stored.matches.values() for entry in match.log]
        by, notices = Counter(entry.by for entry in entries), Counter(each.status for each in evidence.stored.notices)
        arrived = {notice["id"] for notice in evidence.accepted_notices}
        return {
            "matches": len(evidence.stored.matches),
            "rated matches": sum(match.seats[0].rating_after is not None for match in evidence.stored.matches.values()),
            "acknowledged moves": sum(each.version is not None for each in evidence.verdicts),
            "tournaments": len(evidence.stored.tournaments),
            "timeouts": by["timeout"],
            "moves by bots": by["bot"],
            "moves by orders": by["order"],
            "requests that got no reply": sum(each.status is None for each in evidence.exchanges),
            **{f"connections cut {where}": sum(cut == where for cut, _ in self.wire.cuts) for where in CUTS},
            "notices sent": notices["sent"],
            "notices dropped as out of date": notices["dropped"],
            "notices sent again after a kill": len(
                {each["id"] for each in self.installation.webhook.unanswered} & arrived
            ),
            "streams resumed with a backlog": sum(each.resumed for each in evidence.match_streams),
        }

    def _exchanges(self, since):
        return [each for each in self.wire.exchanges if each.began > since]

    def _moves_succeed(self, since, *, but=None, at_least=MOVES_MEANWHILE):
        made = Counter(each.web for each in self._exchanges(since) if each.is_move and each.status == 201)
        return all(made[web] >= at_least for web in self.wire.webs if web != but)

    def _timeout_from_now(self):
        timeouts = partial(self.database.count, "games_move WHERE type = 'timeout'")
        before = timeouts()
        return lambda since: timeouts() > before

    def _went_unanswered(self, since):
        return any(each.status is None for each in self._exchanges(since))

    def _wait(self, condition, what):
        wait_until(lambda: self.crowd.errors or condition(), seconds=PATIENCE, what=what)
        assert not self.crowd.errors, f"A client got a wrong reply:\n{self.crowd.errors[0]}"
