from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from games.admin.operations import OPERATIONS
from games.fairplay.cli import main as verify
from games.models import Match, Move
from tests.games.admin.records import damage, notice, page_of
from tests.support.api import registered, sandbox, started
from tests.support.staff import VIEWS, Staff, staff_log


@pytest.fixture
def table(db):
    return sandbox("red-1 red-2", "blue-3 blue-4", "green-5 green-6")


def at(table):
    return f"games/match/{table.id}"


def deadlines():
    return dict(Match.objects.filter(deadline__isnull=False).values_list("pk", "deadline"))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_each_needs_its_own_permission_and_a_confirmation(table, operation):
    if operation.name == "export":
        table.move(1, "resign")
        table.move(2, "resign")
    own = operation.permission.removeprefix("games.")
    others = [each.permission.removeprefix("games.") for each in OPERATIONS if each is not operation]
    without, allowed = Staff(*VIEWS, *others, "change_match"), Staff("view_match", own)
    path, version = f"{at(table)}/do/{operation.name}/", Match.objects.get().version

    assert path not in without.get(page_of(table.id)).html
    assert path in allowed.get(page_of(table.id)).html
    confirmation = allowed.get(path)
    answers = confirmation.form | {"seat": 1}
    without.get(path, expect=403)
    without.post(path, answers, expect=403)
    without.post("games/match/", answers | {"action": operation.name, "_selected_action": table.id})
    allowed.post(path, {name: value for name, value in answers.items() if name != "confirmed"})
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(allowed.player)
    assert forged.post(f"/admin/{path}", answers).status_code == 403
    assert (Match.objects.get().version, staff_log()) == (version, [])

    allowed.submit(confirmation, seat=1, reason="asked by mail")
    entry = LogEntry.objects.get()
    assert (entry.user, entry.object_id) == (allowed.player, table.id)
    assert entry.change_message.endswith(". Reason: asked by mail")
    assert not entry.change_message.startswith("Failed")


def test_a_forced_timeout_is_an_entry_that_the_players_see(root, table):
    root.do(at(table), "force-timeout")

    entry = table.log(1)[-1]
    assert (entry["type"], entry["by"], entry["seat"]) == ("timeout", "admin", 0)
    assert table.view()["partija"]["turn"] == 1


def test_a_timeout_is_not_forced_on_a_later_turn(root, table):
    confirmation = root.get(f"{at(table)}/do/force-timeout/")
    table.move(0, {"type": "play", "card": "red-1"})

    assert "That turn has been taken in the meantime." in root.submit(confirmation).text
    assert (table.view()["partija"]["turn"], staff_log()) == (1, [])


def test_a_form_sent_twice_extends_once_and_a_new_form_again(root, table):
    table.advance(600)
    before, confirmation = Match.objects.get().deadline, root.get(f"{at(table)}/do/extend/")

    assert "Extended the deadline by 1 h 30 min." in root.submit(confirmation, minutes=90).text
    assert "has been extended since" in root.submit(confirmation, minutes=90).text
    root.do(at(table), "extend", minutes=10)
    assert (Match.objects.get().deadline - before).total_seconds() == pytest.approx(6000, abs=0.01)
    assert "Seat 0 gets more time. The deadline is" in root.get(page_of(table.id)).part("timeline")


@pytest.mark.parametrize("minutes", ["", "0", "-5", "soon", "1e9", "20161"])
def test_an_impossible_extension_is_asked_for_again(root, table, minutes):
    assert 'class="errorlist"' in root.do(at(table), "extend", minutes=minutes).html
    assert not Move.objects.filter(type="extend").exists()


def test_a_bot_takes_the_seat_until_its_player_is_back(root, table):
    root.do(at(table), "seat-bot", seat=0)

    assert table.view()["seats"][0]["status"] == "absent"
    assert Move.objects.filter(seat=0, by="bot").exists()
    assert "Seat 0 absent bot stands in" in root.get(page_of(table.id)).part("seats")
    assert "No person is playing in that seat." in root.do(at(table), "seat-bot", seat=0).text
    assert "Select a valid choice" in root.do(at(table), "seat-bot", seat=7).text


def test_a_cancelled_match_keeps_its_history_and_exports_a_file_that_verifies(root, tmp_path):
    table = started(registered(), registered())
    table.play_on(5)
    assert "Only a match that has ended" in root.get(f"{at(table)}/do/export/").text
    entries = Move.objects.count()

    root.do(at(table), "cancel")
    assert (table.view()["status"], Move.objects.count()) == ("cancelled", entries + 1)
    assert "Verified by replay" in root.do(at(table), "verify").text
    download = root.do(at(table), "export").response
    assert download["Content-Disposition"] == f'attachment; filename="uno13-{table.id}.json"'
    (tmp_path / "match.json").write_bytes(download.content)
    assert verify([str(tmp_path / "match.json")]) == 0


def test_nothing_changes_if_it_cannot_be_logged(root, table, monkeypatch):
    def refuse(*arguments):
        raise RuntimeError

    monkeypatch.setattr("uno13_api.adminkit.audit.write", refuse)

    with pytest.raises(RuntimeError):
        root.do(at(table), "cancel")
    assert Match.objects.get().status == "active"


def test_after_an_outage_all_overdue_matches_are_extended_in_rounds(root, monkeypatch):
    monkeypatch.setattr("uno13_api.adminkit.batches.ROUND_RECORDS", 2)
    *late, broken, fine = (sandbox("red-1", "red-2").id for _ in range(7))
    waiting = registered().create()["id"]
    Match.objects.exclude(pk=fine).update(due_at=timezone.now() - timedelta(hours=1))
    damage(Match, "table", pk=broken)
    before = deadlines()

    page = root.select("games/match/?trouble=overdue", "extend", [waiting], across=True)
    assert deadlines() == before
    pages = [root.submit(page, minutes=30)]
    while "progress" in pages[-1].form:
        pages.append(root.submit(pages[-1]))

    assert len(pages) == 4
    assert "2 of 7 so far" in pages[0].text
    assert "done for 5 of 7" in pages[-1].text
    assert "Skipped 1: No clock is running" in pages[-1].text
    assert f"Match {broken[:8]}: “Extend the deadline” ran into DecodeError" in pages[-1].text
    gained = {str(pk): round((deadline - before[pk]).total_seconds()) for pk, deadline in deadlines().items()}
    assert gained == {**dict.fromkeys(late, 1800), broken: 0, fine: 0}
    assert len(staff_log()) == 6


def test_a_round_that_is_sent_again_extends_nothing_twice(root, table):
    other = sandbox("red-1", "red-2")
    confirmation = root.select("games/match/", "extend", [table.id])

    assert "done for 1 of 1" in root.submit(confirmation).text
    assert "done for 0 of 1" in root.submit(confirmation).text
    assert Move.objects.filter(type="extend").exclude(match=other.id).count() == 1
    assert not Move.objects.filter(type="extend", match=other.id).exists()


def test_a_selection_that_cannot_be_read_is_refused(root, table):
    assert "cannot be read" in root.select("games/match/", "cancel", ["nonsense"]).text
    assert "cannot be read" in root.submit(root.select("games/match/", "cancel", [table.id]), progress="x").text
    assert Match.objects.get().status == "active"


def test_a_notice_is_retried_under_its_id_but_not_once_delivered(table):
    failed, sent = notice(table.id), notice(table.id, status="sent", last_error="")
    Staff(*VIEWS).get(f"games/notice/{failed.pk}/do/retry/", expect=403)
    staff = Staff("view_notice", "retry_notice")

    done = staff.submit(staff.select("games/notice/", "retry", [failed.pk, sent.pk]))
    failed.refresh_from_db()
    assert (failed.status, failed.attempts, failed.due_at <= timezone.now()) == ("pending", 0, True)
    assert "Skipped 1: The notice has been delivered." in done.text
    assert staff_log() == ["Queued the notice again."]
