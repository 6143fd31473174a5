"""Signing up and in, the pages that mails link to, and the settings."""

import json
import re

from playwright.sync_api import expect

from players.models import NOTICE_KINDS
from tests.support.browser import PHONE
from tests.support.receivers import PushBrowser, web_receiver
from tests.support.server import Site
from tests.support.services import wait_until
from tests.support.streams import Remote
from tests.web.conftest import PASSWORD
from tests.web.looking import assert_presentable, button, heading, link


def mailed_link(server, address, path):
    pattern = rf"To: {re.escape(address)}\n(?:(?!\nTo: ).)*?({path}#token=\S+)"
    return wait_until(lambda: re.search(pattern, server.log, re.DOTALL), what="the mail")[1]


def test_a_guest_signs_up_confirms_the_address_and_later_resets_the_password(visit, server):
    guest = Remote.guest(server)
    page = visit("/sign-up", guest, viewport=PHONE)
    page.console.allow("status of 40[03]")
    page.get_by_label("Your name").fill("Jānis")
    page.get_by_label("Username").fill("jānis")
    page.get_by_label("Password").fill("short")
    page.get_by_label("Email").fill("janis@example.com")
    button(page, "Sign up").click()
    expect(page.get_by_label("Password")).to_have_attribute("aria-invalid", "true")
    assert_presentable(page)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(heading(page, "Hello, Jānis!")).to_be_visible()

    page.goto("/confirm-email")
    expect(page.get_by_role("alert")).to_contain_text("This link is incomplete")
    page.goto(mailed_link(server, "janis@example.com", "/confirm-email"))
    expect(page.get_by_text("Your address is confirmed.")).to_be_visible()
    profile = guest.get("/me")
    assert (profile["username"], profile["email_confirmed"]) == ("jānis", True)

    link(page, "Settings").click()
    button(page, "Sign out").click()
    link(page, "Sign in").click()
    page.get_by_text("Forgot your password?").click()
    page.get_by_label("Email").fill("janis@example.com")
    button(page, "Send me a link").click()
    expect(page.get_by_text("a link is on its way")).to_be_visible()
    reset_link = mailed_link(server, "janis@example.com", "/reset-password")
    page.goto(reset_link)
    expect(page.get_by_label("Username")).to_have_value("jānis")
    page.get_by_label("New password").fill("five blue eights")
    assert_presentable(page)
    button(page, "Set the password").click()
    expect(heading(page, "Hello, Jānis!")).to_be_visible()
    Remote(server).post("/tokens", {"username": "janis@example.com", "password": "five blue eights"}, 201)
    page.goto(reset_link)
    expect(page.get_by_role("alert")).to_contain_text("used or out of date")
    expect(page.get_by_label("New password")).to_have_count(0)


def test_changing_the_address_asks_for_the_password(visit, account):
    anna = account("Anna")
    page = visit("/settings", anna, viewport=PHONE)
    page.console.allow("status of 403")
    form = page.locator("form", has=page.get_by_label("Your name"))
    expect(form.get_by_label("Email")).to_be_visible()
    expect(form.get_by_label("Current password")).to_have_count(0)

    form.get_by_label("Email").fill("moved@example.com")
    form.get_by_label("Current password").fill("a wrong guess")
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("password is wrong")
    assert_presentable(page)
    form.get_by_label("Current password").fill(PASSWORD)
    button(form, "Save").click()

    expect(form.get_by_label("Current password")).to_have_count(0)
    assert anna.get("/me")["email"] == "moved@example.com"


def test_a_dead_token_asks_for_a_sign_in_which_leads_back_and_keeps_the_language(visit, account):
    anna = account("Anna")
    anna.patch("/me", {"language": "lv"})
    anna.delete("/tokens/current")
    page = visit("/settings", anna)
    page.console.allow("status of 40[13]")

    expect(heading(page, "You were signed out")).to_be_visible()
    link(page.get_by_role("main"), "Sign in").click()
    page.get_by_label("Username").fill(anna.profile["username"])
    page.get_by_label("Password").fill("a wrong guess")
    button(page, "Sign in").click()
    expect(page.get_by_role("alert")).to_contain_text("password")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    expect(heading(page, "Iestatījumi")).to_be_visible()
    button(page, "EN: English").click()
    expect(heading(page, "Settings")).to_be_visible()


def test_settings_are_saved_and_an_account_can_be_downloaded_and_deleted(visit, account):
    anna = account("Anna")
    page = visit("/settings", anna, viewport=PHONE, timezone_id="Europe/Riga")

    button(page, "Notify me by email").click()
    page.get_by_text("Tell me when…").click()
    page.get_by_role("switch", name="I am invited").uncheck()
    page.get_by_role("switch", name="A match is over").uncheck()
    page.get_by_role("switch", name="Jump in whenever I can").check()
    page.get_by_role("switch", name="Keep quiet hours").check()
    page.get_by_label("From", exact=True).fill("22:30")
    button(page, "Save").last.click()
    expect(page.get_by_text("Saved")).to_be_visible()
    page.get_by_label("Days away").fill("3")
    button(page, "Start my vacation").click()
    expect(page.get_by_text("You have 27 days left.")).to_be_visible()
    assert_presentable(page)

    profile = wait_until(lambda: (profile := anna.get("/me"))["orders"]["jump_in"] and profile)
    assert (profile["time_zone"], profile["quiet_hours"]) == ("Europe/Riga", {"start": "22:30", "end": "07:00"})
    kept = set(NOTICE_KINDS) - {"invited", "match_over"}
    wait_until(lambda: set(anna.get("/me/channels")["results"][0]["kinds"]) == kept)
    button(page, "End my vacation").click()
    expect(button(page, "Start my vacation")).to_be_visible()

    with page.expect_download() as download:
        button(page, "Download my data").click()
    assert anna.profile["email"] in download.value.path().read_text()

    button(page, "Delete my account").click()
    button(page.get_by_role("dialog"), "Delete my account").click()
    expect(link(page, "Sign up")).to_be_visible()
    anna.get("/me", 401)


def test_a_push_notice_goes_from_the_server_to_a_notification(visit, server):
    """All but the browser maker's push service, for which a receiver on loopback stands in."""
    anna = Remote.guest(server)
    with web_receiver() as service:
        device = PushBrowser(service.url)
        page = visit("/settings", anna, permissions=["notifications"], locale="lv")
        page.evaluate(
            "given => { PushManager.prototype.subscribe = async () => ({ toJSON: () => given }) }", device.subscription
        )
        button(page, "Paziņot šajā ierīcē").click()
        expect(page.get_by_role("switch", name="Šī ierīce")).to_be_checked()

        host = Remote.guest(server)
        host.patch("/me", {"display_name": "Bruno"})
        match_id = host.create(invite=[anna.id])["id"]
        notice = device.read(wait_until(lambda: service.calls)[0])

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and registrations)  # events arrive only during a call
    push = {"origin": server.url, "registrationId": registrations[0]["registrationId"], "data": json.dumps(notice)}
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(({ body, data }) => [body, data.path])"""

    # Chromium loses a notification if getNotifications() is called while it is being shown, so the look comes after.
    [worker] = page.context.service_workers
    worker.evaluate("""() => {
        const show = registration.showNotification.bind(registration);
        registration.showNotification = (...given) => show(...given).then(() => (self.hasShown = true));
    }""")
    devtools.send("ServiceWorker.deliverPushMessage", push)
    wait_until(lambda: worker.evaluate("self.hasShown"), what="the notification")

    assert page.evaluate(shown) == [["Bruno: Tevi aicina uz spēli.", f"/m/{match_id}"]]


def test_a_guest_who_never_chose_a_name_goes_by_the_username(visit, server):
    page = visit("/sign-up", Remote.guest(server))
    expect(page.get_by_text("Already have an account? Sign in")).to_be_visible()
    page.get_by_label("Username").fill("namesake")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(heading(page, "Hello, namesake!")).to_be_visible()


def test_a_suspended_guest_is_told_and_keeps_the_seat_for_afterwards(position, sit, server):
    table = position("red-1 red-2", "red-3 red-4")
    guest_id = table.seats[0].get("/me")["id"]

    def set_suspended(value):
        server.site.run("shell", "--command", f"Player.objects.filter(pk='{guest_id}').update(suspended={value})")

    page = sit(table)
    page.console.allow("status of 403")
    expect(button(page, "red 1")).to_be_visible()
    set_suspended(True)
    expect(heading(page, "This account is suspended")).to_be_visible()
    page.reload()
    expect(heading(page, "This account is suspended")).to_be_visible()
    set_suspended(False)
    button(page, "Try again").click()
    expect(button(page, "red 1")).to_be_visible()


def test_the_link_to_an_ended_match_asks_nobody_to_join(visit, server):
    host = Remote.guest(server)
    match = host.create()
    host.post(f"/matches/{match['id']}/leave", expect=204)
    page = visit(f"/j/{match['join_code']}")
    expect(heading(page, "This match has ended")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)


def test_production_with_no_mail_says_so_and_logs_no_link(new_page):
    production = {"UNO13_ENV": "production", "UNO13_SECRET_KEY": "k" * 50, "UNO13_SANDBOX": "0"}
    with Site(**production, UNO13_PUBLIC_URL="https://127.0.0.1") as site:
        server = site.start("serve")
        page = new_page(base_url=server.url, extra_http_headers={"X-Forwarded-Proto": "https"})
        page.goto("/sign-in")
        page.get_by_text("Forgot your password?").click()
        expect(page.get_by_text("This server is not set up to send mail. Ask those")).to_be_visible()
        expect(button(page, "Send me a link")).to_have_count(0)

        Remote(server).post("/players", {"username": "anna", "password": PASSWORD, "email": "anna@example.com"}, 201)
        assert Remote(server).post("/password-resets", {"email": "anna@example.com"}, 409)["code"] == "mail_not_set_up"
        page.close()
        server.stop()
        assert "Mail is not set up" in server.log
        assert "#token=" not in server.log
