import pytest

from tests.support.api import Caller, guest

pytestmark = [pytest.mark.urls("tests.uno13_api.http.sample"), pytest.mark.django_db]


def test_a_view_that_says_nothing_needs_a_token():
    response = Caller().call("GET", "/plain")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    guest().get("/plain", 204)


def test_a_views_permission_classes_are_obeyed():
    assert guest().get("/forbidden", 403)["code"] == "not_host"


def test_a_views_throttle_classes_are_obeyed():
    response = guest().call("GET", "/throttled")
    assert (response.json()["code"], response["Retry-After"]) == ("rate_limited", "7")


def test_a_public_view_ignores_a_stale_token_and_any_accept_header():
    Caller("uno13_ended").get("/echo", headers={"Accept": "text/html"})


@pytest.mark.parametrize(("method", "path"), [("DELETE", "/plain"), ("DELETE", "/echo"), ("GET", "/nothing")])
def test_refusals_made_before_a_view_runs_follow_the_profiles_language(method, path):
    anna = guest()
    anna.player.language = "lv"
    anna.player.save()
    latvian = Caller().call(method, path, headers={"Accept-Language": "lv"}).json()
    english = Caller("uno13_ended").call(method, path).json()
    assert anna.call(method, path, headers={"Accept-Language": "en"}).json() == latvian != english
    assert english["status"] == latvian["status"] in (404, 405)
