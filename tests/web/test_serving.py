import json
import re
from pathlib import Path
from typing import get_args

import pytest

import games.web
from games import engine
from games.bots import LEVELS
from games.queries.replies import MatchStatus
from games.table import OnAbsence
from games.table.events import SeatStatus
from players.availability import Pause
from players.models import NOTICE_KINDS

STATIC = Path(games.web.__file__).parent / "static" / "web"
TEXT = {code: json.loads((STATIC / "text" / f"{code}.json").read_bytes()) for code in ("en", "lv")}
SOURCE = "".join(path.read_text(encoding="utf-8") for path in (STATIC / "js").rglob("*.js"))


@pytest.mark.parametrize(
    "path", ["/", "/j/ABCD2345", "/m/0b6f", "/new", "/settings/", "/lobby", "/confirm-email", "/reset-password"]
)
def test_every_page_comes_with_a_strict_security_policy(client, path):
    response = client.get(path)
    policy = dict(rule.split(" ", 1) for rule in response["Content-Security-Policy"].split("; "))

    assert response.status_code == 200
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert re.fullmatch(r"'self' 'sha256-[\w+/=]+'", policy.pop("script-src"))
    assert set(policy.values()) == {"'none'", "'self'", "'script'", "service-worker"}


def test_an_unknown_address_is_a_page_for_people_and_a_problem_for_programs(client):
    browser = {"Accept": "text/html,*/*;q=0.8"}
    page = client.get("/settings/more", headers=browser)
    assert (page.status_code, page["Content-Type"]) == (404, "text/html; charset=utf-8")
    for reply in (
        client.get("/api/v2/me", headers=browser),
        client.get("/settings/more", headers={"Accept": "application/json"}),
        client.post("/matches"),
    ):
        assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


def test_both_languages_have_every_text_with_the_same_blanks():
    def blanks(text):
        return set(re.findall(r"\{(\w+)\}", json.dumps(text)))

    assert {key: blanks(text) for key, text in TEXT["lv"].items()} == {
        key: blanks(text) for key, text in TEXT["en"].items()
    }


@pytest.mark.parametrize(("code", "forms"), [("en", {"one", "other"}), ("lv", {"zero", "one", "other"})])
def test_plurals_have_every_form_of_their_language(code, forms):
    assert {frozenset(text) for text in TEXT[code].values() if isinstance(text, dict)} == {frozenset(forms)}


def test_every_text_that_the_code_names_exists():
    groups = "|".join({key.partition(".")[0] for key in TEXT["en"]})
    named = set(re.findall(rf'"((?:{groups})\.[\w.]+)"', SOURCE)) | set(re.findall(r'\bt\("([^"]+)"', SOURCE))

    assert len(named) > 200
    assert named - TEXT["en"].keys() == set()


def test_every_value_that_the_server_sends_has_words():
    values = {
        "rule": engine.Rules.__struct_fields__,
        **{f"rule.{name}": option.values for name, option in engine.OPTIONS.items()},
        "preset": engine.PRESETS,
        "color": engine.COLORS,
        "bot": LEVELS,
        "status": get_args(MatchStatus),
        "seat": {*get_args(SeatStatus), *get_args(Pause)} - {"playing"},
        "turn": get_args(Pause),
        "absent": get_args(OnAbsence),
        "kind": NOTICE_KINDS,
        "push": NOTICE_KINDS,
    }
    assert {f"{group}.{value}" for group in values for value in values[group]} - TEXT["en"].keys() == set()
