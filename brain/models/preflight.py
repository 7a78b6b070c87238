"""Finding out, before a run starts and without spending, whether its models can be used."""

import difflib
import json
from contextlib import closing

from brain.models.budget import DEFAULT_BUDGET_USD, dollars
from brain.models.pending_call import one_line
from brain.models.prices import list_price
from brain.models.provider import Outage, Provider, Refusal
from brain.models.routes import RULE_BASED, Route, routes_of
from brain.strategies.modules import strategies_of
from ledgers.errors import SetupError
from world_configs.mind import villager_of
from world_configs.settings import Settings


def preflight(settings: Settings, guest: Provider | None = None) -> list[str]:
    """Raises `SetupError` with the fix. Returns what the user should be told."""
    strategies_of(settings)
    by_asker = routes_of(settings)
    routes, shown_maps = list(dict.fromkeys(by_asker.values())), _shown_maps(settings, by_asker)
    told = _unused_tables(settings, routes)
    for route in routes:
        told += _check(route, route in shown_maps, guest) + _pricing(route)
    if settings.strong_model is None and not routes[0].kind.in_process:
        told.append(f"{settings.model} also takes the turning points. Name a stronger model with --strong-model.")
    if settings.budget is None and any(route.price.paid for route in routes):
        told.append(
            f"No --budget was given, so the run pauses before it spends more than {dollars(DEFAULT_BUDGET_USD)}."
        )
    return list(dict.fromkeys(told))


def _shown_maps(settings: Settings, by_asker: dict[bool | str, Route]) -> set[Route]:
    anyone = {by_asker[False], by_asker[True]}
    shown = set() if settings.mind.input == "text" else set(anyone)
    for who in map(villager_of, settings.seats):
        if settings.mind_of(who).input != "text":
            shown |= {by_asker[who]} if who in by_asker else anyone
    return shown


def _check(route: Route, is_shown_maps: bool, guest: Provider | None) -> list[str]:
    with closing(route.connect(guest)) as provider:
        told = _reach(route, provider)
        if is_shown_maps and not provider.takes_images():
            raise SetupError(
                f"{route.spec} does not take images. Name a model that does, or set mind.input, or the input of its "
                'seat, to "text".'
            )
        return [*told, f"{route.spec} never looks at the map."] if is_shown_maps and route.spec in RULE_BASED else told


def _reach(route: Route, provider: Provider) -> list[str]:
    try:
        return [one_line(line, provider) + "." for line in provider.check()]
    except SetupError as error:
        raise SetupError(one_line(str(error), provider) + ".") from None
    except Refusal as refusal:
        raise SetupError(f"{route.spec} cannot be used ({one_line(str(refusal), provider)}). {refusal.fix}.") from None
    except Outage as outage:
        detail = one_line(str(outage), provider)
        if outage.kind not in ("rate_limit", "server_error"):
            raise SetupError(f"{route.spec} cannot be used ({detail}). Check its server and address.") from None
        return [f"{route.spec} could not be checked ({detail}). The run will wait for it."]


def _pricing(route: Route) -> list[str]:
    """A price of 0 that was set for a local model stays in the settings when a resume names a paid one."""
    price, listed = route.price, list_price(route.spec, route.kind)
    if listed and (price.input < listed.input or price.output < listed.output):
        return [f"The settings price {route.spec} at {price}, below its list price of {listed}. The budget uses yours."]
    return [f"{route.spec} is priced at {price}."] if price.paid else []


def _unused_tables(settings: Settings, routes: list[Route]) -> list[str]:
    """A file may hold tables for many models, but a name that can be no spec is a slip."""
    in_use = ["cheap", "strong", *(route.spec for route in routes)]
    told = []
    for name in settings.models:
        if name in in_use or name in RULE_BASED:
            continue
        close = difflib.get_close_matches(name, in_use, n=1)
        hint = f" Did you mean {json.dumps(close[0])}?" if close else ""
        if "/" not in name:
            raise SetupError(f"models.{json.dumps(name)} must be cheap, strong or a spec such as ollama/NAME.{hint}")
        told.append(f"The settings under models.{json.dumps(name)} are not used, since that model is not.")
    return told
