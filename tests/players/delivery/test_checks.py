import pytest
from django.core import checks

HOOK = "https://hooks.example/"


@pytest.mark.parametrize(
    ("values", "errors"),
    [
        ({"UNO13_WEBHOOK_URL": HOOK, "UNO13_WEBHOOK_SECRET": "whsec_" + "A" * 32}, []),
        ({"UNO13_WEBHOOK_URL": HOOK}, ["players.E001"]),
        (
            {"UNO13_WEBHOOK_URL": HOOK, "UNO13_WEBHOOK_SECRET": "not base64 at all, though long enough"},
            ["players.E001"],
        ),
        ({"UNO13_VAPID_PRIVATE_KEY": "nonsense"}, ["players.E002"]),
        (
            {"UNO13_PRODUCTION": True, "UNO13_LOOPBACK_RECEIVERS": True, "DEFAULT_FROM_EMAIL": "a@uno.example"},
            ["players.E003"],
        ),
    ],
)
def test_a_wrong_notice_setting_is_named_at_the_start(settings, values, errors):
    for name, value in values.items():
        setattr(settings, name, value)

    assert [message.id for message in checks.run_checks(tags=["notices"])] == errors
