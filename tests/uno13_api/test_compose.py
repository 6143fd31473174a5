"""docker-compose.yml, without a Docker engine: Compose reads it, and its commands run here as they are written."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT, site_on_services
from tests.support.services import wait_until
from tests.uno13_api.live import LiveMatch, page


@pytest.fixture(scope="module")
def services():
    for compose in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(compose[0]) and subprocess.run([*compose, "version"], capture_output=True).returncode == 0:
            config = subprocess.check_output([*compose, "config", "--format", "json"], cwd=ROOT)
            return json.loads(config)["services"]
    pytest.skip("needs Docker Compose (no engine)")


def test_everything_waits_for_the_migration_and_has_a_health_check(services):
    assert set(services) == {"migrate", "web", "worker", "notices", "beat", "postgres", "redis"}
    for name in ("web", "worker", "notices", "beat"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"migrate"}


@pytest.mark.services
def test_its_commands_serve_matches_pass_their_health_checks_and_stop_cleanly(services):
    def arguments(name):
        program, *rest = services[name]["command"]
        assert program == "uno13"
        return rest

    def healthy(name):
        kind, script = services[name]["healthcheck"]["test"]
        assert kind == "CMD-SHELL"
        env = running[name].env | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        return subprocess.run(script.replace("$$", "$"), shell=True, env=env, capture_output=True).returncode == 0

    with site_on_services() as site:
        site.run(*arguments("migrate"))
        running = {
            name: site.start(*arguments(name), UNO13_HEARTBEAT_FILE=str(site.folder / name))
            for name in ("worker", "notices", "web")
        }
        assert not healthy("worker")  # no beat, so no tasks
        running["beat"] = site.start(*arguments("beat"), UNO13_HEARTBEAT_FILE=str(site.folder / "beat"))
        web = running["web"]
        LiveMatch(web, clock={"turn_seconds": 2}).wait_for_a_timeout(web)
        wait_until(lambda: all(map(healthy, running)), what="the health checks")
        assert page(web, "/readyz").status_code == 200
        assert [process.stop() for process in running.values()] == [0] * 4
        assert not healthy("web")
