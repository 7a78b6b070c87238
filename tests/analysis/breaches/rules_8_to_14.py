from tests.analysis.breaches.register import FAR, breach, onlooker, slot


@breach(8, "not in the words")
def a_place_name_that_was_not_spoken(log):
    return log.change_part(log.first("said"), "slots", place_name="The Example Hills")


@breach(8, "switched off")
def a_slot_that_is_off_is_filled(log):
    log.change_settings("talk.news_slot", False)
    return log.first("said", where=slot("news"))


@breach(8, "not those that were spoken")
def a_hearer_gets_another_slot(log):
    return log.change_part(log.first("heard", where=slot("news")), "slots", news=None)


@breach(8, "registered twice")
def a_promise_is_filed_twice(log):
    return log.repeat(log.first("agreed"))


@breach(8, "registered twice")
def words_are_heard_twice(log):
    return log.repeat(log.first("heard"))


@breach(8, "not for this villager's ears")
def overhearing_though_it_is_off(log):
    log.change_settings("talk.overhearing", False)
    return log.first("heard", overheard=True)


@breach(8, "news was not spoken")
def other_news_is_traced(log):
    return log.change_part(log.first("news_told"), "news", verb="sailed")


@breach(8, "not offered and accepted")
def an_agreement_on_other_terms(log):
    return log.change_part(log.first("agreed"), "offer", gets={"bread": 99})


@breach(8, "did not hear the other")
def an_unheard_offer_binds(log):
    agreed = log.first("agreed")
    log.erase(log.first("heard", actor=agreed["data"]["offer"]["partner"], cause=[agreed["data"]["agreement"]]))
    return agreed


@breach(9, "no urgent percept of the blow")
def being_hit_is_overwritten(log):
    felt = log.first("witnessed", verb="attacked", urgent=True)
    log.erase(felt)
    return log.cause(felt)


@breach(9, "already witnessed")
def a_blow_is_felt_twice(log):
    return log.repeat(log.first("witnessed", verb="attacked", urgent=True))


@breach(9, "death was not urgent")
def a_killing_is_shrugged_off(log):
    return log.change(log.first("witnessed", verb="killed", where=onlooker), urgent=False)


@breach(9, "carried on as before")
def an_urgent_percept_waits_its_turn(log):
    def by_an_urgent_percept(event):
        return len(event["cause"]) > 1 and log.events[event["cause"][1] - 1]["data"].get("urgent")

    ended = log.first("action_ended", result="interrupted", where=by_an_urgent_percept)
    log.erase(ended)
    return log.events[ended["cause"][1] - 1]


@breach(10, "last action never ended")
def an_action_without_an_ending(log):
    ended = log.first("action_ended")
    log.erase(ended)
    return log.first("action_began", after=ended, actor=ended["actor"])


@breach(10, "no such action was under way")
def an_action_with_two_endings(log):
    return log.repeat(log.first("action_ended"))


@breach(10, "last menu was never closed")
def a_menu_is_dropped(log):
    decided = log.first("decided")
    log.erase(decided)
    return log.first("offered", after=decided, actor=decided["actor"])


@breach(10, "never left its last conversation")
def a_conversation_is_never_left(log):
    left = log.first("left_talk")
    log.erase(left)
    return log.first("joined_talk", after=left, actor=left["actor"])


@breach(10, "not in that conversation")
def a_conversation_is_left_twice(log):
    return log.repeat(log.first("left_talk"))


@breach(10, "what the villager was doing never ended")
def an_action_outlives_its_doer(log):
    death = log.first("death")
    endings = ("action_ended", "superseded", "left_talk")
    for event in log.events[death["seq"] :]:
        if event["actor"] == death["actor"] and event["kind"] in endings:
            log.erase(event)
    return death


@breach(11, "could not have been hailed")
def the_system_pairs_off_distant_villagers(log):
    began = log.first("talk_began")
    return log.change_part(began, "members", **{log.other_than(*began["data"]["members"]): FAR})


@breach(11, "too few or too many")
def a_conversation_of_one(log):
    began = log.first("talk_began")
    return log.change(began, members={began["actor"]: began["data"]["members"][began["actor"]]})


@breach(11, "speaker is not in that conversation")
def an_outsider_speaks(log):
    return log.change(log.first("said"), talk=1)


@breach(11, "too many turns")
def a_conversation_runs_on(log):
    log.change_settings("talk.turns", 2)


@breach(11, "think_time after its question")
def a_reply_waits_for_a_free_slot(log):
    said = log.first("said")
    log.change_call(said["data"]["call"], "t = t - 1")
    return said


@breach(12, "no forgetting was logged")
def a_summary_slips_away(log):
    forgot = log.first("forgot", store="summaries")
    log.erase(forgot)
    return log.first("offered", after=forgot, actor=forgot["actor"])


@breach(12, "no summary of that day")
def a_summary_is_lost_twice(log):
    return log.repeat(log.first("forgot", store="summaries"))


@breach(12, "summary was dropped while there was room")
def a_summary_is_dropped_early(log):
    log.change_settings("memory.summaries", 5)
    return log.first("forgot", store="summaries")


@breach(12, "sign was dropped while there was room")
def rereading_pushes_out_a_sign(log):
    read = log.first("sign_read")
    return log.add(read, like=read, kind="forgot", data={"store": "signs", "why": "full", "sources": [read["seq"]]})


@breach(12, "never the villager's")
def anothers_memory_is_forgotten(log):
    return log.change(log.first("forgot", store="day"), sources=[1])


@breach(13, "already taken")
def a_child_is_counted_twice(log):
    return log.repeat(log.first("arrived", child=True))


@breach(13, "no villager with this id")
def a_villager_changes_its_id(log):
    return log.change(log.first("walked"), actor="v999")


@breach(13, "is dead")
def the_dead_speak(log):
    death = log.first("death")
    return log.change(log.first("said", after=death), actor=death["actor"])


@breach(13, "no action, gift or arrival")
def silent_looting(log):
    return log.change(log.first("items", why="dug"), cause=[])


@breach(13, "parted with more than it had")
def a_villager_eats_what_it_has_not(log):
    return log.change(log.first("items", why="ate"), change={"bread": -99})


@breach(13, "two inventories")
def a_gift_never_arrives(log):
    gift = log.first("gift")
    log.erase(log.first("items", after=gift, actor=gift["data"]["victim"], why="gift"))
    return gift


@breach(13, "carrying something else")
def goods_vanish_at_a_death(log):
    return log.change(log.first("death"), lost={"iron_ingot": 99})


@breach(14, "its call is not recorded")
def a_call_is_left_out(log):
    decided = log.first("decided")
    log.change_call(decided["data"]["call"], "ordinal = 0")
    return decided


@breach(14, "not recorded as answered")
def something_answers_for_a_failed_call(log):
    said = log.first("said")
    log.change_call(said["data"]["call"], "state = 'unanswered', answer = NULL")
    return said


@breach(14, "not recorded as a failure")
def an_answer_is_thrown_away(log):
    decided = log.first("decided")
    return log.change(decided, kind="unanswered", data={"call": decided["data"]["call"]})


@breach(14, "wrong one of the two models")
def a_turning_point_goes_to_the_cheap_model(log):
    log.sql("UPDATE calls SET strong = 0")


@breach(14, "names a model that the settings do not")
def another_model_answers(log):
    log.sql("UPDATE calls SET model = 'ollama/cheapest' WHERE id = 50")


@breach(14, "no attempt or no tokens")
def an_attempt_is_left_out(log):
    log.sql("DELETE FROM attempts WHERE call = 50")


@breach(14, "does not cost its tokens")
def a_call_is_underpriced(log):
    log.sql("UPDATE attempts SET counted = 1, input_price = 2, cost_usd = tokens_in / 1e6 WHERE call = 50")


@breach(14, "not billed at that model's rates")
def the_strong_model_is_priced_as_the_cheap(log):
    log.change_settings("models", {"cheap": {"input_price": 1}, "strong": {"input_price": 5}})
    log.change_settings("model", "ollama/small")
    log.change_settings("strong_model", "ollama/large")
    log.sql("UPDATE calls SET model = iif(strong, 'ollama/large', 'ollama/small')")
    log.sql("UPDATE attempts SET counted = 1, input_price = 1, cost_usd = tokens_in / 1e6")


@breach(14, "not billed at that model's rates")
def a_paid_model_is_priced_at_nothing(log):
    log.change_settings("model", "gemini/any")
    log.sql("UPDATE calls SET model = 'gemini/any'")
    log.sql("UPDATE attempts SET counted = 1")
