import re
from functools import partial

from tests.support.api import Caller

PASSWORD = "four red sevens"


class Device:
    """A caller that always sends the same headers, and returns whole responses."""

    def __init__(self, token=None, player=None, **headers):
        self.token, self.player = token, player
        self._call = partial(Caller(token).call, headers=headers)

    def get(self, path):
        return self._call("GET", path)

    def delete(self, path):
        return self._call("DELETE", path)

    def post(self, path, /, **body):
        return self._call("POST", path, body)

    def patch(self, path, /, **body):
        return self._call("PATCH", path, body)


def signed_in(response, **headers):
    assert response.status_code == 201, response.content
    return Device(**response.json(), **headers)


def sign_up(username="anna", **fields):
    return signed_in(Device().post("/players", username=username, password=PASSWORD, **fields))


def sign_in(username="anna", password=PASSWORD):
    return Device().post("/tokens", username=username, password=password)


def guest(**fields):
    return signed_in(Device().post("/guests", **fields))


def refusal(response):
    """The status and code; for `invalid`, the fields that it names."""
    problem = response.json()
    return sorted(problem["errors"]) if problem["code"] == "invalid" else (response.status_code, problem["code"])


def link_tokens(mail):
    return re.findall(r"#token=(\S+)", mail.get_content())
