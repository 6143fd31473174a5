"""Real Chromium, driven by Playwright. Import both fixtures into a conftest.py:

    from tests.support.browser import chromium, new_page  # noqa: F401

    def test_it_opens(new_page):
        page = new_page(base_url=server.url, viewport=PHONE)
        page.goto("/")
        assert_accessible(page)

A test fails if any of its pages logs an error or a warning. One that causes some on purpose says so:
`page.console.allow("status of 404")`.
"""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 30_000

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def chromium_or_skip():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip(f"needs a browser on PATH: one of {', '.join(NAMES)}")
    return path


@pytest.fixture(scope="module")
def chromium():
    """One browser a module, not a run: while Playwright lives, this thread has a running event loop."""
    path = chromium_or_skip()
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # else the ORM takes that loop for async code, and refuses
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Console:
    """A page's errors, warnings and uncaught exceptions. Chromium counts a failed request as an error."""

    def __init__(self, page):
        self.lines, self.allowed = [], []
        page.on("console", self._on_message)
        page.on("pageerror", lambda error: self.lines.append(f"uncaught: {error.stack or error}"))

    def _on_message(self, message):
        if message.type in ("error", "warning"):
            self.lines.append(f"{message.text} ({message.location.get('url')})")

    def allow(self, pattern):
        self.allowed.append(pattern)

    def complaints(self):
        return [line for line in self.lines if not any(re.search(pattern, line) for pattern in self.allowed)]


@pytest.fixture
def new_page(chromium):
    """Opens a page with cookies and storage of its own. It takes the options of Playwright's `new_context`."""
    pages = []

    def open_page(**options):
        context = chromium.new_context(**{"viewport": DESKTOP, "locale": "en-GB"} | options)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.console = Console(page)
        pages.append(page)
        return page

    yield open_page
    complaints = [line for page in pages for line in page.console.complaints()]
    for page in pages:
        page.context.close()
    assert not complaints, "\n".join(complaints)


def assert_accessible(page):
    """axe finds nothing serious or critical."""
    # Unless told not to, axe fetches the style sheets again, which a strict Content-Security-Policy reports.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)
