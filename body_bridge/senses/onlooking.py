"""Seeing others see. It is the only percept that a theory of mind adds, and tells of nobody out of sight."""

from collections.abc import Sequence
from functools import cache

from body_bridge.senses.context import PerceptionContext
from ledgers.events.parts import News
from ledgers.events.theory import Handled, Handling, Onlookers, Watched
from ledgers.space import Position


def show_onlookers(
    senses: PerceptionContext, shown: News | Handling, author: str | None, perceivers: Sequence[str], cause: int
) -> None:
    """The author did or said it, so all who perceived it know that the author knows."""
    settings = senses.settings
    at = {who: senses.around.position_of(who) for who in perceivers}

    @cache
    def sees(who: str, other: str) -> bool:
        return other in (who, author) or senses.perceives(who, at[who], at[other], settings.senses.sight_m)

    for who in perceivers:
        if order := settings.mind_of(who).tom_order:
            known = senses.residents[who].acquaintances
            people = {other: at[other] for other in perceivers if other in known and sees(who, other)}
            pairs = [(one, other) for one in people for other in (who, *people)] if order > 1 else []
            apart = tuple(pair for pair in pairs if not sees(*pair))
            senses.log(who, Onlookers(shown=shown, people=people, seen_from=at[who], apart=apart), cause)


def show_handling(senses: PerceptionContext, handling: Handling, chest: Position, cause: int) -> None:
    """An onlooker sees what goes in or comes out, and never what else a chest holds."""
    doer, range_m = handling.doer, senses.settings.senses.witness_m
    handled, watchers = senses.log(doer, Handled(handling=handling, at=chest), cause).seq, []
    for who, standing in senses.around.people_near(chest, range_m):
        if who in senses.residents and senses.perceives(who, standing, chest, range_m):
            senses.introduce(who, [doer])
            senses.log(who, Watched(handling=handling, at=chest, seen_from=standing), handled)
            watchers.append(who)
    if handling.put:
        show_onlookers(senses, handling, doer, watchers, handled)
