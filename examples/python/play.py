"""Plays a partija against a bot with the generated client, knowing no rule: python play.py http://127.0.0.1:8000"""

import sys
import time

from uno13_client import AuthenticatedClient, Client
from uno13_client.api.matches import create_match, export_match, get_match
from uno13_client.api.play import make_move
from uno13_client.api.players import create_guest
from uno13_client.models import CreateGuestRequest, CreateMatchRequest, PlayedEvent, Problem

url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
guest = create_guest.sync(client=Client(url), body=CreateGuestRequest(display_name="Example"))
client = AuthenticatedClient(url, guest.token)
setup = CreateMatchRequest.from_dict({"bots": ["easy"], "rules": {"max_partijas": 1}})
match = create_match.sync(client=client, body=setup)

while match.status == "active":
    moves = [move for move in match.you.legal_moves if move.type_ != "resign"]
    reply = make_move.sync(match.id, client=client, body=moves[0]) if moves else None
    if reply is None or isinstance(reply, Problem):  # the table may have changed first
        time.sleep(0.2)
        match = get_match.sync(match.id, client=client)
    else:
        match = reply.match

for entry in export_match.sync(match.id, client=client).moves:
    for event in entry.events:
        if isinstance(event, PlayedEvent):
            print(f"Seat {event.seat} plays {event.card}.")
print(f"The match is {match.status}.")
