"""The manual does what it says."""

import json
import re
import subprocess

import pytest

from tests.support.server import ROOT, Site

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_walk_leads_from_sign_up_to_a_first_move():
    section = (ROOT / "README.md").read_text().partition("## From sign-up to a first move")[2]
    walk = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    with Site(UNO13_SANDBOX="0", UNO13_RATE_LIMITS="on") as site:
        script = walk.replace("http://127.0.0.1:8000", site.start("serve").url)
        done = subprocess.run(["sh", "-e", "-c", script], capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    reply = json.loads(done.stdout)
    first = reply["moves"][0]
    assert (first["version"], first["seat"], first["by"]) == (reply["move_version"], 0, "player")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_manual_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor
