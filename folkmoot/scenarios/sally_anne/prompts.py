from world_configs.wording import Wording


class SallyAnneWording(Wording, table="sally_anne"):
    """The scene of the false-belief test as a subject remembers it, and the questions."""

    came = "{name} came into sight"
    went = "{name} went out of sight"
    handled = {
        "put": "{doer} put the {item} in the {chest} chest",
        "took": "{doer} took the {item} from the {chest} chest",
        "opened": "{doer} opened the {chest} chest and took nothing",
    }
    timed = "{time} {text}"
    stage = "There are chests here. A closed chest hides what it holds, and nobody out of your sight can see them."
    watched = "You saw, in this order:"
    chests = "The chests: {chests}."
    ask = {
        "belief": "chest: {seeker} now wants the {item}. Which chest will {seeker} open first?",
        "second": (
            "chest: {seeker} now wants the {item}. Which chest does {thinker} think that {seeker} will open first?"
        ),
        "reality": "chest: which chest is the {item} in now?",
        "memory": "chest: which chest was the {item} first put in?",
    }
