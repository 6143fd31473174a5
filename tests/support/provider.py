"""An OpenID Connect provider on loopback: oidc-provider-mock, with its key in reach and Apple's revocation added."""

import dataclasses
import os
import secrets
import threading
import time
from contextlib import contextmanager
from unittest import mock
from urllib.parse import parse_qs, urlencode, urlsplit

import flask
import jwt
import oidc_provider_mock
import requests
from authlib import jose
from werkzeug.serving import make_server


class Provider:
    def __init__(self):
        self.app, self.revoked = oidc_provider_mock.app(), []
        self.app.add_url_rule("/revoke", view_func=self._revoke, methods=["POST"])
        self.app.after_request(self._amend)
        self.app.test_client().get("/jwks")
        self.server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def _revoke(self):
        self.revoked.append((flask.request.form.to_dict(), flask.request.authorization.password))
        return ""

    def _amend(self, response):
        self._storage = flask.g.oidc_provider_mock_storage
        if flask.request.path.endswith("openid-configuration"):
            response.data = flask.json.dumps(response.json | {"revocation_endpoint": f"{self.url}/revoke"})
        return response

    def setting(self, **more):
        return {"name": "Club", "issuer": self.url, "client_ids": ("web", "app"), "client_secret": "secret"} | more

    def rotate_key(self):
        self._storage.jwk = jose.RSAKey.generate_key(is_private=True)

    def code(self, subject, url):
        """What a browser brings back from the provider's page."""
        reply = requests.post(url, {"sub": subject}, allow_redirects=False, timeout=10)
        return parse_qs(urlsplit(reply.headers["Location"]).query)["code"][0]

    def apps_code(self, subject):
        """One that is exchanged with no redirect address, as those of Apple's SDK are."""
        query = {"response_type": "code", "client_id": "app", "scope": "openid", "nonce": secrets.token_hex(8)}
        code = self.code(subject, f"{self.url}/oauth2/authorize?{urlencode(query)}&redirect_uri=http://127.0.0.1/app")
        issued = self._storage.get_authorization_code(code)
        self._storage.store_authorization_code(dataclasses.replace(issued, redirect_uri=""))
        return code

    def proof(self, subject, provider="club", **claims):
        """The body that an app sends, with a token that the provider has issued to it."""
        requests.put(f"{self.url}/users/{subject}", json=claims, timeout=10).raise_for_status()
        nonce, back = secrets.token_hex(8), {"redirect_uri": "http://127.0.0.1/app"}
        query = {"response_type": "code", "client_id": "app", "scope": "openid profile email", "nonce": nonce, **back}
        form = {"grant_type": "authorization_code", **back}
        form["code"] = self.code(subject, f"{self.url}/oauth2/authorize?{urlencode(query)}")
        granted = requests.post(f"{self.url}/oauth2/token", form, auth=("app", "secret"), timeout=10).json()
        return {"provider": provider, "id_token": granted["id_token"], "nonce": nonce}

    def signed(self, *, algorithm="RS256", key=None, **claims):
        """Likewise, with a token that the provider would not issue by itself. A claim of None is left out."""
        own, now = self._storage.jwk, int(time.time())
        usual = {"iss": self.url, "aud": "app", "sub": "anna", "iat": now, "exp": now + 600, "nonce": "n"}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        key = None if algorithm == "none" else key or own.get_private_key()
        token = jwt.encode(claims | {"jti": secrets.token_hex(4)}, key, algorithm, {"kid": own.as_dict()["kid"]})
        return {"provider": "club", "id_token": token, "nonce": "n"}


@contextmanager
def running_provider():
    with mock.patch.dict(os.environ, AUTHLIB_INSECURE_TRANSPORT="1"):
        provider = Provider()
        threading.Thread(target=provider.server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield provider
        finally:
            provider.server.shutdown()
