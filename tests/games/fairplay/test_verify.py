"""`uno13 verify`, on exports that the API really made."""

import copy
import json
import subprocess
import sys
from typing import get_args
from uuid import UUID

import pytest
from django.db import transaction

from games import engine
from games.actions import interventions
from games.fairplay import bookkeeping
from games.fairplay.cli import main
from games.models import Match
from games.queries import replies
from tests.support import api

LUCK = "veiksmīgi"


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Two people and a bot, two partijas. The seed is fixed and `normal` rolls no dice, so the match never varies."""
    with django_db_blocker.unblock(), transaction.atomic():
        host, friend, leaver = api.guest(), api.guest(), api.guest()
        match = host.create(size=4, visibility="public", bots=["normal"], rules={"max_partijas": 2, "target": 9999})
        path = f"/matches/{match['id']}"
        Match.objects.filter(id=match["id"]).update(seed="13" * 32)
        leaver.post(f"{path}/join")
        leaver.post(f"{path}/leave", expect=204)
        friend.post(f"{path}/join", {"luck": LUCK})
        host.post(f"{path}/start")
        api.Table(match["id"], [host, None, friend]).play_on()
        export = host.get(f"{path}/export")
        transaction.set_rollback(True)
    return export


@pytest.fixture
def export(played):
    return copy.deepcopy(played)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "match.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main([str(file), *options])
        return status, "".join(capsys.readouterr())

    return run


def entry_with(export, event_type):
    """The first entry with such an event, and the event."""
    return next((entry, event) for entry in export["moves"] for event in entry["events"] if event["type"] == event_type)


def test_a_true_export_passes_and_is_held_to_what_the_player_saved(export, verify):
    status, output = verify(export, "--seed-hash", f" {export['seed_hash'].upper()} ", "--luck", LUCK)
    assert status == 0
    assert f"Scores: {[seat['score'] for seat in export['seats']]}" in output
    assert "give both" not in output
    assert "give both --seed-hash and --luck" in verify(export)[1]
    assert verify(export, "--luck", "other") == (1, "WRONG: no seat has the luck 'other'.\n")
    status, output = verify(export, "--seed-hash", "0" * 64)
    assert (status, "not to the seed_hash that you saved" in output) == (1, True)


def test_the_command_loads_no_django(export, tmp_path):
    (tmp_path / "match.json").write_text(json.dumps(export))
    program = "import sys; sys.modules['django'] = None; from uno13_api.cli import main; sys.exit(main(sys.argv[1:]))"
    done = subprocess.run([sys.executable, "-c", program, "verify", tmp_path / "match.json"], capture_output=True)
    assert (done.returncode, done.stdout[:3]) == (0, b"OK:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_editors_saving_is_read(export, verify, encoding):
    text = json.dumps(export, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n") + "\r\n\r\n"
    assert verify(text.encode(encoding), "--luck", LUCK)[0] == 0


def test_a_file_whose_text_a_code_page_has_changed_is_unreadable_and_never_wrong(export, verify):
    status, output = verify(json.dumps(export, ensure_ascii=False).encode("cp1257"))
    assert (status, "download it again" in output) == (2, True)


@pytest.mark.django_db
@pytest.mark.parametrize("code_page", ["cp1252", "cp1257", "utf-8"])
def test_an_export_is_ascii_and_so_survives_any_code_page(client, verify, code_page):
    host = api.guest()
    host.patch("/me", {"display_name": "Līga 山田"})
    path = f"/matches/{host.create(bots=['easy'], luck='laimīte')['id']}"
    host.post(f"{path}/moves", {"type": "resign"}, expect=201)
    sent = client.get(f"/api/v1{path}/export", headers={"Authorization": f"Bearer {host.token}"}).content
    assert sent.isascii()
    assert verify(sent.decode().encode(code_page), "--luck", "laimīte")[0] == 0


def test_whole_numbers_may_be_written_with_a_point(export, verify):
    assert verify(json.loads(json.dumps(export), parse_int=float))[0] == 0


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data.decode().encode("utf-16")[:-3], "cut off"),
        (lambda data: b" \n", "empty"),
        (lambda data: b"\x89PNG\r\n\x1a\n\xff\xfe", "not JSON"),
        (lambda data: b'"\\ud800"', "not JSON"),
        (lambda data: b"[" * 100_000, "nested too deeply"),
        (lambda data: b'{"code": "match_not_ended"}', "not an exported match"),
        (lambda data: b"[]", "not an exported match"),
        (lambda data: data.replace(b'"format_version": 1', b'"format_version": 2'), "format_version is 2"),
        (lambda data: data.replace(b'"rules_version": 1', b'"rules_version": 9'), "rules_version is 9"),
        (lambda data: data.replace(b'"seed":', b'"sead":'), "missing required field `seed`"),
    ],
)
def test_a_cut_off_or_foreign_file_gets_a_plain_message(export, verify, damage, complaint):
    status, output = verify(damage(json.dumps(export).encode()))
    assert (status, output.count("\n")) == (2, 1)
    assert complaint in output


def test_a_missing_file_gets_a_plain_message(tmp_path, capsys):
    assert main([str(tmp_path / "nothing.json")]) == 2
    assert "No such file" in capsys.readouterr().err


ENTRY_TAMPERING = {
    "a dealt hand": ("dealt", lambda entry, event: event["hands"].reverse()),
    "a drawn card": ("drew", lambda entry, event: event["cards"].append("wild")),
    "a partija's scores": ("partija_ended", lambda entry, event: event.update(scores=[0, 0, 0])),
    "the winners": ("match_ended", lambda entry, event: event["result"].update(winners=[])),
    "a dropped event": ("played", lambda entry, event: entry["events"].remove(event)),
    "an added event": ("passed", lambda entry, event: entry["events"].append({"type": "skipped", "seat": 0})),
    "an event without a type": ("passed", lambda entry, event: event.update(type=[])),
    "cards slipped in": ("left", lambda entry, event: entry["events"].append({"type": "drew", "cards": ["wild"]})),
    "the mover": ("passed", lambda entry, event: entry.update(seat=(entry["seat"] + 1) % 3)),
    "a mover off the table": ("passed", lambda entry, event: entry.update(seat=77)),
    "no mover": ("passed", lambda entry, event: entry.update(seat=None)),
    "an unknown card": ("played", lambda entry, event: entry["move"].update(card="red-10")),
    "a dropped move": ("passed", lambda entry, event: entry.update(move=None)),
    "a move's type": ("passed", lambda entry, event: entry.update(type="timeout")),
    "a move passed off as a pause": ("passed", lambda entry, event: entry.update(type="pause", move=None)),
    "a lobby entry's type": ("left", lambda entry, event: entry.update(type="join")),
    "an unknown type": ("left", lambda entry, event: entry.update(type="bribe")),
    "a second start": ("passed", lambda entry, event: entry.update(type="start", move=None)),
    "an enormous seat": ("passed", lambda entry, event: entry.update(seat=1e300)),
    "who made it": ("passed", lambda entry, event: entry.update(by="nobody")),
    "the partija": ("passed", lambda entry, event: entry.update(partija=7)),
    "a seat that nobody left": ("left", lambda entry, event: event.update(seat=9)),
}


@pytest.mark.parametrize("what", ENTRY_TAMPERING)
def test_a_tampered_entry_is_named(export, verify, what):
    event_type, tamper = ENTRY_TAMPERING[what]
    entry, event = entry_with(export, event_type)
    tamper(entry, event)
    status, output = verify(export)
    assert status == 1
    assert output.startswith(f"WRONG: entry {entry['version']}: ")


def test_of_two_wrong_entries_the_first_is_named(export, verify):
    export["moves"][20]["by"], export["moves"][21]["seat"] = "nobody", 9
    assert verify(export)[1].startswith("WRONG: entry 21: ")


@pytest.mark.parametrize("index", [0, 20, -1])
def test_a_dropped_entry_is_named(export, verify, index):
    dropped = export["moves"].pop(index)
    assert verify(export)[1].startswith(f"WRONG: entry {dropped['version']}: it is missing")


def test_renumbering_does_not_hide_a_dropped_move(export, verify):
    dropped, _ = entry_with(export, "passed")
    export["moves"].remove(dropped)
    for version, entry in enumerate(export["moves"], 1):
        entry["version"] = version
    assert verify(export)[1].startswith(f"WRONG: entry {dropped['version']}: the rules refuse")


def swap_players(export):
    first, _, last = export["seats"]
    first["player"], last["player"] = last["player"], first["player"]


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda export: export.update(seed="14" * 32), "does not hash"),
        (lambda export: export.update(seed="xyz"), "64 hexadecimal"),
        (lambda export: export.update(seed="14" * 32, seed_hash=engine.seed_hash("14" * 32)), "dealt event"),
        (lambda export: export["seats"][2].update(luck=None), "dealt event"),
        (lambda export: export["rules"].update(hand_size=6), "dealt event"),
        (lambda export: export["seats"].pop(), "dealt event"),
        (lambda export: export["seats"].clear(), "seat count"),
        (lambda export: export["seats"].reverse(), "not numbered"),
        (lambda export: export["seats"][0].update(score=9999), "scores are"),
        (lambda export: export["seats"][1].update(bot=None), "seat 1 is not held"),
        (swap_players, "seat 0 is not held"),
        (lambda export: export["result"].update(winners=[0, 1, 2]), "the result is"),
        (lambda export: export.update(result=None), "the result is null"),
        (lambda export: export.update(status="abandoned"), "by its log the match was finished"),
    ],
)
def test_tampering_outside_the_log_is_caught(export, verify, tamper, complaint):
    tamper(export)
    status, output = verify(export)
    assert status == 1
    assert complaint in output


@pytest.mark.django_db
def test_a_match_cancelled_in_the_lobby_passes(verify):
    host, invited = api.guest(), api.guest()
    path = f"/matches/{host.create(size=3, invite=[invited.id])['id']}"
    host.post(f"{path}/join", {"luck": "again"})
    invited.post(f"{path}/leave", expect=204)
    host.post(f"{path}/leave", expect=204)
    status, output = verify(host.get(f"{path}/export"))
    assert (status, "cancelled before the deal" in output) == (0, True)


@pytest.mark.django_db
def test_an_abandoned_sandbox_match_passes_but_is_not_called_shuffled(verify):
    table = api.sandbox("red-1 red-2", "blue-1 blue-2", clock={"turn_seconds": 10, "max_timeouts": 2})
    path = f"/matches/{table.id}"
    interventions.extend_deadline(match_id=UUID(table.id), seconds=5)
    interventions.put_bot_in_seat(match_id=UUID(table.id), seat=1)
    table.seats[1].post(f"{path}/reclaim")
    table.seats[1].patch("/me", {"display_name": "Līga"})
    table.advance(1000)
    table.seats[0].post(f"{path}/rematch")
    export = table.seats[0].get(f"{path}/export")
    assert {"extend", "absent", "reclaim", "timeout", "abandon"} <= {entry["type"] for entry in export["moves"]}
    status, output = verify(export)
    assert (status, "laid out by hand" in output) == (0, True)
    assert verify(export, "--luck", "")[0] == 1


def test_the_checker_knows_every_type_of_entry_that_the_server_writes():
    known = {*bookkeeping.FIRST_EVENTS, *bookkeeping.CLOCK_ENTRIES, *get_args(engine.MoveType), "remove"}
    assert known == set(get_args(replies.EntryType))
