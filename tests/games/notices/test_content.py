from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from games.engine import CARD_NAMES
from games.models import Notice
from games.notices import content
from games.notices.delivery import deliver_due
from players.models import NOTICE_KINDS, Player
from tests.games.notices.tables import channel_of, play, red_table
from tests.players.people import link_tokens
from tests.support.api import Caller

pytestmark = pytest.mark.django_db

ADDRESS = "janis@example.com"


def ask_for_mail(caller, mailbox, *, confirm=True, **headers):
    caller.patch("/me", {"email": ADDRESS, "display_name": "Jānis"})
    deliver_due()
    (token,) = link_tokens(mailbox.mails.pop())
    if confirm:
        Caller().post("/email-confirmations", {"token": token}, 204)
    caller.post("/me/channels", {"type": "email"}, 201, headers=headers)


@pytest.fixture
def mailed(mailbox):
    """A table whose seat 1 has just been mailed about its turn."""
    table = red_table()
    ask_for_mail(table.seats[1], mailbox)
    play(table, 0, "red-1")
    assert deliver_due() == 1
    return table


def unsubscribe_link(mailbox):
    return mailbox.mails[0]["List-Unsubscribe"].strip(" <>")


def test_a_mail_links_to_the_match_and_names_no_card(mailed, mailbox, settings):
    (mail,) = mailbox.mails
    text = mail.get_content()

    assert (mail.recipients, mail["Subject"]) == ([ADDRESS], "UNO13: It is your turn")
    assert mail["Message-ID"].startswith(f"<{Notice.objects.get().id}@")
    assert text.startswith("Hello, Jānis!")
    assert f"{settings.UNO13_PUBLIC_URL}/m/{mailed.id}" in text
    assert not [card for card in CARD_NAMES if card in text.replace(unsubscribe_link(mailbox), "")]


def test_every_kind_has_its_own_words_in_each_language(mailed):
    notice, subjects = Notice.objects.get(), set()
    for notice.kind in NOTICE_KINDS:
        for language in ("en", "lv"):
            with translation.override(language):
                subjects.add(str(content.message(notice).title))

    assert len(subjects) == 2 * len(NOTICE_KINDS)


def test_a_mail_is_in_the_language_in_which_the_channel_was_added(mailbox):
    table = red_table()
    ask_for_mail(table.seats[1], mailbox, **{"Accept-Language": "lv"})

    play(table, 0, "red-1")
    deliver_due()

    assert mailbox.mails[0]["Subject"] == "UNO13: Tavs gājiens"


def test_no_notice_goes_to_an_unconfirmed_address(mailbox):
    table = red_table()
    ask_for_mail(table.seats[1], mailbox, confirm=False)

    play(table, 0, "red-1")

    assert (deliver_due(), mailbox.mails) == (0, [])
    assert channel_of(table.seats[1])["last_error"] == "The email address is not confirmed."


def test_a_player_at_the_table_gets_no_mail_until_they_have_walked_away(mailed, mailbox, monkeypatch):
    for own, other in (("red-6", "red-2"), ("red-7", "red-3")):
        play(mailed, 1, own)
        play(mailed, 0, other)
        assert deliver_due() == 0

    later = timezone.now() + timedelta(minutes=5, seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)

    assert (deliver_due(), len(mailbox.mails)) == (1, 2)


@pytest.mark.parametrize(("refusal", "status"), [("550 No such user", "failed"), ("451 Busy", "pending")])
def test_only_a_mail_that_was_refused_for_now_is_tried_again(mailed, mailbox, refusal, status):
    mailbox.refusal = refusal
    mailed.move(0, "resign")

    assert (deliver_due(), Notice.objects.get(kind="match_over").status) == (0, status)
    assert refusal[:3] in channel_of(mailed.seats[1])["last_error"]


def test_the_unsubscribe_header_is_a_plain_link_on_the_wire(mailed, mailbox, settings):
    raw = dict(mailbox.mails[0].raw_items())

    assert raw["List-Unsubscribe"].strip().startswith(f"<{settings.UNO13_PUBLIC_URL}/unsubscribe/")
    assert raw["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert unsubscribe_link(mailbox) in mailbox.mails[0].get_content()


def test_one_post_unsubscribes_but_opening_the_link_does_not(mailed, mailbox):
    mail_program = Client(enforce_csrf_checks=True)

    assert b"<form" in mail_program.get(unsubscribe_link(mailbox)).content
    assert channel_of(mailed.seats[1])["enabled"] is True
    assert mail_program.post(unsubscribe_link(mailbox), {"List-Unsubscribe": "One-Click"}).status_code == 200

    mailed.move(0, "resign")
    assert (deliver_due(), channel_of(mailed.seats[1])["enabled"]) == (0, False)


def test_an_altered_unsubscribe_link_changes_nothing(mailed, mailbox):
    assert Client().post(unsubscribe_link(mailbox)[:-1]).status_code == 404

    assert Player.objects.get(id=mailed.seats[1].id).has_channels
