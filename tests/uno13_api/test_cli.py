import socket

import pytest

from tests.support.server import Site
from tests.support.services import free_port
from uno13_api.cli import main


def complaint(site, *arguments, **settings):
    done = site.run(*arguments, check=False, **settings)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def site():
    with Site() as site:
        yield site


def test_with_no_command_it_lists_them(capsys):
    assert main([]) == 0
    assert {"serve", "verify", "createsuperuser"} <= set(capsys.readouterr().out.split())


def test_verify_loads_no_django_and_leaves_no_data_folder(site):
    output = complaint(site, "verify", "missing.json", PYTHONPROFILEIMPORTTIME="1", PORT="nonsense")
    assert "missing.json" in output
    assert "games.fairplay" in output
    assert " django" not in output
    assert not site.data_dir.exists()


def test_one_url_alone_is_an_error(site):
    assert "DATABASE_URL is missing" in complaint(site, "serve", REDIS_URL="redis://127.0.0.1")


def test_a_port_in_use_is_an_error_even_if_its_holder_would_share_it(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in complaint(site, "serve", "--port", port)


def test_a_database_that_does_not_answer_is_an_error(site):
    urls = {"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/x", "REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    assert "the database cannot be used" in complaint(site, "serve", "--port", free_port(), **urls)


def test_a_damaged_database_file_is_an_error(site):
    site.data_dir.mkdir()
    (site.data_dir / "uno13.sqlite3").write_text("not a database " * 100)
    assert "the database cannot be used" in complaint(site, "serve", "--port", free_port())


def test_a_worker_needs_redis(site):
    assert "needs DATABASE_URL and REDIS_URL" in complaint(site, "worker")


def test_a_staff_account_can_be_made_before_the_first_start(site):
    done = site.run("createsuperuser", "--no-input", "--username", "anna", DJANGO_SUPERUSER_PASSWORD="four red sevens")
    assert "created" in done.stdout
