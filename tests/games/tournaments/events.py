"""Running a tournament through the API."""

from games.tournaments.rounds import tend_due
from tests.support.api import Table, guest

ONE_PARTIJA = {"max_partijas": 1, "hand_size": 2}


class Event:
    def __init__(self, players=4, *, organiser=None, start=True, **settings):
        self.organiser = organiser or guest()
        body = {"name": "Cup", "format": "swiss", "table_size": 2, "rounds": 2, "rules": ONE_PARTIJA} | settings
        self.made = self.organiser.post("/tournaments", body, 201)
        self.path, self.players = f"/tournaments/{self.made['id']}", []
        for player in [guest() for _ in range(players)] if isinstance(players, int) else players:
            self.join(player)
        if start:
            self.organiser.post(f"{self.path}/start")

    def join(self, player, expect=200, **body):
        reply = player.post(f"{self.path}/join", {"code": self.made["join_code"], **body}, expect)
        self.players += [player] if expect == 200 and player not in self.players else []
        return reply

    def view(self):
        return self.organiser.get(self.path)

    def tables(self, query=""):
        return self.organiser.get(f"{self.path}/tables?limit=500&{query}")["results"]

    def standings(self):
        lines = self.organiser.get(f"{self.path}/standings")["results"]
        return {line["player"] and line["player"]["id"]: line for line in lines}

    def running(self):
        by_id = {player.id: player for player in self.players}
        return [
            Table(table["match_id"], [player and by_id[player["id"]] for player in table["players"]])
            for table in self.tables()
            if table["points"] is None
        ]

    def decide(self, tables=None):
        """At each table all but seat 0 resign."""
        for table in self.running() if tables is None else tables:
            for seat in range(1, len(table.seats)):
                table.move(seat, "resign")
        tend_due()
