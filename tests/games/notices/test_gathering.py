import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions.sweep import sweep
from games.models import Notice
from games.notices.delivery import deliver_due
from players.models import Player
from tests.support.api import guest

pytestmark = pytest.mark.django_db

DAY = 86400


@pytest.fixture
def anna(mailbox):
    anna = guest()
    Player.objects.filter(id=anna.id).update(email="anna@example.com", email_confirmed=True)
    anna.post("/me/channels", {"type": "email", "kinds": ["your_turn", "time_low"]}, 201)
    return anna


@pytest.fixture
def wait(monkeypatch):
    def let_pass(**span):
        later, now = timedelta(**span), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + later)
        sweep()

    return let_pass


def match_waiting_for(anna, seconds=DAY):
    other = guest()
    made = other.create(invite=[anna.id], clock={"turn_seconds": seconds, "bank_seconds": 0})
    path = f"/matches/{made['id']}"
    anna.post(f"{path}/join")
    while (view := other.get(path))["partija"]["turn"] == view["you"]["seat"]:
        other.post(f"{path}/moves", view["you"]["legal_moves"][-1], 201)
    return made["id"]


def matches_in(mail):
    return sorted(re.findall(r"/m/(\S+)", mail.get_content()))


def test_one_mail_covers_every_match_that_waits(anna, mailbox):
    matches = [match_waiting_for(anna) for _ in range(6)]
    anna.post(f"/matches/{matches.pop()}/moves", {"type": "resign"}, 201)

    deliver_due()

    (mail,) = mailbox.mails
    assert (mail["Subject"], matches_in(mail)) == ("UNO13: Several matches are waiting for you", sorted(matches))
    assert Notice.objects.filter(status="sent").count() == 5
    assert not Notice.objects.filter(status="pending")


def test_while_a_mail_is_unanswered_later_turns_share_the_next(anna, mailbox, wait):
    matches = []
    for _ in range(3):
        matches.append(match_waiting_for(anna))
        deliver_due()
        wait(hours=1)
    assert len(mailbox.mails) == 1

    wait(hours=2, minutes=1)
    deliver_due()
    wait(hours=5)
    deliver_due()

    assert [matches_in(mail) for mail in mailbox.mails] == [matches[:1], sorted(matches)]


def test_after_an_answered_mail_the_next_comes_at_once(anna, mailbox):
    first = match_waiting_for(anna)
    deliver_due()
    anna.post(f"/matches/{first}/moves", {"type": "resign"}, 201)
    second = match_waiting_for(anna)

    deliver_due()

    assert [matches_in(mail) for mail in mailbox.mails] == [[first], [second]]


def test_a_short_turn_is_told_in_time_and_low_time_at_once(anna, mailbox, wait):
    match_waiting_for(anna)
    deliver_due()
    short = match_waiting_for(anna, seconds=3600)
    assert deliver_due() == 0

    wait(minutes=16)
    assert deliver_due() == 1
    wait(minutes=33)
    assert deliver_due() == 1

    assert re.search(rf"Your time is running low:\s+\S+/m/{short}", mailbox.mails[2].get_content())


def test_a_mail_that_failed_loses_no_match_and_stays_one_mail(anna, mailbox, wait):
    matches = [match_waiting_for(anna) for _ in range(3)]
    mailbox.refusal = "451 Busy"
    assert deliver_due() == 0

    mailbox.refusal = None
    wait(minutes=3)
    deliver_due()

    assert [matches_in(mail) for mail in mailbox.mails] == [sorted(matches)]
    assert not Notice.objects.filter(status="pending")
