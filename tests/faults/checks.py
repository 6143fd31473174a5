"""Each check compares what the clients were told with what is stored, and yields a sentence for each thing wrong."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec

from games import engine, fairplay
from tests.faults.stored import Stored

OPEN = ("waiting", "active")


@dataclass
class Evidence:
    stored: Stored
    created: list
    tournaments: list
    verdicts: list
    exchanges: list
    match_streams: list
    player_streams: list
    accepted_notices: list
    said: list
    plans: list
    sought: list
    downtimes: list  # (from, until) of each time that everything was down


def findings(evidence):
    """What is wrong, by the name of the check. Empty if all is well."""
    return {check.__name__: found for check in CHECKS if (found := list(check(evidence)))}


def moves(evidence):
    """every acknowledged move and match is stored exactly once, and nothing refused is"""
    matches = evidence.stored.matches
    yield from _differences("match", Counter(evidence.created), Counter(matches.keys()))
    told = Counter(
        (each.match_id, each.version, each.seat, each.key, _gist(each.move))
        for each in evidence.verdicts
        if each.version
    )
    kept = Counter(
        (match.id, entry.version, entry.seat, entry.idempotency_key, _gist(entry.move))
        for match in matches.values()
        for entry in match.log
        if entry.by == "player" and entry.move
    )
    yield from _differences("move", told, kept)


def versions(evidence):
    """versions have no gaps"""
    for match in evidence.stored.matches.values():
        logged = Counter((match.id, entry.version) for entry in match.log)
        yield from _differences("version", Counter((match.id, n + 1) for n in range(match.version)), logged)


def replays(evidence):
    """every match replays to its snapshot"""
    for match in evidence.stored.matches.values():
        snapshot = msgspec.convert(match.state, engine.State | None)
        try:
            replayed = fairplay.replay(
                rules=msgspec.convert(match.table["rules"], engine.Rules),
                rules_version=engine.RULES_VERSION,
                seed=match.seed,
                lucks=[place.get("luck", "") for place in match.table["places"]],
                people=["bot" not in place for place in match.table["places"]],
                position=None,
                entries=msgspec.convert(match.log, list[fairplay.ExportedEntry], from_attributes=True),
            )
        except fairplay.Mismatch as mismatch:
            yield f"match {match.id} does not replay: {mismatch}"
            continue
        if replayed != (snapshot if match.status in OPEN else engine.halt(snapshot)):
            yield f"match {match.id} replays to something other than its snapshot"


def timeouts(evidence):
    """no timeout is lost, early or applied twice"""
    for match in evidence.stored.matches.values():
        deadline = None
        for entry in match.log:
            if entry.type == "timeout":
                if deadline is None or entry.at < deadline:
                    yield f"match {match.id} timed out at version {entry.version} with no deadline passed"
                deadline = None  # a deadline is good for one timeout
            for event in _events([entry], "deadline_set"):
                deadline = event["deadline"] and datetime.fromisoformat(event["deadline"])
        if match.status == "active" and (deadline is None or deadline < evidence.stored.read_at):
            yield f"match {match.id} is stuck at version {match.version}: its timeout or bot never came"


def outages(evidence):
    """nobody lost a second of a turn to a whole outage, or got more than a turn back"""
    for match in evidence.stored.matches.values():
        whole_turn = match.table["clock"]["turn_seconds"]
        for (first, *given_back), following in _clock_runs(match):
            fair = _deadline([first])
            for since, until in evidence.downtimes:
                if first.at < since < fair:
                    fair += until - since
            # A move may come before the time has been given back, and then nothing is lost.
            if (following is None or following.type == "timeout") and _deadline([first, *given_back]) < fair:
                yield f"match {match.id} lost time to an outage in the turn of version {first.version}"
            for number, entry in enumerate(given_back, 1):  # each may round up by a second
                if _deadline([entry]) > entry.at + timedelta(seconds=whole_turn + number):
                    yield f"match {match.id} got too much time back at version {entry.version}"


def plans(evidence):
    """every acknowledged plan took its turns, and no plan took more"""
    by_match = defaultdict(dict)
    for plan in evidence.plans:
        by_match[plan.match_id].setdefault(plan.version, []).append(plan)
    for match_id, by_version in by_match.items():
        left, perhaps = Counter(), Counter()  # turns, by seat
        for entry in evidence.stored.matches[match_id].log:
            if entry.type in engine.TURN_MOVES:
                if entry.by == "order":
                    left[entry.seat] = left[entry.seat] or perhaps[entry.seat]
                    if not left[entry.seat]:
                        yield f"match {match_id} has a move by no known plan at version {entry.version}"
                    elif entry.type not in engine.SAME_TURN_GOES_ON:
                        left[entry.seat] -= 1
                elif left.pop(entry.seat, 0):
                    yield f"match {match_id} has a turn that its plan did not take at version {entry.version}"
                perhaps.clear()
            if _events([entry], "partija_ended"):
                left.clear()
            for plan in by_version.get(entry.version, ()):
                if not (plan.with_a_move and _events([entry], "partija_ended")):
                    (left if plan.acknowledged else perhaps)[plan.seat] = plan.turns


def chat(evidence):
    """every acknowledged message is stored and counted once, and no stream skipped or repeated one"""
    matches = evidence.stored.matches
    kept = Counter((m.match_id, m.number, m.player_id, m.text) for match in matches.values() for m in match.messages)
    yield from _differences("message", Counter(map(tuple, evidence.said)), kept)
    for match in matches.values():
        if match.unread != _unread(match):
            yield f"match {match.id} counts {match.unread} as unread"
    for stream in evidence.player_streams:
        for connection in stream.chats:
            for match_id, heard in connection.items():
                due = [(each.number, each.text) for each in matches[match_id].messages if each.number >= heard[0][0]]
                if heard != (due if connection is stream.chats[-1] else due[: len(heard)]):
                    yield f"the stream of player {stream.player_id} gave {heard} of the chat of match {match_id}"


def seeks(evidence):
    """every seek ended as its owner was told, and a quick match seats just those who were matched to it"""
    stored = evidence.stored
    kept = Counter((each.id, each.player_id, each.status, each.match_id) for each in stored.seeks)
    yield from _differences("seek", Counter(each[:4] for each in evidence.sought), kept)
    yield from (
        f"seek {each.id} was cancelled and matched" for each in evidence.sought if each.withdrawn and each.match_id
    )
    matched = Counter((each.match_id, each.player_id) for each in stored.seeks if each.match_id)
    quick = [match for match in stored.matches.values() if _is_hostless(match) and not match.tournament_id]
    yield from _differences("seat", matched, Counter((m.id, seat.player_id) for m in quick for seat in m.seats))


def ratings(evidence):
    """every rated match counted exactly once"""
    stored, counted, gained = evidence.stored, Counter(), Counter()
    for match in stored.matches.values():
        changes = {
            each["seat"]: each["rating_change"]
            for event in _events(match.log, "ranked")
            for each in event["standings"]
            if each["rating_change"] is not None
        }
        if not _surely_rated(match) <= changes.keys():
            yield f"the rating of match {match.id} is missing"
        for seat, change in changes.items():
            counted[match.seats[seat].player_id] += 1
            gained[match.seats[seat].player_id] += change
    yield from _differences("rating of", counted, Counter({p.id: p.rated_matches for p in stored.players.values()}))
    for player in stored.players.values():
        if round(1000 + 40 * (player.rating_mu - 3 * player.rating_sigma)) != 1000 + gained[player.id]:
            yield f"the rating of player {player.id} is not what their matches add up to"


def notices(evidence):
    """every notice was written once, and arrived unless it was out of date"""
    matches, written = evidence.stored.matches, {notice.id: notice for notice in evidence.stored.notices}
    owed = Counter((match.id, *notice) for match in matches.values() for notice in _notices_owed(match))
    # No entry of the log calls for a `message` or a `new_deal`, so the first is known only by its player.
    told = Counter(
        (n.match_id, n.kind, n.player_id, None if n.kind == "message" else n.version)
        for n in written.values()
        if n.kind != "new_deal"
    )
    yield from _differences("notice", owed, told)

    arrived = defaultdict(list)
    for body in evidence.accepted_notices:
        if body["match_id"]:
            arrived[body["id"]].append(body)
    for notice_id in arrived.keys() - written.keys():
        yield f"notice {notice_id} arrived, but is not stored"
    for notice in written.values():
        facts = ("kind", "player_id", "match_id", "version")
        if any(body[fact] != getattr(notice, fact) for body in arrived[notice.id] for fact in facts):
            yield f"notice {notice.id} arrived with another content"
        if not arrived[notice.id] and not (notice.status == "dropped" and _outdated(notice, matches[notice.match_id])):
            yield f"notice {notice.id} ({notice.kind}, {notice.status}) never arrived"


def streams(evidence):
    """every stream caught up, with nothing missed or doubled"""
    matches = evidence.stored.matches
    for stream in evidence.match_streams:
        log = (
            [(entry.version, entry.type) for entry in matches[stream.match_id].log]
            if stream.match_id in matches
            else []
        )
        if stream.entries != log:
            wrong = next(pair for pair in itertools.zip_longest(stream.entries, log) if pair[0] != pair[1])
            yield f"the stream of match {stream.match_id} gave {wrong[0]} where the log has {wrong[1]}"
    for stream in evidence.player_streams:
        for match in matches.values():
            heard = stream.versions.get(match.id)
            owed = match.status in OPEN and any(seat.player_id == stream.player_id for seat in match.seats)
            if (heard or owed) and heard != match.version:
                yield f"the stream of player {stream.player_id} has match {match.id} at {heard}, not {match.version}"


def tournaments(evidence):
    """every tournament paired and dealt each round exactly once, told its players, and ended"""
    stored, arrived = evidence.stored, {body["id"] for body in evidence.accepted_notices}
    yield from _differences("tournament", Counter(evidence.tournaments), Counter(stored.tournaments.keys()))
    dealt = defaultdict(Counter)
    for match in stored.matches.values():
        dealt[match.tournament_id][match.id] += 1
    for each in stored.tournaments.values():
        players = {player for table in each.pairings for player in table.players}
        owed = Counter((each.id, number + 1, player) for number in range(each.rounds) for player in players)
        seated = Counter((each.id, table.round, player) for table in each.pairings for player in table.players)
        yield from _differences("seat", owed, seated)
        yield from _differences("table", Counter(table.match_id for table in each.pairings), dealt[each.id])
        kinds = ["round_started"] * each.rounds + ["tournament_over"]
        told = Counter((notice.kind, notice.player_id) for notice in each.notices)
        yield from _differences("notice", Counter(itertools.product(kinds, players)), told)
        if any(notice.kind == "tournament_over" and notice.id not in arrived for notice in each.notices):
            yield f"the end of tournament {each.id} was not heard of"
        if each.status != "finished" or any(table.points is None for table in each.pairings):
            yield f"tournament {each.id} is stuck"


def replies(evidence):
    """the only server error was a 503 `unavailable`, with Retry-After"""
    errors = Counter(
        (each.status, each.code, each.retry_after) for each in evidence.exchanges if (each.status or 0) >= 500
    )
    for (status, code, retry_after), times in errors.items():
        if (status, code, retry_after) != (503, "unavailable", True):
            yield f"{times} replies were {status} {code}, {'with' if retry_after else 'without'} Retry-After"


CHECKS = (
    moves,
    versions,
    replays,
    timeouts,
    outages,
    plans,
    chat,
    seeks,
    ratings,
    notices,
    streams,
    tournaments,
    replies,
)


def _differences(what, expected, found):
    yield from (f"{what} {each} is missing" for each in expected - found)
    yield from (f"{what} {each} is one too many" for each in found - expected)


def _gist(move):
    return move["type"], move.get("card"), move.get("color")


def _events(entries, kind):
    return [event for entry in entries for event in entry.events if event["type"] == kind]


def _is_hostless(match):
    return match.log[0].by == "system"


def _unread(match):
    """Nobody in the crowd marks a message as read."""
    people = [seat.player_id for seat in match.seats]
    return dict(Counter(person for each in match.messages for person in people if person != each.player_id))


def _deadline(entries):
    """The last one that they set."""
    moment = _events(entries, "deadline_set")[-1]["deadline"]
    return moment and datetime.fromisoformat(moment)


def _clock_runs(match):
    """Each deadline's entry, with the `outage` entries that moved it, and the entry that replaced it, if any."""
    run = []
    for entry in match.log:
        if entry.type == "outage":
            run.append(entry)
        elif _events([entry], "deadline_set") or _events([entry], "match_ended"):
            if run:
                yield run, entry
            run = [entry] if _events([entry], "deadline_set") and _deadline([entry]) else []
    if run:
        yield run, None


def _surely_rated(match):
    """The seats that made two turn moves in person, in a finished match between people, if two did."""
    made = Counter(entry.seat for entry in match.log if entry.by == "player" and entry.type in engine.TURN_MOVES)
    seats = {seat for seat, count in made.items() if count >= 2}
    between_people = all(seat.player_id for seat in match.seats)
    return seats if match.status == "finished" and between_people and len(seats) >= 2 else set()


def _notices_owed(match):
    """The (kind, player, version) of each notice that the log calls for."""
    people = [seat.player_id for seat in match.seats]
    yield from (("message", person, None) for person in _unread(match))
    absent, turn = set(), None
    # The entries of one transaction share their time.
    for _, together in itertools.groupby(match.log, key=lambda entry: entry.at):
        entries = list(together)
        for entry, following in itertools.zip_longest(entries, entries[1:]):
            for event in _events([entry], "seat_changed"):
                (absent.add if event["status"] == "absent" else absent.discard)(event["seat"])
            if entry.type == "create" and not _is_hostless(match):
                yield from (("invited", person, entry.version) for person in people[1:] if person)
            if entry.type == "absent":
                yield "replaced", people[entry.seat], entry.version
            if _events([entry], "match_ended"):
                yield from (("match_over", person, entry.version) for person in people if person)
            elif entry.type == "timeout" and entry.seat not in absent and getattr(following, "type", "") != "absent":
                yield "timed_out", people[entry.seat], entry.version
        before, turn = turn, [turn, *(event["seat"] for event in _events(entries, "turn"))][-1]
        # These move a deadline within its turn: an outage, and a draw with which a player shows up.
        beginning = [each for each in entries if each.type not in ("outage", *engine.SAME_TURN_GOES_ON)]
        deadlines = _events(entries if turn != before or _is_reclaimed(entries) else beginning, "deadline_set")
        if deadlines and deadlines[-1]["deadline"] and not _events(entries, "match_ended"):
            yield "your_turn", people[turn], entries[-1].version


def _is_reclaimed(entries):
    return any(event["status"] == "playing" for event in _events(entries, "seat_changed"))


def _outdated(notice, match):
    later = [entry for entry in match.log if entry.version > notice.version and entry.type != "outage"]
    if notice.kind == "new_deal":
        return bool(later)
    if notice.kind == "your_turn":
        return bool(_events(later, "deadline_set") or _events(later, "match_ended"))
    return notice.kind == "invited" and match.status != "waiting"
