from world_configs.wording import Wording


class InterventionWording(Wording, table="interventions"):
    """How a villager remembers what an intervention did to it."""

    told = 'someone whom you did not see told you: "{words}"'
    given = "you found {goods} among your things, and do not know how they came there"
    taken = "{goods} went missing from your things, and you do not know how"
