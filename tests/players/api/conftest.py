import pytest

from tests.support.provider import running_provider


@pytest.fixture(scope="module")
def _running_provider():
    with running_provider() as running:
        yield running


@pytest.fixture
def provider(_running_provider, settings):
    settings.UNO13_OIDC_PROVIDERS = {"club": _running_provider.setting()}
    return _running_provider
