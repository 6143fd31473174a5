"""One run: start everything, let the crowd play through rounds of faults, and gather the evidence."""

import copy
import itertools
import os
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tests.faults import checks, stored
from tests.faults.crowd import Crowd
from tests.faults.faults import Faults
from tests.faults.installations import PATIENCE
from tests.faults.wire import CUTS, Wire
from tests.support.services import wait_until


@dataclass
class Outage:
    fault: str
    exchanges: list = field(default_factory=list)  # those that ended while it lasted
    began: float = 0
    seconds: float = 0
    recovery: dict = field(default_factory=dict)  # seconds from its end until each part was seen working
    load: float = 0  # the machine's average over the minute before its recovery


@dataclass
class Outcome:
    evidence: checks.Evidence
    outages: list
    exercised: dict  # how often each thing happened that a run is meant to bring about


def run(kind, *, seed, rounds=None, minutes=None, hurried=False, say=lambda text: None):
    """`hurried` ends each fault as soon as it has had its effect, and sits out no time limit or lease in full."""
    with kind(hurried=hurried) as installation:
        trial = _Trial(installation, seed, hurried)
        try:
            trial.crowd.arrive()
            trial.await_recovery(since=time.time())
            began = time.monotonic()
            for count, (number, name, fault) in enumerate(trial.schedule(rounds), 1):
                outage = trial.suffer(name, fault)
                slowest = max(outage.recovery, key=outage.recovery.get)
                say(
                    f"{count:3}. round {number}: {name} for {outage.seconds:.1f} s; all at work "
                    f"{outage.recovery[slowest]:.1f} s later (last: {slowest}); load {outage.load:.1f}"
                )
                if minutes and time.monotonic() - began > minutes * 60:
                    break
            say("waiting for the last timeouts, notices and streams")
            return trial.conclude()
        except (TimeoutError, AssertionError) as error:
            raise type(error)(f"{error}\n{installation.last_words()}") from error
        finally:
            trial.wire.over.set()


class _Trial:
    def __init__(self, installation, seed, hurried):
        self.installation, self.database, self.hurried = installation, installation.database, hurried
        self.wire = Wire(installation.webs)
        self.crowd = Crowd(self.wire, seed, thinking=0.15 if hurried else 0.35)
        self.rng = self.crowd.chance("faults")
        self.faults = Faults(installation, self.wire, self.crowd.chance("disk"))
        self.outages = []

    def schedule(self, rounds):
        for number in range(1, rounds + 1) if rounds else itertools.count(1):
            faults = list(self.faults.of_a_round(outlasting=number % 2 == 1).items())
            self.rng.shuffle(faults)
            yield from ((number, name, fault) for name, fault in faults)

    def suffer(self, name, fault):
        outage, at_least = Outage(name), 12 ** self.rng.random()  # seconds, more often few than many
        with fault() as has_bitten:
            outage.began = time.time()
            self._wait(lambda: has_bitten(outage.began), f"the effect of: {name}")
            if not self.hurried:
                time.sleep(max(0, outage.began + at_least - time.time()))
            outage.exchanges, ended = self.wire.ended_since(outage.began), time.time()
        outage.seconds, outage.recovery = ended - outage.began, self.await_recovery(since=ended, after=name)
        outage.load = os.getloadavg()[0]
        self.outages.append(outage)
        return outage

    def await_recovery(self, *, since, after="the start"):
        """Nothing but what the fault itself stopped is ever started again."""
        installation = self.installation
        signs = {name: partial(installation.worked_since, name) for name in installation.background}
        signs |= {"moves": partial(self.faults.moves_succeed, at_least=1), "timeouts": self.faults.timeout_from_now()}
        seen = {}

        def all_seen():
            seen.update({name: time.time() - since for name, sign in signs.items() if name not in seen and sign(since)})
            installation.make_way(seen)
            return len(seen) == len(signs)

        try:
            self._wait(all_seen, f"recovery from {after}")
        except TimeoutError as error:
            raise TimeoutError(f"{error} of: {', '.join(signs.keys() - seen.keys())}") from None
        return seen

    def conclude(self):
        crowd, webhook = self.crowd, self.installation.webhook
        if self.hurried:
            with self.database.connect() as connection:
                connection.execute("UPDATE games_notice SET due_at = created_at WHERE status = 'pending'")
                connection.execute("DELETE FROM players_sendslot")
        # Whatever does not come about in time is for the checks and the counts to name.
        with suppress(TimeoutError):
            self._wait(self._chance_has_done_its_part, "variety")
        crowd.leaving.set()
        with suppress(TimeoutError):
            self._wait(crowd.has_left, "the last matches")
        pending = partial(self.database.count, "games_notice WHERE status = 'pending'")
        with suppress(TimeoutError):
            while left := pending():  # a backlog may take long, so long as it shrinks
                self._wait(lambda: pending() < left, "the last notices")
        with suppress(TimeoutError):
            self._wait(lambda: not self.database.count("games_outage WHERE NOT settled"), "the last clocks")
        told = crowd.created, crowd.tournaments, crowd.verdicts, self.wire.exchanges
        heard = crowd.match_streams, crowd.player_streams, webhook.accepted
        also = crowd.said, crowd.plans, crowd.sought, self.faults.downtimes
        evidence = checks.Evidence(stored.read(self.database), *told, *heard, *also)
        with suppress(TimeoutError):
            self._wait(lambda: not any(checks.streams(evidence)) and not any(checks.chat(evidence)), "the streams")
        # Copies, since the listeners go on until their servers are gone.
        evidence.exchanges = list(evidence.exchanges)
        evidence.player_streams = copy.deepcopy(crowd.player_streams)
        return Outcome(evidence, self.outages, self._exercised(evidence))

    def _chance_has_done_its_part(self):
        """What no fault forces, a short run could otherwise miss."""
        rows = [
            "games_move WHERE \"by\" = 'bot'",
            "games_move WHERE \"by\" = 'order'",
            "games_notice WHERE status = 'dropped'",
        ]
        crowd = self.crowd
        return (
            any(stream.resumed for stream in crowd.match_streams)
            and all(self._by_chance().values())
            and all(map(self.database.count, rows))
        )

    def _by_chance(self):
        crowd = self.crowd
        return {
            "plans left with a move": sum(each.with_a_move for each in crowd.plans),
            "plans set by themselves": sum(each.acknowledged and not each.with_a_move for each in crowd.plans),
            "messages": len(crowd.said),
            "messages heard on streams": sum(
                len(heard) for stream in crowd.player_streams for chat in stream.chats for heard in list(chat.values())
            ),
            "quick matches": len({each.match_id for each in crowd.sought} - {None}),
        }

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
            "moves by orders and plans": by["order"],
            **self._by_chance(),
            **(
                {"clocks given time back": sum(each.type == "outage" for each in entries)} if evidence.downtimes else {}
            ),
            "requests that got no reply": sum(each.status is None for each in evidence.exchanges),
            **{f"connections cut {where}": sum(cut == where for cut, _ in self.wire.cuts) for where in CUTS},
            "notices sent": notices["sent"],
            "notices dropped as out of date": notices["dropped"],
            "notices sent again after a kill": len(
                {each["id"] for each in self.installation.webhook.unanswered} & arrived
            ),
            "streams resumed with a backlog": sum(each.resumed for each in evidence.match_streams),
        }

    def _wait(self, condition, what):
        wait_until(lambda: self.crowd.errors or condition(), seconds=PATIENCE, what=what)
        assert not self.crowd.errors, f"A client got a wrong reply:\n{self.crowd.errors[0]}"
