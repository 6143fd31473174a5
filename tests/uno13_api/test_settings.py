import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.server import ROOT, Site, bare_environment
from uno13_api.lib.environment import kept_secret

PRODUCTION = {
    "UNO13_ENV": "production",
    "UNO13_SECRET_KEY": "0123456789abcdef" * 4,
    "UNO13_PUBLIC_URL": "https://uno.example.com",
    "UNO13_SANDBOX": "0",
}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", bare_environment() | {"UNO13_DATA_DIR": str(tmp_path / "data")} | variables)
            fresh = {name: module for name, module in sys.modules.items() if not name.startswith("uno13_api.settings")}
            with mock.patch.dict(sys.modules, fresh, clear=True):
                patch.setattr("uno13_api.settings", sys.modules["uno13_api"].settings)  # importing would replace it
                return vars(import_module("uno13_api.settings"))

    return load


def test_with_no_settings_it_is_sqlite_with_limits_on_and_debug_and_the_sandbox_off(load, tmp_path):
    settings = load()
    assert settings["DATABASES"]["default"]["NAME"] == str(tmp_path / "data/uno13.sqlite3")
    assert [settings[name] for name in ("DEBUG", "UNO13_SANDBOX", "UNO13_RATE_LIMITS")] == [False, False, True]


def test_the_generated_secret_is_kept_and_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o077 == 0


def test_processes_that_start_together_agree_on_the_secret(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        [secret] = set(threads.map(kept_secret, [tmp_path / "secret"] * 8))
    assert len(secret) >= 50


def test_an_emptied_secret_file_is_refused(tmp_path):
    (tmp_path / "secret").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        kept_secret(tmp_path / "secret")


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"DATABASE_URL": "postgres://db/uno13"}, "REDIS_URL is missing"),
        ({"REDIS_URL": "redis://cache"}, "DATABASE_URL is missing"),
        ({"DATABASE_URL": "mysql://me:hunter2@db/uno13", "REDIS_URL": "redis://cache"}, "DATABASE_URL must be"),
        ({"DATABASE_URL": "postgres://db", "REDIS_URL": "redis://cache"}, "DATABASE_URL must end"),
        ({"DATABASE_URL": "postgres://db/uno13", "REDIS_URL": "redis://cache:x"}, "REDIS_URL must be"),
        ({"PORT": "eighty"}, "PORT"),
        ({"PORT": "70000"}, "PORT"),
        ({"UNO13_RATE_LIMITS": "of"}, "UNO13_RATE_LIMITS"),
        ({"UNO13_ENV": "prod"}, "UNO13_ENV"),
        ({"UNO13_PUBLIC_URL": "uno.example.com"}, "UNO13_PUBLIC_URL"),
        ({"UNO13_CORS_ORIGINS": "app.example.com"}, "UNO13_CORS_ORIGINS"),
        ({"UNO13_RATES": "guest=5/hour"}, "UNO13_RATES"),
        ({"UNO13_RATES": "guests=lots"}, "UNO13_RATES"),
        ({"UNO13_DATA_DIR": "/dev/null/data"}, "UNO13_DATA_DIR"),
        (PRODUCTION | {"UNO13_SECRET_KEY": ""}, "UNO13_SECRET_KEY"),
        (PRODUCTION | {"UNO13_DATA_DIR": ""}, "UNO13_DATA_DIR as an absolute path"),
        (PRODUCTION | {"UNO13_DATA_DIR": "./data"}, "UNO13_DATA_DIR as an absolute path"),
        (PRODUCTION | {"UNO13_SANDBOX": "1"}, "UNO13_SANDBOX"),
        (PRODUCTION | {"UNO13_DEBUG": "1"}, "UNO13_DEBUG"),
        (PRODUCTION | {"UNO13_PUBLIC_URL": ""}, "UNO13_PUBLIC_URL"),
    ],
)
def test_a_wrong_setting_is_named(load, variables, named):
    with pytest.raises(ImproperlyConfigured, match=named) as refusal:
        load(**variables)
    assert "hunter2" not in str(refusal.value)


def test_values_are_read_as_people_type_them(load):
    settings = load(
        UNO13_SANDBOX=" True\r",
        UNO13_CORS_ORIGINS="https://A.example/, https://b.example",
        UNO13_RATES="guests=5/hour, moves=9/second",
        PORT="",
    )
    assert settings["UNO13_SANDBOX"] is True
    assert settings["UNO13_CORS_ORIGINS"] == ["https://a.example", "https://b.example"]
    assert settings["UNO13_RATES"] == load()["UNO13_RATES"] | {"guests": "5/hour", "moves": "9/second"}
    assert settings["UNO13_PORT"] == 8000


def test_production_allows_no_other_host_or_origin_unless_asked(load):
    settings = load(**PRODUCTION)
    assert (settings["ALLOWED_HOSTS"], settings["UNO13_CORS_ORIGINS"]) == (["uno.example.com"], [])


def test_production_on_postgres_neither_reads_nor_writes_the_current_folder(load, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    stores = {"UNO13_DATA_DIR": "", "DATABASE_URL": "postgres://db/uno13", "REDIS_URL": "redis://cache"}
    found = set()
    for here in (tmp_path / "one", tmp_path / "two"):
        here.mkdir()
        monkeypatch.chdir(here)
        found.add(load(**PRODUCTION, **stores)["UNO13_DATA_DIR"])
        assert not list(here.iterdir())
    assert len(found) == 1


def test_production_passes_the_deployment_checks():
    with Site(**PRODUCTION, UNO13_EMAIL_URL="smtp://127.0.0.1") as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_manual_names_every_setting_and_rate(load):
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    source = "".join(path.read_text() for path in (ROOT / "uno13_api/settings").glob("*.py"))
    read = set(re.findall(r'env\.\w+\(\s*"([A-Z0-9_]+)"', source))
    assert "UNO13_DATA_DIR" in read
    assert {name for name in read if f"`{name}`" not in manual} == set()
    for name, rate in load()["UNO13_RATES"].items():
        assert f"| `{name}` | {rate} |" in manual


@pytest.mark.parametrize("mail", [{}, {"UNO13_EMAIL_URL": "consolemail://"}])
def test_production_prints_no_mail_and_signs_with_its_own_host(load, mail):
    settings = load(**PRODUCTION, **mail)
    assert (settings["UNO13_SENDS_MAIL"], "console" in settings["EMAIL_BACKEND"]) == (False, False)
    assert settings["DEFAULT_FROM_EMAIL"] == "UNO13 <uno13@uno.example.com>"


def test_installations_with_one_database_name_keep_apart_in_redis_and_one_keeps_together(load, tmp_path):
    def prefix(host="one", **more):
        return load(DATABASE_URL=f"postgres://{host}/uno13", REDIS_URL="redis://shared", **more)["UNO13_REDIS_PREFIX"]

    others = [PRODUCTION | {"UNO13_SECRET_KEY": "x" * 50}, PRODUCTION | {"UNO13_PUBLIC_URL": "https://staging.example"}]
    assert len({prefix(), prefix("two"), prefix("one:5433"), *(prefix(**each) for each in [PRODUCTION, *others])}) == 6
    assert prefix("localhost") == prefix("127.0.0.1:5432", PORT="8001", UNO13_DATA_DIR=str(tmp_path / "elsewhere"))
    assert prefix("pooler:6432", **PRODUCTION) == prefix(**PRODUCTION)


def test_a_setting_that_needs_a_missing_package_names_the_extra(load, monkeypatch):
    monkeypatch.setattr("uno13_api.lib.environment.find_spec", lambda module: None)
    with pytest.raises(ImproperlyConfigured, match=r"UNO13_APNS_KEY_FILE .* uno13\[push\]"):
        load(UNO13_APNS_KEY_FILE="key.p8")


def test_a_provider_is_set_by_its_client_ids_and_a_wrong_one_is_named(load):
    google = {"UNO13_OIDC_PROVIDERS": "Google", "UNO13_OIDC_GOOGLE_CLIENT_IDS": "web, ios"}
    provider = load(**google)["UNO13_OIDC_PROVIDERS"]["google"]
    assert (provider["issuer"], provider["client_ids"]) == ("https://accounts.google.com", ("web", "ios"))
    for name, value in {"CLIENT_IDS": "", "ISSUER": "http://id.example", "KEY_FILE": "/no/such/file"}.items():
        with pytest.raises(ImproperlyConfigured, match=f"UNO13_OIDC_GOOGLE_{name}"):
            load(**google | {f"UNO13_OIDC_GOOGLE_{name}": value})
