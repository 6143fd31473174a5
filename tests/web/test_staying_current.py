"""Many tabs, a restored server, and a push subscription that ends."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Table
from tests.support.receivers import PushBrowser
from tests.support.server import Site
from tests.support.services import wait_until
from tests.support.streams import Remote
from tests.web.looking import button, card

# Headless Chromium shows every tab, so here a tab is told when it is hidden.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# No push service can be reached, so the page and the worker each get a stand-in for their side of one.
PUSH_SERVICE = """([given, key]) => {
    const bytes = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt());
    const made = (json, key) => ({
        endpoint: json.endpoint, toJSON: () => json, options: { applicationServerKey: bytes(key) },
        unsubscribe: async () => (current = null),
    });
    let current = key && made(given.shift(), key);
    PushManager.prototype.getSubscription = async () => current;
    PushManager.prototype.subscribe = async (asked) => (current ||= made(given.shift(), asked.applicationServerKey));
}"""


def test_hidden_tabs_hold_no_connection_and_catch_up_when_shown(position, sit):
    table = position("red-1 red-2 red-3", "red-6 red-7 red-8")
    first = tab = sit(table)
    for _ in range(7):
        expect(card(tab, "red 1")).to_be_visible()
        tab.evaluate(HIDE, True)
        tab = first.context.new_page()
        with tab.expect_response("**/stream?*"):
            tab.goto(f"/m/{table.id}")

    card(tab, "red 1").click()
    expect(card(tab, "red 1")).to_have_count(0)

    first.evaluate(HIDE, False)
    expect(card(first, "red 1")).to_have_count(0, timeout=15_000)  # sooner than the page's own check


@pytest.mark.parametrize("level", [False, True])
def test_the_table_starts_afresh_when_the_server_is_restored(new_page, level):
    with Site() as site:
        server = site.start("serve")
        body = {"hands": [["red-1", "red-2", "red-3"], ["red-6", "red-7", "red-8"]], "top": "red-5"}
        made = Remote(server).post("/sandbox/matches", body, 201)
        table = Table(made["match_id"], [Remote(server, token) for token in made["tokens"]])
        site.run("backup", "copy")
        table.move(0, {"type": "play", "card": "red-1"})
        stored = [{"name": "uno13.token", "value": f'"{made["tokens"][0]}"'}]
        page = new_page(storage_state={"origins": [{"origin": server.url, "localStorage": stored}]})
        page.console.allow("ERR_")
        page.goto(f"{server.url}/m/{table.id}")
        expect(card(page, "red 2")).to_be_visible()
        page.evaluate(HIDE, True)

        server.kill()
        site.run("restore", "copy")
        server.start()
        if level:
            table.move(0, {"type": "play", "card": "red-2"})
        page.evaluate(HIDE, False)

        expect(card(page, "red 1")).to_be_visible(timeout=15_000)
        expect(card(page, "red 2")).to_have_count(0 if level else 1)


@pytest.mark.parametrize("cause", ["the browser ends it", "the key changes"])
def test_a_push_subscription_that_ends_is_replaced_and_keeps_its_kinds(visit, server, cause):
    def channels():
        return [(each["url"], each["kinds"]) for each in anna.get("/me/channels")["results"]]

    anna = Remote.guest(server)
    old, new = (PushBrowser(f"{server.url}/push/{name}").subscription for name in ("old", "new"))
    page = visit("/settings", anna, permissions=["notifications"])
    page.evaluate(PUSH_SERVICE, [[old], None])
    button(page, "Notify me on this device").click()
    expect(page.get_by_role("switch", name="This device")).to_be_checked()
    (channel,) = anna.get("/me/channels")["results"]
    anna.patch(f"/me/channels/{channel['id']}", {"kinds": ["invited"]})

    (worker,) = page.context.service_workers
    if cause == "the key changes":
        worker.evaluate(PUSH_SERVICE, [[old, new], "AAAA"])
        page.reload()
    else:
        worker.evaluate(PUSH_SERVICE, [[new], None])
        worker.evaluate("""() => {
            const event = Object.assign(new Event("pushsubscriptionchange"), { waitUntil() {} });
            self.dispatchEvent(event);
        }""")

    wait_until(lambda: page.title() and channels() == [(new["endpoint"], ["invited"])], seconds=30)
    page.reload()
    (renewed,) = anna.get("/me/channels")["results"]
    wait_until(lambda: renewed["id"] in page.evaluate("localStorage['uno13.push-channel']"), seconds=30)
