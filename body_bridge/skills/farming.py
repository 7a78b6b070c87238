"""Wheat."""

from body_bridge.body import Dig, Place, Use
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.building import level
from body_bridge.skills.gathering import dig_some
from body_bridge.skills.steps import ClaimSite, FindSite, Inspect, Pause
from ledgers.buildings import FARM_HALF_WIDTH, doorstep, farm_plots, is_inside
from ledgers.space import Position

_SEEDS_TO_START = 3
_TUFTS_AT_MOST = 48
_HANDFUL = 3
"""The plots that one visit to another's farm takes."""


@skill("gather_seeds")
def gather_seeds(context: SkillContext) -> Steps[None]:
    if context.intent.at and context.count("wheat_seeds") < _SEEDS_TO_START:
        if (house := context.intent.house) and is_inside(context.me.at, house):  # Walls hide the grass.
            yield from context.travel(doorstep(house), within=0)
        yield from context.travel(context.intent.at, within=1)
        for _ in range(_TUFTS_AT_MOST):
            if context.count("wheat_seeds") >= _SEEDS_TO_START or not (yield from dig_some(context, "grass", 1)):
                break
    if not context.count("wheat_seeds"):
        raise Failed("no_seeds")


@skill("build_farm", looks="plain")
def build_farm(context: SkillContext) -> Steps[None]:
    yield from context.craft({"wooden_hoe": 1})
    yield from gather_seeds(context)
    if context.intent.house:
        yield from context.travel(context.intent.house, within=6)
    middle = needed((yield FindSite(FARM_HALF_WIDTH + 1)).at, "no_room")
    yield ClaimSite("farm", middle, finished=False)
    yield from _work_plots(context, middle)


@skill("tend_farm", looks="plain")
def tend_farm(context: SkillContext) -> Steps[None]:
    yield from _work_plots(context, needed(context.intent.at))


def _work_plots(context: SkillContext, middle: Position) -> Steps[None]:
    """Reap what is ripe, and sow every plot that there are seeds for."""
    yield from _look_over(context, middle)
    yield from level(context, farm_plots(middle))
    worked = yield from _reap(context, middle)
    for plot in farm_plots(middle):
        worked += yield from _sow(context, plot)
    if not worked:
        raise Failed("nothing_ripe")
    yield ClaimSite("farm", middle, finished=True)


def _look_over(context: SkillContext, middle: Position) -> Steps[None]:
    yield from context.travel(middle, within=1)
    yield Pause(2)


def _reap(context: SkillContext, middle: Position, most: int | None = None) -> Steps[int]:
    """Returns how many plots it reaped. Beaten to a plot by another, it goes on from the other end."""
    plots, reaped = farm_plots(middle), 0
    while plots and reaped != most:
        plot = plots.pop(0)
        if needed((yield Inspect(plot)).block).ripe:
            if (yield from context.attempt(Dig(plot, "wheat"))).failure:
                plots.reverse()
            else:
                reaped += 1
    return reaped


def _sow(context: SkillContext, plot: Position) -> Steps[bool]:
    growing = needed((yield Inspect(plot)).block).name
    if not context.count("wheat_seeds") or growing not in ("air", "grass"):
        return False
    if growing == "grass":
        yield from context.attempt(Dig(plot, "grass"))
    soil = plot.shifted(dy=-1)
    if needed((yield Inspect(soil)).block).name != "farmland":
        yield from context.attempt(Use(soil, "wooden_hoe"))
    return not (yield from context.attempt(Place(plot, "wheat_seeds"))).failure


@skill("harvest_from")
def harvest_from(context: SkillContext) -> Steps[None]:
    middle = needed(context.intent.at)
    yield from _look_over(context, middle)
    if not (yield from _reap(context, middle, _HANDFUL)):
        raise Failed("nothing_ripe")
