from games.api import lobby, matches, moves, profiles, sandbox, streams
from uno13_api.http.routes import route

urlpatterns = [
    route("matches/<uuid:match_id>/moves", moves.MovesView),  # first, because patterns are tried in order
    route("matches/<uuid:match_id>", matches.MatchDetailView),
    route("matches/<uuid:match_id>/orders", moves.OrdersView),
    route("matches/<uuid:match_id>/reclaim", moves.ReclaimView),
    route("matches/<uuid:match_id>/partijas", matches.PartijasView),
    route("matches/<uuid:match_id>/partijas/<int:number>", matches.PartijaDetailView),
    route("matches/<uuid:match_id>/export", matches.ExportView),
    route("matches/<uuid:match_id>/join", lobby.JoinView),
    route("matches/<uuid:match_id>/start", lobby.StartView),
    route("matches/<uuid:match_id>/leave", lobby.LeaveView),
    route("matches/<uuid:match_id>/rematch", lobby.RematchView),
    route("matches", lobby.MatchesView),
    route("lobby", lobby.OpenMatchesView),
    route("invitations", lobby.InvitationsView),
    route("join", lobby.JoinByCodeView),
    route("join/<str:code>", lobby.PreviewView),
    route("presets", lobby.PresetsView),
    route("me", profiles.MeView),
    route("me/vacation", profiles.VacationView),
    route("me/data", profiles.OwnDataView),
    route("me/stream", streams.PlayerStreamView),
    route("matches/<uuid:match_id>/stream", streams.MatchStreamView),
    route("stream-tickets", streams.TicketsView),
    route("players/<str:name>", profiles.PublicProfileView),
    route("leaderboard", profiles.LeaderboardView),
    route("sandbox/matches", sandbox.SandboxMatchesView),
    route("sandbox/scenarios", sandbox.ScenariosView),
    route("sandbox/matches/<uuid:match_id>/advance", sandbox.AdvanceView),
]
