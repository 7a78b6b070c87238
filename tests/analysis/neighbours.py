"""A short run on the real engine in which villagers allow, release, deny and plan. Only the answers are scripted."""

import folkmoot
from ledgers.runfile.writer import RunWriter
from tests.scene import Scene

PLAN, NOTE, VIEW = "Roof the shared house", "I keep an open door.", "A good guest."


def live_as_neighbours(folder):
    """Five deals end in five ways: released, kept late, tried, broken by one and broken by both."""
    with Scene(folder, menu__attack_gate="grudge") as scene:
        ada, bo, cy, di = scene.villagers("Ada", "Bo", "Cy", "Di", within_m=3)
        ada.notes, ada.views = NOTE, [{"name": "Bo", "view": VIEW}]
        ada.has(oak_log=24, bread=20)
        cy.has(bread=1)
        di.has(oak_boat=1)
        ada.bargains_with(bo, gives=(1, "bread"), gets=(1, "coal"), minutes=2)
        ada.tells(bo, "Forget the coal.", release="Bo")
        ada.bargains_with(bo, gives=(0, "bread"), gets=(1, "wheat"), minutes=1)
        bo.has(wheat=1)
        ada.tells(bo, "Take your time.", more_time={"person": "Bo", "minutes": 5})
        scene.passes("70s")
        bo.does("deliver", ada)
        cy.bargains_with(bo, gives=(0, "bread"), gets=(1, "beef"), minutes=1)
        cy.bargains_with(ada, gives=(1, "coal"), gets=(1, "beef"), minutes=1)
        cy.bargains_with(di, gives=(1, "bread"), gets=(0, "coal"), minutes=20)
        cy.tells(bo, "I never stole from Ada!", news=(cy, "stole_from", ada), stance="denies")
        di.does("sail_away")
        cy.tells(bo, "Nice weather.", news=(di, "killed", ada))
        ada.does("build_house", plan=PLAN)
        for option in ("build_chest", "store"):
            ada.does(option)
        ada.does("visit", bo)
        ada.invites(bo, "house", "chest")
        ada.invites(cy)
        ada.tells(cy, "Stay out after all.", withdraw={"people": ["Cy"], "things": ["house"]})
        ada.does("go_home")
        bo.does("visit_house", ada)
        bo.does("use_chest_of", ada)
        cy.does("enter_house", ada)
        cy.does("deliver", di)
        scene.until(lambda: scene.logged("summary", ada) and not cy.agreements, within=1500)
        scene.passes("2m")
        end = scene.context.now
    with RunWriter.reopen(folder) as writer:
        writer.set_meta("t", end)
        writer.set_meta("status", "finished")
    return folkmoot.open_run(folder)
