"""A short run on the real engine in which all happens that the audit checks. Only the model's answers are scripted."""

import folkmoot
from ledgers.runfile.writer import RunWriter
from tests.scene import Scene

STRANGER = "Hermia"


def live_saga(folder):
    with Scene(folder, memory__summaries=1, nature__day="10m", family__first_child_after=10) as scene:
        ada, bo, cy, di, ed = scene.villagers("Ada", "Bo", "Cy", "Di", "Ed", within_m=4)
        scene.villagers(STRANGER, south_m=60)
        for villager in (ada, cy):
            villager.has(bread=3, cobblestone=20, oak_planks=20, oak_log=5, oak_sign=2)
        ada.bargains_with(bo, gives=(16, "cobblestone"), gets=(1, "bread"), minutes=5)
        bo.has(bread=3, cobblestone=20, oak_planks=20, oak_log=5, oak_sign=2)
        ada.does("deliver", bo)
        bo.does("deliver", ada)
        cy.bargains_with(di, gives=(1, "bread"), gets=(1, "coal"), minutes=5)
        ada.marries(bo)
        scene.until(lambda: scene.logged("birth"))
        cy.tells(di, "Ada wed Bo in Oakstead.", news=(ada, "married", bo), place_name="Oakstead")
        cy.does("write_sign")
        cy.kills(ed)
        ada.does("raise_grave", ed)
        ada.tells(bo, "Poor Ed.")
        cy.begins("gather_wood")
        scene.until(lambda: len(scene.logged("summary", ada)) == 2, within=1500)
        cy.does("eat")
        for villager in (ada, bo, cy):
            villager.does("scout", "east")
        end = scene.context.now
    with RunWriter.reopen(folder) as writer:
        writer.set_meta("t", end)
        writer.set_meta("status", "finished")
    return folkmoot.open_run(folder)
