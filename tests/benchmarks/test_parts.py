"""One quick run of every part. Its figures mean nothing, so no test asks whether a target was met."""

import re
import subprocess
import sys

import pytest

from tests.benchmarks.__main__ import PARTS
from tests.support.server import ROOT, bare_environment

pytestmark = pytest.mark.services

# A row that each part prints only after it has measured, and checked what the server did.
ROWS = {
    "throughput": r"UNO13, one ASGI entry \| [1-9]",
    "floor": r"prepared \| [1-9]",
    "latency": r"UNO13, REST under WSGI \| [1-9]",
    "idle_streams": r"100 \| [1-9]",
    "pairing": r"100 \| all can be paired \| [^|]+ \| [1-9]",
    "tournaments": r"30 \| 5 \| 0 \| 0 \|",
    "home_screen": r"nothing changed \| 0 \| 37 \|",
    "home_page": r"/me/sync, every page( \| [\d.]+){6} \| 12",
    "lobby": r"the same, halfway down( \| [\d.]+){6} \| 2",
    "many_players": r"the second page of a search( \| [\d.]+){6} \| 2",
    "spectators": r"a club's \| ms until the last has a move \| [1-9]",
    "growth": r"move 10 of a match, then move 100 \| \d",
    "admin_pages": r"the long match \| 11 \| [1-9]",
    "deadlines": r"2 \| 20 \| \d",
}


@pytest.fixture(scope="module")
def quick_run():
    command = [sys.executable, "-m", "tests.benchmarks", "--quick"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=bare_environment(), **pipes) as process:
        try:
            output, _ = process.communicate(timeout=600)
        except subprocess.TimeoutExpired:
            process.terminate()  # a kill would leave its servers running
            output, _ = process.communicate()
    return process.returncode, output


def test_the_run_ends_well(quick_run):
    status, output = quick_run
    assert status == 0, output[-5000:]


@pytest.mark.parametrize("part", PARTS)
def test_each_part_prints_its_figures(quick_run, part):
    sections = {section.partition(":")[0]: section for section in quick_run[1].split("\n## ")[1:]}
    assert re.search(rf"^\| {ROWS[part]}", re.sub(" +", " ", sections[part]), re.MULTILINE), sections[part]
