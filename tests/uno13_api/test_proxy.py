"""The manual's nginx configuration, under real nginx, before a server in production."""

import contextlib
import http.client
import json
import re
import ssl
import subprocess

import pytest

from tests.support.server import ROOT, Site, site_on_services
from tests.support.services import Service, self_signed, system_program

PRODUCTION = {
    "UNO13_ENV": "production",
    "UNO13_SECRET_KEY": "0123456789abcdef" * 4,
    "UNO13_PUBLIC_URL": "https://localhost",
    "UNO13_SANDBOX": "0",
    "UNO13_STREAMS_PER_PLAYER": "1000",
}
WHOLE, REST_LOCATIONS = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)

pytestmark = pytest.mark.services


class Nginx(Service):
    """Changes only ports and paths."""

    def __init__(self, config, web, rest=None):
        super().__init__()
        self.certificate, key = self_signed(self.folder)
        self.tls = ssl.create_default_context(cafile=self.certificate)
        temporary = "".join(
            f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        for written, here in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8000": f":{web.port}",
            ":8001": f":{rest and rest.port}",
            "/etc/ssl/uno/fullchain.pem": str(self.certificate),
            "/etc/ssl/uno/privkey.pem": str(key),
            "worker_processes auto": "worker_processes 1",  # so that one must hold every stream
            "http {": "http {" + temporary,
        }.items():
            config = config.replace(written, here)
        (self.folder / "nginx.conf").write_text(config)

    def start(self):
        command = [system_program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        ready = lambda: self.ask("GET", "/healthz").read()  # noqa: E731
        return self._launch([*command, "-g", "daemon off; pid nginx.pid;"], ready, [OSError])

    def ask(self, method, path, body=None):
        connection = http.client.HTTPSConnection("localhost", self.port, timeout=60, context=self.tls)
        connection.request(method, path, body, {"Content-Type": "application/json", "Connection": "close"})
        return connection.getresponse()

    def curl(self, path, *options):
        """The reply's HTTP version, status and body."""
        command = [
            "curl",
            "-sS",
            "--noproxy",
            "*",
            "--cacert",
            self.certificate,
            "-w",
            r"\n%{http_version} %{http_code}",
        ]
        output = subprocess.check_output([*command, *options, f"https://localhost:{self.port}{path}"], text=True)
        body, _, outcome = output.rpartition("\n")
        return outcome, body

    def ticket(self):
        token = json.loads(self.ask("POST", "/api/v1/guests", "{}").read())["token"]
        _, body = self.curl("/api/v1/stream-tickets", "-X", "POST", "-H", f"Authorization: Bearer {token}")
        return json.loads(body)["ticket"]


def test_it_speaks_http2_and_holds_more_streams_than_nginx_does_by_default():
    with Site(**PRODUCTION) as site, Nginx(WHOLE, site.start("serve")) as proxy, contextlib.ExitStack() as streams:
        path = f"/api/v1/me/stream?ticket={proxy.ticket()}"
        for _ in range(400):  # each takes two connections, and Debian's nginx.conf allows 768
            stream = streams.enter_context(proxy.ask("GET", path))
            assert (stream.status, stream.readline()[:6]) == (200, b"retry:")
        assert proxy.curl("/")[0] == "2 200"


def test_with_rest_under_wsgi_streams_and_passwords_still_reach_the_web_process():
    config, replaced = re.subn(r"location / \{.*\}", lambda _: REST_LOCATIONS, WHOLE)
    assert replaced == 1
    with site_on_services(**PRODUCTION) as site:
        site.run("migrate")
        web, rest = site.start("web"), site.start("rest")
        with Nginx(config, web, rest) as proxy:
            with proxy.ask("GET", f"/api/v1/me/stream?ticket={proxy.ticket()}") as stream:
                assert stream.status == 200
            assert proxy.ask("POST", "/api/v1/tokens", '{"username": "anna", "password": "wrong"}').status == 403
        routes = [{line.get("route") for line in each.log_lines()} for each in (web, rest)]
    assert ["/api/v1/tokens" in each for each in routes] == [True, False]
    assert ["/api/v1/guests" in each for each in routes] == [False, True]
