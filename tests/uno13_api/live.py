"""Talking to a real server."""

import http.client
import json
import socket

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.services import wait_until

METRICS_TOKEN = "for-the-scraper"
ACCOUNT = {"username": "Līga", "password": "four red sevens"}

_client = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
request = _client.request


def call(server, method, path, body=None, *, token=None, expect=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    response = request(method, f"{server.url}/api/v1{path}", json=body, headers=headers)
    if expect is None:
        return response
    assert response.status_code == expect, response.text
    return response.json()


def page(server, path):
    return request("GET", f"{server.url}{path}")


def begin_upload(server, head, path="/api/v1/guests"):
    """A socket on which a POST has been sent as far as the end of its headers."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n{head}\r\n\r\n".encode())
    return connection


def read_reply(connection):
    with connection:
        response = http.client.HTTPResponse(connection)
        response.begin()
        return response.status, json.loads(response.read())


def metric(server, name, **labels):
    text = request("GET", f"{server.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


class LiveMatch:
    """Two new guests at a table."""

    def __init__(self, server, **settings):
        self.tokens = [call(server, "POST", "/guests", expect=201)["token"] for _ in range(2)]
        created = call(server, "POST", "/matches", {"size": 2, **settings}, token=self.tokens[0], expect=201)
        call(server, "POST", "/join", {"code": created["join_code"]}, token=self.tokens[1], expect=200)
        self.path = f"/matches/{created['id']}"

    def views(self, server):
        views = [call(server, "GET", self.path, token=token, expect=200) for token in self.tokens]
        return [view | {"server_time": None} for view in views]

    def log(self, server):
        return call(server, "GET", f"{self.path}/moves?limit=500", token=self.tokens[0], expect=200)["results"]

    def play(self, server, moves=1):
        for _ in range(moves):
            token, view = next(
                (token, view)
                for token, view in zip(self.tokens, self.views(server), strict=True)
                if view["you"]["seat"] == view["partija"]["turn"]
            )
            call(server, "POST", f"{self.path}/moves", view["you"]["legal_moves"][0], token=token, expect=201)

    def wait_for_a_timeout(self, server):
        wait_until(lambda: any(entry["by"] == "timeout" for entry in self.log(server)), what="a timeout")
