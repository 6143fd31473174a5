"""No read needs to write, so each still works when the disk is full."""

import json
import random
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from players.delivery.transports import webpush
from players.models import Token
from tests.schema.served import COPY, operations
from tests.schema.world import World
from tests.support.api import sandbox

pytestmark = pytest.mark.django_db(transaction=True)

READS = {
    each["operationId"]: (method, path.removeprefix("/api/v1"))
    for (method, path), each in operations(json.loads(COPY.read_bytes())).items()
    if (method == "GET" and not path.endswith("/stream")) or each["operationId"] == "sync"
}


def full_disk(execute, sql, parameters, many, context):
    if sql.startswith(("INSERT", "UPDATE", "DELETE", "WITH appended")):
        raise OperationalError("database or disk is full")
    return execute(sql, parameters, many, context)


def status_on_a_full_disk(caller, method, path):
    Token.objects.update(last_used_at=timezone.now() - timedelta(days=2))  # so that this use is one to note
    with connection.execute_wrapper(full_disk):
        return caller.call(method, path).status_code


def test_every_read_works_on_a_full_disk():
    world, statuses = World(random.Random(13), None), {}
    webpush.public_key()  # a migration stores the key, but tests empty the tables
    assert world.running.id != world.ended.id  # matches that used up the seed which the profile showed
    for name, (method, path) in READS.items():
        caller, parameters = world.target(name)
        query = "?q=an" if name == "searchPlayers" else ""
        statuses[name] = status_on_a_full_disk(caller, method, path.format(**parameters) + query)
    assert {name: status for name, status in statuses.items() if status != 200} == {}
    assert {"getProfile", "sync"} <= statuses.keys()
    assert status_on_a_full_disk(world.anna, "POST", "/matches") == 503


def test_so_does_the_profile_of_a_sandboxs_guest_who_never_signed_in():
    assert status_on_a_full_disk(sandbox("red-1 wild", "blue-2 blue-3").seats[1], "GET", "/me") == 200
