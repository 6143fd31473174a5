"""A disk that is really full: a small tmpfs, which only the server's own mount namespace has."""

import errno
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.server import UNO13, Site

UNSHARE = ["unshare", "--user", "--map-root-user", "--mount"]
MOUNT = 'mkdir "$UNO13_DATA_DIR" && mount -t tmpfs -o size=16m tmpfs "$UNO13_DATA_DIR" && exec "$@"'


def has_namespaces():
    return shutil.which("unshare") and subprocess.run([*UNSHARE, "true"], capture_output=True).returncode == 0


def fill(path):
    with path.open("wb", buffering=0) as ballast, pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
        ballast.writelines(bytes(4096) for _ in range(5000))


@pytest.mark.skipif(not has_namespaces(), reason="needs Linux's user namespaces")
def test_on_a_full_disk_writes_get_503_and_the_server_carries_on_once_there_is_room():
    with Site(program=[*UNSHARE, "sh", "-c", MOUNT, "sh", *UNO13], UNO13_METRICS_TOKEN="secret") as site:
        server = site.start("serve")
        ballast = Path(f"/proc/{server.popen.pid}/root{site.data_dir}/ballast")
        with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60) as client:
            token = client.post("/players", json={"username": "anna", "password": "four red sevens"}).json()["token"]
            client.headers["Authorization"] = f"Bearer {token}"

            def create(key):
                return client.post("/matches", json={"bots": ["easy"]}, headers={"Idempotency-Key": str(key)})

            assert create("first").status_code == 201  # which uses up the seed that the profile showed
            fill(ballast)
            # SQLite may have room left within its own files.
            made, refusal = next((key, reply) for key in range(200) if (reply := create(key)).status_code != 201)
            assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
            assert "Retry-After" in refusal.headers
            # Each is a new series of metrics, and together they need more than a page.
            paths = ("/me", "/push-key", "/matches", "/phrases", "/seeks", "/clubs")
            assert {client.get(path).status_code for path in paths} == {200}

            ballast.unlink()
            assert create(made).status_code == 201
            assert len(client.get("/matches?limit=100").json()["results"]) == min(made + 2, 100)
            client.get("/phrases")
            metrics = client.get(f"{server.url}/metrics", headers={"Authorization": "Bearer secret"}).text

    (count,) = (line for line in metrics.splitlines() if "seconds_count" in line and "/phrases" in line)
    assert count.endswith(" 2.0")
