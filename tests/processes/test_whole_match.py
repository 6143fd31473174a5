import json


def test_players_register_and_play_a_match_of_several_partijas_through_a_stop_and_a_kill(served, tmp_path):
    anna, janis = served.players
    path, view = anna.start_match(janis, rules={"hand_size": 3, "max_partijas": 3, "target": 10_000})
    restarts = {2: served.server.stop, 3: served.server.kill}  # at the first move of that partija
    acknowledged = []

    while view["status"] == "active":
        player = served.players[view["partija"]["turn"]]
        view = player.get(path)
        moves = [move for move in view["you"]["legal_moves"] if move["type"] not in ("call_uno", "catch")]
        move = min(moves, key=lambda move: move["type"] != "play") | {"version": view["version"]}
        request = ("POST", f"{path}/moves", move)
        reply = player.call(*request, key=f"move-{view['version']}", expect=201)
        acknowledged.append((reply["move_version"], move["type"]))
        if end_the_server := restarts.pop(view["partija"]["number"], None):
            end_the_server()
            served.server.start()
            repeat = player.call(*request, key=f"move-{view['version']}", expect=201)
            repeat["match"]["server_time"] = reply["match"]["server_time"]
            assert repeat == reply
        view = reply["match"]

    assert not restarts
    assert (view["status"], view["result"]["reason"]) == ("finished", "max_partijas")
    partijas = anna.get(f"{path}/partijas")["results"]
    assert [partija["status"] for partija in partijas] == ["finished"] * 3
    assert [seat["score"] for seat in view["seats"]] == [sum(p["points"][seat] for p in partijas) for seat in (0, 1)]
    export = janis.get(f"{path}/export")
    assert [(entry["version"], entry["type"]) for entry in export["moves"] if entry["move"]] == acknowledged
    (tmp_path / "match.json").write_text(json.dumps(export))
    assert served.site.run("verify", tmp_path / "match.json", check=False).returncode == 0
