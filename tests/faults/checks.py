"""Each check compares what the clients were told with what is stored, and yields a sentence for each thing wrong."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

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
    yield from _differences(
        "notice", owed, Counter((n.match_id, n.kind, n.player_id, n.version) for n in written.values())
    )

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
    for each in stored.tournaments.values():
        players = {player for table in each.pairings for player in table.players}
        owed = Counter((each.id, number + 1, player) for number in range(each.rounds) for player in players)
        seated = Counter((each.id, table.round, player) for table in each.pairings for player in table.players)
        yield from _differences("seat", owed, seated)
        dealt = Counter(match.id for match in stored.matches.values() if match.tournament_id == each.id)
        yield from _differences("table", Counter(table.match_id for table in each.pairings), dealt)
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


CHECKS = (moves, versions, replays, timeouts, ratings, notices, streams, tournaments, replies)


def _differences(what, expected, found):
    yield from (f"{what} {each} is missing" for each in expected - found)
    yield from (f"{what} {each} is one too many" for each in found - expected)


def _gist(move):
    return move["type"], move.get("card"), move.get("color")


def _events(entries, kind):
    return [event for entry in entries for event in entry.events if event["type"] == kind]


def _surely_rated(match):
    """The seats that made two turn moves in person, in a finished match between people, if two did."""
    made = Counter(entry.seat for entry in match.log if entry.by == "player" and entry.type in engine.TURN_MOVES)
    seats = {seat for seat, count in made.items() if count >= 2}
    between_people = all(seat.player_id for seat in match.seats)
    return seats if match.status == "finished" and between_people and len(seats) >= 2 else set()


def _notices_owed(match):
    """The (kind, player, version) of each notice that the log calls for."""
    people = [seat.player_id for seat in match.seats]
    absent, turn = set(), None
    # The entries of one transaction share their time.
    for _, together in itertools.groupby(match.log, key=lambda entry: entry.at):
        entries = list(together)
        for entry, following in itertools.zip_longest(entries, entries[1:]):
            for event in _events([entry], "seat_changed"):
                (absent.add if event["status"] == "absent" else absent.discard)(event["seat"])
            if entry.type == "create" and not match.tournament_id:
                yield from (("invited", person, entry.version) for person in people[1:] if person)
            if entry.type == "absent":
                yield "replaced", people[entry.seat], entry.version
            if _events([entry], "match_ended"):
                yield from (("match_over", person, entry.version) for person in people if person)
            elif entry.type == "timeout" and entry.seat not in absent and getattr(following, "type", "") != "absent":
                yield "timed_out", people[entry.seat], entry.version
        turn = [turn, *(event["seat"] for event in _events(entries, "turn"))][-1]
        deadlines = _events(entries, "deadline_set")
        if deadlines and deadlines[-1]["deadline"] and not _events(entries, "match_ended"):
            yield "your_turn", people[turn], entries[-1].version


def _outdated(notice, match):
    later = [entry for entry in match.log if entry.version > notice.version]
    if notice.kind == "your_turn":
        return bool(_events(later, "deadline_set") or _events(later, "match_ended"))
    return notice.kind == "invited" and match.status != "waiting"
