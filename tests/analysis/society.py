"""A short run on the real engine in which villagers act together in every way. Only the answers are scripted."""

import folkmoot
from ledgers.runfile.writer import RunWriter
from tests.scene import Scene

RULE, NEWS = "Nobody fells the old oak", ("there is iron by the north shore", "iron lies somewhere up north")
DUSK = {"place": "Elm Hill", "when": "dusk of day 1"}


def live_in_society(folder):
    """Ada begins everything with Bo. Cy hears of it only from Bo. Talks are of two, and nobody overhears."""
    with Scene(folder, talk__overhearing=False, talk__group_size=2) as scene:
        ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
        ada.has(cobblestone=20, oak_log=9, oak_sign=1)
        bo.has(bread=3, oak_log=9)
        ada.tells(bo, "This is Elm Hill.", place_name="Elm Hill")
        bo.will_say("I will come.", attend=True, leave=True)
        ada.tells(bo, "Meet me at Elm Hill at dusk.", meeting=DUSK)
        bo.tells(cy, "Ada wants us to meet at Elm Hill at dusk.", meeting=DUSK)
        ada.bargains_with(bo, (16, "cobblestone"), (1, "bread"), 10)
        bo.tells(cy, "Have some bread.", hand_over={"count": 1, "item": "bread"})
        ada.tells(bo, f"Listen: {NEWS[0]}.", tell={"says": NEWS[0]})
        bo.tells(cy, f"I hear that {NEWS[1]}.", tell={"says": NEWS[1], "source": "1"})
        bo.will_say("Agreed.", stance={"rule": "1", "agrees": True}, leave=True)
        ada.tells(bo, f"{RULE}, I say.", rule={"says": RULE, "leader": None})
        cy.will_say("Never.", stance={"rule": "1", "agrees": False}, leave=True)
        bo.tells(cy, "Ada says: spare the oak.", rule={"says": "spare the oak", "leader": None, "which": "1"})
        ada.tells(cy, "Goldport is 50 m south.", place={"name": "Goldport", "lies": "south", "metres": 50})
        ada.tells(bo, "Let us build a house.", together={"work": "build_our_house", "whom": None, "where": None})
        bo.begins("build_with", ada)
        ada.does("lead", "build a house for all its builders")
        cy.does("go_to", "Goldport")
        ada.writes, ada.posts = f"{RULE}.", "1"
        ada.does("write_sign")
        scene.passes(480 - scene.context.now)
        for villager in (ada, cy):
            villager.begins("attend", "at Elm Hill, dusk of day 1")
        scene.until(lambda: scene.logged("meeting_held"))
        scene.passes("3m")
        end = scene.context.now
    with RunWriter.reopen(folder) as writer:
        writer.set_meta("t", end)
        writer.set_meta("status", "finished")
    return folkmoot.open_run(folder)
