from tests.support.api import sandbox


def red_table(**position):
    """Seat 0 is on turn, and each seat can play its cards in rising order."""
    return sandbox("red-1 red-2 red-3 red-4", "red-6 red-7 red-8 red-9", **position)


def play(table, seat, card):
    return table.move(seat, {"type": "play", "card": card})


def hook(caller, receiver, **fields):
    return caller.post("/me/channels", {"type": "webhook", "url": f"{receiver.url}/{caller.id}", **fields}, 201)


def channel_of(caller):
    (channel,) = caller.get("/me/channels")["results"]
    return channel
