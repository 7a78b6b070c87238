"""The questions of village life, and what strategies and outside agents are told."""

from world_configs.wording import Wording


class MenuWording(Wording, table="menu"):
    """The question of what to do next. `facts` words what the villager knows of an option."""

    heading = "Options:"
    barred = "Not on offer for now, having just failed: {options}."
    failure = "{option}, as {reason}"
    ask = "thought: your reason, in a sentence or two. choice: one option, with one of its targets."
    ask_gift = "gift: the goods, if your choice is {options}; otherwise null."
    ask_food = "food: which one, if your choice is {options}. Null is the most filling."
    ask_plan = (
        "plan: what you mean to do from here on, in up to {characters} characters. It stays before you until you "
        "replace it. Null keeps the one you have."
    )
    ask_goal = (
        "goal: a new aim, to get or build so many more of a thing. Null keeps the one you have. "
        "role: what you now call your role. Null keeps that too."
    )
    moments = {"just_hit": "You have just been hit.", "saw_death": "You have just seen a death."}
    facts = {
        "metres": "{value} m",
        "carried": "have {value}",
        "owned": "have {value}",
        "stored": "{value} there",
        "makes": "makes {value}",
        "food_points": "have {value} points",
        "seen": "out of sight for {value} min",
        "last_at": "last seen {value} m from here",
        "their_house": "their house is {value} m off",
        "begun": "begun, {value} m",
        "laid": "{value} planks laid",
        "gives": "gives {value}",
        "sea": "sea in {value} m",
        "goods": "{value}",
        "affinity": "affinity {value}",
        "children": "you have {value}",
        "wrong": "over {value}",
        "asked_by": "{value}",
        "way": "{value}",
        "work": "{value}",
        "starts_in": "in {value}",
        "people": "{value} in earshot",
    }


class SpeechWording(Wording, table="speech"):
    """A turn in a conversation. Each slot's own text is in the table of its mechanism."""

    so_far = "Said so far:"
    beside = "You stand with {starter}, who is confronting {name}."
    also = "Also in the talk: {names}."
    earshot = "Also within earshot: {names}."
    not_listening = "Not in this talk, and hearing none of it: {names}."
    gone = "{names} left the talk."
    turns_left = "After this turn, the talk has at most {turns} more."
    last_turn = "This turn is the talk's last, so nobody can reply to it."
    ask = (
        "It is your turn. words: what you say aloud, in up to {characters} characters. leave: whether you then walk "
        "away."
    )
    ask_drop = (
        "drop_work: whether you give up {option} after this talk, and choose afresh. Otherwise you go back to it."
    )
    moves_nothing = "Talk itself moves no goods and nobody's body: that takes a choice afterwards."
    moves_goods = "Going anywhere or doing any work takes a choice afterwards."
    slots = "Each of these is null unless your words hold it."


class WritingWording(Wording, table="writing"):
    """The questions whose answer is only words."""

    night = "It is the night of day {day}, and tomorrow is day {tomorrow}. You carry {goods}."
    plan = (
        "plan: what you mean to do from the morning on, in up to {characters} characters. Null keeps the one you have."
    )
    summary = (
        "words: this day in one or two sentences, of at most {characters} characters. You keep them, and lose the list."
    )
    note = (
        "note: all that you mean to keep in mind for good, in about {characters} characters. It replaces your standing "
        "note, and is before you at every moment. Summaries are lost after some days."
    )
    people = (
        "people: for up to {people} who matter to you, your view of them, in up to {characters} characters. It "
        "replaces your earlier one, and is before you when you meet them. Others' stay as they are."
    )
    sign = "You are putting up a sign. words: what it says, in at most {characters} characters."
    epitaph = "You are raising a grave for {name}. words: the epitaph, in at most {characters} characters."


class StrategyWording(Wording, table="strategies"):
    """What the modules of a strategy add to an acting question."""

    words = "{heading}: {words}"
    ask = "That question comes later. For now, one key of at most {characters} characters. {name}: {instruction}"
    headings = {"reflection": "Your latest reflection", "planning": "Your steps from here"}
    reflect = "how things have turned out since your last answer{held}, and why."
    held = " ({picked})"
    plan = "your plan from here on, as a few steps in order."


class OutsideWording(Wording, table="outside"):
    """What an outside agent is told of its two tools."""

    instructions = (
        "You play one character in a simulated world. observe gives the question that is put to you, and act answers "
        "it. The two alternate until observe says that the run is finished."
    )
    observe = (
        "The question that is now put to you. situation: who you are, what you know and what is asked. "
        "schema: the JSON Schema of an answer, or null while nothing is asked. finished: whether the run is over. "
        "score: yours, from 0 to 1, or null while there is none."
    )
    act = "Answers the question that observe last gave. answer: an object that fits its schema."
