from players.models.player import Player
from players.models.token import Token
from uno13_api.http.problems import Problem


def lock(player: Player) -> Player:
    """The caller's row, fresh and locked until the transaction ends."""
    locked = Player.objects.select_for_update(no_key=True, of=("self",)).filter(id=player.id).first()
    if locked is None or locked.deleted_at is not None:  # deleted since this request was authenticated
        raise Problem("unauthenticated")
    return locked


def lock_owner(token: Token) -> Player:
    """Likewise, for a change that must lose to a reset or a sign-out that has overtaken it."""
    locked = lock(token.player)
    if not locked.tokens.filter(id=token.id).exists():
        raise Problem("unauthenticated")
    return locked
