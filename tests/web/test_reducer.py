import json

import pytest
from playwright.sync_api import expect

from games.engine import TURN_MOVES
from tests.support.api import Table
from tests.support.streams import Remote

FOLD = """async ([views, log]) => {
    const { applyEntry } = await import("/static/web/js/match/reducer.js");
    const { describe } = await import("/static/web/js/match/words.js");
    let view = views[0];
    const folded = { [view.version]: view };
    for (const entry of log.slice(view.version)) folded[entry.version] = view = applyEntry(view, entry);
    const words = log.map((entry) => describe(view, entry));
    return JSON.stringify({ views: views.map(({ version }) => folded[version]), words });
}"""


@pytest.mark.parametrize(("preset", "locale"), [("uno13", "en"), ("party", "lv")])
def test_the_reducer_arrives_at_the_servers_own_views_and_every_entry_has_words(visit, server, preset, locale):
    leaver, anna, bruno, decliner, host = (Remote.guest(server) for _ in range(5))
    rules = {"hand_size": 3, "max_partijas": 2}
    clock = {"bank_seconds": 60}
    match = host.create(size=6, invite=[leaver.id, decliner.id, anna.id], preset=preset, rules=rules, clock=clock)
    table, path = Table(match["id"], [host, anna, bruno]), f"/matches/{match['id']}"
    leaver.post(f"{path}/join")
    views = [anna.post(f"{path}/join")]
    for act in (
        lambda: decliner.post(f"{path}/leave", expect=204),
        lambda: bruno.post("/join", {"code": match["join_code"]}),
        lambda: leaver.post(f"{path}/leave", expect=204),
        lambda: anna.post(f"{path}/join", {"luck": "fresh"}),
        lambda: host.post(f"{path}/start"),
        lambda: bruno.put("/me/vacation", {"days": 1}),
        *[lambda: table.play_on(moves=3)] * 15,
        lambda: [table.view()["status"] == "active" and table.move(seat, "resign") for seat in (2, 0)],
        lambda: host.post(f"{path}/rematch"),
    ):
        act()
        views.append(table.view(1))

    page = visit("/sign-in", locale=locale)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    folded = json.loads(page.evaluate(FOLD, [views, table.log(1)]))

    def comparable(view):
        return view | {"server_time": None, "tag": None, "you": view["you"] | {"legal_moves": None, "since": None}}

    assert list(map(comparable, folded["views"])) == list(map(comparable, views))
    moves = [words for words, entry in zip(folded["words"], table.log(1), strict=True) if entry["type"] in TURN_MOVES]
    assert all(words and "undefined" not in words for words in moves)
