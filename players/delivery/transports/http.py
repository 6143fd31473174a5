"""The only way out to an address that a player supplied.

requests-hardened refuses private addresses and pins the one that it checked. It caps neither the total time nor
the reply's size, so those caps are here.
"""

import ipaddress
import socket
import threading
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from players.delivery import Gone, SendError

TOTAL_SECONDS = 20  # Standard Webhooks suggests 15 to 30


def post(
    url: str, *, body: bytes, headers: Mapping[str, str], trusted: bool = False, gone: Collection[int] = (410,)
) -> None:
    """Raises SendError unless the reply is a 2xx. Only the operator's own address is `trusted` to be private."""
    session = _Session(trusted=trusted)
    reply: Future[tuple[int, str]] = Future()

    def ask() -> None:
        try:
            # The reply's body is never read.
            with session, session.post(url, data=body, headers=dict(headers), stream=True) as response:
                reply.set_result((response.status_code, response.headers.get("Retry-After", "")))
        except Exception as error:
            if not reply.done():
                reply.set_exception(error)

    # A thread of its own, because nothing can interrupt a name lookup.
    threading.Thread(target=ask, name="courier-http", daemon=True).start()
    try:
        status, retry_after = reply.result(TOTAL_SECONDS)
    except (TimeoutError, requests.Timeout) as error:
        raise SendError(_("The receiver did not answer within {seconds} s."), seconds=TOTAL_SECONDS) from error
    except InvalidIPAddress as error:
        raise SendError(_("The address is not a public one.")) from error
    except requests.exceptions.SSLError as error:
        raise SendError(_("The receiver's TLS certificate or handshake is not valid.")) from error
    except (OSError, ValueError) as error:
        raise SendError(_("The receiver could not be reached, or did not answer in HTTP.")) from error
    finally:
        session.hang_up()
    if status in gone:
        raise Gone(
            _("The receiver answered 410 Gone.") if status == 410 else _("The receiver answered {status}."),
            status=status,
        )
    if 300 <= status < 400:
        raise SendError(_("The receiver answered {status}, and redirects are not followed."), status=status)
    if not 200 <= status < 300:
        raise SendError(_("The receiver answered {status}."), status=status, retry_after=asked_delay(retry_after))


def asked_delay(retry_after: str) -> timedelta | None:
    """The header gives seconds or a date."""
    try:
        return timedelta(seconds=Retry().parse_retry_after(retry_after))
    except (InvalidHeader, ValueError, OverflowError):
        return None


def is_plainly_private(url: str) -> bool:
    """Whether the URL shows, with no name lookup, that `post` would refuse it."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return not settings.UNO13_LOOPBACK_RECEIVERS
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return not (address.is_global or (address.is_loopback and settings.UNO13_LOOPBACK_RECEIVERS))


class _Session(HTTPSession):  # type: ignore[misc]
    """Makes one request, which another thread can end however slowly the reply drips in."""

    def __init__(self, *, trusted: bool) -> None:
        super().__init__(
            Config(
                ip_filter_enable=not trusted,
                ip_filter_allow_loopback_ips=settings.UNO13_LOOPBACK_RECEIVERS,
                never_redirect=True,
                default_timeout=(TOTAL_SECONDS, TOTAL_SECONDS),
                user_agent_override="UNO13",
            )
        )
        self.trust_env = trusted  # else a proxy would bypass the address check, and .netrc would lend passwords
        self._lock = threading.Lock()
        self._sockets: list[socket.socket] = []
        self._hung_up = False
        for adapter in self.adapters.values():
            pools = adapter.poolmanager
            pools.pool_classes_by_scheme = {
                scheme: self._watched(pool) for scheme, pool in pools.pool_classes_by_scheme.items()
            }

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Even when it follows no redirect, requests reads the whole body of one unless it sees no target."""

    def hang_up(self) -> None:
        with self._lock:
            self._hung_up = True
            while self._sockets:
                with self._sockets.pop() as connected, suppress(OSError):
                    connected.shutdown(socket.SHUT_RDWR)

    def _watch(self, connected: socket.socket) -> socket.socket:
        with self._lock:
            if self._hung_up:
                connected.close()
                raise TimeoutError
            self._sockets.append(connected.dup())  # TLS takes the original over
        return connected

    def _watched(self, pool: Any) -> type:
        watch = self._watch

        class Connection(pool.ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return watch(super()._new_conn())

        return type(pool.__name__, (pool,), {"ConnectionCls": Connection})
