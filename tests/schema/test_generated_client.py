"""The schema for generated clients, and the one that openapi-python-client makes of it."""

import importlib
import json
import os
import subprocess
import sys

import pytest
from drf_spectacular.validation import validate_schema

from tests.schema.served import LASTING_COPY, departures, served, served_to_generators
from tests.support.api import guest, started
from tests.support.server import ROOT, Site


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "schema.json").write_text(json.dumps(served_to_generators()))
    (folder / "config.json").write_text('{"post_hooks": []}')  # formatting only takes time
    command = (
        "generate --path schema.json --meta none --output-path uno13_client --config config.json --fail-on-warning"
    )
    done = subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *command.split()], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture
def models(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    return importlib.import_module("uno13_client.models")


def test_it_is_valid_and_its_copy_is_current():
    validate_schema(served_to_generators())
    assert json.loads(LASTING_COPY.read_bytes()) == served_to_generators(), "run python -m tests.schema"


def test_the_generated_client_plays_a_match_to_its_end(folder):
    with Site() as site:
        example = [sys.executable, ROOT / "examples/python/play.py", site.start("serve").url]
        environment = os.environ | {"PYTHONPATH": str(folder)}
        played = subprocess.run(example, env=environment, capture_output=True, text=True, timeout=120)
    assert played.returncode == 0, played.stderr
    assert "Seat 0 plays" in played.stdout or "Seat 1 plays" in played.stdout
    assert played.stdout.endswith("The match is finished.\n")


def test_there_is_one_class_for_all_errors(models):
    assert [name for name in models.__all__ if "Response4" in name or "Response5" in name] == []


def later(value):
    """As a later release might send it: every word is new, and so is a field of every object."""
    if isinstance(value, dict):
        return {name: each if name == "type" else later(each) for name, each in value.items()} | {"added": ["later"]}
    if isinstance(value, list):
        return [later(each) for each in value]
    return f"{value}_later" if isinstance(value, str) and value.replace("_", "").isalpha() else value


@pytest.mark.django_db
def test_an_installed_client_survives_new_events_moves_codes_values_and_fields(models):
    table = started(guest(), guest(), preset="party")
    table.play_on(3)
    view, entry = later(table.view()), later(table.log()[-1])
    view["you"]["legal_moves"].append({"type": "teleport", "to": 3})
    entry["type"], entry["events"] = "later", [*entry["events"], {"type": "teleported", "seat": 1}]

    read = models.MatchView.from_dict(view)
    *known, unknown = models.Entry.from_dict(entry).events

    assert (read.status, read.you.legal_moves[-1].to_dict()) == ("active_later", {"type": "teleport", "to": 3})
    assert isinstance(unknown, models.Unknown)
    assert known
    assert not any(isinstance(each, models.Unknown) for each in known)
    assert models.Problem.from_dict(later(table.seats[0].get("/nowhere", 404))).code == "not_found_later"


def test_no_reply_has_a_closed_list_of_values_but_for_the_tags_of_unions():
    schema = served_to_generators()
    pending, seen, closed = (
        [[each["responses"] for ways in schema["paths"].values() for each in ways.values()]],
        set(),
        [],
    )
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            if "enum" in node or "const" in node:
                closed.append(node)
            if (reference := node.get("$ref")) and reference not in seen:
                seen.add(reference)
                pending.append(schema["components"][reference.split("/")[2]][reference.split("/")[3]])
            pending += [each for name, each in node.items() if name != "type" or len(_values(each)) != 1]
        elif isinstance(node, list):
            pending += node
    assert (closed, "#/components/schemas/Phase" in seen) == ([], True)


def _values(node):
    return node.get("enum", ()) if isinstance(node, dict) else ()


@pytest.mark.django_db
def test_an_exports_events_have_types_of_their_own(models):
    table = started(guest(), guest(), preset="party")
    table.play_on(10)
    table.move(0, "resign")
    export = table.seats[0].get(f"/matches/{table.id}/export")

    assert departures(export, served()["components"]["schemas"]["Export"]) == []
    events = [event for entry in models.Export.from_dict(export).moves for event in entry.events]
    assert not any(isinstance(each, models.Unknown) for each in events)
    assert len(next(each for each in events if isinstance(each, models.ExportedDealtEvent)).hands) == 2
