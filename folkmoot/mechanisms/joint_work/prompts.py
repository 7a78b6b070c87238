from world_configs.wording import Wording


class JointWording(Wording, table="joint_work"):
    """Asking others to come and work, and work that was promised."""

    ask = (
        "together: your words ask those in this talk to come and do this with you, which they can then choose. "
        "build_our_house will belong to all who build it. whom: a name, for confront. where: a named place "
        "to go to, for an outing; null is the nearest spot."
    )
    works = {
        "hunt": "hunt {what}",
        "gather_wood": "gather wood",
        "gather_stone": "gather stone",
        "gather_food": "gather food",
        "guard": "stand guard",
        "confront": "confront {what}",
        "build_my_house": "build {what}'s house",
        "build_our_house": "build a house for all its builders",
    }
    asks = "asks the others along to {work}"
    at = "at {place}"
    promised = {"house_work": "a stint on their house", "guard_work": "2 min on guard"}
    finished = "a house was finished, for {names}"
    done = "{worker} did a stint of {work} for {name}"
