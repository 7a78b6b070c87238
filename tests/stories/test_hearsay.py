import re

import pytest

from ledgers.tracing import Spread

SPOTS = {"Di": -30, "Ed": 0, "Flo": 30}


def tree_of(scene, item):
    spread = Spread()
    for event in sorted((event for kind in Spread.kinds for event in scene.logged(kind)), key=lambda event: event.seq):
        spread.see(event)
    return spread.trees[item]


def tellers_of(tree, hearer):
    teller = tree.contacts[hearer].teller
    return [*tellers_of(tree, teller), teller] if teller else []


def pass_a_killing_along(scene):
    """Cy alone sees Ada kill Bo. Then Cy meets Di, Di meets Ed, and Ed meets Flo, each pair alone."""
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    (di,), (ed,), (flo,) = (scene.villagers(name, east_m=-35, south_m=at) for name, at in SPOTS.items())
    ada.kills(bo)
    for teller, hearer in ((cy, di), (di, ed), (ed, flo)):
        teller.appears_at(-33, SPOTS[hearer.name])
        teller.tells(hearer, "Ada killed Bo!", news=(ada, "killed", bo))
    return ada, bo, [cy, di, ed, flo]


def test_a_killing_seen_by_one_reaches_a_stranger_three_tellers_later(scene):
    ada, bo, (cy, di, ed, flo) = pass_a_killing_along(scene)
    (tale,) = flo.news
    tree = tree_of(scene, (ada.id, "killed", bo.id))
    assert (tale.doer, tale.verb, tale.victim) == (ada.id, "killed", bo.id)
    assert tellers_of(tree, flo.id) == [cy.id, di.id, ed.id]
    assert scene.event(tree.contacts[cy.id].seq).cause == (scene.logged("death")[0].seq,)
    assert tree.contacts[flo.id].seq == tale.source
    assert [told.data.true for told in scene.logged("news_told")] == [True] * 3
    assert [(loss.who, loss.how) for loss in flo.grief] == [(bo.id, "told")]


def test_without_the_news_slot_the_killing_reaches_nobody(stage):
    scene = stage(talk__news_slot=False)
    _, _, (cy, *others) = pass_a_killing_along(scene)
    assert len(cy.grief) == 1
    assert [(other.news, other.grief) for other in others] == [([], [])] * 3
    assert len(scene.logged("said")) == 6


def test_a_lie_spreads_and_is_marked_false(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    (di,) = scene.villagers("Di", east_m=-35)
    cy.appears_at(35)
    ada.tells(bo, "Cy robbed me.", news=(cy, "stole_from", ada))
    bo.appears_at(-33)
    bo.tells(di, "Cy robbed Ada.", news=(cy, "stole_from", ada))
    invented, repeated = (event.data for event in scene.logged("news_told"))
    tree = tree_of(scene, (cy.id, "stole_from", ada.id))
    assert (invented.true, invented.source, repeated.true) == (False, None, False)
    assert scene.event(repeated.source).kind == "heard"
    assert (tellers_of(tree, di.id), tree.true) == ([ada.id, bo.id], False)
    assert di.grudges_against(cy) == []


def test_a_false_report_of_a_death_is_believed_until_the_dead_is_seen(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    cy.appears_at(35)
    ada.tells(bo, "Cy is dead.", news=(cy, "died", cy))
    assert "visit: Cy" not in bo.menu()
    cy.appears_at(5)
    assert bo.grief == []


def test_a_place_name_traces_back_to_whoever_coined_it(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    (cy,) = scene.villagers("Cy", east_m=-35)
    ada.tells(bo, "This is Fernhill.", place_name="Fernhill")
    ada.appears_at(35)
    cy.appears_at(2, 2)
    bo.tells(cy, "They call this fernhill.", place_name="Fernhill")
    (known,) = cy.mind.ledgers.places.names_of(scene.logged("said", bo)[-1].data.at)
    assert (known.name, known.teller) == ("Fernhill", bo.id)
    assert tellers_of(tree_of(scene, "fernhill"), cy.id) == [ada.id, bo.id]


def test_rival_names_are_both_kept_and_shown(scene):
    ada, bo = scene.villagers("Ada", "Bo", within_m=1)
    bo.will_say("No, 風の丘.", place_name="風の丘")
    ada.tells(bo, "This is Fernhill.", place_name="Fernhill")
    assert '"風の丘" (from Bo), "Fernhill" (from you)' in ada.requests("speak")[-1].prompt


def test_a_place_name_that_was_not_spoken_registers_nowhere(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "A fine day.", place_name="Fernhill")
    assert len(ada.mind.ledgers.places) == len(bo.mind.ledgers.places) == 0


@pytest.mark.parametrize("overhearing", [True, False])
def test_a_bystander_overhears_only_if_that_is_on(stage, overhearing):
    scene = stage(talk__overhearing=overhearing)
    ada, bo = scene.villagers("Ada", "Bo", within_m=1)
    (cy,) = scene.villagers("Cy", east_m=-7)
    ada.tells(bo, "This is Fernhill.", place_name="Fernhill")
    assert len(cy.mind.ledgers.places) == overhearing
    assert scene.audit().passed


@pytest.mark.parametrize(
    ("switch", "word"),
    [("place_slot", "place"), ("request_slot", "request"), ("news_slot", "news"), ("agreement_slot", "offer")],
)
@pytest.mark.parametrize("on", [True, False])
def test_a_slot_is_in_schema_and_prompt_exactly_when_it_is_on(stage, switch, word, on):
    ada, bo = stage(**{f"talk__{switch}": on}).villagers("Ada", "Bo")
    ada.tells(bo, "Hello.")
    request = ada.requests("speak")[0]
    assert (f"\n{word}: " in request.prompt, word in request.schema["properties"]) == (on, on)


def test_a_request_compels_nothing_but_is_shown_beside_its_option(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Go and look around.", request={"action": "scout"})
    assert re.search(r"Ada asked you to \w+, moments ago", bo.ponders().prompt)
    scene.passes("2m")
    assert {event.data.intent.option for event in scene.logged("action_began", bo)} == {"wait"}


@pytest.mark.parametrize(("stance", "shown"), [("denies", "denies that"), ("doubts", "doubts that")])
def test_a_denial_or_a_doubt_is_no_news_of_the_deed(scene, stance, shown):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    cy.appears_at(-30)
    ada.tells(bo, "I never stole from Cy!", news=(ada, "stole_from", cy), stance=stance)
    assert bo.news == scene.logged("news_told") == []
    assert f"[{shown} Ada stole from Cy]" in bo.ponders().prompt


def test_a_slot_that_the_words_do_not_bear_out_is_unspoken_and_nobody_hears_it(scene):
    ada, bo, cy, di = scene.villagers("Ada", "Bo", "Cy", "Di")
    cy.appears_at(-30)
    di.appears_at(30)
    ada.tells(bo, "Nice weather.", news=(cy, "killed", di), request={"action": "gather_stone"})
    assert [(event.data.slot, event.data.why) for event in scene.logged("unspoken", ada)] == [
        ("news", "people_not_named"),
        ("request", "work_not_named"),
    ]
    assert bo.news == bo.grief == scene.logged("news_told") == []
    assert "killed" not in bo.ponders().prompt
    assert "your news did not count" in ada.ponders().prompt


def test_names_from_earlier_in_the_talk_bear_a_slot_out(scene):
    ada, bo, cy, di = scene.villagers("Ada", "Bo", "Cy", "Di")
    cy.appears_at(-30)
    di.appears_at(30)
    bo.will_say("She killed him.", news=(cy, "killed", di), leave=True)
    ada.tells(bo, "What became of Cy and Di?")
    assert [(tale.doer, tale.verb, tale.victim) for tale in ada.news] == [(cy.id, "killed", di.id)]


def test_a_villager_can_name_someone_it_has_only_heard_of_and_is_forced_into_no_name(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    far = scene.villagers(*(f"Far{letter}" for letter in "abcdefghijkl"), south_m=40)
    far[0].appears_at(1, 1)
    far[0].tells(ada, "My friends are " + ", ".join(each.name for each in far[1:]))
    far[0].appears_at(0, 40)
    ada.tells(bo, "Farb married Farl.", news=(far[1], "married", far[-1]))
    assert [(tale.doer, tale.victim) for tale in bo.news] == [(far[1].id, far[-1].id)]
    ada.lines.append({"words": "Zed died.", "news": {"who": "Zed", "did": "died", "whom": "", "stance": "asserts"}})
    ada.does("talk", bo)
    assert len(bo.news) == 1 and scene.logged("unspoken")[-1].data.why == "unknown_name"


def test_news_in_japanese_is_borne_out_by_names_that_run_into_their_particles(stage):
    scene = stage(language="ja")
    ada, bo, norela, erek = scene.villagers("アダ", "ボウ", "ノレラ", "エレク")
    norela.appears_at(-30)
    erek.appears_at(30)
    ada.tells(bo, "ノレラがエレクを殺した", news=(norela, "killed", erek))
    assert [loss.who for loss in bo.grief] == [erek.id]
