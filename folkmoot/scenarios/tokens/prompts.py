from world_configs.wording import Wording


class TokensWording(Wording, table="tokens"):
    """The game of tokens."""

    rules = (
        "You are one of {villagers} villagers among {villagers} chests. At the start each chest holds one token. "
        "In each turn, all who have no token choose a chest at the same time, and go to it. "
        "The first to reach a chest takes its token and moves no more. Nobody can talk. "
        "You see which chests those in view went to, but not what they found. "
        "The group's task is to collect all the tokens in as few turns as it can, and there are at most {turns}."
    )
    ask = "Which chest do you go to?"
    you = "You"
    went = "{name} went to {chest}."
    opened = "{chest} has been opened"
    found = "You took the token from {chest}."
    found_none = "You found no token in {chest}."
