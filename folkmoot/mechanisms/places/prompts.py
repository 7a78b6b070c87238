from world_configs.wording import Wording


class PlaceWording(Wording, table="places"):
    """Naming a place, and the names that a villager knows for where it stands."""

    ask = "place_name: a name that your words give to the area where you stand."
    names = "Names of this area: {names}."
    name = '"{name}" (from {teller})'
