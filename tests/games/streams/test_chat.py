"""Messages on the streams of a real server, with hints and without."""

import pytest

from tests.games.streams.test_hub import mute, server, site  # noqa: F401
from tests.support.api import started
from tests.support.streams import Remote


def next_message(stream):
    while (event := stream.event()).name != "message":
        pass
    return event


@pytest.mark.parametrize("sent_through", ["server", "mute"])
def test_both_streams_bring_messages_to_those_who_may_read_them(request, server, sent_through):  # noqa: F811
    sender = request.getfixturevalue(sent_through)
    anna, boris, pest, spectator = (Remote.guest(server) for _ in range(4))
    table = started(anna, boris, pest, visibility="public", chat="text")
    anna.call("PUT", f"/me/blocks/{pest.id}", expect=204)

    def say(caller, text):
        return caller.at(sender).post(f"/matches/{table.id}/messages", {"text": text}, 201)

    say(boris, "Earlier")
    path = f"/matches/{table.id}/stream"
    with anna.stream(path) as one, anna.stream("/me/stream") as all_hers, spectator.stream(path) as watching:
        version = watching.event().id
        say(pest, "Rude")
        said = say(boris, "Hello")
        for stream in (one, all_hers):
            assert next_message(stream) == ("message", None, said | {"match_id": table.id})
        table.move(2, "resign")
        table.move(1, "resign")
        say(boris, "After the end")
        assert next_message(one).data["text"] == next_message(all_hers).data["text"] == "After the end"
        while version < table.view()["version"]:
            name, version, _ = watching.event()
            assert name == "update"
