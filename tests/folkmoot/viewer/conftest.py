import pytest

import folkmoot
from tests.analysis.neighbours import live_as_neighbours
from tests.folkmoot.viewer.onlooking import HOSTILE
from tests.scene import Scene


@pytest.fixture(scope="session")
def feud(tmp_path_factory):
    """Bo trespasses on Ada, who kills him. Cy sees it and tells Di, in hostile words. Di's model then fails."""
    with Scene(tmp_path_factory.mktemp("feud")) as scene:
        ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
        (di,) = scene.villagers("Di", south_m=30)
        bo.appears_at(0, 12)
        cy.appears_at(0, 10)
        ada.has(oak_log=24)
        ada.does("build_house")
        bo.does("enter_house", ada)
        bo.appears_at(0, 12)
        ada.appears_at(1, 12)
        ada.kills(bo)
        di.appears_at(2, 10)
        cy.tells(di, f"Ada killed Bo. {HOSTILE} at Elmwick", news=(ada, "killed", bo), place_name="Elmwick")
        di.is_mute = True
        scene.until(lambda: scene.logged("unanswered"))
        scene.passes("10s")
    return scene


@pytest.fixture(scope="session")
def hamlet(tmp_path_factory):
    """Long enough for several nights, and for forgetting."""
    settings = {"nature.day": "10m", "memory.episodes": 20, "memory.summaries": 2}
    return folkmoot.run(out=tmp_path_factory.mktemp("hamlet"), villagers=6, duration="32m", settings=settings)


@pytest.fixture(scope="session")
def neighbours(tmp_path_factory):
    return live_as_neighbours(tmp_path_factory.mktemp("neighbours") / "run")


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """Of three wolves, two are sure to live and confer."""
    deal = ["wolf", "wolf", "wolf", "seer", "bodyguard", "bodyguard", "villager", "villager", "villager"]
    settings = {"werewolf.deal": deal, "werewolf.rounds": 1}
    return folkmoot.run("werewolf-9", out=tmp_path_factory.mktemp("game"), settings=settings)
