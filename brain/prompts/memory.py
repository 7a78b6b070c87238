"""What happened, as a villager remembers it."""

from world_configs.wording import Wording


class MemoryWording(Wording, table="memory"):
    """The headings of a villager's memories, and the words in which it remembers deeds, speech and its own actions."""

    note = 'Your standing note: "{words}"'
    views = "Your views of people so far:"
    view = 'your view: "{words}"'
    summaries = "Earlier days:"
    summary = 'Day {day}: "{words}"'
    signs = "Signs you have read:"
    recalled = "You recall:"
    episode = "Day {day}: {words}"
    today = "Lately:"
    talk = "Your talk with {names}, {ago} ago:"
    plan = 'Your plan: "{words}"'
    thought = 'Your last choice was {option}. You thought: "{words}"'
    repeated = "{words} (the latest of {times} times)"

    deeds = {
        "attacked": "{doer} attacked {victim}",
        "killed": "{doer} killed {victim}",
        "died": "{victim} died",
        "stole_from": "{doer} stole from {victim}",
        "trespassed_on": "{doer} trespassed on {victim}",
        "gave_to": "{doer} gave to {victim}",
        "married": "{doer} married {victim}",
        "had_child_with": "{doer} had a child with {victim}",
        "forgave": "{doer} forgave {victim}",
        "confronted": "{doer} confronted {victim}",
        "sailed": "{doer} sailed away",
        "buried": "{doer} raised a grave for {victim}",
        "took_by_leave": "{doer} took, with leave, from {victim}",
    }
    detail = "{deed}: {detail}"

    done = "done {option}"
    interrupted = "interrupted {option}"
    failed = "failed {option}, {reason}"
    cut_short = "ended {option}, as {reason}"
    disturbances = {
        "talk_over": "there was a talk",
        "someone_came": "someone came",
        "handed_something": "you were handed something",
        "hungry": "you grew hungry",
        "knock": "there was a knock",
        "deadline_near": "a deadline drew near",
        "deadline_passed": "a deadline passed",
        "dropped": "you gave it up",
        "meeting_near": "a meeting drew near",
    }
    knocked = "{name} knocked, and waits at the door"
    reasons = {
        "no_path": "no way there",
        "too_far": "out of reach",
        "gone": "it was gone",
        "obstructed": "something was in the way",
        "lacks_items": "materials ran short",
        "lacks_tool": "no fit tool",
        "not_hungry": "not hungry",
        "not_received": "the goods did not arrive",
        "stuck": "you got stuck",
        "stopped": "you were stopped",
        "not_found": "not found",
        "got_away": "they got away",
        "no_room": "no room there",
        "none_left": "none left",
        "no_seeds": "the grass gave no seeds",
        "nothing_ripe": "nothing ripe",
        "no_words": "no words came",
        "sea": "the sea is that way",
        "busy": "they were busy",
        "asleep": "they were asleep",
        "already_married": "one of you is married",
        "no_gift": "you named no goods",
        "no_answer": "they were indoors, and nobody came to the door",
        "already_built": "the house was already finished",
        "no_child": "no child came",
    }

    spoken = '{name}: "{words}"'
    overheard = '{name}, overheard: "{words}"'
    in_game = {"aloud": '{name}, in the game: "{words}"', "whispered": '{name}, whispering in the game: "{words}"'}
    unspoken = {
        "people_not_named": "your {slot} did not count: the people in it were not named aloud",
        "unknown_name": "your {slot} did not count: you know nobody of that name",
        "goods_not_named": "your {slot} did not count: its goods were not named aloud",
        "work_not_named": "your {slot} did not count: the words did not speak of it",
        "repeats": "your {slot} adds nothing: it repeats what you two have already agreed or done",
        "name_not_said": "your {slot} did not count: the words did not hold it",
        "not_in_words": "your {slot} did not count: your words did not say it",
        "way_unknown": "your {slot} did not count: you do not know where that place lies",
        "too_late": "your {slot} did not count: its time is over",
        "not_carried": "your {slot} did not count: you do not carry that",
    }
    sign = '"{words}"'
    signed = 'a sign by {name}: "{words}"'
    sign_at = "{sign} ({way})"
    grave = 'the grave of {name}: "{words}"'
    read = "you read {sign}"
    goal_reached = "you reached your goal of {count} {what}"


class TheoryWording(Wording, table="theory"):
    """What a villager believes that others believe, under `mind.tom_order`."""

    heading = "What others believe, going by what you saw them see or hear:"
    belief = "{words}: {holders}."
    believed_by = "believed by {names}"
    not_by = "not believed by {names}"
    everyone = "you and all of them"
    thought_by = "in the mind of {thinkers}, believed by {holders}"
    lies_in = "the {item} is in the {chest} chest"
