"""Unlinking identities. Apple asks that its token then be revoked, which goes by an outbox: deletion never waits."""

from django.db.models import QuerySet

from players.accounts import providers
from players.delivery import SendError
from players.delivery.courier import Drop, Outbox, Parcel
from players.models import Identity, Revocation


def unlink(identities: QuerySet[Identity]) -> None:
    for each in identities.exclude(refresh_token=""):
        Revocation.objects.create(
            receiver=f"oidc:{each.provider}",
            provider=each.provider,
            client_id=each.client_id,
            refresh_token=each.refresh_token,
        )
    identities.delete()


def _pack(row: Revocation) -> Parcel:
    if (provider := providers.configured().get(row.provider)) is None:
        raise Drop("The provider is no longer set.")

    def send() -> None:
        form = {"token": row.refresh_token, "token_type_hint": "refresh_token"}
        try:
            status = provider.post("revocation_endpoint", form, client_id=row.client_id).status_code
        except providers.Unreachable as error:
            raise SendError("The provider could not be reached.") from error
        if status != 200:
            raise SendError("The provider answered {status}.", status=status)

    def forget() -> None:
        row.delete()

    return Parcel(send, on_sent=forget)


OUTBOX = Outbox(Revocation, _pack)
