"""The commands of docs/operations.md, on real matches."""

import subprocess

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from tests.support.api import guest, registered
from tests.support.server import Site, site_on_services
from tests.support.services import postgres_program
from tests.uno13_api.live import ACCOUNT, LiveMatch, call


class Saved:
    """A backup taken from a running server, and what that server showed."""

    def __init__(self, site):
        self.site, self.file = site, site.folder / "copy ā.sqlite3"
        server = site.start("serve")
        self.token = call(server, "POST", "/players", ACCOUNT, expect=201)["token"]
        self.promised = {self.next_seed_hash(server)}
        self.running, self.ended = LiveMatch(server), LiveMatch(server)
        self.running.play(server, 12)
        self.ended.play(server, 3)
        call(server, "POST", f"{self.ended.path}/moves", {"type": "resign"}, token=self.ended.tokens[0], expect=201)
        site.run("backup", self.file)
        self.shown = self.shown_by(server)
        server.kill()

    def next_seed_hash(self, server):
        return call(server, "GET", "/me", token=self.token, expect=200)["next_seed_hash"]

    def shown_by(self, server):
        export = call(server, "GET", f"{self.ended.path}/export", token=self.ended.tokens[0], expect=200)
        return self.running.views(server), self.running.log(server), export

    def check_and_play_on(self, server):
        assert self.shown_by(server) == self.shown
        promised = self.next_seed_hash(server)
        assert promised not in self.promised  # a match may have revealed those
        self.promised.add(promised)
        call(server, "POST", "/tokens", ACCOUNT, expect=201)
        self.running.play(server, 3)
        LiveMatch(server).play(server)


@pytest.fixture(scope="module")
def saved():
    with Site() as site:
        yield Saved(site)


def test_a_backup_of_a_running_sqlite_server_restores_over_a_killed_one(saved):
    with Site() as site:
        server = site.start("serve")
        LiveMatch(server).play(server)
        assert "Stop the server first" in site.run("restore", saved.file, check=False).stderr
        server.kill()  # which leaves a write-ahead log behind

        site.run("restore", saved.file)

        saved.check_and_play_on(server.start())
        assert list(site.data_dir.glob("replaced-*/uno13.sqlite3-wal"))


@pytest.mark.parametrize("kept", [None, 0, 0.5])
def test_a_missing_empty_or_cut_backup_replaces_nothing(saved, tmp_path, kept):
    if kept is not None:
        whole = saved.file.read_bytes()
        (tmp_path / "cut").write_bytes(whole[: int(kept * len(whole))])
    before = {path: path.read_bytes() for path in saved.site.data_dir.glob("*.sqlite3*")}

    assert "Nothing was changed" in saved.site.run("restore", tmp_path / "cut", check=False).stderr

    assert {path: path.read_bytes() for path in saved.site.data_dir.glob("**/*.sqlite3*")} == before


@pytest.mark.django_db
def test_all_tokens_can_be_ended_and_guests_only_when_asked(client):
    anna, visitor = registered(), guest()
    client.force_login(anna.player)

    call_command("end_tokens")
    anna.get("/me", 401)
    visitor.get("/me", 200)
    assert not Session.objects.exists()

    call_command("end_tokens", "--guests")
    visitor.get("/me", 401)


def test_a_backup_overwrites_nothing(saved):
    before = saved.file.read_bytes()
    assert "File exists" in saved.site.run("backup", saved.file, check=False).stderr
    assert saved.file.read_bytes() == before


def test_a_backup_of_the_wrong_folder_is_refused():
    with Site() as empty:
        assert "There is no database" in empty.run("backup", "copy", check=False).stderr


@pytest.mark.services
def test_sqlite_moves_to_postgres_whose_dump_restores(saved, tmp_path):
    with site_on_services() as moved, site_on_services() as restored:
        moved.run("import_sqlite", saved.file)
        assert "already has players" in moved.run("import_sqlite", saved.file, check=False).stderr

        dump = tmp_path / "uno13.dump"
        subprocess.run(
            [postgres_program("pg_dump"), "--format=custom", f"--file={dump}", moved.env["DATABASE_URL"]], check=True
        )
        restore = [postgres_program("pg_restore"), "--no-owner", "--single-transaction"]
        subprocess.run([*restore, f"--dbname={restored.env['DATABASE_URL']}", dump], check=True)

        for site in (moved, restored):
            saved.check_and_play_on(site.start("web"))


@pytest.mark.services
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("content", "message"), [(None, "no file"), ("", "not a UNO13"), ("text " * 99, "not a UNO13")]
)
def test_importing_what_is_not_our_database_is_refused(tmp_path, content, message):
    if content is not None:
        (tmp_path / "file").write_text(content)
    with pytest.raises(CommandError, match=message):
        call_command("import_sqlite", tmp_path / "file")
