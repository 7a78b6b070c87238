import pytest

import folkmoot


@pytest.fixture
def neighbours(stage):
    """Ada stands in her house, with bread in its chest. Bo is outside."""
    scene = stage(menu__attack_gate="grudge", grudges__lasts="1h")
    ada, bo = scene.villagers("Ada", "Bo")
    bo.appears_at(0, 12)
    ada.has(oak_log=24, bread=12)
    for option in ("build_house", "build_chest", "store"):
        assert ada.does(option).result == "done"
    return scene, ada, bo


def test_trespass_costs_twenty_affinity_opens_the_gate_to_attack_and_feeds_no_axis(neighbours):
    _, ada, bo = neighbours
    before = ada.discontent()
    bo.does("enter_house", ada)
    request = ada.ponders()
    assert "affinity -20; your grudge over trespass" in request.prompt
    assert "strike: Bo" in request.facts["menu"]
    assert [request.facts["discontent"][axis] for axis in ("safety", "unfairness")] == [before["safety"], 0]


def test_taking_from_anothers_chest_is_theft(neighbours):
    scene, ada, bo = neighbours
    bo.does("enter_house", ada)
    bo.does("take_from", ada)
    assert scene.logged("theft")[0].data.goods == bo.carries == {"bread": 4}
    assert ada.grudges_against(bo) == ["trespass", "theft"]


def test_a_theft_that_finds_nothing_counts_only_as_an_attempt(neighbours):
    scene, ada, bo = neighbours
    bo.does("enter_house", ada)
    bo.does("take_from", ada)
    [cy] = scene.villagers("Cy")
    cy.appears_at(0, 12)
    cy.does("enter_house", ada)
    assert cy.does("take_from", ada).result == "failed"
    bo.gives(ada, 1, "bread")
    scene.audit()
    found = folkmoot.open_run(scene.folder).stats()
    assert [found[key] for key in ("thefts", "theft_attempts", "gifts", "gifts_by_group")] == [1, 2, 1, None]


def test_an_unseen_theft_breeds_no_grudge_and_leaves_the_menu_as_it_was(neighbours):
    _, ada, bo = neighbours
    ada.appears_at(-35)
    bo.does("enter_house", ada)
    bo.does("take_from", ada)
    bo.appears_at(35)
    assert ada.grudges_against(bo) == []
    assert ada.does("take", "bread").reason == "none_left"
    assert "take: bread" not in ada.menu()


def test_confronting_leaves_a_grudge_and_forgiving_ends_it(neighbours):
    scene, ada, bo = neighbours
    bo.does("enter_house", ada)
    ada.does("confront", bo)
    assert ada.grudges_against(bo) == ["trespass"]
    assert scene.event(scene.logged("decided", ada)[-1].cause[1]).data.verb == "trespassed_on"
    ada.does("forgive", bo)
    assert ada.grudges_against(bo) == []


def test_a_grudge_outlasts_nights_and_ends_when_its_time_is_up(neighbours):
    scene, ada, bo = neighbours
    bo.does("enter_house", ada)
    scene.passes("55m")
    assert "your grudge over trespass" in ada.ponders().prompt
    scene.passes("6m")
    assert "grudge over" not in ada.ponders().prompt


def test_nobody_trespasses_without_choosing_to(neighbours):
    scene, ada, bo = neighbours
    bo.does("visit", ada)
    assert scene.logged("trespass") == []
