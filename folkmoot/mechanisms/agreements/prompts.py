from world_configs.wording import Wording


class AgreementWording(Wording, table="agreements"):
    """Offering and accepting an exchange, and how it is remembered."""

    ask_offer = "offer: you propose an exchange, due within some minutes of its acceptance."
    ask_accept = "accept: whether you accept the offer from {proposer} of {gives} for your {gets}, within {within}."
    offers = "offers {partner} {gives} for {gets} within {within}"
    accepts = "accepts"
    agreed = "you agreed to give {partner} {gives} for {gets}"
    open = "Agreed with {partner}, {left} left: you owe {to_give}; they owe {to_get}."
    settled = {
        "kept": "your agreement with {partner} was kept",
        "broken": "your agreement with {partner} ran out unmet",
        "void": "your agreement with {partner} ended in their death",
    }
