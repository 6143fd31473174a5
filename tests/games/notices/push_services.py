"""Stand-ins for Firebase, Apple and Expo on loopback, which refuse what the services' documentation says they do."""

import json
import socketserver
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs

import h2.config
import h2.connection
import h2.events
import jwt
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def pem(key):
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def answer_in_json(receiver, decide):
    def answer(handler):
        status, body = decide(receiver.calls[-1])
        handler.send_response(status)
        handler.end_headers()
        handler.wfile.write(json.dumps(body).encode())

    receiver.answer = answer


class Firebase:
    def __init__(self, receiver, key):
        self.messages, self.grants, self.refusal = [], 0, None
        self._key, self.token_uri = key.public_key(), f"{receiver.url}/token"
        answer_in_json(receiver, self._decide)

    def _decide(self, call):
        if call.path == "/token":
            form = parse_qs(call.body.decode())
            assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
            claims = jwt.decode(form["assertion"][0], self._key, ["RS256"], audience=self.token_uri)
            assert claims["scope"] == "https://www.googleapis.com/auth/firebase.messaging"
            self.grants += 1
            return 200, {"access_token": f"access{self.grants}", "expires_in": 3599, "token_type": "Bearer"}
        assert call.path == "/v1/projects/uno/messages:send"
        assert call.headers["authorization"] == f"Bearer access{self.grants}"
        assert all(isinstance(value, str) for value in call.json["message"]["data"].values())
        if self.refusal:
            status, code, message = self.refusal
            details = [{"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}]
            return status, {"error": {"code": status, "message": message, "details": details if code else []}}
        self.messages.append(call.json["message"])
        return 200, {"name": "projects/uno/messages/1"}


class Expo:
    def __init__(self, receiver):
        self.messages, self.refusal, self.receipts = [], None, {}
        answer_in_json(receiver, self._decide)

    def _decide(self, call):
        if call.path == "/getReceipts":
            return 200, {"data": {each: self.receipts[each] for each in call.json["ids"] if each in self.receipts}}
        if self.refusal:
            return 200, {"data": [{"status": "error", "message": "No.", "details": {"error": self.refusal}}]}
        self.messages += call.json
        return 200, {"data": [{"status": "ok", "id": f"ticket{len(self.messages)}"}]}


class _Http2(socketserver.BaseRequestHandler):
    def handle(self):
        link = h2.connection.H2Connection(h2.config.H2Configuration(client_side=False, header_encoding="utf-8"))
        link.initiate_connection()
        while data := self.request.recv(65536):
            for event in link.receive_data(data):
                if isinstance(event, h2.events.RequestReceived):
                    headers, body = dict(event.headers), b""
                elif isinstance(event, h2.events.DataReceived):
                    body += event.data
                elif isinstance(event, h2.events.StreamEnded):
                    status, reason = self.server.decide(headers, body)
                    link.send_headers(event.stream_id, [(":status", str(status))])
                    link.send_data(event.stream_id, json.dumps({"reason": reason}).encode() if reason else b"", True)
            self.request.sendall(link.data_to_send())


class Apple(socketserver.ThreadingTCPServer):
    """Speaks only HTTP/2, as Apple does."""

    daemon_threads = True

    def __init__(self, key):
        super().__init__(("127.0.0.1", 0), _Http2)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.messages, self.refusal, self._key = [], None, key.public_key()

    def decide(self, headers, body):
        token = headers["authorization"].removeprefix("bearer ")
        jwt.decode(token, self._key, ["ES256"], issuer="TEAM", options={"require": ["iat"]})
        assert (jwt.get_unverified_header(token)["kid"], headers["apns-topic"]) == ("KEY", "example.uno")
        assert len(headers["apns-collapse-id"]) <= 64
        assert len(body) <= 4096
        if self.refusal:
            return self.refusal
        self.messages.append((headers, json.loads(body)))
        return 200, None


@contextmanager
def apple_server(key):
    with Apple(key) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
