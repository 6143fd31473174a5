"""Live things for generated requests to reach: left to chance, nearly every one would be a 401 or a 404."""

from functools import cached_property

from players.accounts import links
from tests.games.clubs.test_clubs import Club
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered, sandbox, started

PASSWORD = "four red sevens"


class World:
    """Each thing is made when it is first needed."""

    def __init__(self, random, provider):
        self.random, self.provider = random, provider

    @cached_property
    def anna(self):
        anna = registered()
        anna.patch("/me", {"email": f"{anna.player.username}@example.com", "current_password": PASSWORD})
        anna.player.refresh_from_db()
        return anna

    @cached_property
    def boris(self):
        return registered()

    @cached_property
    def running(self):
        return started(self.anna, self.boris, preset="party", visibility="public")

    @cached_property
    def ended(self):
        table = started(self.anna, self.boris)
        table.play_on(3)
        table.move(1, "resign")
        return table

    @cached_property
    def waiting(self):
        return self.boris.create(size=4, invite=[self.anna.id], bots=["easy"], visibility="public")

    def target(self, operation_id):
        """Who calls, and the path parameters with which the call can succeed."""
        match operation_id:
            case "makeMove":
                view = self.running.view()
                if view["status"] != "active":
                    del self.running
                    return self.target(operation_id)
                return self.running.seats[view["partija"]["turn"]], {"match_id": self.running.id}
            case "exportMatch" | "rematch":
                return self.anna, {"match_id": self.ended.id}
            case _ if "Tournament" in operation_id:
                cup = Event(2, organiser=registered(), start=operation_id not in ("startTournament", "joinTournament"))
                return cup.organiser, {"tournament_id": cup.made["id"], "player": cup.players[0].id}
            case _ if "Club" in operation_id:
                club = Club(1)
                club.organiser.create(club=club.id)
                return club.organiser, {"club_id": club.id, "player": club.members[0].id}
            case "startMatch":
                return self.boris, {"match_id": self.waiting["id"]}
            case "invitePlayer" | "removePlayer":
                return self.boris, {"match_id": self.waiting["id"], "player": self.anna.id}
            case "joinMatch" | "leaveMatch":
                return self.anna, {"match_id": self.waiting["id"]}
            case "getSeek" | "cancelSeek" | "listSeeks":
                caller = registered()
                return caller, {"seek_id": caller.post("/seeks", {"size": 2, "pace": "daily"}, 201)["id"]}
            case "previewMatch":
                return self.anna, {"code": self.waiting["join_code"]}
            case "getMatch" | "listMoves" | "listPartijas" | "getPartija" | "getOrders" | "setOrders" | "reclaimSeat":
                return self.anna, {"match_id": self.running.id, "number": 1}
            case "getPlan" | "setPlan" | "deletePlan" | "updateOrders":
                return self.anna, {"match_id": self.running.id}
            case "listMatches" | "listInvitations" | "listLobby" | "getLeaderboard" | "downloadOwnData":
                assert self.running and self.ended and self.waiting  # noqa: PT018
            case "advanceSandboxMatch":
                return self.anna, {"match_id": sandbox("red-1 wild", "blue-2 blue-3").id}
            case "getPlayer":
                return self.anna, {"name": self.boris.player.username}
            case "listChannels" | "updateChannel" | "deleteChannel":
                return self.anna, {"channel_id": self.anna.post("/me/channels", {"type": "email"}, 201)["id"]}
            case "addFriend" | "removeFriend" | "blockPlayer" | "unblockPlayer":
                return self.anna, {"name": registered().player.username}
            case "listMessages" | "sendMessage" | "markMessagesRead":
                self.boris.post(f"/matches/{self.running.id}/messages", {"phrase": "hello"}, 201)
                return self.anna, {"match_id": self.running.id}
            case "listOpponents":
                assert self.ended
            case "withdrawSignUpLink":
                self.anna.player.sign_up_links.all().delete()
                return self.anna, {"link_id": self.anna.post("/me/sign-up-links", {}, 201)["id"]}
            case "unlinkIdentity":
                self.anna.player.identities.get_or_create(provider="club", issuer="https://club.example", subject="1")
                return self.anna, {"provider": "club"}
            case "revokeToken":
                caller = registered()
                return caller, {"token_id": str(caller.player.tokens.get().id)}
            case "signOut" | "deleteAccount":
                return registered(), {}
        return self.anna, {}

    def body(self, operation_id, caller):
        """A body that can succeed, where that takes knowing something. Else None."""
        match operation_id:
            case "makeMove":
                view = caller.view(self.running.id)
                return self.random.choice(view["you"]["legal_moves"]) | {"version": view["version"]}
            case "setOrders":
                return {"premoves": [{"card": "wild", "color": "red"}], "version": self.running.view()["version"]}
            case "setPlan":
                return {"keep": ["wild"], "version": self.running.view()["version"]}
            case "invitePlayer":
                return {"player": self.anna.id}
            case "sendMessage":
                return {"phrase": "thanks"}
            case "createReport":
                return {"player": self.boris.id, "reason": "stalling", "match_id": self.running.id}
            case "takeGuestsSeats":
                visitor = guest()
                visitor.create()
                return {"guest_token": visitor.token}
            case "joinByCode":
                return {"code": self.waiting["join_code"]}
            case "beginRedirect":
                return {"provider": "club"}
            case "signInByProvider" | "linkIdentity":
                return self.provider.signed()
            case "signIn":
                return {"username": self.anna.player.username, "password": PASSWORD}
            case "changePassword":
                return {"current_password": PASSWORD, "password": PASSWORD}
            case "confirmEmail":
                return {"token": links.CONFIRM_EMAIL.make(self.anna.player)}
            case "checkResetLink":
                return {"token": links.RESET_PASSWORD.make(self.anna.player)}
            case "resetPassword":
                return {"token": links.RESET_PASSWORD.make(self.anna.player), "password": PASSWORD}
        return None
