from world_configs.wording import Wording


class CraftLadderWording(Wording, table="craft_ladder"):
    """What the climber of the craft ladder is told before each menu."""

    rules = "You are scored on making these, in this order: {rungs}. It ends when you run out of decisions for one."
    next = "Next: {item}, which takes {needs}. Decisions left for it, this one included: {left}."
