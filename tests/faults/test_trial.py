"""A short seeded round each way, and then its evidence with one fault planted at a time."""

import copy
from datetime import datetime, timedelta

import pytest

from tests.faults import checks, trial
from tests.faults.__main__ import report
from tests.faults.installations import OnPostgres, OnSQLite

BOTH_WAYS = [OnSQLite, pytest.param(OnPostgres, marks=pytest.mark.services)]


_outcomes = {}


def short_round(kind):
    """Run once for all tests, even if it breaks down."""
    if kind not in _outcomes:
        _outcomes[kind] = None
        _outcomes[kind] = trial.run(kind, seed=13, rounds=1, hurried=True)
    assert _outcomes[kind], "The round broke down: see the first test that failed."
    return _outcomes[kind]


@pytest.mark.parametrize("kind", BOTH_WAYS)
def test_nothing_is_lost_or_doubled_in_a_round_of_faults(kind):
    assert checks.findings(short_round(kind).evidence) == {}


@pytest.mark.parametrize("kind", BOTH_WAYS)
def test_a_round_brings_about_everything_that_the_checks_are_about(kind):
    assert [what for what, times in short_round(kind).exercised.items() if not times] == []


def test_the_round_on_sqlite_kills_the_server_and_it_recovers():
    outages = {outage.fault: outage for outage in short_round(OnSQLite).outages}

    assert set(outages) == {"kill -9 server", "freeze server", "full disk", "whole outage", "cut connections"}
    assert None in {each.status for each in outages["kill -9 server"].exchanges}
    assert set(outages["kill -9 server"].recovery) == {"moves", "timeouts"}


@pytest.mark.services
def test_the_round_on_postgres_hits_every_part_and_all_recover_unaided():
    outages = short_round(OnPostgres).outages
    background = {"worker 1", "worker 2", "notices", "beat"}

    killed = {
        f"kill -9 {name}" for name in ("web 1", "worker 1", "notices", "beat", "in pairing", "PostgreSQL", "Redis")
    }
    frozen = {f"freeze {name}" for name in ("web", "worker", "PostgreSQL", "Redis")}
    made = {outage.fault.rstrip(" 12") if outage.fault.startswith("freeze") else outage.fault for outage in outages}
    assert made == {*killed, *frozen, "silent connections", "cut connections"}
    assert all(set(outage.recovery) == {"moves", "timeouts", *background} for outage in outages)


@pytest.mark.services
@pytest.mark.parametrize("fault", ["kill -9 Redis", "freeze Redis"])
def test_without_redis_moves_succeed_at_both_web_processes(fault):
    (outage,) = (outage for outage in short_round(OnPostgres).outages if outage.fault == fault)

    assert {each.web for each in outage.exchanges if each.is_move and each.status == 201} == {"web 1", "web 2"}


@pytest.mark.services
@pytest.mark.parametrize("fault", ["kill -9 PostgreSQL", "freeze PostgreSQL", "silent connections"])
def test_without_postgres_every_reply_is_a_503(fault):
    (outage,) = (outage for outage in short_round(OnPostgres).outages if outage.fault == fault)

    # One that was already on its way may be either.
    replies = [each for each in outage.exchanges if each.status == 503 or (each.status and each.began > outage.began)]
    told = {(each.web, each.status, each.code, each.retry_after) for each in replies}
    assert told == {(web, 503, "unavailable", True) for web in ("web 1", "web 2")}


def entry_where(evidence, **facts):
    """The first such entry, and its match."""
    entries = ((match, entry) for match in evidence.stored.matches.values() for entry in match.log)
    return next((match, entry) for match, entry in entries if vars(entry) | facts == vars(entry))


def rated_match(evidence):
    return next(match for match in evidence.stored.matches.values() if match.seats[0].rating_after is not None)


def open_match(evidence):
    return next(match for match in evidence.stored.matches.values() if match.status == "active")


def notice_where(evidence, **facts):
    return next(notice for notice in evidence.stored.notices if vars(notice) | facts == vars(notice))


def never_arrived(evidence, notice):
    evidence.accepted_notices[:] = [body for body in evidence.accepted_notices if body["id"] != notice.id]


def first_arrived(evidence):
    return next(body for body in evidence.accepted_notices if body["match_id"])


PLANTS = []


def found_by(check, words):
    def register(plant):
        PLANTS.append(pytest.param(plant, check, words, id=plant.__name__))

    return register


@found_by(checks.moves, "is missing")
def an_acknowledged_move_lost(evidence):
    match, entry = entry_where(evidence, by="player", type="resign")
    match.log.remove(entry)


@found_by(checks.moves, "one too many")
def a_retry_stored_as_a_second_move(evidence):
    match, entry = entry_where(evidence, by="player", type="resign")
    match.log.append(again := copy.copy(entry))
    again.version = match.version = match.version + 1


@found_by(checks.moves, "one too many")
def a_refused_move_stored(evidence):
    next(verdict for verdict in evidence.verdicts if verdict.version).version = None


@found_by(checks.moves, "one too many")
def a_retried_creation_that_made_two_matches(evidence):
    evidence.created.pop()


@found_by(checks.versions, "is missing")
def a_gap_in_the_versions(evidence):
    del open_match(evidence).log[1]


@found_by(checks.versions, "one too many")
def a_log_ahead_of_its_match(evidence):
    open_match(evidence).version -= 1


@found_by(checks.replays, "other than its snapshot")
def a_snapshot_with_the_hands_swapped(evidence):
    open_match(evidence).state["hands"].reverse()


@found_by(checks.replays, "does not replay")
def a_move_logged_for_the_wrong_seat(evidence):
    _, entry = entry_where(evidence, type="timeout")
    entry.seat = int(not entry.seat)


@found_by(checks.timeouts, "no deadline passed")
def a_timeout_applied_twice(evidence):
    match, entry = entry_where(evidence, type="timeout")
    match.log.insert(match.log.index(entry), entry)


@found_by(checks.timeouts, "no deadline passed")
def a_timeout_before_its_time(evidence):
    entry_where(evidence, type="timeout")[1].at -= timedelta(hours=1)


@found_by(checks.timeouts, "is stuck")
def a_timeout_that_never_came(evidence):
    match, entry = entry_where(evidence, type="timeout")
    match.status, match.log = "active", match.log[: match.log.index(entry)]


def kept_open_through_the_outage(evidence):
    """A match whose clock ran in it, cut off after the entry that gave the time back; and that entry."""
    match, entry = next(
        (match, given_back[-1])
        for match in evidence.stored.matches.values()
        for (first, *given_back), _ in checks._clock_runs(match)
        if given_back and any(first.at < since < checks._deadline([first]) for since, _ in evidence.downtimes)
    )
    match.status, match.log = "active", match.log[: match.log.index(entry) + 1]
    return match, entry


@found_by(checks.outages, "lost time")
def a_turn_lost_to_an_outage(evidence):
    match, entry = entry_where(evidence, type="timeout")
    began = match.log[match.log.index(entry) - 1].at
    evidence.downtimes[:] = [(began + timedelta(microseconds=1), began + timedelta(minutes=5))]


@found_by(checks.outages, "lost time")
def a_clock_that_the_sweep_never_came_to(evidence):
    match, _ = kept_open_through_the_outage(evidence)
    match.log = [entry for entry in match.log if entry.type != "outage"]


@found_by(checks.outages, "too much")
def an_outage_given_back_twice(evidence):
    _, entry = kept_open_through_the_outage(evidence)
    (event,) = (event for event in entry.events if event["type"] == "deadline_set")
    event["deadline"] = (datetime.fromisoformat(event["deadline"]) + timedelta(minutes=5)).isoformat()


def first_move_of_a_plan(evidence):
    plan = next(each for each in evidence.plans if each.acknowledged and not each.with_a_move)
    log = evidence.stored.matches[plan.match_id].log
    return plan, next(entry for entry in log[plan.version :] if entry.by == "order" and entry.seat == plan.seat)


@found_by(checks.plans, "did not take")
def an_acknowledged_plan_lost(evidence):
    _, entry = first_move_of_a_plan(evidence)
    entry.type = entry.by = "timeout"


@found_by(checks.plans, "no known plan")
def a_plan_that_took_a_turn_too_many(evidence):
    plan, _ = first_move_of_a_plan(evidence)
    evidence.plans[evidence.plans.index(plan)] = plan._replace(turns=0)


def a_chat(evidence):
    return next(match for match in evidence.stored.matches.values() if match.messages)


def heard_messages(evidence):
    chats = (chat for stream in evidence.player_streams for chat in stream.chats)
    return next(heard for chat in chats for heard in chat.values())


@found_by(checks.chat, "is missing")
def an_acknowledged_message_lost(evidence):
    a_chat(evidence).messages.pop()


@found_by(checks.chat, "one too many")
def a_retry_stored_as_a_second_message(evidence):
    messages = a_chat(evidence).messages
    messages.append(again := copy.copy(messages[-1]))
    again.number += 1


@found_by(checks.chat, "as unread")
def a_message_counted_twice(evidence):
    unread = a_chat(evidence).unread
    unread[next(iter(unread))] += 1


@found_by(checks.chat, "the stream of player")
def a_stream_that_repeated_a_message(evidence):
    heard = heard_messages(evidence)
    heard.append(heard[-1])


@found_by(checks.chat, "the stream of player")
def a_stream_that_skipped_a_message(evidence):
    heard = heard_messages(evidence)
    heard.append((heard[-1][0] + 2, "the one after the next"))


def matched_seek(evidence):
    return next(seek for seek in evidence.stored.seeks if seek.match_id)


@found_by(checks.seeks, "one too many")
def a_retry_stored_as_a_second_seek(evidence):
    evidence.stored.seeks.append(again := copy.copy(matched_seek(evidence)))
    again.id, again.status, again.match_id = "another", "waiting", None


@found_by(checks.seeks, "cancelled and matched")
def a_seek_matched_after_its_cancellation(evidence):
    evidence.sought[:] = [each._replace(withdrawn=True) for each in evidence.sought]


@found_by(checks.seeks, "one too many")
def a_pair_of_seeks_seated_twice(evidence):
    matches = evidence.stored.matches
    matches["another"] = copy.copy(matches[matched_seek(evidence).match_id])
    matches["another"].id = "another"


@found_by(checks.seeks, "is missing")
def a_matched_player_left_without_a_seat(evidence):
    evidence.stored.matches[matched_seek(evidence).match_id].seats.pop()


@found_by(checks.ratings, "one too many")
def a_match_rated_twice(evidence):
    evidence.stored.players[rated_match(evidence).seats[0].player_id].rated_matches += 1


@found_by(checks.ratings, "is missing")
def a_match_never_rated(evidence):
    evidence.stored.players[rated_match(evidence).seats[0].player_id].rated_matches -= 1


@found_by(checks.ratings, "add up to")
def a_rating_overwritten_by_another_match(evidence):
    evidence.stored.players[rated_match(evidence).seats[0].player_id].rating_mu += 0.1


@found_by(checks.notices, "is missing")
def a_notice_never_written(evidence):
    evidence.stored.notices.remove(notice_where(evidence, kind="your_turn"))


@found_by(checks.notices, "one too many")
def a_notice_repeated_under_a_new_id(evidence):
    evidence.stored.notices.append(again := copy.copy(notice_where(evidence, kind="match_over")))
    again.id = "another"


@found_by(checks.notices, "never arrived")
def a_notice_marked_sent_before_it_was(evidence):
    never_arrived(evidence, notice_where(evidence, kind="match_over"))


@found_by(checks.notices, "never arrived")
def the_notice_of_a_waiting_turn_dropped(evidence):
    match_id = open_match(evidence).id
    notice = max((each for each in evidence.stored.notices if each.match_id == match_id), key=lambda n: n.version)
    notice.status = "dropped"
    never_arrived(evidence, notice)


@found_by(checks.notices, "not stored")
def a_notice_sent_from_a_transaction_that_rolled_back(evidence):
    evidence.accepted_notices.append(first_arrived(evidence) | {"id": "another"})


@found_by(checks.notices, "another content")
def an_id_used_for_two_notices(evidence):
    evidence.accepted_notices.append(first_arrived(evidence) | {"version": 0})


@found_by(checks.streams, "gave (3,")
def a_stream_that_skipped_an_entry(evidence):
    del evidence.match_streams[0].entries[1]


@found_by(checks.streams, "gave (1,")
def a_stream_that_repeated_an_entry(evidence):
    entries = evidence.match_streams[0].entries
    entries.insert(0, entries[0])


@found_by(checks.streams, "gave None")
def a_stream_that_never_caught_up(evidence):
    evidence.match_streams[0].entries.pop()


@found_by(checks.streams, "the stream of player")
def a_players_stream_that_missed_a_match(evidence):
    for stream in evidence.player_streams:
        stream.versions.pop(open_match(evidence).id, None)


def a_tournament(evidence):
    return next(iter(evidence.stored.tournaments.values()))


@found_by(checks.tournaments, "one too many")
def a_round_paired_twice(evidence):
    a_tournament(evidence).pairings *= 2


@found_by(checks.tournaments, "is missing")
def a_round_paired_in_part(evidence):
    a_tournament(evidence).pairings.pop()


@found_by(checks.tournaments, "one too many")
def a_table_dealt_twice(evidence):
    open_match(evidence).tournament_id = a_tournament(evidence).id


@found_by(checks.tournaments, "is missing")
def a_round_that_a_player_was_not_told_of(evidence):
    a_tournament(evidence).notices.pop()


@found_by(checks.tournaments, "is stuck")
def a_tournament_that_never_ended(evidence):
    a_tournament(evidence).status = "active"


@found_by(checks.replies, "500 server_error")
def a_500(evidence):
    evidence.exchanges.append(evidence.exchanges[0]._replace(status=500, code="server_error"))


@found_by(checks.replies, "without Retry-After")
def a_503_that_does_not_say_when_to_retry(evidence):
    evidence.exchanges.append(evidence.exchanges[0]._replace(status=503, code="unavailable", retry_after=False))


@pytest.mark.parametrize(("plant", "check", "words"), PLANTS)
def test_a_planted_fault_is_found(plant, check, words):
    evidence = copy.deepcopy(short_round(OnSQLite).evidence)

    plant(evidence)

    assert words in "\n".join(check(evidence))


def test_every_check_has_a_planted_fault():
    assert {plant.values[1] for plant in PLANTS} == set(checks.CHECKS)


def test_a_notice_may_repeat_under_its_id():
    evidence = copy.deepcopy(short_round(OnSQLite).evidence)
    evidence.accepted_notices *= 2

    assert checks.findings(evidence) == {}


def test_the_report_fails_a_run_with_a_finding_and_a_run_that_proved_nothing(capsys):
    sound, faulty, idle = (copy.deepcopy(short_round(OnSQLite)) for _ in range(3))
    faulty.evidence.created.pop()
    idle.exercised["timeouts"] = 0

    assert [report(outcome) for outcome in (sound, faulty, idle)] == [True, False, False]
    assert "FAILED  every acknowledged move" in capsys.readouterr().out
