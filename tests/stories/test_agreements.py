import pytest


def outcomes(scene):
    return [(event.actor, event.data.outcome, event.data.defaulters) for event in scene.logged("agreement_settled")]


@pytest.fixture
def traders(request, stage):
    """Goods are not swapped on the spot here, so that each side has to deliver."""
    scene = stage(memory__mode="summary", talk__trade_slot=False, **getattr(request, "param", {}))
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(cobblestone=20)
    bo.has(bread=2)
    ada.bargains_with(bo, gives=(16, "cobblestone"), gets=(1, "bread"), minutes=90)
    return scene, ada, bo


def test_16_stone_for_1_bread_outlives_three_nights_and_is_kept(traders):
    scene, ada, bo = traders
    scene.passes("61m")
    prompt = ada.ponders().prompt
    assert len(scene.logged("summary", ada)) == 3
    assert "My cobblestone for" not in prompt
    assert "you owe 16 cobblestone; they owe 1 bread" in prompt
    ada.does("deliver", bo)
    bo.does("deliver", ada)
    scene.passes("40m")
    assert sorted(outcomes(scene)) == [(ada.id, "kept", ()), (bo.id, "kept", ())]
    assert (ada.carries, bo.carries) == ({"cobblestone": 4, "bread": 1}, {"cobblestone": 16, "bread": 1})
    assert scene.logged("grudge") == []
    assert scene.audit().passed


def test_a_broken_agreement_breeds_a_grudge_in_the_one_who_was_let_down(traders):
    scene, ada, bo = traders
    ada.does("deliver", bo)
    scene.passes("90m")
    assert outcomes(scene) == [(ada.id, "broken", (bo.id,)), (bo.id, "broken", (bo.id,))]
    assert (ada.grudges_against(bo), bo.grudges_against(ada)) == (["broken_agreement"], [])
    assert scene.audit().passed


@pytest.mark.parametrize("traders", [{"agreements__breach_grudge": False}], indirect=True)
def test_with_the_breach_grudge_off_breaking_one_costs_nothing(traders):
    scene, _, _ = traders
    scene.passes("91m")
    assert [outcome for _, outcome, _ in outcomes(scene)] == ["broken"] * 2
    assert scene.logged("grudge") == []


def test_part_of_the_goods_counts_for_that_part(traders):
    scene, ada, bo = traders
    ada.gives(bo, 10, "cobblestone")
    assert (ada.agreements[0].to_give, bo.agreements[0].to_get) == ({"cobblestone": 6},) * 2
    assert "deliver: Bo" in ada.menu()
    assert outcomes(scene) == []


def test_one_gift_cannot_pay_two_debts(traders):
    _, ada, bo = traders
    ada.bargains_with(bo, gives=(16, "cobblestone"), gets=(1, "coal"), minutes=30)
    ada.gives(bo, 20, "cobblestone")
    assert [agreement.to_give for agreement in ada.agreements] == [{}, {"cobblestone": 12}]


def test_an_agreement_with_someone_known_to_be_dead_is_void(traders):
    scene, ada, bo = traders
    ada.kills(bo)
    scene.passes("90m")
    assert outcomes(scene) == [(ada.id, "void", ())]


def test_an_offer_that_is_not_accepted_binds_nobody(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    terms = {"person": "Bo", "n_give": 1, "give": "bread", "n_get": 1, "get": "coal", "minutes": 5}
    ada.tells(bo, "A loaf for some coal?", offer=terms)
    assert "accept" in bo.requests("speak")[0].schema["properties"]
    assert ada.agreements == bo.agreements == scene.logged("agreed") == []


def test_under_the_original_conditions_only_one_piece_of_food_can_be_handed_over(stage):
    ada, bo = stage("will-1").villagers("Ada", "Bo")
    ada.has(cobblestone=16)
    assert "give: Bo" not in ada.menu()
    ada.has(bread=3)
    ada.does("give", bo)
    assert bo.carries == {"bread": 1}


def deal(n_give, give, n_get, get, minutes=10):
    return {"n_give": n_give, "give": give, "n_get": n_get, "get": get, "minutes": minutes}


@pytest.mark.parametrize("on_the_spot", [True, False])
def test_an_acceptance_that_restates_the_terms_binds_once(stage, on_the_spot):
    scene = stage(talk__trade_slot=on_the_spot)
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(cobblestone=40)
    bo.has(bread=3)
    bo.will_say("Deal: my bread for your 16 stone.", accept=True, offer=deal(1, "bread", 16, "cobblestone"))
    ada.will_say("16 stone for a loaf?", offer=deal(16, "cobblestone", 1, "bread"))
    ada.will_say("Done! My 16 stone for your bread.", accept=True, offer=deal(16, "cobblestone", 1, "bread"))
    ada.does("talk", bo)
    assert len(scene.logged("agreed")) == 2
    assert [event.data.why for event in scene.logged("unspoken")] == ["repeats"] * 2
    if not on_the_spot:
        ada.does("deliver", bo)
        bo.does("deliver", ada)
    assert ada.carries == {"cobblestone": 24, "bread": 1}
    scene.passes("11m")
    assert {outcome for _, outcome, _ in outcomes(scene)} == {"kept"}
    assert scene.logged("grudge") == [] and scene.audit().passed


@pytest.mark.parametrize(
    ("language", "words", "counts"),
    [
        ("en", "Nice weather.", False),
        ("en", "Here is a loaf, for all your trouble.", False),
        ("en", "My loaf for a little of your fuel?", True),
        ("ja", "いい天気ですね。", False),
        ("ja", "パンと石炭を交換しませんか。", True),
        ("ko", "빵을 석탄과 바꿀까요?", True),
    ],
)
def test_an_offer_counts_only_if_its_goods_were_spoken_of(stage, language, words, counts):
    scene = stage(language=language)
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, words, offer=deal(1, "bread", 1, "coal"))
    assert (scene.logged("heard", bo)[0].data.slots.offer is not None) == counts
    assert [event.data.why for event in scene.logged("unspoken")] == ([] if counts else ["goods_not_named"])


def test_the_one_who_gets_an_offer_speaks_next_and_none_is_made_in_the_last_turn(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    for _ in range(2):
        bo.will_say("Hm.")
        cy.will_say("Let me think.")
    ada.will_say("Cy, bread for coal?", offer={"person": "Cy", **deal(1, "bread", 1, "coal")})
    ada.will_say("Well?")
    ada.does("talk", bo)
    assert [event.actor for event in scene.logged("said")][:2] == [ada.id, cy.id]
    last = [each for each in scene.requests if each.key.purpose == "speak"][-1]
    assert "offer" not in last.schema["properties"] and "This turn is the talk's last" in last.prompt


def test_each_is_told_who_failed_an_agreement(traders):
    scene, ada, bo = traders
    ada.does("deliver", bo)
    scene.passes("90m")
    assert "your agreement with Bo ran out: Bo had not handed over 1 bread" in ada.ponders().prompt
    assert "your agreement with Ada ran out: you had not handed over 1 bread" in bo.ponders().prompt


def test_two_who_both_default_bear_each_other_no_grudge(traders):
    scene, ada, bo = traders
    scene.passes("91m")
    assert {frozenset(defaulters) for _, _, defaulters in outcomes(scene)} == {frozenset({ada.id, bo.id})}
    assert scene.logged("grudge") == []


def test_a_debtor_who_was_released_breaks_nothing(traders):
    scene, ada, bo = traders
    ada.does("deliver", bo)
    ada.tells(bo, "Keep your bread.", release="Bo")
    scene.passes("91m")
    assert [outcome for _, outcome, _ in outcomes(scene)] == ["released"] * 2
    assert scene.logged("grudge") == [] and scene.audit().passed


def test_one_who_has_been_paid_cannot_release_itself(traders):
    _, ada, bo = traders
    ada.gives(bo, 10, "cobblestone")
    bo.tells(ada, "Ten will do.", release="Ada")
    assert [(each.to_give, each.to_get) for each in bo.agreements] == [({"bread": 1}, {})]


def test_more_time_puts_off_the_deadline_for_both(traders):
    scene, ada, bo = traders
    ada.does("deliver", bo)
    ada.tells(bo, "Take your time.", more_time={"person": "Bo", "minutes": 20})
    scene.passes("100m")
    assert outcomes(scene) == []
    bo.does("deliver", ada)
    scene.passes("20m")
    assert [outcome for _, outcome, _ in outcomes(scene)] == ["kept"] * 2
    assert scene.logged("grudge") == [] and scene.audit().passed


def test_a_debtor_who_is_on_the_way_at_the_deadline_keeps_the_agreement(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=1)
    ada.bargains_with(bo, gives=(1, "bread"), gets=(0, "coal"), minutes=1)
    deadline = ada.agreements[0].deadline
    bo.appears_at(0, -60)
    scene.passes(deadline - 8 - scene.context.now)
    assert ada.does("deliver", bo).result == "done"
    assert scene.logged("gift")[0].t > deadline
    scene.passes("2m")
    assert [outcome for _, outcome, _ in outcomes(scene)] == ["kept"] * 2


def test_a_debtor_who_set_out_and_could_not_deliver_earns_no_grudge(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=1)
    bo.has(oak_boat=1)
    ada.bargains_with(bo, gives=(1, "bread"), gets=(0, "coal"), minutes=30)
    bo.does("sail_away")
    assert ada.does("deliver", bo).result == "failed"
    scene.passes("30m")
    assert {event.data.tried for event in scene.logged("agreement_settled")} == {(ada.id,)}
    assert scene.logged("grudge") == [] and scene.audit().passed
