from world_configs.wording import Wording


class FreeNewsWording(Wording, table="free_news"):
    """Telling news in free words, and such news that a villager has heard."""

    ask = "tell: your words tell other news, about anything. says: that part of your words, enough to stand alone."
    ask_source = "source: the number of what you heard and are passing on, or own."
    known = "Things you have heard or told, and not yet shared with everyone here:"
    heard = '{number}. "{words}" (from {teller})'
    all_known = "Things you have heard or told:"
