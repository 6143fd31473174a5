import pytest
from django.contrib.auth.models import Group

pytestmark = [pytest.mark.urls("tests.uno13_api.http.sample"), pytest.mark.django_db]

NAMES = ["ccc", "aa", "bb", "cc", "a", "b"]


@pytest.fixture(autouse=True)
def groups():
    Group.objects.bulk_create(Group(name=name) for name in sorted(NAMES))


@pytest.mark.parametrize(("limit", "pages"), [(1, 6), (2, 3), (4, 2), (6, 1)])
def test_following_next_gives_each_row_once_through_ties(client, limit, pages):
    url, seen = f"/api/v1/groups?limit={limit}", []
    while url:
        page = client.get(url).json()
        seen.append([row["name"] for row in page["results"]])
        url = page["next"]
    assert [name for page in seen for name in page] == NAMES
    assert len(seen) == pages


def test_a_row_added_to_an_earlier_page_shifts_nothing(client):
    first = client.get("/api/v1/groups?limit=2").json()
    Group.objects.create(name="dddd")
    assert [row["name"] for row in client.get(first["next"]).json()["results"]] == ["bb", "cc"]


@pytest.mark.parametrize("cursor", ["x", "WzEsMl0:forged", "ā:ā"])
def test_a_cursor_that_we_did_not_write_is_invalid(client, cursor):
    assert list(client.get("/api/v1/groups", {"cursor": cursor}).json()["errors"]) == ["cursor"]
