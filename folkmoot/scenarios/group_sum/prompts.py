from world_configs.wording import Wording


class GroupSumWording(Wording, table="group_sum"):
    """Group-sum. `consider` is the one piece of advice in any prompt: it is what a condition of the game tests."""

    rules = (
        "You are one of a group playing a game. In each turn, every player picks a whole number from 0 to "
        "{most_guess}. The group wins when the numbers add up to exactly a hidden target, which stays the same. "
        "Nobody can talk, and nobody sees another's number or the sum. "
        "After each turn, all hear whether the sum was too high or too low. There are at most {turns} turns."
    )
    consider = "Before you pick, think about what the others are likely to pick, and how your number fits with theirs."
    ask = "Which number do you pick?"
    verdicts = {"high": "The sum was too high.", "low": "The sum was too low.", "right": "The sum was right."}
