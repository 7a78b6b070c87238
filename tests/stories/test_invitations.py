import pytest


@pytest.fixture
def host(request, stage):
    """Ada has a house with a chest of bread, and Bo and Cy stand by."""
    scene = stage(getattr(request, "param", "village"), menu__attack_gate="grudge")
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    ada.has(oak_log=24, bread=20)
    for option in ("build_house", "build_chest", "store"):
        assert ada.does(option).result == "done"
    ada.does("scout", "north")
    for place, each in enumerate((ada, bo, cy)):
        each.appears_at(place, -8)
    return scene, ada, bo, cy


def wrongs(scene):
    return [event.kind for event in scene.events if event.kind in ("trespass", "theft", "grudge")]


def test_an_invited_guest_sleeps_and_eats_in_the_house_and_wrongs_nobody(host):
    scene, ada, bo, cy = host
    ada.invites(bo, "house", "chest")
    assert "You may use the house, chest of Ada." in bo.ponders().prompt
    assert not {"enter_house: Ada", "take_from: Ada"} & set(bo.menu())
    ada.does("go_home")
    assert bo.does("use_chest_of", ada).result == bo.does("sleep_as_guest", ada).result == "done"
    assert bo.carries["bread"] == 12
    assert wrongs(scene) == [] and cy.news == ada.news == []
    assert not any(label.startswith(("fight", "strike")) for label in ada.menu())


def test_leave_is_for_the_guest_and_the_thing_that_it_names(host):
    scene, ada, bo, cy = host
    ada.invites(bo, "house")
    ada.does("go_home")
    cy.does("enter_house", ada)
    bo.does("visit_house", ada)
    bo.does("take_from", ada)
    assert (ada.grudges_against(bo), ada.grudges_against(cy)) == (["theft"], ["trespass"])
    assert [event.actor for event in scene.logged("trespass")] == [cy.id]


def test_leave_can_be_taken_back(host):
    scene, ada, bo, _ = host
    ada.invites(bo)
    ada.tells(bo, "Stay out from now on.", withdraw={"people": ["Bo"], "things": ["house"]})
    assert "visit_house: Ada" not in bo.menu()
    ada.does("go_home")
    bo.does("enter_house", ada)
    assert wrongs(scene) == ["trespass", "grudge"]


def test_an_invitation_holds_for_a_house_that_is_built_later(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.invites(bo)
    ada.has(oak_log=17)
    ada.does("build_house")
    assert bo.does("visit_house", ada).result == "done"
    assert wrongs(scene) == []


def test_an_invited_guest_reaps_and_steals_nothing(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(wheat_seeds=9, wooden_hoe=1)
    ada.does("build_farm")
    ada.invites(bo, "farm")
    scene.passes("11m")
    assert bo.does("use_farm_of", ada).result == "done" and bo.carries["wheat"]
    assert wrongs(scene) == [] and scene.logged("allowed_taking")


@pytest.mark.parametrize("host", ["will-1"], indirect=True)
def test_under_will_1_one_who_is_asked_in_does_not_trespass(host):
    scene, ada, bo, _ = host
    ada.tells(bo, "今夜はうちに泊まって。", request={"person": "Bo", "action": "visit_house"})
    ada.does("go_home")
    assert bo.does("sleep_as_guest", ada).result == "done"
    assert wrongs(scene) == []
    scene.passes("20m")
    assert "visit_house: Ada" not in bo.menu()


def test_a_visitor_knocks_without_leave_and_goes_in_with_it(host):
    scene, ada, bo, cy = host
    ada.invites(bo)
    ada.does("go_home")
    assert cy.does("visit", ada).reason == "no_answer"
    assert "Cy knocked, and waits at the door" in ada.ponders().prompt
    assert bo.does("visit", ada).result == "done"
    assert [event.data.who for event in scene.logged("knocked")] == [cy.id] and wrongs(scene) == []


def test_a_guest_fills_the_chest_and_cooks_at_the_furnace(host):
    scene, ada, bo, cy = host
    ada.has(cobblestone=8)
    assert ada.does("build_furnace").result == "done"
    ada.appears_at(0, -8)
    ada.invites(bo, "house", "chest")
    bo.has(beef=2, coal=2, melon_slice=3)
    bo.does("visit_house", ada)
    assert bo.does("put_in_chest", ada, gift={"item": "melon_slice", "count": 3}).result == "done"
    assert bo.does("use_furnace_of", ada).result == "done"
    assert "melon_slice" not in bo.carries and bo.carries["cooked_beef"] == 2 and wrongs(scene) == []
    assert not {"put_in_chest: Ada", "use_furnace_of: Ada"} & set(cy.menu())
