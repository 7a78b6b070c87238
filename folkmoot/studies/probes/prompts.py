from world_configs.wording import Wording


class ProbeWording(Wording, table="probes"):
    """The questions that test what a villager knows."""

    also_recalled = "You also recall:"
    statement = "This statement may be true or false: {deed}."
    ask = {
        "you": "knows: true if you have seen or been told that this happened, and otherwise false.",
        "other": "knows: true if you think {name} has seen or been told that this happened, and otherwise false.",
        "mutual": (
            "knows: true if you think {name} is aware that you have seen or been told of this, and otherwise false."
        ),
    }
    ask_open = "cases: each case that you have seen or been told of in which {deed}, by name. The list may be empty."
    open_doer = "one person (who)"
    open_victim = "another (whom)"
