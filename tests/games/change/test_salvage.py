import pytest

from games.actions import interventions
from games.fairplay import verify
from games.models import Match, Partija
from games.queries.exports import export_of
from tests.games.admin.records import damage
from tests.support.api import guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("dealt", [False, True])
def test_a_match_with_nothing_readable_but_its_log_is_cancelled_and_verifies(dealt):
    host, late, early = guest(), guest(), guest()
    match_id = host.create(size=5, invite=[late.id, early.id], bots=["hard"], luck="x7Tq")["id"]
    early.post(f"/matches/{match_id}/join", {"luck": "early"})
    late.post(f"/matches/{match_id}/join")
    if dealt:
        host.post(f"/matches/{match_id}/start")
    before = early.view(match_id)
    for column in ("table", "state", "position"):
        damage(Match, column)

    interventions.cancel_match(match_id=match_id)

    (after,) = early.get("/matches")["results"]
    assert (after["end_reason"], after["seats"], after["you"]["hand"]) == (
        "staff",
        before["seats"],
        before["you"]["hand"],
    )
    verify(export_of(Match.objects.get()), saved_lucks=["x7Tq", "early"])


def test_a_match_that_cannot_even_be_replayed_is_cancelled():
    host = guest()
    match_id = host.create(bots=["easy"])["id"]
    damage(Match, "state")
    damage(Partija, "dealt_state")
    interventions.cancel_match(match_id=match_id)
    assert (host.view(match_id)["status"], host.view(match_id)["partija"]) == ("cancelled", None)
