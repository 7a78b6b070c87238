from tests.analysis.breaches.register import FAR, aimed, breach, onlooker
from tests.analysis.saga import STRANGER


@breach(1, "not on the villager's open menu")
def a_choice_that_was_not_offered(log):
    decided = log.first("decided")
    offered = log.cause(decided)
    log.change(offered, menu=[label for label in offered["data"]["menu"] if label != decided["data"]["choice"]])
    return decided


@breach(1, "not the one in the recorded answer")
def the_system_chooses(log):
    decided = log.first("decided")
    log.change_call(decided["data"]["call"], "answer = json_set(answer, '$.choice', 'something_else')")
    return decided


@breach(1, "intent is not what was chosen")
def the_system_picks_the_person(log):
    decided = log.first("decided", where=aimed)
    return log.change_part(decided, "intent", person=log.other_than(aimed(decided)))


@breach(1, "not what the villager decided")
def the_system_picks_where_to_walk(log):
    return log.change_part(log.first("action_began"), "intent", at=FAR)


@breach(1, "one decision began two actions")
def an_action_is_begun_again(log):
    return log.repeat(log.first("action_began"))


@breach(1, "no part of the villager's latest action")
def a_walk_that_nobody_chose(log):
    return log.change(log.first("walked"), cause=[1])


@breach(1, "target was not the one chosen")
def a_blow_lands_on_someone_else(log):
    attack = log.first("attack")
    return log.change(attack, victim=log.other_than(attack["actor"], attack["data"]["victim"]))


@breach(1, "nobody consented")
def a_marriage_after_a_refusal(log):
    marriage = log.first("marriage")
    log.change_part(log.cause(marriage), "slots", consent=False)
    return marriage


@breach(1, "nobody consented")
def a_second_child_from_one_wedding(log):
    return log.repeat(log.first("birth"))


@breach(2, "not those of the recorded answer")
def a_template_is_logged_as_speech(log):
    return log.change(log.first("said"), words="Good, my goal is reached.")


@breach(2, "not those of the recorded answer")
def speech_is_cut_short(log):
    said = log.first("said")
    return log.change(said, words=said["data"]["words"][:3])


@breach(2, "not those of the recorded answer")
def a_thought_is_made_up(log):
    return log.change(log.first("decided"), thought="I had no choice.")


@breach(2, "not those of the recorded answer")
def a_summary_is_made_up(log):
    return log.change(log.first("summary"), words="Nothing of note.")


@breach(2, "not those of the recorded answer")
def a_card_is_made_up(log):
    return log.change(log.first("card"), taboo="Mondays")


@breach(2, "not those of the recorded answer")
def a_sign_is_made_up(log):
    return log.change(log.first("sign_written"), words="Rest in peace, from the system")


@breach(2, "spoken twice")
def an_answer_is_spoken_twice(log):
    return log.repeat(log.first("said"))


@breach(2, "did not say these words")
def other_words_are_heard(log):
    return log.change(log.first("heard"), words="Follow me.")


@breach(2, "not written there")
def other_words_are_read(log):
    return log.change(log.first("sign_read"), words="Keep out.")


@breach(3, "holds the id v002")
def a_raw_id_in_a_prompt(log):
    log.tell("v001", "In view: v002.")


@breach(4, "order of the menus' options is not random")
def menus_in_alphabetical_order(log):
    for offered in [event for event in log.events if event["kind"] == "offered"][:10]:
        log.change(offered, menu=sorted(offered["data"]["menu"]))


@breach(4, "not the one in the recorded request")
def the_model_is_shown_another_order_than_the_log(log):
    offered = log.first("offered")
    return log.change(offered, menu=offered["data"]["menu"][::-1])


@breach(4, "has a label twice")
def an_option_is_listed_twice(log):
    offered = log.first("offered")
    return log.change(offered, menu=[*offered["data"]["menu"], offered["data"]["menu"][0]])


@breach(4, "could know that this option would fail")
def an_option_without_its_materials(log):
    ended = log.first("action_ended", where=lambda event: log.events[event["seq"] - 2]["kind"] == "walked")
    return log.change(ended, result="failed", reason="lacks_items", seconds=0)


@breach(5, "asleep")
def a_sleeper_witnesses(log):
    seen = log.first("witnessed", where=onlooker)
    log.change(log.cause(seen), kind="fell_asleep", actor=seen["actor"], data={"in_bed": False})
    return seen


@breach(5, "behind a wall")
def a_sighting_through_a_wall(log):
    for spare, dz in zip((event for event in log.events if event["kind"] == "card"), range(-1, 2), strict=False):
        x, y, z = log.first("arrived")["data"]["at"]
        log.change(spare, kind="placed", data={"block": "oak_planks", "at": [x + 1, y + 1, z + dz]})


@breach(5, "out of range")
def words_carry_too_far(log):
    heard = log.first("heard")
    x, y, z = heard["data"]["at"]
    return log.change(heard, heard_from=[x + 11, y, z])


@breach(5, "out of range")
def a_sign_is_read_from_afar(log):
    read = log.first("sign_read")
    x, y, z = read["data"]["at"]
    return log.change(read, seen_from=[x, y, z + 7])


@breach(5, "out of range")
def ore_is_sensed_from_afar(log):
    return log.change(log.first("looked"), finds={"iron_ore": FAR})


@breach(5, "out of range")
def a_house_is_seen_from_afar(log):
    looked = log.first("looked", where=lambda event: event["data"]["structures"])
    return log.change(looked, structures=[{**looked["data"]["structures"][0], "at": FAR}])


@breach(5, "the one seen was dead")
def the_dead_are_seen(log):
    death = log.first("death")
    looked = log.first("looked", after=death)
    return log.change(looked, people=[[death["actor"], looked["data"]["at"], "idle", 0]])


@breach(5, "cannot have come from")
def a_witness_is_put_at_the_scene(log):
    return log.change(log.first("witnessed", where=onlooker), at=FAR, seen_from=FAR)


@breach(5, "spoken somewhere else")
def a_speaker_is_put_beside_the_hearer(log):
    heard = log.first("heard", where=lambda event: event["data"]["at"] != event["data"]["heard_from"])
    return log.change(heard, at=heard["data"]["heard_from"])


@breach(6, "not acquainted")
def a_stranger_is_known_without_a_percept(log):
    met = log.first("acquainted")
    log.erase(met)
    return log.first("looked", after=met, actor=met["actor"])


@breach(6, "not the person's name")
def a_wrong_name_is_learnt(log):
    return log.change(log.first("acquainted"), name="Nobody")


@breach(6, "of whom the villager had no percept")
def a_prompt_names_a_stranger(log):
    log.tell("v001", f"{STRANGER} has died.")


@breach(6, "did not perceive the wrong")
def a_grudge_over_an_unseen_deed(log):
    grudge = log.first("grudge")
    return log.change(grudge, cause=log.cause(grudge)["cause"])


@breach(6, "rests on an event that the villager did not perceive")
def a_decision_rests_on_anothers_percept(log):
    decided = log.first("decided")
    theirs = log.first("arrived", actor=log.other_than(decided["actor"]))
    return log.change(decided, cause=[*decided["cause"], theirs["seq"]])


@breach(6, "source is no percept")
def news_from_nowhere(log):
    return log.change(log.first("news_told"), source=1)


@breach(6, "never learnt of the death")
def a_grave_for_someone_not_known_dead(log):
    burial = log.first("burial")
    return log.change(burial, victim=burial["actor"])


@breach(7, "follows a gap")
def an_event_is_missing(log):
    walked = log.first("walked")
    log.sql("DELETE FROM events WHERE seq = ?", walked["seq"])
    return log.events[walked["seq"]]


@breach(7, "not as it was witnessed")
def the_wrong_person_is_seen_to_strike(log):
    seen = log.first("witnessed", verb="attacked")
    return log.change(seen, doer=log.other_than(seen["data"]["doer"]))


@breach(7, "goods were others")
def a_gift_grows_in_the_seeing(log):
    return log.change(log.first("witnessed", verb="gave_to"), goods={"bread": 99})


@breach(7, "perceived late")
def words_arrive_late(log):
    heard = log.first("heard")
    return log.add(log.first("walked", where=lambda event: event["t"] > heard["t"] + 10), like=heard)


@breach(7, "took another time")
def an_action_is_said_to_be_quicker(log):
    ended = log.first("action_ended", where=lambda event: event["data"]["seconds"] > 2)
    return log.change(ended, seconds=1)


@breach(7, "no goods arrived")
def a_gift_is_remembered_when_thrown(log):
    gift = log.first("gift")
    log.erase(gift)
    return log.first("action_ended", after=gift, actor=gift["actor"])


@breach(7, "log of deeds says otherwise")
def the_truth_is_marked_false(log):
    return log.change(log.first("news_told", true=True), true=False, deed=None)


@breach(7, "called kept")
def a_broken_agreement_is_called_kept(log):
    return log.change(log.first("agreement_settled", outcome="broken"), outcome="kept")


@breach(7, "called broken")
def a_kept_agreement_is_called_broken(log):
    return log.change(log.first("agreement_settled", outcome="kept"), outcome="broken")


@breach(7, "deadline had not come")
def an_agreement_is_broken_early(log):
    agreed = log.first("agreed", agreement=log.first("agreement_settled", outcome="broken")["data"]["agreement"])
    data = {"agreement": agreed["data"]["agreement"], "outcome": "broken"}
    return log.add(agreed, like=agreed, kind="agreement_settled", data=data)


@breach(7, "no such agreement open")
def an_agreement_is_settled_twice(log):
    return log.repeat(log.first("agreement_settled"))
