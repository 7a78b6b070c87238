"""Houses that several build, and work that is done for another."""

from body_bridge.senses.claims import Claimed
from body_bridge.senses.context import PerceptionContext
from body_bridge.skills import steps
from ledgers.events.parts import Structure
from ledgers.events.percepts import WorkDone
from ledgers.events.records import Built

_NEAR_M = 64


def find_house(senses: PerceptionContext, who: str, query: steps.FindHouse) -> Structure | None:
    """The one that was begun for this call, or else the owner's unfinished one, or else its finished one."""
    near = (each for each in senses.claims.around(query.near, _NEAR_M) if each.structure.what == "house")
    claims = [each for each in near if (query.owner or who) in each.structure.owners]
    houses = [each.structure for each in claims]
    meant = [each.structure for each in claims if each.structure.at == query.near or query.call in each.calls]
    unfinished = [each for each in houses if not each.finished]
    return next(iter(meant or unfinished or ([] if query.is_shared else houses)), None)


def claim_jointly(senses: PerceptionContext, who: str, query: steps.ClaimJointly, action: int) -> None:
    claimed = senses.claims.covering(query.at, "house")
    before = (
        claimed.structure if claimed else Structure(what="house", at=query.at, owner=query.owner or who, finished=False)
    )
    after = before.model_copy(
        update={
            "finished": before.finished or query.finished,
            "sharers": (*before.sharers, who) if query.is_shared and who not in before.owners else before.sharers,
            "laid": max(before.laid or 0, query.laid),
            "call": query.call or before.call,
        }
    )
    if claimed is None:
        senses.claims.add(claimed := Claimed(after, action))
    if query.call and query.call not in claimed.calls:
        claimed.calls.append(query.call)
    if after != before:
        claimed.structure = after
        claimed.source = senses.claims.latest = senses.log(who, Built(structure=after), action).seq


def report_work(senses: PerceptionContext, who: str, query: steps.ReportWork, action: int) -> None:
    done = WorkDone(by=who, to=query.person, work=query.work, completes=query.completes)
    for party in (who, query.person):
        if senses.residents[party].alive:
            senses.log(party, done, action)
