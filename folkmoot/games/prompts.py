from world_configs.wording import Wording


class GameWording(Wording, table="games"):
    """Any game in turns. `plain_system` opens the prompts of players who have no persona."""

    plain_system = (
        "You are {name}, living in a Minecraft world with no set roles, laws or authorities.\n"
        "You think, speak and write in {language}. You answer with one JSON object."
    )
    so_far = "So far:"
    dated = "Turn {turn}: {words}"
    chose = "You chose {move}."
    now = "It is turn {turn}. {words}"
    options = "Options:"
    ask_move = "thought: your reasoning, in a few sentences. choice: your move."
    thought = "You thought: {thought}"
    ask_predictions = "The others choose at the same time. Under each name: the move you expect, if they make one."
