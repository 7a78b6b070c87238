"""An intervention in a sentence, for tables, the report and the viewer."""

from collections.abc import Callable

from analysis.metrics.tables.table import goods_in_words
from ledgers.events.studies import Intervened
from world_configs.durations import format_duration

_NAMES_SHOWN = 6


def described(done: Intervened, name_of: Callable[[str], str]) -> str:
    """What it was to do. What it told is not repeated."""
    terms, news = done.terms, done.news
    people = ", ".join(map(name_of, done.who[:_NAMES_SHOWN])) or "nobody"
    people += f" and {len(done.who) - _NAMES_SHOWN} more" if len(done.who) > _NAMES_SHOWN else ""
    deed = ""
    if news:
        victim = "" if news.verb == "died" else f" {name_of(news.victim)}"
        deed = f"{name_of(news.doer)} {news.verb.replace('_', ' ')}{victim}"
    match done.do:
        case "tell":
            return f"told {people}" + (f" the {'true' if done.true else 'false'} news that {deed}" if news else "")
        case "give":
            return f"gave {goods_in_words(terms['goods'])} to {people}"
        case "take":
            return f"took up to {goods_in_words(terms['goods'])} from {people}"
        case "arrive":
            return f"brought the stranger {people}"
        case "stage":
            return f"staged that {deed}, before {people}" if news else "staged nothing"
        case "remove":
            area = (
                f"within {terms['within_m']:g} m of {terms.get('near', [0, 0])}"
                if "within_m" in terms
                else "everywhere"
            )
            return f"removed {', '.join(terms['what'])} {area} for {format_duration(terms['lasts'])}"
        case "set":
            return "set " + ", ".join(f"{key} to {str(value).lower()}" for key, value in terms["settings"].items())
    return f"called {people} to a game of {done.do}" + (", for their lives" if terms.get("stakes") == "lives" else "")


def misses(done: Intervened, name_of: Callable[[str], str]) -> str:
    return ", ".join(f"{name_of(who)} ({why})" for who, why in done.missed.items())
