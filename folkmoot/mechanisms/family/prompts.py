from world_configs.wording import Wording


class FamilyWording(Wording, table="family"):
    """A villager's kin, and saying yes or no to a marriage or a child."""

    spouse = "Your spouse: {name}."
    children = "Your children: {names}."
    kin = "your {kin}"
    your_spouse = "your spouse"
    married_to = "married to {name}"
    ask_consent = "consent: whether you say yes."
    consent = {"yes": "says yes", "no": "says no"}
    grew_up = "you grew up"
