from games.matchmaking import pairing
from tests.support.api import registered


def test_seeks_are_listed_without_their_secrets(root):
    for name in ("annabella", "bernhard"):
        seek = registered(name).post("/seeks", {"size": 2, "pace": "live", "luck": "clover"}, 201)
    pairing.pair()
    for path in ("games/seek/?status__exact=matched", f"games/seek/{seek['id']}/change/"):
        page = root.get(path).html
        assert "bernhard" in page
        assert "clover" not in page
    root.get("games/seek/?luck__startswith=c", expect=400)
