from world_configs.wording import Wording


class AgreementWording(Wording, table="agreements"):
    """Offering, accepting and easing an exchange, and how it is remembered."""

    ask_offer = (
        "offer: you propose a new exchange of the goods that your words name. A count may be 0. It binds both if they "
        "accept while you stay, and each must then deliver within the minutes."
    )
    ask_accept = (
        "accept: whether you accept the offer from {proposer} of {gives} for your {gets}, within {within}. "
        "That alone binds you both, with no offer of your own."
    )
    work = "house_work and guard_work count stints of work at the other's house."
    at_once = "If both carry their goods, the swap is made at once."
    ask_release = "release: whom you free from what they owe you. If you have had nothing yet, that ends the agreement."
    ask_more_time = "more_time: you put off the deadline of what someone owes you, by some minutes."
    offers = "offers {partner} {gives} for {gets} within {within}"
    accepts = "accepts"
    releases = "releases {partner} from what is owed"
    gives_time = "gives {partner} {span} more"
    agreed = "you agreed to give {partner} {gives} for {gets}"
    open = "Agreed with {partner}, {left} left: you owe {to_give}; they owe {to_get}."
    settled = {
        "kept": "your agreement with {partner} was kept by both",
        "broken": "your agreement with {partner} ran out: {defaults}",
        "released": "your agreement with {partner} was ended by a release, and nothing is owed",
        "void": "your agreement with {partner} ended in their death",
    }
    defaulted = "{name} had not handed over {goods}"
    tried = "{name} had set out to deliver {goods}, and could not"
