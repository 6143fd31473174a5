from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import housekeeping
from games.models import ChatReader, Message, Notice
from games.notices import content, relevance
from games.streams import loading
from tests.support.api import Caller, guest, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return started(guest(), guest(), guest())


def say(caller, match_id, text="Hi", expect=201, **more):
    return caller.post(f"/matches/{match_id}/messages", {"text": text}, expect, **more)


def heard(caller, match_id, after=0):
    return [each["text"] for each in caller.get(f"/matches/{match_id}/messages?after={after}")["results"]]


def read(caller, match_id, up_to):
    caller.call("PUT", f"/matches/{match_id}/messages/read", {"id": up_to}, expect=204)


def unread(table):
    return [table.view(seat)["you"]["unread"] for seat in range(len(table.seats))]


def test_messages_are_numbered_counted_and_change_no_version(table):
    anna, boris, _ = table.seats
    version = table.view()["version"]
    first = say(anna, table.id, "<b>One</b>")
    second = say(boris, table.id, "Two")
    say(anna, table.id, "Three")
    assert (first["seat"], first["player"]["id"], first["phrase"]) == (0, anna.id, None)
    assert heard(boris, table.id) == ["<b>One</b>", "Two", "Three"]
    assert heard(boris, table.id, after=second["id"]) == ["Three"]
    assert (unread(table), table.view()["version"]) == ([1, 2, 3], version)

    read(boris, table.id, second["id"])
    read(boris, table.id, first["id"])
    read(anna, table.id, 2**40)
    table.play_on(2)
    say(boris, table.id)
    assert unread(table) == [1, 1, 4]


def test_unread_messages_cost_a_list_no_statement():
    anna = guest()

    def statements():
        with CaptureQueriesContext(connection) as seen:
            anna.get("/matches")
        return len(seen)

    tables = [started(anna, guest()) for _ in range(3)]
    before = statements()
    for table in tables:
        say(table.seats[1], table.id)
    assert statements() == before


def test_strangers_get_phrases_unless_the_host_says_otherwise():
    anna = guest()
    public, off = anna.create(visibility="public"), anna.create(chat="off")
    assert (public["chat"], anna.create()["chat"]) == ("phrases", "text")
    assert say(anna, public["id"], expect=403)["code"] == "chat_not_allowed"
    said = anna.post(f"/matches/{public['id']}/messages", {"phrase": "hello"}, 201)
    assert (said["phrase"], said["text"]) == ("hello", None)
    assert anna.post(f"/matches/{off['id']}/messages", {"phrase": "hello"}, 403)["code"] == "chat_not_allowed"
    say(anna, anna.create(visibility="public", chat="text")["id"])
    assert {"phrase": "hello", "text": "Sveiki!"} in anna.get("/phrases", headers={"Accept-Language": "lv"})["results"]


def test_only_the_seated_take_part_and_a_newcomer_finds_what_was_said():
    anna, invited = guest(), guest()
    match_id = anna.create(visibility="public", chat="text", invite=[invited.id], size=3)["id"]
    say(anna, match_id)
    for outsider in (guest(), invited):
        assert say(outsider, match_id, expect=403)["code"] == "not_seated"
        outsider.get(f"/matches/{match_id}/messages", 403)
    assert invited.post(f"/matches/{match_id}/join")["you"]["unread"] == 1


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": " \u200b "},
        {"text": "x" * 501},
        {"text": "a\0"},
        {"text": "a", "phrase": "hello"},
        {"phrase": "no"},
    ],
)
def test_a_bad_message_is_refused(table, body):
    assert table.seats[0].post(f"/matches/{table.id}/messages", body, 400)["code"] == "invalid"


def test_text_is_taken_as_people_paste_it(table):
    assert say(table.seats[0], table.id, " a\u0304\tb\r\n\r\n\r\n\u202ec ")["text"] == "ā b\n\nc"


def test_a_repeat_is_stored_once(table):
    key = {"headers": {"Idempotency-Key": "k"}}
    assert say(table.seats[0], table.id, **key) == say(table.seats[0], table.id, **key)
    assert say(table.seats[0], table.id, "Other", 422, **key)["code"] == "idempotency_mismatch"
    assert unread(table) == [0, 1, 1]


def test_sending_has_a_rate(table, settings):
    settings.UNO13_RATE_LIMITS, settings.UNO13_RATES = True, settings.UNO13_RATES | {"messages": "1/hour"}
    say(table.seats[0], table.id)
    say(table.seats[0], table.id, expect=429)


def test_nothing_crosses_a_block(table, time):
    anna, pest, cecil = table.seats
    say(anna, table.id, "Before")
    say(pest, table.id, "Rude")
    time.passes(seconds=1)
    anna.call("PUT", f"/me/blocks/{pest.id}", expect=204)
    say(pest, table.id, "Ruder")
    say(anna, table.id, "After")

    assert heard(anna, table.id) == ["Before", "After"]
    assert heard(pest, table.id) == ["Before", "Rude", "Ruder"]
    assert (len(heard(cecil, table.id)), unread(table)) == (4, [0, 1, 4])


def test_an_id_tells_a_blocked_player_the_time_and_not_what_was_hidden(table, time):
    anna, pest, _ = table.seats
    anna.call("PUT", f"/me/blocks/{pest.id}", expect=204)
    created_at = datetime.fromisoformat(table.view()["created_at"])
    for hidden in (0, 3):
        for _ in range(hidden):
            say(anna, table.id)
        time.passes(milliseconds=10)
        said = say(pest, table.id)
        assert said["id"] == (datetime.fromisoformat(said["at"]) - created_at) // timedelta(milliseconds=1)


def test_the_chat_of_a_match_that_has_lasted_a_year_works(table, time):
    anna, boris, _ = table.seats
    time.passes(days=365)
    first, second = (say(anna, table.id, text)["id"] for text in ("One", "Two"))
    read(boris, table.id, first)
    boris.post("/reports", {"player": anna.id, "reason": "abuse", "match_id": table.id, "message_id": second}, 201)
    assert (first > 2**32, heard(boris, table.id, after=first), unread(table)) == (True, ["Two"], [0, 1, 2])


def test_a_stream_reads_a_slow_chat_by_pages_of_messages_not_of_ids(table, time, monkeypatch):
    monkeypatch.setattr(loading, "MOST_ENTRIES", 2)
    ids = [time.passes(hours=1) or say(table.seats[0], table.id)["id"] for _ in range(3)]
    first, until = loading.messages(table.id, table.seats[1].player.id, 0)
    rest, end = loading.messages(table.id, table.seats[1].player.id, until)
    assert ([each.id for each in first], [each.id for each in rest], end) == (ids[:2], ids[2:], ids[2])


def test_one_notice_without_text_comes_until_the_messages_are_read(table, settings):
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/never-called"
    anna, boris, _ = table.seats
    say(anna, table.id, "Secret")
    last = say(anna, table.id, "Secret")
    told = Notice.objects.filter(player=boris.player, kind="message")
    message = content.message(told.get())
    assert "Secret" not in f"{message.data} {message.title} {message.paragraphs[0]}"
    assert relevance.why_outdated(told.get()) is None
    read(boris, table.id, last["id"])
    assert relevance.why_outdated(told.get())
    say(anna, table.id)
    assert told.count() == 2


def test_the_chat_lasts_seven_days_after_the_match(time):
    table = started(guest(), guest())
    anna, boris = table.seats
    table.move(1, "resign")
    time.passes(days=6)
    say(boris, table.id, "Farewell")
    housekeeping.clean_up()
    assert heard(anna, table.id) == ["Farewell"]
    assert "Farewell" not in str(anna.get(f"/matches/{table.id}/export"))

    time.passes(days=1, seconds=1)
    assert (say(anna, table.id, expect=403)["code"], heard(anna, table.id)) == ("chat_not_allowed", [])
    housekeeping.clean_up()
    assert (Message.objects.count(), ChatReader.objects.count(), unread(table)) == (0, 0, [0, 0])


def test_ones_own_messages_are_downloaded_and_go_with_the_account(table):
    anna, boris, cecil = table.seats
    say(anna, table.id, "Mine")
    say(boris, table.id, "His")
    assert [(each["match_id"], each["text"]) for each in anna.get("/me/data")["messages"]] == [(table.id, "Mine")]
    anna.call("DELETE", "/me", expect=204)
    assert (heard(cecil, table.id), Message.objects.count(), table.view(2)["you"]["unread"]) == (["His"], 1, 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(
    connection.vendor != "postgresql", reason="needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL"
)
def test_messages_at_once_with_moves_lose_no_count(table):
    def work(job):
        try:
            if job is None:
                return table.play_on(6)
            return say(Caller(table.seats[job % 3].token), table.id, headers={"Idempotency-Key": str(job % 12)})["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        ids = list(pool.map(work, [None, *sorted(range(24), key=lambda job: job % 12)]))[1:]
    assert (len(set(ids)), unread(table)) == (12, [8, 8, 8])
