from tests.support.api import guest


class Club:
    def __init__(self, size=2, **body):
        self.organiser, self.members = guest(), [guest() for _ in range(size)]
        self.made = self.organiser.post("/clubs", {"name": "Thursdays", **body}, 201)
        self.id, self.path = self.made["id"], f"/clubs/{self.made['id']}"
        for member in self.members:
            self.join(member)

    def join(self, player, expect=200):
        return player.post(f"{self.path}/join", {"code": self.made["join_code"]}, expect)

    def roles(self, viewer):
        return [each["role"] for each in viewer.get(f"{self.path}/members")["results"]]

    def match(self, *players):
        made = self.organiser.create(club=self.id, seated=False, invite=[player.id for player in players])
        for player in players:
            player.post(f"/matches/{made['id']}/join")
        return made["id"]

    def season(self, query=""):
        lines = self.organiser.get(f"{self.path}/standings?{query}")["results"]
        return [(line["rank"], line["player"]["id"], line["points"], line["played"]) for line in lines]
