from world_configs.wording import Wording


class RuleWording(Wording, table="rules"):
    """Proposing a rule or a leader, taking a stand, and the rules that a villager knows of."""

    ask = (
        "rule: your words propose a rule or a leader for the village. says: that part of your words. "
        "leader: their name, or null."
    )
    ask_which = "which: new, or the number of a rule that you are passing on."
    ask_stance = "stance: your words agree to, or refuse, a rule that you know of."
    ask_sign = "rule: null, unless the sign states a rule: then new, or the number of one that you know of."
    heading = "Rules that you know were proposed:"
    known = '{number}. "{words}" (by {proposer}{details})'
    leader = "leader: {name}"
    told = "heard from {name}"
    read = "on a sign by {name}"
    agreed = "agreed: {names}"
    refused = "refused: {names}"
    proposes = "proposes a rule"
    passes_on = "tells of {name}'s rule"
    stances = {"yes": "agrees to rule {number}", "no": "refuses rule {number}"}
