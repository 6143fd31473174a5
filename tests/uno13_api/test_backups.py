"""The commands of docs/operations.md, on real matches."""

import shutil
import subprocess

import pytest
from django.core.management import CommandError, call_command

from tests.support.server import Site, site_on_services
from tests.support.services import postgres_program
from tests.uno13_api.live import ACCOUNT, LiveMatch, call


class Saved:
    """A backup taken from a running server, and what that server showed."""

    def __init__(self, site):
        self.site, self.file = site, site.folder / "copy ā.sqlite3"
        server = site.start("serve")
        call(server, "POST", "/players", ACCOUNT, expect=201)
        self.running, self.ended = LiveMatch(server), LiveMatch(server)
        self.running.play(server, 12)
        self.ended.play(server, 3)
        call(server, "POST", f"{self.ended.path}/moves", {"type": "resign"}, token=self.ended.tokens[0], expect=201)
        site.run("backup", self.file)
        self.shown = self.shown_by(server)
        server.kill()

    def shown_by(self, server):
        export = call(server, "GET", f"{self.ended.path}/export", token=self.ended.tokens[0], expect=200)
        return self.running.views(server), self.running.log(server), export

    def check_and_play_on(self, server):
        assert self.shown_by(server) == self.shown
        call(server, "POST", "/tokens", ACCOUNT, expect=201)
        self.running.play(server, 3)
        LiveMatch(server).play(server)


@pytest.fixture(scope="module")
def saved():
    with Site() as site:
        yield Saved(site)


def test_a_backup_of_a_running_sqlite_server_restores(saved):
    with Site() as restored:
        restored.data_dir.mkdir()
        shutil.copy(saved.file, restored.data_dir / "uno13.sqlite3")
        saved.check_and_play_on(restored.start("serve"))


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
