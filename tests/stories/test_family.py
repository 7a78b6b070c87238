import pytest


@pytest.fixture
def couple(request, stage):
    scene = stage(**getattr(request, "param", {}))
    ada, bo = scene.villagers("Ada", "Bo")
    ada.marries(bo)
    return scene, ada, bo


def first_child(scene):
    scene.until(lambda: scene.logged("birth"))
    scene.passes(10)
    return scene.cast[scene.logged("birth")[0].data.child]


def test_an_unwitting_widow_still_visits_her_husband(couple):
    scene, ada, bo = couple
    ada.appears_at(-35)
    (cy,) = scene.villagers("Cy", east_m=5)
    cy.kills(bo)
    assert ada.does("visit", bo).reason == "not_found"
    scene.passes("2m")
    request = ada.ponders()
    assert "Your spouse: Bo." in request.prompt
    assert "visit: Bo" in request.facts["menu"]
    cy.tells(ada, "Bo is dead.", news=(bo, "died", bo))
    assert "Bo" not in "".join(label for label in ada.menu() if not label.startswith("raise_grave"))
    assert "spouse" not in ada.ponders().prompt


def test_courtship_needs_consent(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    assert "court: Bo" not in ada.menu()
    for _ in range(5):
        ada.tells(bo, "A fine day.")
    ada.will_say("Marry me?")
    ada.does("court", bo)
    assert scene.logged("said", bo)[-1].data.slots.consent is False
    assert scene.logged("marriage") == []


def test_the_first_child_follows_the_wedding_and_the_next_is_chosen(couple):
    scene, ada, bo = couple
    first_child(scene)
    assert scene.logged("birth")[0].t - scene.logged("marriage")[0].t == 300
    assert "have_child: Bo" not in ada.menu()
    scene.passes("1h")
    assert len(scene.logged("birth")) == 1
    ada.will_say("Another?")
    bo.will_say("Yes.", consent=True)
    ada.does("have_child", bo)
    assert len({event.data.child for event in scene.logged("birth")}) == 2
    assert scene.audit().passed


def test_a_child_neither_courts_nor_attacks_and_grows_up_in_twenty_minutes(couple):
    scene, _, _ = couple
    child = first_child(scene)
    assert not [label for label in child.menu() if label.startswith(("court", "strike", "fight"))]
    scene.passes("20m")
    assert scene.logged("grew_up")[0].t - scene.logged("birth")[0].t == 1200
    assert "strike: Ada" in child.menu()


def test_close_kin_are_not_offered_courtship_however_fond(couple):
    scene, ada, bo = couple
    child = first_child(scene)
    scene.passes("21m")
    ada.kills(bo)
    assert ada.ponders().facts["people"][child.name][0] >= 30
    assert not [label for label in ada.menu() + child.menu() if label.startswith("court")]


@pytest.mark.parametrize(
    "couple", [{"family__births": False}, {"villagers": 2, "family__most_living": 1}], indirect=True
)
def test_no_child_comes_with_births_off_or_the_village_full(couple):
    scene, _, _ = couple
    scene.passes("30m")
    assert scene.logged("birth") == []


def test_one_who_wrongly_believes_her_husband_dead_cannot_marry_again(couple):
    scene, ada, bo = couple
    bo.appears_at(-35)
    (cy,) = scene.villagers("Cy", east_m=2)
    ada.tells(cy, "That was my husband Bo.", news=(ada, "attacked", bo))
    cy.tells(ada, "Bo is dead.", news=(bo, "died", bo))
    assert ada.marries(cy).reason == "already_married"
    assert len(scene.logged("marriage")) == 1


def test_an_emigrant_lands_on_the_other_shore_and_is_offered_nothing_of_the_old(scene):
    ada, _ = scene.villagers("Ada", "Bo")
    ada.has(oak_log=24)
    for option in ("build_house", "build_boat", "sail_away"):
        assert ada.does(option).result == "done"
    assert not {"go_home", "visit: Bo"} & set(ada.menu())
    assert ada.mind.beliefs.at.x >= scene.logged("voyage")[0].data.to.x
    assert scene.audit().passed


def test_one_trade_makes_nobody_lovesick_but_long_fondness_does(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(cobblestone=16)
    bo.has(bread=1)
    ada.bargains_with(bo, gives=(16, "cobblestone"), gets=(1, "bread"), minutes=10)
    assert ada.carries == {"bread": 1} and ada.discontent()["loneliness"] == 0
    for _ in range(9):
        ada.tells(bo, "A fine day.")
    assert ada.discontent()["loneliness"] == 35
