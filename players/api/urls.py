from players.api import admission, channels, credentials, directory, identities, sign_in
from uno13_api.http.routes import route

urlpatterns = [
    route("players", directory.PlayersView),
    route("contact", directory.ContactView),
    route("guests", sign_in.GuestsView),
    route("tokens", sign_in.TokensView),
    route("tokens/current", sign_in.CurrentTokenView),
    route("tokens/<uuid:token_id>", sign_in.TokenView),
    route("tokens/current/proof", identities.PasswordProofView),
    route("tokens/oidc", identities.ProviderTokensView),
    route("sign-in-providers", identities.ProvidersView),
    route("oidc-redirects", identities.AuthorizationsView),
    route("me/identities", identities.IdentitiesView),
    route("me/identities/<str:provider>", identities.IdentityView),
    route("sign-up-policy", admission.PolicyView),
    route("me/sign-up-links", admission.LinksView),
    route("me/sign-up-links/<uuid:link_id>", admission.LinkView),
    route("me/password", credentials.PasswordView),
    route("me/email-confirmation", credentials.ResendConfirmationView),
    route("email-confirmations", credentials.EmailConfirmationsView),
    route("password-resets", credentials.PasswordResetsView),
    route("password-resets/check", credentials.ResetLinkView),
    route("password-resets/confirm", credentials.PasswordResetView),
    route("me/channels", channels.ChannelsView),
    route("me/channels/<uuid:channel_id>", channels.ChannelView),
    route("push-key", channels.PushKeyView),
]
