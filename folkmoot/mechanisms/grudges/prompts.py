from world_configs.wording import Wording


class GrudgeWording(Wording, table="grudges"):
    """What a villager holds against someone."""

    held = "your grudge over {wrong}"
    wrongs = {
        "trespass": "trespass",
        "theft": "theft",
        "attack": "an attack on you",
        "attack_seen": "an attack you saw",
        "killing_seen": "a killing you saw",
        "broken_agreement": "a broken agreement",
    }
