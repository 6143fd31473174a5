import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.notices.delivery import deliver_due
from players.models import AccountMail
from tests.players.people import PASSWORD, Device, guest, link_tokens, refusal, sign_in, sign_up, signed_in
from tests.support.receivers import mail_server

pytestmark = pytest.mark.django_db

ADDRESS = "anna@example.com"
NEW = "a brand new one"


@pytest.fixture
def mailbox(settings):
    with mail_server(settings) as mailbox:
        yield mailbox


def mailed_token(mailbox):
    assert deliver_due() == 1
    (token,) = link_tokens(mailbox.mails[-1])
    return token


def reset_token(mailbox):
    deliver_due()
    assert Device().post("/password-resets", email=ADDRESS.upper()).status_code == 202
    return mailed_token(mailbox)


def reset(token):
    return Device().post("/password-resets/confirm", token=token, password=NEW)


def let_pass(monkeypatch, **duration):
    later = time.time() + timedelta(**duration).total_seconds()
    monkeypatch.setattr("django.core.signing.time.time", lambda: later)


def test_the_mailed_link_confirms_the_address(mailbox, settings):
    anna = sign_up(email=ADDRESS)
    assert mailbox.mails == []

    token = mailed_token(mailbox)

    assert mailbox.mails[0].recipients == [ADDRESS]
    assert f"{settings.UNO13_PUBLIC_URL}/confirm-email#token={token}" in mailbox.mails[0].get_content()
    assert [Device().post("/email-confirmations", token=token).status_code for _ in range(2)] == [204, 204]
    assert anna.get("/me").json()["email_confirmed"] is True


def test_a_new_address_needs_its_own_confirmation(mailbox):
    anna = sign_up(email=ADDRESS)
    old = mailed_token(mailbox)
    Device().post("/email-confirmations", token=old)

    assert anna.patch("/me", email="new@example.com").json()["email_confirmed"] is False

    assert refusal(Device().post("/email-confirmations", token=old)) == ["token"]
    assert Device().post("/email-confirmations", token=mailed_token(mailbox)).status_code == 204
    assert mailbox.mails[-1].recipients == ["new@example.com"]


def test_the_confirmation_can_be_asked_for_again_while_it_is_needed(mailbox):
    anna = sign_up(email=ADDRESS)
    deliver_due()

    assert anna.post("/me/email-confirmation").status_code == 202
    Device().post("/email-confirmations", token=mailed_token(mailbox))
    assert anna.post("/me/email-confirmation").status_code == 202
    assert deliver_due() == 0
    assert refusal(guest().post("/me/email-confirmation")) == ["email"]


def test_mails_are_in_the_language_of_the_profile_or_else_of_the_request(mailbox):
    browser = Device(**{"Accept-Language": "lv"})
    anna = signed_in(browser.post("/players", username="Jānis", password=PASSWORD, email=ADDRESS))
    deliver_due()
    anna.patch("/me", language="lv")
    reset_token(mailbox)

    assert [mail["Subject"] for mail in mailbox.mails] == ["Apstiprini savu adresi UNO13", "UNO13 paroles atjaunošana"]
    assert "Jānis" in mailbox.mails[1].get_content()


def test_a_mail_that_the_server_turns_away_is_tried_again(mailbox):
    sign_up(email=ADDRESS)
    mailbox.refusal = "451 Busy"
    assert deliver_due() == 0
    assert AccountMail.objects.get().last_error == "The mail server refused the message (451)."

    mailbox.refusal = None
    AccountMail.objects.update(due_at=timezone.now())

    assert deliver_due() == 1


def test_changing_the_password_ends_the_other_tokens():
    laptop, phone = sign_up(), signed_in(sign_in())

    assert refusal(laptop.post("/me/password", current_password="wrong", password=NEW)) == (403, "bad_credentials")
    assert phone.get("/tokens").status_code == 200
    assert laptop.post("/me/password", current_password=PASSWORD, password=NEW).status_code == 204

    assert (laptop.get("/tokens").status_code, phone.get("/tokens").status_code) == (200, 401)
    assert (sign_in(password=NEW).status_code, sign_in().status_code) == (201, 403)


def test_guessing_the_current_password_counts_as_signing_in(rate_limits):
    anna = sign_up()
    rate_limits(signin_account="1/hour")

    assert [anna.post("/me/password", current_password="x", password=NEW).status_code for _ in range(2)] == [403, 429]


def test_a_reset_link_works_once_and_ends_every_old_token(mailbox):
    old = sign_up(email=ADDRESS)
    token = reset_token(mailbox)

    new = signed_in(reset(token))

    assert new.player == old.player | {"email_confirmed": True}
    assert (new.get("/tokens").status_code, old.get("/tokens").status_code) == (200, 401)
    assert (sign_in(password=NEW).status_code, sign_in().status_code) == (201, 403)
    assert refusal(reset(token)) == ["token"]


def test_a_reset_link_lasts_two_hours(mailbox, monkeypatch):
    sign_up(email=ADDRESS)
    token = reset_token(mailbox)

    let_pass(monkeypatch, hours=2, seconds=5)

    assert refusal(reset(token)) == ["token"]


def test_a_reset_link_dies_with_the_address_that_it_went_to(mailbox):
    anna = sign_up(email=ADDRESS)
    token = reset_token(mailbox)

    anna.patch("/me", email="new@example.com")

    assert refusal(reset(token)) == ["token"]


def test_no_other_text_resets_a_password(mailbox):
    sign_up(email=ADDRESS)
    confirmation, real = mailed_token(mailbox), reset_token(mailbox)

    for token in (confirmation, real[:-1], real[1:], "x", "...", "ā.ā.ā.ā"):
        assert refusal(reset(token)) == ["token"]


def test_asking_for_a_reset_does_the_same_work_whether_or_not_the_address_has_an_account(mailbox):
    sign_up(email=ADDRESS)
    deliver_due()
    seen = []
    for address in (ADDRESS, "nobody@example.com"):
        with CaptureQueriesContext(connection) as queries:
            response = Device().post("/password-resets", email=address)
        seen.append((response.status_code, response.content, [query["sql"].split("(")[0] for query in queries]))

    assert seen == [(202, b"", ['INSERT INTO "players_accountmail" '])] * 2
    assert deliver_due() == 1
    assert [mail.recipients for mail in mailbox.mails] == [[ADDRESS], [ADDRESS]]


def test_accounts_that_share_an_address_each_get_a_link(mailbox):
    sign_up("anna", email=ADDRESS)
    sign_up("bruno", email=ADDRESS)
    deliver_due()

    Device().post("/password-resets", email=ADDRESS)
    deliver_due()

    assert [reset(token).json()["player"]["username"] for token in link_tokens(mailbox.mails[-1])] == ["anna", "bruno"]


def test_mails_are_limited_by_address_and_by_player(rate_limits):
    rate_limits(mail="2/hour")
    anna = sign_up()

    assert [Device().post("/password-resets", email=ADDRESS).status_code for _ in range(3)] == [202, 202, 429]
    assert [anna.patch("/me", email=f"{n}@example.com").status_code for n in range(3)] == [200, 200, 429]
    assert anna.get("/me").json()["email"] == "1@example.com"
