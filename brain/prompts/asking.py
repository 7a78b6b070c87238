"""The questions of village life, and what strategies and outside agents are told."""

from world_configs.wording import Wording


class MenuWording(Wording, table="menu"):
    """The question of what to do next. `facts` words what the villager knows of an option."""

    heading = "Options:"
    ask = (
        "thought: one short sentence. choice: one option, with one of its targets. "
        "goal: a new aim, to get or build goal_count more of it; or null. role: what you now call your role; or null."
    )
    ask_gift = " gift_item, gift_count: what you hand over if your choice is give."
    moments = {"just_hit": "You have just been hit.", "saw_death": "You have just seen a death."}
    facts = {
        "metres": "{value} m",
        "carried": "have {value}",
        "owned": "have {value}",
        "stored": "{value} there",
        "makes": "makes {value}",
        "food_points": "have {value} points",
        "seen": "seen {value} min ago",
        "begun": "begun, {value} m",
        "goods": "{value}",
        "affinity": "affinity {value}",
        "children": "you have {value}",
        "wrong": "over {value}",
        "asked_by": "{value} asked you to",
    }


class SpeechWording(Wording, table="speech"):
    """A turn in a conversation. Each slot's own text is in the table of its mechanism."""

    so_far = "Said so far:"
    ask = "It is your turn. words: what you say, in a sentence or two. leave: whether you then walk away."
    slots = "Each of these is null unless your words hold it."


class WritingWording(Wording, table="writing"):
    """The questions whose answer is only words."""

    summary = (
        "words: this day in one or two sentences, of at most {characters} characters. You keep them, and lose the list."
    )
    sign = "You are putting up a sign. words: what it says, in at most {characters} characters."
    epitaph = "You are raising a grave for {name}. words: the epitaph, in at most {characters} characters."


class StrategyWording(Wording, table="strategies"):
    """What the modules of a strategy add to an acting question."""

    words = "{heading}: {words}"
    ask = "That question comes later. For now, one key of at most {characters} characters. {name}: {instruction}"
    headings = {"reflection": "Your latest reflection", "planning": "Your plan"}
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
