import io
import time
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.notices.delivery import deliver_due
from players.delivery.checks import check_notice_settings
from players.models import AccountMail, Player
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


def change_address(device, address, password=PASSWORD):
    return device.patch("/me", email=address, current_password=password)


def confirm_all():
    deliver_due()
    Player.objects.exclude(email="").update(email_confirmed=True)


def reset_token(mailbox):
    confirm_all()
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

    assert change_address(anna, "new@example.com").json()["email_confirmed"] is False

    assert refusal(Device().post("/email-confirmations", token=old)) == ["token"]
    assert deliver_due() == 2
    mails = {mail.recipients[0]: mail for mail in mailbox.mails[1:]}
    assert Device().post("/email-confirmations", token=link_tokens(mails["new@example.com"])[0]).status_code == 204
    assert "has changed" in mails[ADDRESS]["Subject"]
    assert link_tokens(mails[ADDRESS]) == []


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

    change_address(anna, "new@example.com")

    assert refusal(reset(token)) == ["token"]


def test_no_other_text_resets_a_password(mailbox):
    sign_up(email=ADDRESS)
    confirmation, real = mailed_token(mailbox), reset_token(mailbox)

    for token in (confirmation, real[:-1], real[1:], "x", "...", "ā.ā.ā.ā"):
        assert refusal(reset(token)) == ["token"]


def test_asking_for_a_reset_does_the_same_work_whether_or_not_the_address_has_an_account(mailbox):
    sign_up(email=ADDRESS)
    confirm_all()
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
    confirm_all()

    Device().post("/password-resets", email=ADDRESS)
    deliver_due()

    assert [reset(token).json()["player"]["username"] for token in link_tokens(mailbox.mails[-1])] == ["anna", "bruno"]


def test_mails_are_limited_by_address_and_by_player(rate_limits):
    rate_limits(mail="2/hour")
    anna = sign_up()

    assert [Device().post("/password-resets", email=ADDRESS).status_code for _ in range(3)] == [202, 202, 429]
    assert [change_address(anna, f"{n}@example.com").status_code for n in range(3)] == [200, 200, 429]
    assert anna.get("/me").json()["email"] == "1@example.com"


@pytest.mark.parametrize(("old", "new"), [(ADDRESS, "thief@example.com"), (None, "thief@example.com"), (ADDRESS, None)])
def test_a_token_alone_does_not_change_the_address(old, new):
    anna = sign_up(email=old)

    assert refusal(anna.patch("/me", email=new)) == ["current_password"]
    assert refusal(change_address(anna, new, "a wrong guess")) == (403, "bad_credentials")
    assert anna.patch("/me", email=old, display_name="Anna").json()["email"] == old
    assert change_address(anna, new).json()["email"] == new


def test_a_thiefs_guesses_leave_the_owners_device_its_tries(rate_limits):
    owner, thief = sign_up(), signed_in(sign_in())
    rate_limits(current_password="2/hour")

    assert [change_address(thief, ADDRESS, "guess").status_code for _ in range(3)] == [403, 403, 429]
    assert owner.post("/me/password", current_password=PASSWORD, password=NEW).status_code == 204


def test_no_reset_link_goes_to_an_unconfirmed_address(mailbox):
    sign_up(email=ADDRESS)
    deliver_due()

    assert Device().post("/password-resets", email=ADDRESS).status_code == 202
    assert deliver_due() == 0


def test_a_reset_link_can_be_checked_without_using_it_up(mailbox):
    sign_up(email=ADDRESS)
    token = reset_token(mailbox)

    assert Device().post("/password-resets/check", token=token).json()["username"] == "anna"
    assert reset(token).status_code == 201
    assert refusal(Device().post("/password-resets/check", token=token)) == ["token"]


@pytest.mark.parametrize("weak", ["password", "12345678", "９０８１７２６３５４", "Annabella1", "ｐａｓｓｗｏｒｄ"])
def test_a_weak_password_is_refused_at_every_door(mailbox, weak):
    assert refusal(Device().post("/players", username="annabella", password=weak)) == ["password"]
    assert refusal(guest().patch("/me", username="annabella", password=weak)) == ["password"]
    anna = sign_up("annabella", email=ADDRESS)
    assert refusal(anna.post("/me/password", current_password=PASSWORD, password=weak)) == ["password"]
    assert refusal(Device().post("/password-resets/confirm", token=reset_token(mailbox), password=weak)) == ["password"]


def test_a_domain_keeps_its_sharp_s():
    assert sign_up(email="anna@Straße.example").player["email"] == "anna@xn--strae-oqa.example"


def test_a_confirmed_address_signs_in_in_place_of_the_username():
    anna = sign_up(email="anna@pīrāgs.example")
    assert refusal(sign_in("anna@pīrāgs.example")) == (403, "bad_credentials")
    Device().post("/players", username="bruno", password=NEW, email="anna@pīrāgs.example")
    Player.objects.update(email_confirmed=True)

    assert sign_in(" Anna@Pīrāgs.example ").json()["player"]["id"] == anna.player["id"]
    assert sign_in("anna@pīrāgs.example", NEW).json()["player"]["username"] == "bruno"
    assert refusal(sign_in("anna@pīrāgs.example", "wrong")) == (403, "bad_credentials")


def test_the_command_finds_any_spelling_refuses_weak_passwords_and_ends_every_token(monkeypatch):
    anna, typed, complaints = sign_up(), iter(["password", "password", NEW, "a slip", NEW, NEW]), io.StringIO()
    monkeypatch.setattr("getpass.getpass", lambda prompt: next(typed))

    call_command("changepassword", "ANNA", stdout=io.StringIO(), stderr=complaints)

    assert "too common" in complaints.getvalue()
    assert (anna.get("/me").status_code, sign_in(password=NEW).status_code) == (401, 201)
    with pytest.raises(CommandError, match="nobody"):
        call_command("changepassword", "nobody")


def test_with_no_mail_set_up_every_call_that_needs_it_says_so(settings):
    settings.UNO13_SENDS_MAIL = False
    anna = sign_up(email=ADDRESS)
    change_address(anna, "new@example.com")

    assert refusal(Device().post("/password-resets", email=ADDRESS)) == (409, "mail_not_set_up")
    assert refusal(anna.post("/me/email-confirmation")) == (409, "mail_not_set_up")
    assert refusal(anna.post("/me/channels", type="email")) == (409, "mail_not_set_up")
    assert not AccountMail.objects.exists()
    assert [each.id for each in check_notice_settings()] == ["players.W001"]


def test_signing_up_with_somebodys_address_does_not_keep_them_from_a_reset(rate_limits):
    rate_limits(mail="1/hour")
    sign_up(email=ADDRESS)

    assert Device().post("/password-resets", email=ADDRESS).status_code == 202
