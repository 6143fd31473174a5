"""The example client, built on types that openapi-typescript makes from the served schema."""

import json
import shutil
import subprocess

import pytest

from tests.schema.served import served
from tests.support.server import ROOT, Site

# Compiled along with the example. The compiler fails on an expected error that does not happen.
TYPE_CHECKS = """
import type { Schemas } from "./client.js";

declare const you: Schemas["You"], orders: Schemas["Orders"], event: Schemas["Event"];
export const postable: Schemas["Move"][] = you.legal_moves;
export const unchanged: Schemas["SetOrdersRequest"] = orders;
export const card: Schemas["Card"] | null = event.type === "played" ? event.card : null;
// @ts-expect-error: not every event has a card
event.card;
// @ts-expect-error: a play needs a card
export const bare: Schemas["Move"] = { type: "play" };
// @ts-expect-error: there is no such card
export const unknown: Schemas["Move"] = { type: "play", card: "red-11" };
// @ts-expect-error: only the server makes a timeout
export const timeout: Schemas["Move"] = { type: "timeout" };
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js 20 or newer, and npm")
def test_the_example_client_passes_the_type_checker_and_plays_a_match_to_its_end(tmp_path):
    example = tmp_path / "examples" / "typescript"
    leftovers = shutil.ignore_patterns("node_modules", "dist", "schema.d.ts")
    shutil.copytree(ROOT / "examples" / "typescript", example, ignore=leftovers)
    (example / "checks.ts").write_text(TYPE_CHECKS)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "openapi-exact.json").write_text(json.dumps(served()))

    installed = run(example, "npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--fetch-retries=0")
    if installed.returncode and "npm error network" in installed.stderr:
        pytest.skip("needs to reach the npm registry")
    assert installed.returncode == 0, installed.stderr
    with Site() as site:
        server = site.start("serve", wait=False)
        built = run(example, "npm", "run", "build")
        assert built.returncode == 0, built.stdout + built.stderr
        server.wait_until_up()
        played = run(example, "npm", "start", "--", server.url)
    assert played.returncode == 0, played.stderr
    assert "Seat 0 plays" in played.stdout
    assert played.stdout.count("The match is finished.") == 1
