"""The routes. All of them only read, and all run on one thread, so a long reading yields between its stretches."""

import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, FastAPI, Query, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware

from folkmoot.viewer.middleware import SecurityMiddleware
from folkmoot.viewer.watched_run import WatchedRun
from ledgers.calls import CallKey
from ledgers.errors import FolkmootError, SetupError

_OWN_NAMES = ["127.0.0.1", "localhost"]
"""Any other Host is a foreign site whose name has been pointed at this machine."""


async def _window(request: Request) -> AsyncIterator[WatchedRun]:
    window: WatchedRun = request.app.state.window
    with window.lens:
        yield window


Watched = Annotated[WatchedRun, Depends(_window)]
Time = Annotated[float, Query(ge=0, allow_inf_nan=False)]
Number = Annotated[int, Query(ge=0, lt=2**40)]
Text = Annotated[str, Query(max_length=1000)]
api = APIRouter(prefix="/api")


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, which has a spelling even for half a surrogate pair."""
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def _refuse_if_hidden(window: WatchedRun, veiled: bool) -> None:
    if window.edition.hides(veiled):
        raise SetupError("That is hidden with the roles.")


@api.get("/run")
async def run(window: Watched) -> Response:
    return _json(await window.catch_up())


@api.get("/standing")
async def standing(window: Watched) -> Response:
    return _json(window.standing())


@api.get("/land")
async def land(window: Watched) -> Response:
    return _json(window.land())


@api.get("/chronicle")
async def chronicle(window: Watched, veiled: bool = False) -> Response:
    return _json(window.edition.overview(veiled))


@api.get("/reel")
async def reel(window: Watched, number: Number, veiled: bool = False) -> Response:
    _refuse_if_hidden(window, veiled)
    return _json(window.edition.reel(number))


@api.get("/feed")
async def feed(
    window: Watched, t: Time, topics: Text, search: Text = "", page: Number = 0, veiled: bool = False
) -> Response:
    return _json(await window.edition.feed(t, topics.split(","), search, page, veiled))


@api.get("/why")
async def why(window: Watched, seq: Number, veiled: bool = False) -> Response:
    return _json(window.edition.why(seq, veiled))


@api.get("/villager")
async def villager(window: Watched, who: Text, t: Time, later: BackgroundTasks, veiled: bool = False) -> Response:
    later.add_task(window.edition.read_ahead, who)
    return _json(await window.edition.villager(who, t, veiled))


@api.get("/gauges")
async def gauges(window: Watched, who: Text) -> Response:
    return _json(window.edition.gauges(who))


@api.get("/call")
async def call(window: Watched, who: Text, purpose: Text, ordinal: Number, veiled: bool = False) -> Response:
    _refuse_if_hidden(window, veiled)
    return _json(window.call(CallKey(who, purpose, ordinal)))


@api.get("/hearsay")
async def hearsay(window: Watched, search: Text = "") -> Response:
    return _json(await window.edition.grapevine.items(search, window.edition.read))


@api.get("/spread")
async def spread(window: Watched, key: Text) -> Response:
    return _json(await window.edition.grapevine.spread(key, window.edition.read))


def app_for(window: WatchedRun) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.window = window
    app.include_router(api)
    app.add_middleware(SecurityMiddleware)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=_OWN_NAMES, www_redirect=False)

    @app.exception_handler(FolkmootError)
    async def explain(_: Request, error: FolkmootError) -> Response:
        return _json({"detail": str(error)}, 409)

    return app
