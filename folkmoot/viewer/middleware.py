"""What every request passes first. The page's files are served from a fixed list, so no path reaches the disk."""

from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PAGE = Path(__file__).with_name("page")
_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        files = {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*") if path.suffix in _MEDIA}
        self._files = {f"/{name}": (path.read_bytes(), _MEDIA[path.suffix]) for name, path in files.items()}
        self._files["/"] = self._files.pop("/index.html")
        # Told of every module at once, a browser need not find them import by import.
        self._preloads = {"Link": ",".join(f"<{name}>; rel=modulepreload" for name in files if name.endswith(".js"))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer, path = self._app, scope.get("path")
        if path in self._files and scope["method"] == "GET":
            content, media = self._files[path]
            answer = Response(content, headers=self._preloads if path == "/" else None, media_type=media)
        await answer(scope, receive, send_guarded)
