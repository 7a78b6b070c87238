"""Meetings, and gatherings that one speaker addresses."""

import pytest

DUSK = {"place": "Elm Hill", "when": "dusk of day 1"}
ATTEND = "at Elm Hill, dusk of day 1"


def propose(ada, bo, accepted=True):
    ada.tells(bo, "This is Elm Hill.", place_name="Elm Hill")
    bo.will_say("I will come." if accepted else "Not I.", attend=accepted, leave=True)
    ada.tells(bo, "Meet me at Elm Hill at dusk, about the harvest.", meeting=DUSK)


def test_someone_attends_a_meeting_that_it_heard_of_at_second_hand(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    cy, di = scene.villagers("Cy", "Di", south_m=50, within_m=30)
    propose(ada, bo)
    bo.appears_at(0, 48)
    cy.will_say("I will be there.", attend=True, leave=True)
    bo.tells(cy, "Ada wants us to meet at Elm Hill at dusk.", meeting=DUSK)
    assert not any(label.startswith("attend") for label in cy.menu())
    scene.passes(480 - scene.context.now)
    prompt = cy.ponders().prompt
    assert "Meeting at Elm Hill, dusk of day 1 (in 2 min, 50 m north), proposed by Ada; said yes: Ada, you" in prompt
    assert 'as Bo put it: "Ada wants us' in prompt and "Meeting" not in di.ponders().prompt
    cy.does("attend", ATTEND)
    assert 600 <= scene.context.now < 615
    scene.passes("2m")
    (held,) = (event.data for event in scene.logged("meeting_held"))
    assert held.knew == held.accepted == (ada.id, bo.id, cy.id)
    assert (set(held.came), held.together) == ({ada.id, cy.id}, 2), "Bo said yes, and nothing made him come"
    assert not scene.logged("grudge") and "Meeting" not in cy.ponders().prompt


def test_a_meeting_that_draws_near_ends_a_wait_unless_it_was_refused(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    propose(ada, bo, accepted=False)
    bo.begins("wait_until", "dark")
    assert ada.does("wait_until", "dark").reason == "meeting_near"
    assert scene.context.lives[bo.id].option == "wait_until"
    assert "said no: Bo" in ada.ponders().prompt


def test_a_meeting_that_the_words_do_not_speak_of_is_unspoken(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Nice weather.", meeting={"place": "here", "when": "dusk of day 1"})
    assert [event.data.slot for event in scene.logged("unspoken")] == ["meeting"]
    assert "Meeting" not in bo.ponders().prompt


@pytest.mark.parametrize(
    ("place", "lies", "metres", "way"),
    [("here", "here", 0, "here"), ("the place that I name now", "north", 60, "60 m north")],
)
def test_a_meeting_is_at_a_place_that_is_named_in_the_same_breath(scene, place, lies, metres, way):
    ada, bo = scene.villagers("Ada", "Bo", within_m=2)
    named = {"name": "Elm Hill", "lies": lies, "metres": metres}
    ada.tells(bo, "Meet me at Elm Hill at dusk.", place=named, meeting={"place": place, "when": "dusk of day 1"})
    assert f"Meeting at Elm Hill, dusk of day 1 (in 10 min, {way})" in bo.ponders().prompt
    assert scene.audit().passed


def test_the_spot_of_a_meeting_goes_by_a_name_that_it_is_given_later(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Meet me here at dusk.", meeting={"place": "here", "when": "dusk of day 1"})
    assert "Meeting at Ada's spot" in bo.ponders().prompt
    ada.tells(bo, "This is Elm Hill.", place_name="Elm Hill")
    assert "Meeting at Elm Hill" in bo.ponders().prompt


def test_one_speaker_addresses_more_than_a_talk_can_hold(scene):
    ada, *others = scene.villagers("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", within_m=8)
    ada.will_say("Friends, hear me.")
    ada.will_say("Thank you all.")
    for other in others:
        other.will_say("Hear, hear.")
    assert ada.does("address").result == "done"
    said = scene.logged("said")
    assert [event.actor for event in said] == [ada.id, *(other.id for other in others), ada.id]
    assert len(said[0].data.to) == 6 and "Ada is addressing everyone here." in others[-1].requests("speak")[0].prompt


def test_those_at_a_meeting_choose_afresh_after_a_talk_there(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    propose(ada, bo)
    scene.passes(600 - scene.context.now)
    began = bo.begins("attend", ATTEND)
    ada.tells(bo, "Now to work.")
    assert [event.cause[0] for event in scene.logged("action_ended", bo)][-1] == began.seq


def test_a_meeting_that_was_left_unanswered_can_be_answered_in_a_later_talk(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Meet me here at dusk.", meeting={"place": "here", "when": "dusk of day 1"})
    bo.tells(ada, "I will come after all.", attend=True)
    assert "said yes: you, Bo" in ada.ponders().prompt


def test_a_meeting_that_ends_while_it_is_being_passed_on_is_not_proposed_anew(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    propose(ada, bo)
    scene.passes(684 - scene.context.now)
    ada.tells(bo, "We meet at dusk.", meeting=DUSK)
    assert [event.data.why for event in scene.logged("unspoken")] == ["too_late"]
