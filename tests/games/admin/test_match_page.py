import re
from typing import get_args

import pytest

from games import engine
from games.admin import words
from games.models import Match, Move, Partija
from games.queries import stored
from games.table.events import RecordedEvent
from games.table.standings import Standing
from tests.games.admin.records import page_of
from tests.support.api import registered, sandbox, started


def play(card, **more):
    return {"type": "play", "card": card, **more}


def test_the_page_tells_what_happened_and_what_the_table_looks_like(root):
    table = sandbox("wild-draw4 red-1 red-2", "blue-3 blue-4", draw_pile=["green-1"] * 2 + ["green-2"] * 2)
    table.move(0, play("wild-draw4", color="blue"))
    table.move(1, "challenge")
    table.move(1, play("blue-3", uno=True))
    table.advance(86400)

    timeline = root.get(page_of(table.id)).part("timeline")
    for told in (
        "Seat 1 deals partija 1; red 5 opens.",
        "Seat 0 plays wild +4 and names blue.",
        "Seat 1 challenges Seat 0, who bluffed. Seat 0 draws 4 cards.",
        "Seat 1 plays blue 3. Seat 1 calls UNO.",
        "Seat 0 runs out of time. Seat 0 draws 1 card.",
    ):
        assert told in timeline
    then = root.get(page_of(table.id), at=3).part("table")
    assert "Seat 1 is to answer a Wild Draw Four (4 cards) from Seat 0." in then
    assert "the colour is blue" in then
    assert "Seat 0 · 2 cards" in then


def test_the_table_at_any_entry_is_the_one_that_was_stored_then(db):
    table = started(registered(), registered(), registered(), preset="party", rules={"hand_size": 2})
    stored_then = {}
    while Partija.objects.count() < 3 and (match := Match.objects.get()).is_open:
        stored_then[match.version] = match.state
        table.play_on(1)

    assert len({state.number for state in stored_then.values()}) == 2
    assert {version: stored.state_at(table.id, version) for version in stored_then} == stored_then
    assert stored.state_at(table.id, 1) is None


def test_the_score_sheet_adds_up_partija_by_partija(root):
    table = sandbox("red-1", "blue-9 wild", scores=[30, 40])
    table.move(0, play("red-1"))

    sheet = root.get(page_of(table.id)).part("scores")
    assert "1 won +0 → 30 +59 → 99 2 being played Score now 30 99" in sheet
    first = root.get(f"games/partija/{Partija.objects.get(number=1).pk}/change/")
    assert "Seat 1blue 9 wild 59" in first.text


def test_a_finished_match_shows_its_winner_and_last_partija(root):
    table = sandbox("red-1", "wild", scores=[0, 190])
    table.move(0, play("red-1"))

    page = root.get(page_of(table.id))
    assert "Seat 0 wins the match: the target was reached." in page.part("table")
    assert "1 won +0 → 0 +50 → 240 Score now 0 240" in page.part("scores")
    assert "Seat 0 won" in page.part("seats")


def test_the_timeline_and_the_score_sheet_are_paged(root, monkeypatch):
    monkeypatch.setattr("games.admin.match_page.ENTRIES_A_PAGE", 3)
    monkeypatch.setattr("games.admin.match_page.PARTIJAS_A_SHEET", 1)
    table = sandbox("red-1 red-2", "red-3 red-4")
    for seat, card in [(0, "red-1"), (1, "red-3"), (0, "red-2")]:
        table.move(seat, play(card))

    latest, first = root.get(page_of(table.id)), root.get(page_of(table.id), at=1)
    assert re.findall(r'this entry">(\d+)<', latest.html) == ["3", "4", "5"]
    assert re.findall(r'this entry">(\d+)<', first.html) == ["1", "2"]
    assert '<a href="?at=2">‹ Earlier</a>' in latest.html
    assert '<a href="?at=3">Later ›</a>' in first.html
    assert "Earlier partijas" in latest.part("scores")
    assert "won" not in latest.part("scores")
    assert "won" in first.part("scores")


@pytest.mark.parametrize("at", ["0", "3", "-1", "two", "²", "9" * 5000])
def test_an_entry_that_does_not_exist_is_explained(root, at):
    assert "This match has the entries 1 to 2." in root.get(page_of(sandbox("red-1", "red-2").id), at=at).text


def test_a_match_that_never_started_has_a_page_too(root):
    anna, bob, cleo, dana = (registered(name) for name in ("anna", "bob", "cleo", "dana"))
    match = anna.create(invite=["bob", "cleo", "dana"], bots=["hard"])["id"]
    bob.post(f"/matches/{match}/join")
    bob.post(f"/matches/{match}/leave", expect=204)
    cleo.post(f"/matches/{match}/leave", expect=204)

    page = root.get(page_of(match))
    assert "No cards have been dealt." in page.part("table")
    assert "dana invited" in page.part("seats")
    assert "anna sits down. A bot (hard) sits down." in page.part("timeline")
    assert f"The player in seat 2 leaves. player {Move.objects.get(type='leave').at:%F %T}" in page.part("timeline")
    assert f"Player {cleo.id[:8]} declines." in page.part("timeline")
    anna.post(f"/matches/{match}/leave", expect=204)
    assert "The match is cancelled." in root.get(page_of(match)).part("timeline")
    assert dana.id not in root.get(page_of(match)).part("seats")


def test_nobody_is_on_turn_in_a_cancelled_match(root):
    table = sandbox("red-1", "red-2")
    root.do(f"games/match/{table.id}", "cancel")

    for path in (page_of(table.id), f"games/move/{Move.objects.get(type='cancel').pk}/change/"):
        assert "The match was stopped here." in root.get(path).text
    assert "Seat 0 is to play" in root.get(page_of(table.id), at=2).part("table")


@pytest.mark.parametrize(
    "kind", [*get_args(RecordedEvent), *get_args(engine.SeenEvent)], ids=lambda kind: kind.__name__
)
def test_every_kind_of_event_has_words(kind):
    class Names:
        seat = player = staticmethod(str)

    sample = {"card": "wild", "top": "red-1", "color": "red", "cards": ("red-1",), "hand": ("red-1",)}
    sample |= {
        "result": None,
        "order": (1, 0),
        "deadline": None,
        "paused": "vacation",
        "reason": "idle",
        "standings": [Standing(0, 1, "won", 7)],
    }
    event = kind(*(sample.get(field, 1) for field in kind.__struct_fields__))

    assert bool(words.sentence(event, Names())) == (kind.__struct_config__.tag != "turn")


def test_a_seat_shows_the_name_that_the_other_players_see(root):
    anna = registered("anna")
    anna.patch("/me", {"display_name": "<b>Queen</b>"})
    assert "anna, shown as <b>Queen</b>" in root.get(page_of(started(anna, registered()).id)).part("seats")


def test_a_suspended_player_is_marked_in_the_heading_the_seats_and_the_list(root):
    table = sandbox("red-1", "red-2")
    assert "suspended" not in root.get(page_of(table.id)).text
    root.do(f"players/player/{table.seats[1].id}", "suspend")

    page = root.get(page_of(table.id))
    assert "Seat 1 is suspended" in page.text
    assert "Seat 1 suspended" in page.part("seats")
    assert "Seat 1 suspended" in root.get("games/match/").text
