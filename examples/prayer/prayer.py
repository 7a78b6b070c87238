"""A plugin that adds an action, a tenth axis of discontent and a measure."""

from collections.abc import Iterator

from folkmoot import Run
from folkmoot.plugins import Body, Plugin, Step, Villager

plugin = Plugin()


@plugin.action("pray", "half a minute, a few steps to the east", when=lambda me: not me.night, weight=10)
def pray(body: Body) -> Iterator[Step]:
    yield body.walk(east=5, south=0)
    yield body.wait(30)


@plugin.axis("doubt", "going without prayer")
def doubt(me: Villager) -> float:
    return min(100, me.seconds_since("pray") / 12)


@plugin.measure("prayers")
def prayers(run: Run) -> float:
    """Prayers that were said to the end."""
    return float(run.stats()["actions_done"].get("pray", 0))
