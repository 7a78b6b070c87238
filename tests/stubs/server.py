"""The stub's HTTP side: one loopback port that speaks all four APIs."""

import json
import select
import socket
import sys
import threading
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.stubs.dialects import ERROR_MARK, Anthropic, Gemini, Ollama, OpenAI, Rejected

_DIALECTS = {"api": Ollama(), "v1": OpenAI()}
_LONGEST_HANG_SECONDS = 600


class Sent(NamedTuple):
    """A request as it came."""

    path: str
    headers: Message
    body: dict
    is_question: bool


def status_of_failure(asked):
    return (500, 502, 503)[(asked.seed or 0) % 3]


class Server(ThreadingHTTPServer):
    request_queue_size = 2048

    def __init__(self, stub):
        super().__init__(("127.0.0.1", stub.port), _Exchange)
        self.stub = stub
        self.connections = set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # clients hang up, and are killed, on purpose
            super().handle_error(request, client_address)


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def log_message(self, *_):
        pass

    def do_POST(self):
        stub, path = self.server.stub, urlsplit(self.path).path
        length = int(self.headers.get("Content-Length", 0))
        if len(sent := self.rfile.read(length)) < length:
            raise ConnectionError("the client went away")
        dialect = Gemini() if "x-goog-api-client" in self.headers else _DIALECTS.get(path.split("/")[1])
        dialect = Anthropic() if "anthropic-version" in self.headers else dialect
        if dialect is None:
            self._send(*((200, stub.account()) if path == "/account" else (404, b"404 page not found")))
            return
        try:
            if dialect.wrong_key and stub.key and (key := dialect.key_in(self.headers)) != stub.key:
                raise Rejected(dialect.wrong_key[0], dialect.wrong_key[1].format(key))
            body = json.loads(sent or "{}")
            is_question = path.endswith((":generateContent", "/api/chat", "/chat/completions", "/v1/messages"))
            if stub.intercept and (instead := stub.intercept(Sent(path, self.headers, body, is_question))):
                self._send(*instead)
            elif is_question:
                if body.get("messages") == []:
                    stub.find(body["model"])
                self._answer(stub, dialect, dialect.read(path, body))
            else:
                self._send(200, _describe(stub, dialect, path, body))
        except Rejected as rejected:
            delay = stub.retry_after if rejected.status == 429 else None
            self._send(rejected.status, *dialect.error(rejected, delay))

    do_GET = do_POST

    def _answer(self, stub, dialect, asked):
        reply = dialect.reply(asked, stub.take(asked, dialect))
        self.close_connection = asked.fault in ("timeout", "trickle", "dropped", "half_sent")
        match asked.fault:
            case "rate_limit":
                raise Rejected(429, f"{ERROR_MARK}: too many requests", "rate_limit_exceeded")
            case "server_error":
                raise Rejected(status_of_failure(asked), f"{ERROR_MARK}: overloaded")
            case "timeout":
                select.select([self.connection], [], [], _LONGEST_HANG_SECONDS)
            case "trickle":
                self._send(200, b"", length=10**9)
                for _ in range(_LONGEST_HANG_SECONDS * 20):
                    if select.select([self.connection], [], [], 0.05)[0]:
                        break
                    self.wfile.write(b" ")
            case "half_sent":
                whole = json.dumps(reply).encode()
                self._send(200, whole[: len(whole) // 2], length=len(whole))
            case "garbled":
                self._send(200, f"<html>{ERROR_MARK}: sign in to use this network</html>".encode())
            case "dropped":
                pass
            case _:
                self._send(200, reply)

    def _send(self, status, body, headers=None, length=None):
        is_json = not isinstance(body, bytes)
        content = json.dumps(body).encode() if is_json else body
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        self.send_header("Content-Length", str(length or len(content)))
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


def _describe(stub, dialect, path, body):
    match [dialect.name, *path.split("/")[2:]]:
        case ["gemini", "models"]:
            return {"models": [{"name": f"models/{name}"} for name in stub.prices]}
        case ["gemini", "models", name]:
            stub.find(name)
            return {"name": f"models/{name}"}
        case ["gemini", *_, "models", name] if name.endswith(":countTokens"):
            stub.find(name.removesuffix(":countTokens"))
            return {"totalTokens": 1}
        case ["anthropic", "models"]:
            return {"data": [{"id": name, "type": "model"} for name in stub.prices], "has_more": False}
        case ["anthropic", "models", name]:
            stub.find(name)
            return {"id": name, "type": "model"}
        case ["ollama", "version"]:
            return {"version": stub.ollama_version}
        case ["ollama", "tags"]:
            return {"models": [{"name": f"{name}:latest"} for name in stub.prices]}
        case ["ollama", "show"]:
            stub.find(body["model"])
            return {"capabilities": stub.ollama_capabilities, "model_info": {"llama.context_length": stub.context}}
        case ["openai", "models"]:
            return {"object": "list", "data": [{"id": name, "owned_by": "stub"} for name in stub.prices]}
    raise Rejected(404, "no such route")
