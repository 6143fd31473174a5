import pytest

from tests.support.receivers import mail_server, web_receiver


@pytest.fixture
def receiver(settings):
    settings.UNO13_LOOPBACK_RECEIVERS = True
    with web_receiver() as receiver:
        yield receiver


@pytest.fixture
def mailbox(settings):
    with mail_server(settings) as mailbox:
        yield mailbox
