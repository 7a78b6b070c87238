"""The routes. All of them only read, and all run on one thread, so a long read of the log yields now and then."""

import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, FastAPI, Query, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware

from folkmoot.viewer.calls import call_json
from folkmoot.viewer.middleware import SecurityMiddleware
from folkmoot.viewer.watched_run import WatchedRun
from ledgers.calls import CallKey
from ledgers.errors import FolkmootError, SetupError

_OWN_NAMES = ["127.0.0.1", "localhost"]
"""Any other Host is a foreign site whose name has been pointed at this machine."""


async def _watched(request: Request) -> AsyncIterator[WatchedRun]:
    watched: WatchedRun = request.app.state.watched
    watched.wait_for_warm_up()
    with watched.log:
        yield watched


Watched = Annotated[WatchedRun, Depends(_watched)]
Time = Annotated[float, Query(ge=0, allow_inf_nan=False)]
Number = Annotated[int, Query(ge=0, lt=2**40)]
Text = Annotated[str, Query(max_length=1000)]
api = APIRouter(prefix="/api")


def _json(value: object, status: int = 200) -> Response:
    """JSON in ASCII, because UTF-8 cannot encode half a surrogate pair."""
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def _refuse_if_hidden(watched: WatchedRun, veiled: bool) -> None:
    if watched.index.hides(veiled):
        raise SetupError("That is hidden with the roles.")


@api.get("/run")
async def run(watched: Watched) -> Response:
    return _json(await watched.catch_up())


@api.get("/standing")
async def standing(watched: Watched) -> Response:
    return _json(watched.standing())


@api.get("/land")
async def land(watched: Watched) -> Response:
    return _json(watched.land())


@api.get("/chronicle")
async def overview(watched: Watched, veiled: bool = False) -> Response:
    return _json(watched.index.overview_json(veiled))


@api.get("/reel")
async def reel(watched: Watched, number: Number, veiled: bool = False) -> Response:
    _refuse_if_hidden(watched, veiled)
    return _json(watched.index.reel(number))


@api.get("/feed")
async def feed(
    watched: Watched, t: Time, topics: Text, search: Text = "", page: Number = 0, veiled: bool = False
) -> Response:
    return _json(await watched.index.feed(t, topics.split(","), search, page, veiled))


@api.get("/why")
async def why(watched: Watched, seq: Number, veiled: bool = False) -> Response:
    return _json(watched.index.why(seq, veiled))


@api.get("/villager")
async def villager(watched: Watched, who: Text, t: Time, later: BackgroundTasks, veiled: bool = False) -> Response:
    later.add_task(watched.index.read_ahead, who)
    return _json(await watched.index.villager(who, t, veiled))


@api.get("/gauges")
async def gauges(watched: Watched, who: Text) -> Response:
    return _json(watched.index.gauges(who))


@api.get("/call")
async def call(watched: Watched, who: Text, purpose: Text, ordinal: Number, veiled: bool = False) -> Response:
    _refuse_if_hidden(watched, veiled)
    key = CallKey(who, purpose, ordinal)
    if any(watched.index.hides_mind(who, stored.t, veiled) for stored, _ in watched.log.calls_under(key)):
        raise SetupError("That is hidden with the roles.")
    return _json(call_json(watched.log, key))


@api.get("/hearsay")
async def hearsay(watched: Watched, search: Text = "") -> Response:
    return _json(await watched.index.hearsay.items(search, watched.index.read))


@api.get("/spread")
async def spread(watched: Watched, key: Text) -> Response:
    return _json(await watched.index.hearsay.spread(key, watched.index.read))


def app_for(watched: WatchedRun) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.watched = watched
    app.include_router(api)
    app.add_middleware(SecurityMiddleware)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=_OWN_NAMES, www_redirect=False)

    @app.exception_handler(FolkmootError)
    async def explain(_: Request, error: FolkmootError) -> Response:
        return _json({"detail": str(error)}, 409)

    return app
